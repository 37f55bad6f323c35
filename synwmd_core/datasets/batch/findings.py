"""What the meaning check found in a file: every row is counted, and a bounded number are kept for a report."""

import heapq
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from synwmd_core.datasets.batch.pair_score import PairScore
from synwmd_core.datasets.files.pairs import Pair, PairFile
from synwmd_core.pairs.explanation import CHANGE_KINDS, CHANGED_BELOW, Change, Meaning
from synwmd_core.support.wording import counted
from synwmd_core.text.limits import MAX_CHARACTERS

MOST_KEPT = 500
"""For each outcome, so that many rows of one cannot crowd out the others."""
_LONGEST_LABEL = 200


class Outcome(Enum):
    CERTAIN = auto()
    """An exact rule found a change."""
    LIKELY = auto()
    """The model found one."""
    UNSURE = auto()
    NOT_JUDGED = auto()
    SAME = auto()


class Finding(NamedTuple):
    """A row that was not found to mean the same."""

    place: str
    """Such as "de.po, line 12" or "pairs.csv, row 3"."""
    id: str
    context: str
    state: str
    """As a translator's file has it, such as "fuzzy"."""
    a: str
    b: str
    reason: str
    meaning: Meaning | None
    """None if the row was not judged."""


def _is_certain(change: Change) -> bool:
    """What a rule finds only ambiguous has a weight of ``CHANGED_BELOW``."""
    return change.is_certain and change.weight > CHANGED_BELOW


def outcome_of(score: PairScore) -> Outcome:
    meaning = score.meaning
    if meaning is None or score.unjudged:
        return Outcome.NOT_JUDGED
    if meaning.relation == "same":
        return Outcome.SAME
    if meaning.relation == "unsure":
        return Outcome.UNSURE
    return Outcome.CERTAIN if any(map(_is_certain, meaning.changes)) else Outcome.LIKELY


def kind_of(meaning: Meaning) -> str:
    """In words: the kind of a changed pair's first certain change, or else of its heaviest."""
    leading = max(meaning.changes, key=_is_certain, default=None)
    return CHANGE_KINDS[leading.kind if leading else "replaced"]


def _shortened(text: str, length: int) -> str:
    return f"{text[:length]}…" if len(text) > length else str(text)


class Findings:
    """Add each row of the file in turn. ``most_kept`` may be 0 where only the counts are needed."""

    def __init__(self, file: PairFile, most_kept: int = MOST_KEPT) -> None:
        self.file = file
        self.counts: Counter[Outcome] = Counter()
        self.kinds: Counter[str] = Counter()
        """Each changed row counts once, under ``kind_of``."""
        self._most_kept = most_kept
        self._heaps: dict[Outcome, list[tuple[float, int, Finding]]] = {outcome: [] for outcome in Outcome}

    def add(self, pair: Pair, score: PairScore) -> None:
        outcome = outcome_of(score)
        self.counts[outcome] += 1
        meaning = None if outcome is Outcome.NOT_JUDGED else score.meaning
        if meaning and outcome in (Outcome.CERTAIN, Outcome.LIKELY):
            self.kinds[kind_of(meaning)] += 1
        if outcome is Outcome.SAME or not self._most_kept:
            return
        line = self._of_segment(pair, "line")
        finding = Finding(
            place=f"{self.file.table.name}, line {line}" if line else f"{self.file.table.name}, row {pair.line}",
            id=_shortened(pair.id, _LONGEST_LABEL),
            context=self._of_segment(pair, "context"),
            state=self._of_segment(pair, "state"),
            a=_shortened(pair.a, MAX_CHARACTERS),
            b=_shortened(pair.b, MAX_CHARACTERS),
            reason=meaning.reason if meaning else score.error or score.unjudged,
            meaning=meaning,
        )
        chance_changed = 1 - meaning.same if meaning and outcome is not Outcome.CERTAIN else 1.0
        heap = self._heaps[outcome]
        heapq.heappush(heap, (chance_changed, -self.counts[outcome], finding))
        if len(heap) > self._most_kept:
            heapq.heappop(heap)

    def _of_segment(self, pair: Pair, name: str) -> str:
        """A cell that the reader of translators' files has added. In other files the name may mean anything."""
        table = self.file.table
        if not table.languages or name not in table.columns:
            return ""
        return _shortened(pair.cells[table.columns.index(name)], _LONGEST_LABEL)

    def ranked(self, outcome: Outcome) -> list[Finding]:
        """Those that were kept: the likeliest change first, and otherwise in the file's order."""
        return [finding for _, _, finding in sorted(self._heaps[outcome], reverse=True)]

    @property
    def summary(self) -> str:
        counts = self.counts
        changed = f"{counts[Outcome.CERTAIN] + counts[Outcome.LIKELY]:,} changed"
        if counts[Outcome.CERTAIN]:
            changed += f" ({counts[Outcome.CERTAIN]:,} for certain)"
        return (
            f"Of {counted(counts.total(), 'row')}: {changed}, {counts[Outcome.UNSURE]:,} unsure, "
            f"{counts[Outcome.NOT_JUDGED]:,} not judged, {counts[Outcome.SAME]:,} the same."
        )

    @property
    def by_kind(self) -> str:
        """Empty if no row is changed."""
        kinds = "; ".join(f"{kind}: {count:,}" for kind, count in self.kinds.most_common())
        return f"Changed rows by kind. {kinds}." if kinds else ""
