"""A cross-encoder's own score, and how much of its gap from a perfect one each difference accounts for."""

from collections.abc import Sequence

import numpy as np

from synwmd_core.models import cross_encoders
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.undoing import Undoing
from synwmd_core.pairs.explanation import Gap, GapShare, Match, WordValues
from synwmd_core.pairs.methods.base import Context, Score
from synwmd_core.pairs.methods.shapley import coalitions, shapley_values

MOST_PASSES = 64
"""Enough for every choice among six differences."""
_MOST_DIFFERENCES = 16
"""Each takes two of the passes for itself, and about half are then left for mixed choices."""


class CrossEncoderMethod:
    """Unlike every other method's, its score depends on which text is first, and is not quite 1 for a copy."""

    def prepare(self, sentence: Sentence, context: Context) -> Sentence:
        return sentence

    def score(self, a: Sentence, b: Sentence, context: Context) -> Score:
        [score] = cross_encoders.load(context.settings.embedding).scores([(a.parse.text, b.parse.text)])
        return Score(score)

    def match(self, a: Sentence, b: Sentence, context: Context) -> Match:
        """The differences are the players, and a coalition is worth the score of A against B with those undone."""
        model = cross_encoders.load(context.settings.embedding)
        undoing = Undoing(context.analysis(a, b), _MOST_DIFFERENCES)
        count = len(undoing.edits)
        tried = coalitions(count, MOST_PASSES)
        worth = dict(zip(tried, model.scores([(a.parse.text, undoing.text(undone)) for undone in tried]), strict=True))
        shares = [
            GapShare(
                edit.a,
                edit.b,
                is_of_order=not edit.units,
                share=share,
                undone=undoing.text({place}),
                score_undone=worth[frozenset({place})],
            )
            for place, (edit, share) in enumerate(
                zip(undoing.edits, shapley_values(count, worth).tolist(), strict=True)
            )
        ]
        shares.sort(key=lambda own: -own.share)
        gap = Gap(
            perfect=worth[frozenset(range(count))],
            shares=tuple(shares),
            passes=len(tried),
            is_exact=len(tried) == 2**count,
            is_bounded=model.is_bounded,
        )
        return Match(worth[frozenset()], *_by_word(shares, len(a.parse.tokens), len(b.parse.tokens)), gap=gap)


def _by_word(shares: Sequence[GapShare], count_a: int, count_b: int) -> tuple[WordValues, WordValues]:
    """The tokens of a difference divide its share evenly. All tokens divide that of a difference in spaces."""
    amounts = np.zeros(count_a + count_b)
    for own in shares:
        tokens = [*own.a, *(count_a + j for j in own.b)] or list(range(len(amounts)))
        amounts[tokens] += own.share / len(tokens)
    return (
        WordValues.of(range(count_a), np.full(count_a, 1 / count_a), amounts[:count_a]),
        WordValues.of(range(count_b), np.full(count_b, 1 / count_b), amounts[count_a:]),
    )
