"""Edits to an exported gold set, which is worked out from the answers and so cannot take any."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from synwmd_core.annotation.exchange.fingerprints import fingerprint, is_retyped
from synwmd_core.annotation.review.gold import gold_columns, gold_rows, gold_set
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.tables.writing import Value

WORKED_OUT = "it is not the project's gold, which is worked out from the answers; adjudicate the pair to change that"


class GoldTable:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def differing(self, pair_id: str, cells: Mapping[str, object]) -> Iterator[str]:
        """Nothing for a pair without gold, whose row may be another project's."""
        for key, now in self._rows.get(pair_id, {}).items():
            if key in cells and fingerprint(cells[key]) != fingerprint(now) and not is_retyped(cells[key], str(now)):
                yield key

    @cached_property
    def _rows(self) -> dict[str, dict[str, Value]]:
        rules = self._tables.rules
        rows = gold_rows(gold_set(self._tables), rules, ())
        return {str(row[0]): dict(zip(gold_columns(rules), row, strict=True)) for row in rows}
