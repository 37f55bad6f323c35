"""Finds the row's own pair and answer in the project, when its id, name or kind was edited."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from synwmd_core.annotation.exchange.fingerprints import Exported, fingerprint
from synwmd_core.annotation.exchange.incoming import Incoming
from synwmd_core.annotation.records import GOLD, Entry
from synwmd_core.annotation.storage.queries import Tables


class Origin(NamedTuple):
    pair: str
    annotator: str | None
    """None where the project has the pair, but no answer of this row's."""


def is_exact(time: str) -> bool:
    """Whether the time has a fraction, and so identifies one answer. Other tools give many the same whole second."""
    return not time.endswith(".000000Z")


class Origins:
    """Knows only what the project held before the import, so that the order of the rows does not matter."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._sentences = tables.sentences()
        self._last_serial = tables.last_serial()

    def elsewhere(self, incoming: Incoming) -> Origin | None:
        """None if the row is where it says, or is new to the project."""
        if incoming.exported:
            return self._by_fingerprints(incoming, incoming.exported)
        return self._by_content(incoming) if incoming.is_export else None

    def _by_fingerprints(self, incoming: Incoming, exported: Exported) -> Origin | None:
        if not {"id", "annotator", "kind"} & set(exported.edited):
            return None
        pair_id = self._by_fingerprint.get(exported.fingerprints["id"])
        if pair_id is None:
            return None
        for entry in self._given_at(pair_id, exported.time):
            if exported.was("annotator", entry.annotator):
                origin = Origin(pair_id, entry.annotator)
                return None if origin == (incoming.pair.id, incoming.annotator) else origin
        # Another project may use the same id for other sentences.
        text_a, text_b = self._sentences[pair_id]
        is_same_pair = exported.was("sentence1", text_a) or exported.was("sentence2", text_b)
        return Origin(pair_id, None) if is_same_pair and pair_id != incoming.pair.id else None

    def _by_content(self, incoming: Incoming) -> Origin | None:
        """Without fingerprints, an answer is known by its time, and a pair without one by its sentences."""
        pair = incoming.pair
        alike = self._by_sentences.get((pair.a.text, pair.b.text), [])
        if not incoming.entries:
            return Origin(alike[0], None) if alike and pair.id not in self._sentences else None
        time = incoming.entries[-1].time
        found = [Origin(one, entry.annotator) for one in (pair.id, *alike) for entry in self._given_at(one, time)]
        if not is_exact(time) or incoming.annotator == GOLD:
            # Label Studio gives an answer and the gold that was made of it one time.
            found = [origin for origin in found if origin.annotator == incoming.annotator]
        return found[0] if found and (pair.id, incoming.annotator) not in found else None

    def _given_at(self, pair_id: str, time: str) -> list[Entry]:
        entries = self._tables.history(pair_id) if pair_id in self._sentences else []
        return [entry for entry in entries if entry.time == time and entry.serial <= self._last_serial]

    @cached_property
    def _by_fingerprint(self) -> dict[str, str]:
        return {fingerprint(pair_id): pair_id for pair_id in self._sentences}

    @cached_property
    def _by_sentences(self) -> dict[tuple[str, str], list[str]]:
        ids = defaultdict(list)
        for pair_id, texts in self._sentences.items():
            ids[texts].append(pair_id)
        return ids
