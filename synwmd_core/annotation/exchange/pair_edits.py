"""Edits to a pair's sentences, other columns and known answer, which a file repeats on each of the pair's rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.annotation.exchange.cell_report import CHANGED_SINCE, RETYPED, Cell, CellReport
from synwmd_core.annotation.exchange.fingerprints import COLUMN, SENTENCES, fingerprint, is_retyped
from synwmd_core.annotation.exchange.incoming import Incoming, PairValue
from synwmd_core.annotation.fields import rating_on
from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.retokenising import with_sentences
from synwmd_core.annotation.storage.queries import Tables

_UNKNOWN = "the file does not tell whether this is an edit or an older value; export again, and edit that"


class _Said(NamedTuple):
    place: str
    value: PairValue
    exported: str | None
    """The fingerprint of what the cell was; None if nothing tells."""


class PairEdits:
    def __init__(self, tables: Tables, report: CellReport, is_csv: bool) -> None:
        self._tables = tables
        self._report = report
        self._is_csv = is_csv
        self._had_edits = tables.has_edited_pairs()
        self._columns = {COLUMN + name for name in tables.column_names()}
        self._said: dict[str, dict[str, list[_Said]]] = defaultdict(lambda: defaultdict(list))

    def add(self, place: str, incoming: Incoming, stored: ProjectPair) -> None:
        now = self._cells(stored)
        for key, value in incoming.cells.items():
            said = _Said(place, value, self._exported(key, incoming, stored))
            if not said.exported == fingerprint(value) == fingerprint(now.get(key)):
                self._said[stored.id][key].append(said)

    def _exported(self, key: str, incoming: Incoming, stored: ProjectPair) -> str | None:
        """The fingerprint that the cell had when it was exported; None if nothing tells."""
        if incoming.exported:
            return incoming.exported.fingerprints.get(key, "")
        now = self._cells(stored).get(key)
        if key in SENTENCES and incoming.has_tokens:
            # Its tokens tell what the sentence was, all but its spaces.
            then, held = (incoming.pair.a, stored.a) if key == "sentence1" else (incoming.pair.b, stored.b)
            is_correction = then.text != incoming.cells[key]
            return fingerprint(now if is_correction and then.tokens == held.tokens else then.text)
        is_new_column = key.startswith(COLUMN) and key not in self._columns
        if not self._had_edits or is_new_column or now == incoming.cells[key]:
            return fingerprint(now)
        return None

    def edited_pairs(self) -> Iterator[tuple[ProjectPair, ProjectPair]]:
        """Each as it is stored and as it is to be, once all rows have been added."""
        for pair_id, cells in self._said.items():
            stored = self._tables.pair(pair_id)
            assert stored is not None
            now = self._cells(stored)
            changes = {}
            for key, rows in cells.items():
                if edit := self._accepted(pair_id, key, rows, now.get(key)):
                    changes[key] = edit.value
            if changes:
                yield stored, self._with(stored, now | changes)

    def _accepted(self, pair_id: str, key: str, rows: list[_Said], now: PairValue) -> _Said | None:
        """The edit to apply to one cell, if any. Each of the others is reported with its reason."""
        edits = [said for said in rows if fingerprint(said.value) != said.exported]
        if not edits:
            self._report.kept += [Cell(said.place, key, pair_id) for said in rows]
        rows_disagree = len({fingerprint(said.value) for said in edits}) > 1
        accepted = None
        for said in edits:
            if fingerprint(said.value) == fingerprint(now):
                continue
            cell = Cell(said.place, key, pair_id)
            reason = "its rows disagree" if rows_disagree else self._objection(key, said, now)
            if reason:
                self._report.refused[cell] = reason
            elif accepted is None:
                self._report.applied.append(cell)
                accepted = said
        return accepted

    def _objection(self, key: str, said: _Said, now: PairValue) -> str | None:
        if key == "known" and (said.value is None) != (now is None):
            return "a pair cannot become a check question, or cease to be one"
        if self._is_csv and is_retyped(said.value, now):
            return RETYPED
        if said.exported is None:
            return _UNKNOWN
        return None if said.exported == fingerprint(now) else CHANGED_SINCE

    def _cells(self, pair: ProjectPair) -> dict[str, PairValue]:
        cells: dict[str, PairValue] = {COLUMN + name: cell for name, cell in pair.columns}
        known = self._tables.rules.rating_scale.written(pair.known)
        return cells | {"sentence1": pair.a.text, "sentence2": pair.b.text, "known": known}

    def _with(self, pair: ProjectPair, cells: Mapping[str, PairValue]) -> ProjectPair:
        rules = self._tables.rules
        pair = with_sentences(pair, str(cells["sentence1"]), str(cells["sentence2"]), rules.language)
        filled = ((key, cell) for key, cell in cells.items() if key.startswith(COLUMN) and cell is not None)
        columns = tuple((key.removeprefix(COLUMN), str(cell)) for key, cell in filled)
        return replace(pair, columns=columns, known=rating_on(rules.rating_scale, cells["known"]))
