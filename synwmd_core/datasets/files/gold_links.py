"""Files of pairs to align, and their gold links: in a column, or line for line in a Pharaoh file."""

import re
from collections.abc import Sequence
from pathlib import Path

from synwmd_core.datasets.files.pairs import PairFile, open_pair_table, pairs_of
from synwmd_core.errors import InputError
from synwmd_core.tables import column_names
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import Table
from synwmd_core.tables.sources import Origin, source_of

_MTREF_SENTENCES = ("2", "4")
_MTREF_SURE = 7
_LINKS = re.compile(r"\d+[-pP?]\d+(\s+\d+[-pP?]\d+)*")
_LINK_WORDS = frozenset({"sure", "link", "links", "alignment", "alignments", "gold", "pharaoh"})


def is_mtref(table: Table) -> bool:
    """MultiMWA's layout: an id such as 0:0, then each sentence followed by N/A, two flags and the links."""
    fitting = sum(row.cells[2:5:2] == ("N/A", "N/A") for row in table.sample)
    return not table.has_header and 2 * fitting > len(table.sample)


def read_pairs_to_align(
    origin: Origin,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> PairFile:
    table = open_pair_table(origin, header, sheet, columns or (), encoding=encoding)
    return pairs_of(table, columns or (_MTREF_SENTENCES if is_mtref(table) else None))


def line_numbers(file: PairFile) -> tuple[list[int], int]:
    """Each pair's line in a Pharaoh file, from 1, and how many lines that has.

    Plain parallel text is matched line for line, so there a blank line counts.
    """
    table = file.table
    if table.text is None or table.has_header or any("\n" in "".join(row.cells) for row in table.rows()):
        return list(range(1, len(file) + 1)), len(file)
    return [row.line for row in table.rows()], sum(1 for _ in table.text.lines())


def gold_lines(file: PairFile, gold: str | None, encoding: str | None = None) -> list[tuple[str, str]]:
    """For each pair: where its gold links stand, and their text. ``gold`` names a column or a file."""
    table = file.table
    if gold and gold not in table.columns and (Path(gold).suffix or Path(gold).is_file()):
        return _lines_of_file(Path(gold), file, encoding)
    column = table.column(gold) if gold else _link_column(file)
    return [(f"Row {pair.line} of {table.name}", pair.cells[column]) for pair in file]


def _lines_of_file(path: Path, file: PairFile, encoding: str | None) -> list[tuple[str, str]]:
    lines = [(f"Line {number} of {path.name}", line) for number, line in Text(source_of(path, encoding)).lines()]
    numbers, _ = line_numbers(file)
    used = set(numbers)
    if len(lines) >= numbers[-1] and not any(line.strip() for n, (_, line) in enumerate(lines, 1) if n not in used):
        return [lines[number - 1] for number in numbers]
    while len(lines) > len(file) and not lines[-1][1].strip():
        lines.pop()
    if len(lines) != len(file):
        raise InputError(
            f"{path.name} has {len(lines):,} lines of links, and {file.table.name} has {len(file):,} pairs. Give "
            "each pair one line, empty if it has no links."
        )
    return lines


def _link_column(file: PairFile) -> int:
    table = file.table
    if is_mtref(table) and len(table.columns) > _MTREF_SURE:
        return _MTREF_SURE
    holding = [
        column
        for column in range(len(table.columns))
        if column not in (file.first, file.second, file.id)
        and (values := table.values(column))
        and 2 * sum(_LINKS.fullmatch(value) is not None for value in values) >= len(values)
    ]
    named = [column for column in holding if _LINK_WORDS.intersection(column_names.words_of(table.columns[column]))]
    named = [column for column in named if "possible" not in column_names.words_of(table.columns[column])]
    if len(named or holding) != 1:
        raise InputError(
            f"{table.name} has {'several columns' if holding else 'no column'} of links such as 0-0 1-2. Name a "
            f"column or a file of links with --gold. The columns are: {table.listing()}."
        )
    return (named or holding)[0]
