"""Puts each match before the judge of meaning. The status of a match is that verdict, and nothing overturns it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from synwmd_core.documents.as_written import is_address
from synwmd_core.documents.context.pair_text import Framed
from synwmd_core.documents.limits import WORD
from synwmd_core.documents.match.similar import SURELY_RELATED
from synwmd_core.documents.rank.weights import change_weight, lone_weight, stakes_of
from synwmd_core.documents.records import Group, Segment, Segments, SentenceMatch, TokenDifference, opening
from synwmd_core.documents.support.sentence_support import Support
from synwmd_core.documents.word_diff import common_items
from synwmd_core.pairs.explanation import Change, Meaning

SentenceAt = tuple[int, int]
"""A side, and a sentence's index there."""

_SAME = Meaning("same", 1.0)
_FOLLOWS = 0.5
_KEPT_WORDS, _TRANSLATED_WORDS = 0.5, 0.6
_CONFLICT = 0.1
"""What a conflict adds to the likeness. It is no proof: the model also calls unrelated texts contradictory."""
_AS_WRITTEN = 0.7
"""The weight of an edit that no model reads."""
_UNDER_ANOTHER_PARENT = 0.7
"""The least weight, of a sure change: a few words of a heading say more than the same words in a sentence."""
_IN_A_LIST = 0.6
"""The least stake of an item or a cell, whose duty or value may stand in its lead-in or its heads."""


class Judgement(NamedTuple):
    match: SentenceMatch
    support: Mapping[SentenceAt, float]
    tokens: Mapping[SentenceAt, list[TokenDifference]] = {}
    weights: tuple[float, ...] = ()
    """How much each of the material changes matters."""
    context_change: str = ""


def _each(group: Group, support: float) -> dict[SentenceAt, float]:
    return {(side, index): support for side in (0, 1) for index in group[side]}


def not_judged(group: Group) -> Judgement:
    status = "changed" if all(group) else "removed" if group[0] else "added"
    reason = "Not judged yet" if all(group) else ""
    return Judgement(SentenceMatch(*group, status, 0.0, reason=reason, is_judged=False), _each(group, 0.0))


def lone(side: int, index: int, segment: Segment, support: float = 0.0, stake: float = _AS_WRITTEN) -> Judgement:
    group: Group = ((), (index,)) if side else ((index,), ())
    if segment.block.kind in ("item", "cell"):
        stake = max(stake, _IN_A_LIST)
    weight = round(lone_weight(stake, segment.words, support), 4)
    return Judgement(SentenceMatch(*group, "added" if side else "removed", 0.0, weight=weight), _each(group, support))


def _weights_of_certain(changes: tuple[Change, ...]) -> list[float]:
    """Most links change because their page has moved."""
    return [_AS_WRITTEN / 2 if is_address(change) else _AS_WRITTEN for change in changes]


def changed_for_certain(group: Group, changes: tuple[Change, ...], similarity: float) -> Judgement:
    meaning = Meaning("different", 0.0, changes)
    weights = _weights_of_certain(changes)
    match = SentenceMatch(*group, "changed", similarity, meaning, None, meaning.reason, max(weights))
    return Judgement(match, _each(group, 0.0), weights=tuple(weights))


def without_models(framed: Framed, segments: Segments, is_translation: bool) -> Judgement | None:
    """For two sides that read alike, and for what is compared as written. In a translation, prose should differ."""
    group, (a, b) = framed.group, framed.joined
    own = [[segments[side][index] for index in group[side]] for side in (0, 1)]
    old, new = ([segment.wording.text for segment in side] for side in own)
    is_exact = any(segment.is_exact for side in own for segment in side)
    if a.text == b.text and (is_exact or not is_translation):
        if framed.certain:
            return changed_for_certain(group, framed.certain, 1.0)
        is_renumbered = old != new and not framed.context_change
        reason = "Only a reference is renumbered" if is_renumbered else framed.context_change
        match = SentenceMatch(*group, "identical" if old == new else "reworded", 1.0, _SAME, reason=reason)
        return Judgement(match, _each(group, 1.0))
    if is_exact:
        reason = f"As written, {opening(old[0], 50)} becomes {opening(new[0], 50)}"
        reason = reason if old != new else framed.context_change
        change = Change("replaced", True, 1.0, own[0][0].span, own[1][0].span, reason, "rule")
        return changed_for_certain(group, (change,), float(old == new))
    return None


