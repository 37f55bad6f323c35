"""The words that account for the gap between two models' scores of one pair."""

from collections.abc import Sequence
from dataclasses import replace

from synwmd_core.figures.chart import Chart, signed
from synwmd_core.figures.pair.bars import word_bars
from synwmd_core.figures.pair.words import sides
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.scoring.model_gap import accounting_for, word_gaps
from synwmd_core.pairs.scoring.narration import listed, quote

_WORDS_NAMED = 3
_WORDS_DRAWN = 8
_LEAST_GAP = 0.005


def gap_in_words(first: Explanation, second: Explanation) -> str:
    gap = first.similarity - second.similarity
    titles = [describe(item.settings.embedding).title for item in (first, second)]
    if abs(gap) < _LEAST_GAP:
        return f"{titles[0]} and {titles[1]} score it alike."
    words = [
        f"{quote(getattr(first, side), word)} in {side.upper()} ({signed(part, 3)})"
        for side, word, part in accounting_for(word_gaps(first, second), _WORDS_NAMED)
    ]
    way = "higher" if gap > 0 else "lower"
    return f"{titles[0]} scores it {abs(gap):.3f} {way} than {titles[1]}, most of all for {listed(words)}."


def gap_charts(first: Explanation, others: Sequence[Explanation]) -> list[Chart]:
    """A tab for each other model. The table has every word, and the bars the largest."""
    charts = []
    for place, other in enumerate(others, start=1):
        gaps = word_gaps(first, other)
        title = describe(other.settings.embedding).title
        values = [{word: gap for own, word, gap in sorted(gaps) if own == side} for side in "ab"]
        both = sides(first, limit=_WORDS_DRAWN)
        drawn = word_bars(f"gap-{place}", "Part of the gap in similarity", both, values, number_format="+.3f")
        for chart, own, note in zip(drawn, values, (gap_in_words(first, other), ""), strict=True):
            total = f"{chart.title}: {signed(sum(own.values()), 3)} in all"
            charts.append(replace(chart, tab=f"Against {title}", title=total, note=note))
    return charts
