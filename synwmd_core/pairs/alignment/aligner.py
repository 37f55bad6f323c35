"""From evidence to links: a first opinion of each pair of words, then rounds that see the links around it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.alignment.context import Candidates
from synwmd_core.pairs.alignment.features import AlignerInput, Feature, aligner_input, word_features
from synwmd_core.pairs.alignment.multilingual import links_across
from synwmd_core.pairs.alignment.network import Aligner, shipped_aligners
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Link
from synwmd_core.support.arrays import Floats, Ints
from synwmd_core.support.coefficients import Weights

THRESHOLD = 0.5
_STRICTER = 0.95
"""Taken off the last log odds. The training files link more freely than MTRef dev, on which this was chosen."""


def align(a: Sentence, b: Sentence) -> tuple[Link, ...]:
    """Links between all tokens, punctuation included, in order. Swapping the sentences only mirrors them."""
    if a.words == b.words:
        return _each_with_itself(a)
    side_a, side_b = aligner_input(a), aligner_input(b)
    return link_sides(side_a, side_b, rel.relations(side_a.cues.spellings, side_b.cues.spellings))


def _each_with_itself(sentence: Sentence) -> tuple[Link, ...]:
    return tuple(Link(index, index, confidence=1.0) for index in range(len(sentence.words)))


def link_sides(a: AlignerInput, b: AlignerInput, relations: Ints, model: Aligner | None = None) -> tuple[Link, ...]:
    """``align`` for prepared sentences and their ``relations``. ``model`` stands in for the shipped weights."""
    # Computed in one fixed direction, so that ties and rounding fall the same way in both.
    if a.sentence.words > b.sentence.words:
        return tuple(sorted(Link(j, i, chance) for i, j, chance in link_sides(b, a, relations.T, model)))
    if a.sentence.words == b.sentence.words:
        return _each_with_itself(a.sentence)
    # The networks were fitted with the lexicon and the labels that come with cues.
    if not (a.cues.covers and b.cues.covers):
        return links_across(a, b, relations)
    model = model or shipped_aligners()[model_name(a.sentence)]
    chances = chances_of(weighted_sum(word_features(a, b, relations), model.words))
    candidates = Candidates(a, b, relations, chances)
    for network in model.rounds:
        logits = network.logits(candidates.evidence(chances))
        if network is model.rounds[-1]:
            logits = logits - _STRICTER
        chances = candidates.as_matrix(chances_of(logits))
    return _with_articles_in_place(a, b, _chosen(a, b, relations, chances))


def model_name(sentence: Sentence) -> str:
    return "static" if sentence.encoded.shallow is None else "contextual"


def weighted_sum(features: Iterable[Feature], weights: Weights) -> Floats:
    """One feature at a time, so that long texts never hold them all."""
    total: Floats = np.zeros(())
    for name, values in features:
        total = total + weights[name] * values
    return total


def chances_of(logits: Floats) -> Floats:
    """The logistic function, in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _chosen(a: AlignerInput, b: AlignerInput, relations: Ints, chances: Floats) -> tuple[Link, ...]:
    """The likely links, surest first. A content word always gets the same word, if that is still free."""
    both_content = a.content[:, None] * b.content > 0
    same = (relations & rel.SAME_WORD > 0) & both_content
    # Two words that changed places look alike to a contextual model, but each belongs with the same word.
    spoken_for = same.any(axis=1, keepdims=True) & same.any(axis=0)
    rows, columns = np.nonzero(((chances > THRESHOLD) & ~spoken_for) | same)
    order = np.argsort(-chances[rows, columns], kind="stable")
    words_a, words_b = a.sentence.words, b.sentence.words
    partners_a: list[set[str]] = [set() for _ in words_a]
    partners_b: list[set[str]] = [set() for _ in words_b]
    links = []
    for i, j in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        # A phrase never holds one word twice: those are rivals for the link.
        if words_b[j] in partners_a[i] or words_a[i] in partners_b[j]:
            continue
        partners_a[i].add(words_b[j])
        partners_b[j].add(words_a[i])
        links.append(Link(i, j, max(float(chances[i, j]), THRESHOLD)))
    return tuple(sorted(links))


def _with_articles_in_place(a: AlignerInput, b: AlignerInput, links: tuple[Link, ...]) -> tuple[Link, ...]:
    """An article goes with its own noun's article, and not with whatever shares its position."""
    articles_a, articles_b = _articles(a), _articles(b)
    noun_links = [link for link in links if link.a in articles_a and link.b in articles_b]
    counts_a = Counter(link.a for link in noun_links)
    counts_b = Counter(link.b for link in noun_links)
    article_links = [
        Link(articles_a[i], articles_b[j], chance) for i, j, chance in noun_links if counts_a[i] == counts_b[j] == 1
    ]
    placed_a = {link.a for link in article_links}
    placed_b = {link.b for link in article_links}
    others = [link for link in links if link.a not in placed_a and link.b not in placed_b]
    return tuple(sorted(article_links + others))


def _articles(side: AlignerInput) -> dict[int, int]:
    """From each noun to the article before it."""
    return {
        token.head: index
        for index, token in enumerate(side.sentence.parse.tokens)
        if token.norm in side.cues.vocabulary.articles and token.head > index
    }
