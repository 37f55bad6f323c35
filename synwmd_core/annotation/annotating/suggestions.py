"""What the model says about a project's pairs: suggested links, scores, and where its methods disagree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from synwmd_core.annotation.records import Mark, ProjectPair, Tokenised
from synwmd_core.annotation.retokenising import TokenMapping
from synwmd_core.annotation.storage.project import Project
from synwmd_core.pairs.explanation import Meaning
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats
from synwmd_core.support.caching import BoundedCache
from synwmd_core.text.links import LinkSet
from synwmd_core.text.tokens import Parse

COMPARED_METHODS = ("synwmd", "hybrid", "mean-vector", "jaccard")
"""Methods that go wrong in different ways: by structure, by order, by overall meaning and by spelling."""

_BATCH = 128


class Opinion(NamedTuple):
    similarity: float
    rating: float | None
    links: LinkSet
    """On the pair's stored tokens."""


_opinions: BoundedCache[tuple[ProjectPair, str], Opinion] = BoundedCache(2_000)


def settings_in(language: str) -> Settings:
    """The default settings for a project in this language."""
    return Settings().updated({"language": None if language == "en" else language})


def opinion(pair: ProjectPair, language: str) -> Opinion:
    """Always with the default settings, so that every annotator gets the same suggestions."""
    found = _opinions.get((pair, language))
    if found is None:
        result = Scorer(settings_in(language)).compare(pair.a.text, pair.b.text)
        parsed = ProjectPair(pair.id, _tokenised(result.a), _tokenised(result.b))
        links = TokenMapping(parsed, pair).links(LinkSet(frozenset(result.alignment)))
        found = Opinion(result.similarity, result.rating, links)
        _opinions.put((pair, language), found)
    return found


@lru_cache(2_000)
def suggested_marks(pair: ProjectPair, language: str) -> frozenset[Mark]:
    """The words of the meaning check's material changes."""
    scorer = Scorer(settings_in(language))
    a, b = scorer.analyse_pair(pair.a.text, pair.b.text)
    return marks_of(scorer.check_meaning([(a, b)])[0], pair)


def marks_of(meaning: Meaning, pair: ProjectPair) -> frozenset[Mark]:
    """The pair's tokens that a material change overlaps. Where several do, the first gives the kind."""
    kinds: dict[tuple[str, int], str] = {}
    for change in reversed(meaning.material):
        for side, sentence, changed in (("a", pair.a, change.a), ("b", pair.b, change.b)):
            if not changed:
                continue
            for word, (start, end) in enumerate(sentence.spans):
                if changed[0] < end and start < changed[1]:
                    kinds[side, word] = change.kind
    return frozenset(Mark(side, word, kind) for (side, word), kind in kinds.items())


def similarities(pairs: Sequence[ProjectPair], methods: Sequence[str], language: str) -> Floats:
    """Of shape (pairs, methods). Each sentence is parsed and encoded once for all the methods."""
    base = Scorer(settings_in(language))
    scorers = [base.varied(method=method) for method in methods]
    scores = np.empty((len(pairs), len(methods)))
    with progress.task("Scoring", len(pairs), unit=" pairs") as advance:
        for first in range(0, len(pairs), _BATCH):
            batch = pairs[first : first + _BATCH]
            sentences = base.analyse([side.text for pair in batch for side in (pair.a, pair.b)])
            for row, (a, b) in enumerate(zip(sentences[::2], sentences[1::2], strict=True), start=first):
                scores[row] = [one.score(one.prepare(a), one.prepare(b)).similarity for one in scorers]
            advance(len(batch))
    return scores


def disagreements(scores: Floats) -> Floats:
    """The gap between the highest and the lowest percentile that the methods give each pair."""
    percentiles = rankdata(scores, axis=0) / len(scores)
    gaps: Floats = np.ptp(percentiles, axis=1).round(6)
    return gaps


def rank_by_disagreement(project: Project) -> None:
    """Measures how far the methods disagree on each pair, if the project's order needs that and a pair lacks it.

    All pairs are scored again, since one new pair shifts every percentile.
    """
    with project.reading() as tables:
        if tables.rules.order != "informative" or not tables.has_unranked_pairs():
            return
    with project.snapshot() as tables:
        pairs = list(tables.pairs())
    gaps = disagreements(similarities(pairs, COMPARED_METHODS, project.rules.language)).tolist()
    with project.editing() as tables:
        tables.set_disagreements(zip(gaps, (pair.id for pair in pairs), strict=True))


def _tokenised(parse: Parse) -> Tokenised:
    return Tokenised(parse.text, tuple((token.start, token.end) for token in parse.tokens))
