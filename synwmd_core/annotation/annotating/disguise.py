"""Keeps check questions from standing out. In a project that has some, annotators see no pair's id."""

from dataclasses import replace

from synwmd_core.annotation.records import ProjectPair
from synwmd_core.annotation.storage.queries import Tables


class Disguise:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.is_on = tables.has_check_questions()

    def name(self, pair_id: str) -> str:
        """For the browser and its address."""
        return self._tables.alias(pair_id) if self.is_on else pair_id

    def title(self, pair_id: str) -> str:
        return "the pair" if self.is_on else f"pair {pair_id}"

    def pair(self, pair: ProjectPair) -> ProjectPair:
        """A check question gets the columns of an ordinary pair, with its own cells where it has them."""
        if pair.known is not None and (ordinary := self._tables.stand_in(pair.id)):
            own = dict(pair.columns)
            pair = replace(pair, columns=tuple((name, own.get(name, cell)) for name, cell in ordinary.columns))
        return replace(pair, id=self.name(pair.id))
