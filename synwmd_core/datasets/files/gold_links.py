"""Files of pairs to align, and their gold links: in a column, or line for line in a Pharaoh file."""

import re
from collections.abc import Sequence
from pathlib import Path

from synwmd_core.datasets.files.columns import Basis, Choice, Role, Rule, Wording, name_has, require
from synwmd_core.datasets.files.pairs import PairFile, open_pair_table, pairs_of
from synwmd_core.errors import InputError
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import Table
from synwmd_core.tables.sources import Origin, source_of

_MTREF_SENTENCES = ("2", "4")
_MTREF_SURE = 7
_LINKS = re.compile(r"\d+[-pP?]\d+(\s+\d+[-pP?]\d+)*")
_LINK_WORDS = frozenset({"sure", "link", "links", "alignment", "alignments", "gold", "pharaoh"})


def is_mtref(table: Table) -> bool:
    """MultiMWA's layout: an id such as 0:0, then each sentence followed by N/A, two flags and the links."""
    fitting = [row for row in table.sample if len(row.cells) > 4 and row.cells[2] == row.cells[4] == "N/A"]
    return not table.has_header and 2 * len(fitting) > len(table.sample)


def read_pairs_to_align(
    origin: Origin,
    columns: Sequence[str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> PairFile:
    table = open_pair_table(origin, header, sheet, wanted=columns or (), encoding=encoding)
    if not columns and is_mtref(table):
        columns = _MTREF_SENTENCES
    return pairs_of(table, columns)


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
    [column] = require(
        table, _GOLD_LINKS, named=[gold] if gold else None, taken=(file.first, file.second, file.id)
    ).columns
    return [(f"Row {pair.line} of {table.name}", pair.cells[column]) for pair in file]


def _lines_of_file(path: Path, file: PairFile, encoding: str | None) -> list[tuple[str, str]]:
    lines = [(f"Line {number} of {path.name}", line) for number, line in Text(source_of(path, encoding)).lines()]
    numbers, _ = line_numbers(file)
    filled = {number for number, (_, line) in enumerate(lines, start=1) if line.strip()}
    is_line_for_line = len(lines) >= numbers[-1] and filled <= set(numbers)
    if is_line_for_line:
        return [lines[number - 1] for number in numbers]
    while len(lines) > len(file) and not lines[-1][1].strip():
        lines.pop()
    if len(lines) != len(file):
        raise InputError(
            f"{path.name} has {len(lines):,} lines of links, and {file.table.name} has {len(file):,} pairs. Give "
            "each pair one line, empty if it has no links."
        )
    return lines


def _links_by_layout(table: Table, free: list[int]) -> list[int]:
    return [_MTREF_SURE] if is_mtref(table) and len(table.columns) > _MTREF_SURE else []


def _named_like_links(table: Table, free: list[int]) -> list[int]:
    return [
        column
        for column in _filled_with_links(table, free)
        if name_has(table, column, _LINK_WORDS) and not name_has(table, column, {"possible"})
    ]


def _filled_with_links(table: Table, free: list[int]) -> list[int]:
    found = []
    for column in free:
        values = table.values(column)
        links = [value for value in values if _LINKS.fullmatch(value)]
        if values and 2 * len(links) >= len(values):
            found.append(column)
    return found


def _why_no_links(table: Table, choice: Choice) -> Wording:
    found = "several columns" if choice.candidates else "no column"
    return Wording(
        f"{table.name} has {found} of links such as 0-0 1-2.", "Name a column or a file of links with --gold."
    )


_GOLD_LINKS = Role(
    rules=(
        Rule(Basis.LAYOUT, _links_by_layout),
        Rule(Basis.KNOWN_NAME, _named_like_links),
        Rule(Basis.CONTENT, _filled_with_links),
    ),
    if_unclear=_why_no_links,
)
