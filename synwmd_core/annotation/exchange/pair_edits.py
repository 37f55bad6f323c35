"""Edits to a pair's other columns and to a check question's answer, which a file repeats on each of the pair's rows."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from synwmd_core.annotation.storage.queries import Tables

Cell = str | float | None
Cells = Mapping[str | None, Cell]
"""By column; the known answer is under None. An emptied cell is None."""


def fingerprint(cell: object) -> str:
    """Exported beside a cell, it later tells an edit from a value that is merely old."""
    # Spreadsheets change line breaks.
    return f"{zlib.crc32(' '.join(str(cell).split()).encode(errors='replace')):x}"


@dataclass
class PairEdits:
    applied: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    _said: dict[str, dict[str | None, set[Cell]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(set)))

    def add(self, pair_id: str, cells: Cells) -> None:
        for name, cell in cells.items():
            self._said[pair_id][name].add(cell)

    def apply(self, tables: Tables) -> None:
        for pair_id, said in self._said.items():
            pair = tables.pair(pair_id)
            assert pair is not None
            cells: dict[str | None, Cell] = {None: pair.known, **dict(pair.columns)}
            if changes := dict(self._changes(pair_id, cells, said)):
                cells |= changes
                known = cells.pop(None)
                columns = tuple((str(name), str(cell)) for name, cell in cells.items() if cell is not None)
                tables.update_pair(replace(pair, columns=columns, known=None if known is None else float(known)))

    def _changes(
        self, pair_id: str, stored: Cells, said: Mapping[str | None, set[Cell]]
    ) -> Iterator[tuple[str | None, Cell]]:
        for name, values in said.items():
            what = ("the known answer" if name is None else f"“{name}”") + f" of pair {pair_id}"
            value, old = next(iter(values)), stored.get(name)
            if len(values) > 1:
                self.refused.append(f"{what} (its rows disagree)")
            elif name is None and (value is None) != (old is None):
                self.refused.append(f"{what} (a pair cannot become a check question, or cease to be one)")
            elif value != old:
                self.applied.append(what)
                yield name, value
