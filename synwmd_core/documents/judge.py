"""Gives each match its status: identical, reworded, changed, added or removed.

``by_rule`` decides what needs no model: two sides that read alike, and code or data. ``GroupJudge`` puts every other
match before the meaning check. A verdict of "same" makes it reworded, and any other, even "unsure", makes it changed.
There are four exceptions:

- A match whose sides each follow from the other side's paragraph is reworded: see ``verdicts``.
- If the sides prove unrelated, the verdict is discarded, and the match becomes a removal and an addition.
- A certain change, such as a reference that leads elsewhere or a cell in another column, makes the verdict "different".
- Sentences with the same words, which are judged for their context alone, are identical if the verdict is "same".

Support never alters a status. The weights that a match gets here are all worked out in ``rank``.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from synwmd_core.documents import verdicts
from synwmd_core.documents.context.pair_text import PairText
from synwmd_core.documents.match.similar import SURELY_RELATED
from synwmd_core.documents.rank import weights
from synwmd_core.documents.rank.importance import Importance, importance_of
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Group, Judgement, Segment, Segments, SentenceAt, SentenceMatch, opening
from synwmd_core.documents.support.sentence_support import SentenceSupport
from synwmd_core.documents.word_diff import kept_share
from synwmd_core.pairs.explanation import Change, Meaning

_SAME = Meaning("same", 1.0)
_FOLLOWS = 0.5
"""From this chance, one text counts as following from the other."""
_KEPT_WORDS = 0.5
"""The share of their words that two texts have in the same order, if one is an edit of the other."""
_TRANSLATED_WORDS = 0.6
"""In a translation: how well the words of one side must be covered by the other instead."""
_CONFLICT = 0.1
"""What a conflict adds to the likeness. It is no proof: the model also calls unrelated texts contradictory."""


def group_of_one(side: int, index: int) -> Group:
    return ((index,), ()) if side == 0 else ((), (index,))


def _sentences_of(group: Group) -> list[SentenceAt]:
    return [(side, index) for side in (0, 1) for index in group[side]]


def _wordings(group: Group, segments: Segments, side: int) -> list[str]:
    return [segments[side][index].wording.text for index in group[side]]


def _with_one_support(match: SentenceMatch, support: float) -> Judgement:
    return Judgement(match, dict.fromkeys(_sentences_of(match.members), support))


def not_judged(group: Group) -> Judgement:
    """What stands for a match, or a sentence without one, until the models have read it."""
    a, b = group
    if a and b:
        match = SentenceMatch(a, b, status="changed", similarity=0.0, reason="Not judged yet", is_judged=False)
    else:
        match = SentenceMatch(a, b, status="removed" if a else "added", similarity=0.0, is_judged=False)
    return _with_one_support(match, 0.0)


def unmatched(
    side: int,
    index: int,
    segment: Segment,
    *,
    support: float = 0.0,
    importance: Importance | None = None,
    is_said_elsewhere: bool = False,
) -> Judgement:
    """A sentence that only one side has. ``importance`` is None if no model has read it."""
    a, b = group_of_one(side, index)
    weight = weights.of_unmatched(segment, importance, is_said_elsewhere=is_said_elsewhere)
    match = SentenceMatch(a, b, status="removed" if a else "added", similarity=0.0, weight=weight)
    return _with_one_support(match, support)._replace(is_said_elsewhere=is_said_elsewhere)


def by_rule(
    pairs: Sequence[PairText], segments: Segments, moved: Set[Group], *, is_translation: bool
) -> Iterator[Judgement | None]:
    """The judgement of each pair, or None where it takes the meaning check."""

    def block_in_b(pair: PairText) -> Block:
        return segments[1][pair.group[1][0]].block

    blocks_in_place = {block_in_b(pair) for pair in pairs if pair.group not in moved}
    for pair in pairs:
        judgement = _of_pair_by_rule(pair, segments, is_translation)
        block = block_in_b(pair)
        # A block of code may move as a whole, but the order of its lines is part of what it says.
        is_moved_line = pair.group in moved and block.kind == "code" and block in blocks_in_place
        if is_moved_line and judgement and judgement.match.status != "changed":
            yield _moved_line(pair.group, segments)
        else:
            yield judgement


def _of_pair_by_rule(pair: PairText, segments: Segments, is_translation: bool) -> Judgement | None:
    group = pair.group
    old, new = _wordings(group, segments, 0), _wordings(group, segments, 1)
    is_exact = any(segments[side][index].is_exact for side, index in _sentences_of(group))
    # In a translation, prose that is the same on both sides was left untranslated.
    reads_alike = pair.joined[0].text == pair.joined[1].text and (is_exact or not is_translation)
    if reads_alike and pair.certain:
        return _changed_for_certain(group, pair.certain, similarity=1.0)
    if reads_alike:
        is_renumbered = old != new and not pair.context_change
        reason = "Only a reference is renumbered" if is_renumbered else pair.context_change
        status = "identical" if old == new else "reworded"
        return _with_one_support(SentenceMatch(*group, status, similarity=1.0, meaning=_SAME, reason=reason), 1.0)
    if not is_exact:
        return None
    if old == new:
        reason, similarity = pair.context_change, 1.0
    else:
        reason, similarity = f"As written, {opening(old[0], 50)} becomes {opening(new[0], 50)}", 0.0
    change = _of_sentences("replaced", group, segments, reason)
    return _changed_for_certain(group, (change,), similarity)


def _moved_line(group: Group, segments: Segments) -> Judgement:
    change = _of_sentences("order", group, segments, "A line of code stands elsewhere among the others")
    return _changed_for_certain(group, (change,), similarity=1.0)


def _of_sentences(kind: str, group: Group, segments: Segments, reason: str) -> Change:
    """A certain change that spans the first sentence of each side."""
    a, b = (segments[side][group[side][0]].span for side in (0, 1))
    return Change.certain(kind, a, b, reason=reason)


def _changed_for_certain(group: Group, changes: tuple[Change, ...], similarity: float) -> Judgement:
    meaning = Meaning("different", 0.0, changes)
    weight = weights.of_match_by_rule(changes)
    match = SentenceMatch(*group, "changed", similarity, meaning=meaning, reason=meaning.reason, weight=weight.whole)
    return _with_one_support(match, 0.0)._replace(weights=weight.changes)


@dataclass(frozen=True)
class GroupJudge:
    """Judges with the models what no rule decides."""

    support: SentenceSupport

    def judge(self, task: PairText | SentenceAt) -> list[Judgement]:
        """One judgement, or one for each sentence where the two sides of a match prove unrelated."""
        if not isinstance(task, PairText):
            return [self._of_unmatched(*task)]
        if judgement := self._of_match(task):
            return [judgement]
        return [self._of_unmatched(side, index) for side, index in _sentences_of(task.group)]

    def judge_together(self, pair: PairText) -> Judgement | None:
        """Several matches as one, if that is a rewording."""
        return self._of_match(pair, only_if_same=True)

    def _of_match(self, pair: PairText, *, only_if_same: bool = False) -> Judgement | None:
        """None if its sides are unrelated."""
        scorer, group = self.support.scorer, pair.group
        a, b = scorer.analyse([joined.text for joined in pair.joined])
        scorer = scorer.for_pair(a, b).beside_check(self.support.options)
        [verdict] = scorer.check_meaning([(a, b)], self.support.options)
        claim_a, claim_b = (" ".join(_wordings(group, self.support.segments, side)) for side in (0, 1))
        verdict = verdicts.in_its_paragraph(verdict, pair, (claim_a, claim_b), scorer.judge(self.support.options))
        if (only_if_same and (verdict.relation != "same" or pair.certain)) or self._is_unrelated(pair, verdict):
            return None
        verdict = verdicts.with_actor_first(verdict, a.parse, b.parse, scorer, self.support.options)
        verdict = verdicts.without_repeats(verdict, pair)
        meaning = verdicts.in_documents(verdict, pair)
        weight = weights.of_judged_match(
            verdict,
            importance_of(a.parse),
            importance_of(b.parse),
            certain=pair.certain,
            has_other_context=bool(pair.context_change),
        )
        support = {(side, index): self._support(side, index, pair, meaning) for side, index in _sentences_of(group)}
        explanation = scorer.explain(a, b)
        match = SentenceMatch(*group, "reworded", explanation.similarity, meaning=meaning, explanation=explanation)
        if meaning.relation != "same":
            reason = ". ".join(filter(None, (pair.context_change, meaning.reason)))
            match = replace(match, status="changed", reason=reason, weight=weight.whole)
        elif _wordings(group, self.support.segments, 0) == _wordings(group, self.support.segments, 1):
            match = replace(match, status="identical", similarity=1.0, layout=pair.context_change)
        else:
            match = replace(match, reason=meaning.note if _needs_paragraph(meaning) else pair.context_change)
        tokens = {
            (side, index): self.support.tokens(
                side, index, group[1 - side], changes=meaning.material, same=meaning.same
            )
            for side, index in _sentences_of(group)
        }
        return Judgement(match, support, tokens=tokens, weights=weight.changes, context_change=pair.context_change)

    def _is_unrelated(self, pair: PairText, verdict: Meaning) -> bool:
        """Neither side follows from the other, neither reads as an edit of the other, and they are not much alike."""
        may_follow = any(chance is None or chance >= _FOLLOWS for chance in (verdict.a_follows, verdict.b_follows))
        if verdict.relation == "same" or may_follow or self._is_edit(pair.group):
            return False
        in_a, in_b = pair.group
        likeness = max(self.support.likeness.of(i, j) for i in in_a for j in in_b)
        if not likeness:
            # It was their place that paired them, as it does two cells.
            return False
        if verdict.relation == "conflict" and not pair.context_change:
            likeness += _CONFLICT
        return likeness < SURELY_RELATED

    def _is_edit(self, group: Group) -> bool:
        if self.support.scorer.is_translation:
            covered = (self.support.likeness.covered(side, group[side][0], group[1 - side]) for side in (0, 1))
            return max(covered) >= _TRANSLATED_WORDS
        a, b = (" ".join(_wordings(group, self.support.segments, side)) for side in (0, 1))
        return kept_share(a, b) >= _KEPT_WORDS

    def _support(self, side: int, index: int, pair: PairText, meaning: Meaning) -> float:
        if meaning.relation == "same":
            return 1.0
        if pair.context_change:
            return meaning.same
        return self.support.in_changed_match(side, index, pair.group, meaning)

    def _of_unmatched(self, side: int, index: int) -> Judgement:
        support = self.support
        chance, sources = support.chance(side, index)
        tokens = support.tokens_of_unmatched(side, index, sources, is_supported=chance >= _FOLLOWS)
        importance = importance_of(support.sentences[side][index].parse)
        judgement = unmatched(
            side,
            index,
            support.segments[side][index],
            support=chance,
            importance=importance,
            is_said_elsewhere=chance >= _FOLLOWS and any(self._is_same(side, index, other) for other in sources),
        )
        return judgement._replace(tokens={(side, index): tokens})

    def _is_same(self, side: int, index: int, other: int) -> bool:
        """Whether a sentence says just what one of the other document does, under the same heading or lead-in."""
        support, contexts = self.support, self.support.likeness.contexts
        if contexts.position(side, index) != contexts.position(1 - side, other):
            return False
        i, j = (index, other) if side == 0 else (other, index)
        a, b = support.scorer.analyse([support.segments[0][i].wording.text, support.segments[1][j].wording.text])
        return support.scorer.check_meaning([(a, b)], support.options)[0].relation == "same"


def is_doubtful(match: SentenceMatch) -> bool:
    """Whether the check did not find its two sides the same by themselves."""
    return match.meaning is not None and (match.status == "changed" or _needs_paragraph(match.meaning))


def _needs_paragraph(meaning: Meaning) -> bool:
    return meaning.note == verdicts.IN_ITS_PARAGRAPH
