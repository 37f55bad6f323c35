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
    """The subsets in a folder, or the one that a file belongs to. Empty if the path is not in this layout."""
    if path.is_dir():
        files = sorted(path.iterdir())
    elif path.name:
        files = [path.with_name(_input_name(path.name))]
    else:
        return []
    subsets: list[Subset] = []
    for file in files:
        if is_input(file.name) and file.is_file():
            ratings = file.with_name(ratings_name(file.name))
            subsets.append((source_of(file, encoding), source_of(ratings, encoding) if ratings.is_file() else None))
    return subsets


def sts_table(name: str, subsets: list[Subset]) -> Table:
    """One table of all the subsets. Cells after the two sentences, which name their sources, come last."""
    count = extra_cells = 0
    for subset in subsets:
        source = subset[0]
        for _, _, cells in _lines(subset):
            count += 1
            extra_cells = max(extra_cells, len(cells) - 2)
            if count > source.limits.rows:
                raise source.too_many_rows()
    has_ratings = any(ratings for _, ratings in subsets)
    has_several = len(subsets) > 1

    def arranged(cells: list[str], rating: str, subset_name: str) -> tuple[str, ...]:
        row = cells[:2]
        if has_ratings:
            row.append(rating)
        if has_several:
            row.append(subset_name)
        return (*row, *cells[2:])

    def rows() -> Iterator[Row]:
        for subset in subsets:
            subset_name = _INPUT.sub(r"\2", subset[0].name)
            for line, rating, cells in _lines(subset):
                cells += [""] * (2 + extra_cells - len(cells))
                yield Row(line, arranged(cells, rating, subset_name))

    source_titles = [f"source{place}" for place in range(1, extra_cells + 1)]
    notes = tuple(note for pairs, _ in subsets for note in Text(pairs).notes)
    return Table(
        name=name,
        columns=arranged(["sentence1", "sentence2", *source_titles], "score", "subset"),
        has_header=True,
        count=count,
        sample=tuple(islice(rows(), SAMPLE_ROWS)),
        rows=rows,
        notes=notes,
    )


def _lines(subset: Subset) -> Iterator[tuple[int, str, list[str]]]:
    """For each pair: its line's number, its rating and its cells."""
    pairs, gold = subset
    ratings = (line for _, line in Text(gold).lines()) if gold else ()
    for numbered, rating in zip_longest(Text(pairs).lines(), ratings):
        number, line = numbered or (0, "")
        ratings_ran_out = line.strip() and rating is None
        rates_a_blank_line = not line.strip() and rating and rating.strip()
        if gold and (ratings_ran_out or rates_a_blank_line):
            raise InputError(
                f"{pairs.name} and {gold.name} do not match line for line. Give each pair one line in both, "
                "blank where it has no rating."
            )
        if line.strip():
            yield number, (rating or "").strip(), line.rstrip("\r\n").split("\t")
