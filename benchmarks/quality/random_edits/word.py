"""Random edits to Word files, rendered by LibreOffice. Also how many files pass when LibreOffice saves them again.

The files are the ten public ones, which are short, and a generated contract, which gets a third of the edits.
"""

import hashlib
import io
import random
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import pypdfium2
from lxml import etree

from benchmarks.quality.meaning_cache import keep_passes
from benchmarks.quality.random_edits.trials import Rendering
from benchmarks.quality.random_edits.word_contract import contract
from benchmarks.quality.random_edits.word_markup import edit_markup
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

_BODY = "word/document.xml"
_SHARE_OF_BODY = 0.65
_WEIGHTS = {"styles": 6, "numbering": 6, "footnotes": 6, "endnotes": 3, "header": 4, "footer": 4, "settings": 3}
"""Of the other parts, by the starts of their names. Any that is not listed has 1."""
_FILES_A_CALL = 100
"""LibreOffice silently stops after about 250."""
_HYPHENS_AT_LINE_ENDS = str.maketrans("", "", "\x02\ufffe")
"""What PDFium gives for those."""
_MARGIN = 54
"""In points. The text leaves out the header and footer of later pages, or each new page would be a change of text."""


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory()


def _public_files(data: Path) -> list[Path]:
    found = sorted((data / "word-files").glob("*.docx"))
    if not found:
        raise SystemExit(f"{data / 'word-files'} has no Word files. Name the folder of the public data with --data.")
    return found


def _contract_file() -> Path:
    path = Path(_scratch().name) / "generated-contract.docx"
    path.write_bytes(contract())
    return path


def files(data: Path) -> list[Path]:
    public = _public_files(data)
    return public + [_contract_file()] * (len(public) // 2)


def edited(content: bytes, chance: random.Random) -> tuple[bytes, str]:
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    others = sorted(name for name in members if name.endswith((".xml", ".rels")) and name != _BODY)
    weights = [_WEIGHTS.get(Path(name).stem.rstrip("0123456789"), 1) for name in others]
    name = _BODY if chance.random() < _SHARE_OF_BODY else chance.choices(others, weights)[0]
    root = etree.fromstring(members[name])
    edit = edit_markup(root, chance)
    members[name] = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as target:
        for member, own in members.items():
            target.writestr(member, own)
    return copy.getvalue(), f"{name}: {edit}"


def converted(paths: Sequence[Path], ending: str, folder: Path) -> list[Path]:
    """Where LibreOffice has saved each file, unless it could not open it. The files' names must differ."""
    profile = f"-env:UserInstallation={(Path(_scratch().name) / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", ending, "--outdir", str(folder)]
    distinct = [str(path) for path in dict.fromkeys(paths)]
    for start in range(0, len(distinct), _FILES_A_CALL):
        subprocess.run([*command, *distinct[start : start + _FILES_A_CALL]], check=True, capture_output=True)
    return [folder / f"{path.stem}.{ending}" for path in paths]


def rendered(paths: Sequence[Path]) -> list[Rendering | None]:
    with tempfile.TemporaryDirectory() as folder:
        return [_rendering(path) if path.exists() else None for path in converted(paths, "pdf", Path(folder))]


def _rendering(path: Path) -> Rendering:
    pixels, texts = hashlib.sha256(), []
    with pypdfium2.PdfDocument(path) as pages:
        for number, page in enumerate(pages):
            pixels.update(bytes(page.render().buffer))
            top = page.get_height() - (_MARGIN if number else 0)
            texts.append(page.get_textpage().get_text_bounded(bottom=_MARGIN, top=top))
        texts.append(pages[0].get_textpage().get_text_bounded(top=_MARGIN))
    return Rendering(pixels.hexdigest(), "".join(texts).translate(_HYPHENS_AT_LINE_ENDS))


def passes_saved_again(paths: Sequence[Path], ending: str) -> list[bool]:
    """For each file, whether ``synwmd diff --exit-code`` gives 0 between it and LibreOffice's copy."""
    scorer = Scorer(Settings())
    with tempfile.TemporaryDirectory() as folder:
        pairs = zip(paths, converted(paths, ending, Path(folder)), strict=True)
        return [not compare_texts(scorer, read_document(a), read_document(b)).may_differ for a, b in pairs]


def saved_again_table(data: Path) -> dict[str, Rows]:
    keep_passes()
    rows: Rows = {}
    for name, paths in (("public", _public_files(data)), ("contract", [_contract_file()])):
        passed = passes_saved_again(paths, "docx")
        rows[name] = [f"{sum(passed)} of {len(passed)}"]
    return {"saved-again": rows}
