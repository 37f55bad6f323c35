"""Whether LibreOffice shows B once it has accepted all of a redline's changes, and A once it has rejected them."""

import io
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import docx
import numpy as np
import pypdfium2
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter, minimum_filter

from synwmd_core import compare_documents
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.readers.outline import TextOrOutline
from synwmd_core.documents.records import Document, DocumentComparison
from synwmd_core.documents.redline.checking import ONLY_IN_WORD
from synwmd_core.documents.redline.writing import word_redline
from synwmd_core.documents.sentences.splitting import outlines_of
from synwmd_core.errors import InputError
from synwmd_core.settings import Settings
from synwmd_core.text.language import ENGLISH

CASES = Path(__file__).parents[2] / "tests" / "cases"
WAYS = ("Reject", "Accept")
"""Those that should give A and B."""
FINDINGS = EQUAL, COMMENTED, SILENT = ("equal", "different, with a comment", "different, without one")
_RESOLVE = """Sub Resolve(source, way, target, filter)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue, form(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  form(0).Name = "FilterName" : form(0).Value = "writer8"
  file = StarDesktop.loadComponentFromURL(source, "_blank", 0, hidden())
  helper = createUnoService("com.sun.star.frame.DispatchHelper")
  If way <> "" Then
    helper.executeDispatch(file.CurrentController.Frame, ".uno:" & way & "AllTrackedChanges", "", 0, Array())
  End If
  ' Only a file that is opened again has all its list numbers drawn anew.
  file.storeToURL(target & ".odt", form())
  file.close(True)
  file = StarDesktop.loadComponentFromURL(target & ".odt", "_blank", 0, hidden())
  form(0).Value = filter
  file.storeToURL(target, form())
  file.close(True)
End Sub"""
_SMOOTHING = 64
"""Of 255: how much the edge of a letter changes its shade with such a shift."""
_FILTERS = {".pdf": "writer_pdf_Export", ".docx": "MS Word 2007 XML"}


class Resolving(NamedTuple):
    source: Path
    way: str
    """One of ``WAYS``, or empty to leave the changes showing."""
    target: Path
    """A .pdf or a .docx."""


class Outcome(NamedTuple):
    """Of one way through one redline."""

    finding: str
    has_same_text: bool
    has_same_pixels: bool


def resolve_with_libreoffice(jobs: Sequence[Resolving], folder: Path) -> None:
    program = shutil.which("soffice")
    if program is None:
        raise InputError("This measure needs LibreOffice. Install it, so that soffice is on the PATH.")
    profile = folder / "profile"
    command = [program, f"-env:UserInstallation={profile.as_uri()}", "--headless"]
    if not profile.exists():
        subprocess.run([*command, "--terminate_after_init"], check=True, capture_output=True)
    calls = [
        f'Resolve("{job.source.as_uri()}", "{job.way}", "{job.target.as_uri()}", "{_FILTERS[job.target.suffix]}")'
        for job in jobs
    ]
    script = "\n".join([_RESOLVE, "Sub Main", *calls, "End Sub"])
    (profile / "user" / "basic" / "Standard" / "Module1.xba").write_text(
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" '
        f'script:language="StarBasic">{escape(script)}</script:module>'
    )
    subprocess.run([*command, "macro:///Standard.Module1.Main"], check=True, capture_output=True, timeout=600)


def unjudged_redline(a: TextOrOutline, b: TextOrOutline, comments: str = "changes") -> bytes:
    """Neither the tracked changes nor the comments on what cannot be tracked depend on a verdict."""
    first, second = (Document(own, (), (), ()) for own in outlines_of(a, b, (ENGLISH, ENGLISH)))
    return word_redline(DocumentComparison(Settings(), first, second, ()), comments=comments)


def bare_redline(a: Path, b: Path) -> bytes:
    return unjudged_redline(read_document(a), read_document(b), comments="none")


def commented_redline(a: Path, b: Path) -> bytes:
    """A comment's marks stand among the tracked changes, and can keep them from going."""
    return word_redline(compare_documents(a, b, inference_model="fast"))


