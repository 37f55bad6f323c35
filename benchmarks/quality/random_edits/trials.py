"""Edits real files at random, and sets our result beside what another program renders.

python -m benchmarks.quality.random_edits.trials word|html|pdf [--data FOLDER] [--edits 300] [--seed 0] [--keep FOLDER]
"""

import argparse
import importlib
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from benchmarks.quality import rated_data
from benchmarks.quality.meaning_cache import keep_passes
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

FORMATS = ("word", "html", "pdf")
_EDITS = 300
_REFUSED = 2


class Rendering(NamedTuple):
    picture: str
    """A digest of the pixels of all pages."""
    text: str
    """What the renderer gives as the file's text. Its white space is not compared."""


class Format(Protocol):
    """What each of the modules ``word``, ``html`` and ``pdf`` has."""

    def files(self, data: Path) -> list[Path]:
        """The real files to edit."""

    def edited(self, content: bytes, chance: random.Random) -> tuple[bytes, str]:
        """The file with one element, attribute or drawing operator changed, and that edit in words."""

    def rendered(self, paths: Sequence[Path]) -> list[Rendering | None]:
        """None for a file that the renderer cannot open."""


class Trial(NamedTuple):
    original: Path
    edited: Path
    edit: str
    picture_differs: bool
    text_differs: bool
    headline: str
    status: int
    """That of ``synwmd diff --exit-code``."""
    shows_edit: bool
    """Whether it lists a rewording or a move, which leave the status at 0."""

    @property
    def is_wrongly_identical(self) -> bool:
        return self.picture_differs and "every sentence is identical" in self.headline

    @property
    def is_wrongly_passed(self) -> bool:
        return self.text_differs and self.status == 0


def trials(name: str, originals: Sequence[Path], folder: Path, *, edits: int, seed: int) -> Iterator[Trial]:
    """The files take turns. An edit that the renderer cannot open is left out."""
    kind = _format(name)
    made = []
    for number in range(edits):
        original = originals[number % len(originals)]
        content, edit = kind.edited(original.read_bytes(), random.Random(f"{seed} {number}"))
        path = folder / f"{number}-{original.name}"
        path.write_bytes(content)
        made.append((original, path, edit))
    paths = [*originals, *(path for _, path, _ in made)]
    renderings = dict(zip(paths, kind.rendered(paths), strict=True))
    for original, path, edit in made:
        before, after = renderings[original], renderings[path]
        if before and after:
            text_differs = "".join(before.text.split()) != "".join(after.text.split())
            yield Trial(original, path, edit, before.picture != after.picture, text_differs, *_result(original, path))


def _format(name: str) -> Format:
    return cast(Format, importlib.import_module(f"{__package__}.{name}"))


def _result(a: Path, b: Path) -> tuple[str, int, bool]:
    try:
        comparison = compare_texts(Scorer(Settings()), read_document(a), read_document(b))
    except InputError as error:
        return str(error), _REFUSED, False
    return (
        comparison.summary,
        int(comparison.may_differ),
        bool(comparison.counts["reworded"] or comparison.counts["moved"]),
    )


def _figures(found: Sequence[Trial]) -> list[Figure]:
    seen = [trial for trial in found if trial.picture_differs]
    read = [trial for trial in found if trial.text_differs]
    unseen = [trial for trial in found if not (trial.picture_differs or trial.text_differs)]
    return [
        len(found),
        f"{sum(trial.is_wrongly_identical for trial in seen)} of {len(seen)}",
        f"{sum(trial.is_wrongly_passed for trial in read)} of {len(read)}",
        sum(trial.is_wrongly_passed and not trial.shows_edit for trial in read),
        f"{sum(trial.status != 0 for trial in unseen)} of {len(unseen)}",
    ]


def random_edits_table(data: Path) -> dict[str, Rows]:
    keep_passes()
    rows = {}
    for name in FORMATS:
        with tempfile.TemporaryDirectory() as folder:
            found = list(trials(name, _format(name).files(data), Path(folder), edits=_EDITS, seed=0))
        _print_misses(found)
        rows[name] = _figures(found)
    return {"random-edits": rows}


def _print_misses(found: Sequence[Trial]) -> None:
    for trial in found:
        if trial.is_wrongly_identical or trial.is_wrongly_passed:
            print(f"{trial.edited.name}: {trial.edit}\n  {trial.headline}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("format", choices=FORMATS)
    rated_data.add_data_option(parser)
    parser.add_argument("--edits", type=int, default=_EDITS)
    parser.add_argument("--seed", type=int, default=0, help="the manual's table has 0, so work on a reader with others")
    parser.add_argument("--keep", type=Path, help="an existing folder in which the edited files stay")
    arguments = parser.parse_args()
    keep_passes()
    with tempfile.TemporaryDirectory() as scratch:
        files, folder = _format(arguments.format).files(arguments.data), arguments.keep or Path(scratch)
        found = list(trials(arguments.format, files, folder, edits=arguments.edits, seed=arguments.seed))
    _print_misses(found)
    names = (
        "Edits",
        "Seen, but called identical",
        "Other text, but status 0",
        "… with no rewording or move listed",
        "Not seen, but status 1 or 2",
    )
    for name, figure in zip(names, _figures(found), strict=True):
        print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
