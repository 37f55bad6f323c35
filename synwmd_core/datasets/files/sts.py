"""The STS layout: pairs in ``*.input.NAME.txt``, and their ratings line for line in ``*.gs.NAME.txt``."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Row
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import SAMPLE_ROWS, Table
from synwmd_core.tables.sources import Source, source_of

_INPUT = re.compile(r"\A(?=.*\.txt\Z)(.*)\.input\.(.+)\.txt", re.IGNORECASE)

Subset = tuple[Source, Source | None]
"""The pairs, and their ratings if there are any."""


def is_input(name: str) -> bool:
    return _INPUT.fullmatch(name) is not None


def ratings_name(input_name: str) -> str:
    return _INPUT.sub(r"\1.gs.\2.txt", input_name)


def partner_of(path: Path) -> Path:
    """The ratings for a file of pairs, and the pairs for a file of ratings. Any other file is its own."""
    return path.with_name(ratings_name(path.name) if is_input(path.name) else _input_name(path.name))


def _input_name(name: str) -> str:
    return name.replace(".gs.", ".input.")


def subsets_at(path: Path, encoding: str | None = None) -> list[Subset]:
    """Those in a folder, or the one that a file belongs to. Empty if the path is not in this layout."""
    if path.is_dir():
        inputs = sorted(path.iterdir())
    elif path.name:
        inputs = [path.with_name(_input_name(path.name))]
    else:
        return []
    return [
        (
            source_of(file, encoding),
            source_of(gold, encoding) if (gold := file.with_name(ratings_name(file.name))).is_file() else None,
        )
        for file in inputs
        if is_input(file.name) and file.is_file()
    ]


def sts_table(name: str, subsets: list[Subset]) -> Table:
    count = extra = 0
    for subset in subsets:
        for _, _, cells in _lines(subset):
            count, extra = count + 1, max(extra, len(cells) - 2)
            if count > subset[0].limits.rows:
                raise subset[0].too_many_rows()
    rated, several = any(gold for _, gold in subsets), len(subsets) > 1

    def rows() -> Iterator[Row]:
        for subset in subsets:
            label = _INPUT.sub(r"\2", subset[0].name)
            for line, rating, cells in _lines(subset):
                cells += [""] * (2 + extra - len(cells))
                yield Row(line, (*cells[:2], *[rating] * rated, *[label] * several, *cells[2:]))

    sources = [f"source{place}" for place in range(1, extra + 1)]
    columns = ("sentence1", "sentence2", *["score"] * rated, *["subset"] * several, *sources)
    notes = tuple(note for pairs, _ in subsets for note in Text(pairs).notes)
    return Table(name, columns, True, count, tuple(islice(rows(), SAMPLE_ROWS)), rows, notes)


def _lines(subset: Subset) -> Iterator[tuple[int, str, list[str]]]:
    pairs, gold = subset
    ratings = (line for _, line in Text(gold).lines()) if gold else ()
    for numbered, rating in zip_longest(Text(pairs).lines(), ratings):
        number, line = numbered or (0, "")
        if gold and ((line.strip() and rating is None) or (not line.strip() and rating and rating.strip())):
            raise InputError(
                f"{pairs.name} and {gold.name} do not match line for line. Give each pair one line in both, "
                "blank where it has no rating."
            )
        if line.strip():
            yield number, (rating or "").strip(), line.rstrip("\r\n").split("\t")