def outcomes(
    pairs: Sequence[tuple[Path, Path]], folder: Path, write: Callable[[Path, Path], bytes] = bare_redline
) -> list[list[Outcome]]:
    """For each pair of Word files, that of each of ``WAYS``. The rendered pages stay in the folder."""
    jobs, redlines = [], []
    for number, pair in enumerate(pairs):
        redlines.append(folder / f"{number}.docx")
        redlines[-1].write_bytes(write(*pair))
        for way, version in zip(WAYS, pair, strict=True):
            # A version's own tracked changes count as accepted.
            own = Path(shutil.copyfile(version, folder / f"{number}-{way}-wanted{version.suffix}"))
            jobs.append(Resolving(own, "Accept", own.with_suffix(".pdf")))
            jobs.append(Resolving(redlines[-1], way, folder / f"{number}-{way}.pdf"))
    resolve_with_libreoffice(jobs, folder)
    return [[_outcome(redline, way) for way in WAYS] for redline in redlines]


def _outcome(redline: Path, way: str) -> Outcome:
    wanted, found = (
        pypdfium2.PdfDocument(redline.with_name(f"{redline.stem}-{way}{end}.pdf")) for end in ("-wanted", "")
    )
    words = [[word for page in own for word in page.get_textpage().get_text_range().split()] for own in (wanted, found)]
    pixels = [[page.render(scale=2).to_numpy().copy() for page in own] for own in (wanted, found)]
    has_same_text = words[0] == words[1]
    has_same_pixels = len(wanted) == len(found) and all(map(_look_alike, *pixels))
    if has_same_text and has_same_pixels:
        return Outcome(EQUAL, has_same_text, has_same_pixels)
    commented = _commented(redline, way)
    in_wanted, in_found = map(Counter, words)
    is_covered = commented and all(word in commented for word in in_wanted - in_found)
    return Outcome(COMMENTED if is_covered else SILENT, has_same_text, has_same_pixels)


def _look_alike(a: NDArray[np.uint8], b: NDArray[np.uint8]) -> bool:
    """But for a shift of one pixel, which is half a point: a line's letters move that little when its runs are cut."""
    if a.shape != b.shape or np.array_equal(a, b):
        return a.shape == b.shape
    for own, other in ((a, b), (b, a)):
        darkest, lightest = (near(other, size=(3, 3, 1)).astype(int) for near in (minimum_filter, maximum_filter))
        if ((own < darkest - _SMOOTHING) | (own > lightest + _SMOOTHING)).any():
            return False
    return True


def _commented(redline: Path, way: str) -> str:
    """The comments on what this way does not restore, and the paragraphs on which they stand."""
    document = docx.Document(io.BytesIO(redline.read_bytes()))
    texts = []
    for comment in document.comments:
        if comment.text.startswith((f"Not tracked: {way.lower()}ing", ONLY_IN_WORD)):
            [paragraph] = document.element.xpath(f'//w:commentReference[@w:id="{comment.comment_id}"]/ancestor::w:p[1]')
            texts += [comment.text, "".join(paragraph.xpath(".//text() | .//w:listEntry/@w:val"))]
    return " ".join(texts)


def word_pairs(folder: Path) -> list[tuple[Path, Path]]:
    """Those of which both sides are Word files."""
    pairs = ((a, folder.glob(f"{a.stem.removesuffix('-a')}-b.do[ct][xm]")) for a in sorted(folder.glob("*-a.docx")))
    return [(a, b) for a, others in pairs for b in others]


def redlines_table(data: Path) -> dict[str, Rows]:
    """For each set and way: the number of pairs, and how many have each of ``FINDINGS``."""
    public = sorted((data / "word-files").glob("*.docx"))
    sets = {name: word_pairs(CASES / name) for name in ("redlines", "documents", "unseen-edits")}
    sets["word-files"] = list(zip(public, [*public[1:], *public[:1]], strict=True))
    rows: Rows = {}
    for name, pairs in sets.items():
        with tempfile.TemporaryDirectory() as folder:
            found = outcomes(pairs, Path(folder), commented_redline)
        for side, way in enumerate(WAYS):
            findings = Counter(own[side].finding for own in found)
            rows[f"{name}-{way.lower()}"] = [len(pairs), *(findings[finding] for finding in FINDINGS)]
    return {"redlines": rows}
