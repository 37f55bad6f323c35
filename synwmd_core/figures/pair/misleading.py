"""For a pair that was opened from error analysis: which way its score is wrong, and the words that mislead."""

from markupsafe import Markup

from synwmd_core.figures.marking import cut_at_words
from synwmd_core.figures.markup import part
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.scoring.comparison import Comparison
from synwmd_core.pairs.scoring.misleading import Miss, misleading_words


def misleading_card(comparison: Comparison, miss: Miss) -> Markup:
    words, reason = misleading_words(comparison, miss)
    texts = {}
    for side, own in zip(sides(comparison.main), words, strict=True):
        tokens = side.parse.tokens
        texts[side.name] = cut_at_words(side.parse.text, [(tokens[word].start, tokens[word].end) for word in own])
    title = f"{comparison.scorer.entry.title} rates this pair too {miss.direction} for its gold value"
    return part("misleading", title, texts, reason)