@dataclass(frozen=True)
class GroupJudge:
    support: Support

    def judge(self, task: Framed | SentenceAt) -> list[Judgement]:
        """Several, where two sides prove unrelated."""
        if not isinstance(task, Framed):
            return [self._of_one(*task)]
        judgement = self._of_both(task)
        return [judgement] if judgement else [self._of_one(*at) for at in _each(task.group, 0.0)]

    def _is_unrelated(self, framed: Framed, verdict: Meaning) -> bool:
        """Neither side follows from the other, and neither reads as an edit of the other."""
        follows = verdict.a_follows, verdict.b_follows
        if verdict.relation == "same" or any(x is None or x >= _FOLLOWS for x in follows):
            return False
        first, second = framed.group
        # Without a likeness, it was their place that paired them.
        likeness = max(self.support.likeness.of(i, j) for i in first for j in second) or 1.0
        a, b = (
            [word for i in own for word in WORD.findall(self.support.segments[side][i].wording.text.lower())]
            for side, own in enumerate(framed.group)
        )
        is_edit = 2 * len(common_items(*sorted((a, b)))) >= _KEPT_WORDS * (len(a) + len(b))
        if self.support.scorer.is_translation:
            covered = self.support.likeness.covered
            is_edit = max(covered(0, first[0], second), covered(1, second[0], first)) >= _TRANSLATED_WORDS
        is_conflict = verdict.relation == "conflict" and not framed.context_change
        return not is_edit and likeness + _CONFLICT * is_conflict < SURELY_RELATED

    def _of_both(self, framed: Framed) -> Judgement | None:
        scorer, group, joined = self.support.scorer, framed.group, framed.joined
        a, b = scorer.analyse([own.text for own in joined])
        [verdict] = scorer.check_meaning([(a, b)], self.support.options)
        if self._is_unrelated(framed, verdict):
            return None
        stakes = stakes_of(a.parse), stakes_of(b.parse)
        weights = [change_weight(change, verdict, *stakes) for change in verdict.material]
        changes = (x._replace(a=joined[0].in_document(x.a), b=joined[1].in_document(x.b)) for x in verdict.changes)
        meaning = replace(verdict, changes=(*framed.certain, *changes))
        if framed.certain:
            weights = _weights_of_certain(framed.certain) + weights
            meaning = replace(meaning, relation="different", same=0.0)
        if framed.context_change:
            weights = [max(weight, _UNDER_ANOTHER_PARENT * (1 - meaning.same)) for weight in weights]
        support = {at: self._support(*at, framed, meaning) for at in _each(group, 0.0)}
        is_same = meaning.relation == "same"
        explanation = scorer.explain(a, b)
        reason = ". ".join(filter(None, (framed.context_change, "" if is_same else meaning.reason)))
        unnamed = (1 - meaning.same) * max(own.whole for own in stakes) / 2
        weight = 0.0 if is_same else round(combined(weights or [unnamed]), 4)
        status = "reworded" if is_same else "changed"
        match = SentenceMatch(*group, status, explanation.similarity, meaning, explanation, reason, weight)
        old, new = ([own[i].wording.text for i in x] for own, x in zip(self.support.segments, group, strict=True))
        if is_same and old == new:
            match = replace(match, status="identical", similarity=1.0, reason="", layout=reason)
        tokens = {at: self.support.tokens(*at, group[1 - at[0]], meaning.material, meaning.same) for at in support}
        return Judgement(match, support, tokens, tuple(weights), framed.context_change)

    def _support(self, side: int, index: int, framed: Framed, meaning: Meaning) -> float:
        own, partners = framed.group[side], framed.group[1 - side]
        if meaning.relation == "same":
            return 1.0
        if framed.context_change:
            return meaning.same
        return self.support.despite(side, index, partners, meaning, len(own) == 1)

    def _of_one(self, side: int, index: int) -> Judgement:
        support = self.support
        chance, sources = support.chance(side, index)
        read = [other for other in sources if other in support.sentences[1 - side]]
        tokens = support.tokens(side, index, read or support.likeness.nearest[side][index][:1])
        if chance < _FOLLOWS:
            tokens = [token._replace(difference=round(0.3 + 0.7 * token.difference, 4)) for token in tokens]
        stake = stakes_of(support.sentences[side][index].parse).whole
        return lone(side, index, support.segments[side][index], chance, stake)._replace(tokens={(side, index): tokens})


def combined(weights: list[float]) -> float:
    """The heaviest change decides, and the next adds a little."""
    first, second, *_ = [*sorted(weights, reverse=True), 0.0, 0.0]
    return first + (1 - first) * second / 3
