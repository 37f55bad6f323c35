"""Everyone's current answers to one pair, and how far they are apart."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, groupby
from statistics import mode

from synwmd_core.annotation.project_settings import Scale
from synwmd_core.annotation.records import GOLD, Answer, Entry, Mark
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.text.links import LinkSet, link_score


@dataclass(frozen=True, slots=True)
class PairAnswers:
    pair: str
    entries: dict[str, Entry]
    """By annotator."""
    gold: Answer | None

    @property
    def ratings(self) -> dict[str, float]:
        return {name: e.answer.rating for name, e in self.entries.items() if e.answer.rating is not None}

    @property
    def links(self) -> dict[str, LinkSet]:
        """Of those who rated, or who gave links alone. Suggestions on a pair left unrated are nobody's."""
        return {
            name: entry.answer.links
            for name, entry in self.entries.items()
            if (entry.answer.rating is not None and entry.links_asked)
            or (any(entry.answer.links) and entry.suggested is None and not entry.answer.skipped)
        }

    @property
    def marks(self) -> dict[str, frozenset[Mark]]:
        """Of those who rated, and were asked for marks."""
        answers = {name: entry.answer for name, entry in self.entries.items()}
        return {name: x.marks for name, x in answers.items() if x.marks is not None and x.rating is not None}

    def common_marks(self) -> frozenset[Mark] | None:
        """The words that most marked, each with its commonest kind."""
        kinds: dict[tuple[str, int], list[str]] = defaultdict(list)
        for side, word, kind in sorted(mark for marks in self.marks.values() for mark in marks):
            kinds[side, word].append(kind)
        common = (Mark(*word, mode(given)) for word, given in kinds.items() if 2 * len(given) > len(self.marks))
        return frozenset(common) if self.marks else None

    @property
    def spread(self) -> float:
        ratings = self.ratings.values()
        return max(ratings) - min(ratings) if ratings else 0.0

    @property
    def link_f1(self) -> float:
        return link_score((x.sure, y.sure) for x, y in combinations(self.links.values(), 2)).f1

    @property
    def flags(self) -> int:
        return sum(entry.answer.flagged for entry in self.entries.values())

    @property
    def is_adjudicated(self) -> bool:
        return self.gold is not None and self.gold.rating is not None

    def is_disputed(self, scale: Scale) -> bool:
        return self.spread > scale.tolerance or self.flags > 0

    def common_links(self) -> LinkSet:
        """Sure where most drew it as sure; possible where at least half drew it at all."""
        everyone = list(self.links.values())
        drawn = {link for links in everyone for link in links.sure | links.possible}
        sure = frozenset(link for link in drawn if 2 * sum(link in links.sure for links in everyone) > len(everyone))
        often = frozenset(
            link
            for link in drawn
            if 2 * sum(link in links.sure or link in links.possible for links in everyone) >= len(everyone)
        )
        return LinkSet(sure, often - sure)


def answers_to(pair_id: str, current: dict[str, Entry]) -> PairAnswers:
    others = {name: entry for name, entry in current.items() if name != GOLD}
    return PairAnswers(pair_id, others, current[GOLD].answer if GOLD in current else None)


def read_pair_answers(tables: Tables, of_checks: bool = False) -> list[PairAnswers]:
    """One for each pair with an answer, in the project's order: the check questions, or all the others."""
    checks = tables.check_questions()
    return [
        answers_to(pair_id, {entry.annotator: entry for entry in entries})
        for pair_id, entries in groupby(tables.all_current(), lambda entry: entry.pair)
        if (pair_id in checks) == of_checks
    ]


def most_disputed(answered_pairs: list[PairAnswers]) -> list[PairAnswers]:
    """By the gap between ratings, then by flags, then by how little the links agree."""
    return sorted(answered_pairs, key=lambda answered: (-answered.spread, -answered.flags, answered.link_f1))
