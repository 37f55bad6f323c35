"""Everyone's current answers to one pair, and how far they are apart."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, groupby
from statistics import mode

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Answer, Entry, Mark
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.text.links import LinkSet, link_score


@dataclass(frozen=True, slots=True)
class PairAnswers:
    pair: str
    entries: dict[str, Entry]
    """By annotator."""
    gold_entry: Entry | None
    """Where the adjudicator chose links or marks, its ``suggested`` or ``suggested_marks`` has what they were shown."""

    @property
    def gold(self) -> Answer | None:
        return self.gold_entry.answer if self.gold_entry else None

    @property
    def ratings(self) -> dict[str, float]:
        return {name: entry.answer.rating for name, entry in self.entries.items() if entry.answer.rating is not None}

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
        return {
            name: answer.marks
            for name, answer in answers.items()
            if answer.marks is not None and answer.rating is not None
        }

    def common_marks(self) -> frozenset[Mark] | None:
        """The words that most marked, each with its commonest kind."""
        kinds: dict[tuple[str, int], list[str]] = defaultdict(list)
        for side, word, kind in sorted(mark for marks in self.marks.values() for mark in marks):
            kinds[side, word].append(kind)
        common = (Mark(*word, mode(given)) for word, given in kinds.items() if 2 * len(given) > len(self.marks))
        return frozenset(common) if self.marks else None

    @property
    def marks_differ(self) -> bool:
        """In their words or in their kinds."""
        return len(set(self.marks.values())) > 1

    @property
    def has_chosen_marks(self) -> bool:
        """Whether the adjudicator corrected the marks, or took ones that happen to be the common ones."""
        entry = self.gold_entry
        if entry is None or entry.answer.marks is None:
            return False
        return entry.suggested_marks is not None or entry.answer.marks != (self.common_marks() or frozenset())

    @property
    def has_chosen_links(self) -> bool:
        entry = self.gold_entry
        if entry is None or not entry.links_asked:
            return False
        return entry.suggested is not None or entry.answer.links != self.common_links()

    @property
    def adjudicated_marks(self) -> frozenset[Mark] | None:
        """Those given with a gold rating, or chosen without one."""
        return self.gold.marks if self.gold and (self.is_adjudicated or self.has_chosen_marks) else None

    @property
    def adjudicated_links(self) -> LinkSet | None:
        entry = self.gold_entry
        if entry is None or not entry.links_asked:
            return None
        return entry.answer.links if self.is_adjudicated or self.has_chosen_links else None

    def gold_marks(self) -> frozenset[Mark] | None:
        marks = self.adjudicated_marks
        return self.common_marks() if marks is None else marks

    def gold_links(self) -> LinkSet:
        links = self.adjudicated_links
        return self.common_links() if links is None else links

    @property
    def is_corrected(self) -> bool:
        return self.adjudicated_marks is not None or self.adjudicated_links is not None

    @property
    def spread(self) -> float:
        ratings = self.ratings.values()
        return max(ratings) - min(ratings) if ratings else 0.0

    @property
    def link_f1(self) -> float:
        return link_score((one.sure, other.sure) for one, other in combinations(self.links.values(), 2)).f1

    @property
    def flags(self) -> int:
        return sum(entry.answer.flagged for entry in self.entries.values())

    @property
    def is_adjudicated(self) -> bool:
        return self.gold is not None and self.gold.rating is not None

    def disputes(self, rules: ProjectSettings) -> list[str]:
        """What is in dispute: "ratings", "marks", a "flag". Marks that the adjudicator chose are settled."""
        found = []
        if self.spread > rules.rating_scale.tolerance:
            found.append("ratings")
        if rules.marks and self.marks_differ and self.adjudicated_marks is None:
            found.append("marks")
        if self.flags:
            found.append("flag")
        return found

    def common_links(self) -> LinkSet:
        """Sure where most drew it as sure; possible where at least half drew it at all."""
        everyone = list(self.links.values())
        drawn_as_sure = Counter(link for links in everyone for link in links.sure)
        drawn = Counter(link for links in everyone for link in links.sure | links.possible)
        half = len(everyone) / 2
        sure = frozenset(link for link, count in drawn_as_sure.items() if count > half)
        often = frozenset(link for link, count in drawn.items() if count >= half)
        return LinkSet(sure, often - sure)


def answers_to(pair_id: str, current: dict[str, Entry]) -> PairAnswers:
    others = {name: entry for name, entry in current.items() if name != GOLD}
    return PairAnswers(pair_id, others, current.get(GOLD))


def read_pair_answers(tables: Tables, of_checks: bool = False) -> list[PairAnswers]:
    """One for each pair with an answer, in the project's order: the check questions, or all the others."""
    checks = tables.check_questions()
    return [
        answers_to(pair_id, {entry.annotator: entry for entry in entries})
        for pair_id, entries in groupby(tables.all_current(), lambda entry: entry.pair)
        if (pair_id in checks) == of_checks
    ]


def most_disputed(answered_pairs: list[PairAnswers]) -> list[PairAnswers]:
    """By the gap between ratings, then by flags, then by marks, then by how little the links agree."""

    def place(answered: PairAnswers) -> tuple[float, int, bool, float]:
        marks_agree = not answered.marks_differ
        return -answered.spread, -answered.flags, marks_agree, answered.link_f1

    return sorted(answered_pairs, key=place)
