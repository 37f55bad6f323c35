"""The quality of the similarities, the ratings, the links and the itemised method's charges, in English."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from benchmarks.fitting.fit_calibration import chosen_level, scores
from benchmarks.fitting.fit_itemised import PAWS_FITTED
from benchmarks.quality import cross_encoder, meaning_data, rated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.rated_data import Rated
from benchmarks.quality.writing import percent
from synwmd_core.datasets.evaluation.quality_tables import Figure, Rows
from synwmd_core.pairs.alignment.aligner import align
from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.rating.fitting import accuracy_of
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.what_if import without_word
from synwmd_core.settings import Settings
from synwmd_core.text.words import is_word

METHODS = ("synwmd", "hybrid", "itemised", "mean-vector")
_EMBEDDINGS = ("minilm", "spacy-lg")
_RATED_UNDER = 4


def _scorers(embedding: str) -> list[Scorer]:
    return [Scorer(Settings(method=method, embedding=embedding)) for method in METHODS]


def stsb_spearman(data: Path, embedding: str) -> list[float]:
    """One figure for each of ``METHODS``."""
    pairs = rated_data.stsb(data, "test", embedding)
    return [percent(spearmanr(*scores(scorer, pairs)).statistic) for scorer in _scorers(embedding)]


def _paws_roc_auc(data: Path, embedding: str) -> list[float]:
    """One figure for each of ``METHODS``."""
    pairs = rated_data.paws(data, "test", embedding)
    figures = []
    for scorer in _scorers(embedding):
        similarities, labels = scores(scorer, pairs)
        figures.append(percent(roc_auc_score(labels, similarities)))
    return figures


def _ngrams(text: str, length: int) -> set[str]:
    words = text.lower().split()
    return {" ".join(words[start : start + length]) for start in range(len(words) - length + 1)}


def _ngram_features(pair: Judged) -> dict[str, float]:
    features = {}
    for length in (1, 2, 3, 4):
        a, b = _ngrams(pair.a, length), _ngrams(pair.b, length)
        differing = a ^ b
        features[f"overlap {length}"] = 10 * len(a & b) / max(1, len(a | b))
        features[f"differing {length}"] = len(differing) / 5
        if length <= 2:
            features |= dict.fromkeys(differing, 1.0)
    return features


def _ngram_roc_auc(data: Path) -> float:
    """A baseline that is trained on the same PAWS pairs as the itemised method: logistic regression on n-grams."""
    train = meaning_data.paws(data, "dev")[:PAWS_FITTED]
    test = meaning_data.paws(data, "test")
    model = make_pipeline(DictVectorizer(), LogisticRegressionCV(Cs=6, scoring="roc_auc", max_iter=2000))
    model.fit([_ngram_features(pair) for pair in train], [pair.kept for pair in train])
    decisions = model.decision_function([_ngram_features(pair) for pair in test])
    return percent(roc_auc_score([pair.kept for pair in test], decisions))


def links_row(data: Path, embedding: str) -> list[Figure]:
    pairs = rated_data.mtref(data, "test", embedding)
    return list(link_quality([align(pair.a, pair.b) for pair in pairs], pairs).values())


def _rating_rows(train: Sequence[Rated], test: Sequence[Rated]) -> Rows:
    rows: Rows = {}
    for method, scorer in zip(METHODS, _scorers("minilm"), strict=True):
        curve = scorer.calibration.curve_for(scorer.settings)
        assert curve is not None
        accuracy = accuracy_of(curve, *scores(scorer, test))
        _, across_sources = chosen_level(scorer, *scores(scorer, train), [pair.source for pair in train])
        rows[method] = [round(accuracy.mean_error, 2), percent(accuracy.coverage), percent(across_sources)]
    return rows


class _Deletion(NamedTuple):
    """One word of a pair, and its sentence without it."""

    charge: float
    side: int
    text: str


def _charge_rows(pairs: Sequence[Rated]) -> Rows:
    """How often deleting the most-charged word raises the rating more than deleting another word, drawn at random.

    "Rated under 4" can mean by people or by the method, so both are given. A tie counts as a failure.
    """
    scorer = Scorer(Settings(method="itemised"))
    chance = random.Random(0)
    wins: dict[str, list[bool]] = {"people": [], "method": []}
    for pair in pairs:
        sentences = pair.a, pair.b
        prepared = [scorer.prepare(sentence) for sentence in sentences]
        match = scorer.match(prepared[0], prepared[1])
        ratings = {"people": pair.gold, "method": FULL_MARKS * match.similarity}
        deletions = []
        for side, values in enumerate((match.a, match.b)):
            for word, charge in zip(values.words, values.shares, strict=True):
                text = without_word(sentences[side].parse, word)
                if is_word(text):
                    deletions.append(_Deletion(charge, side, text))
        if min(ratings.values()) >= _RATED_UNDER or len(deletions) < 2:
            continue

        most_charged = max(deletions, key=lambda deletion: deletion.charge)
        deletions.remove(most_charged)
        similarities = []
        for deletion in (most_charged, chance.choice(deletions)):
            [shortened] = scorer.analyse([deletion.text])
            other_side = prepared[1 - deletion.side]
            similarities.append(scorer.score(scorer.prepare(shortened), other_side).similarity)
        for rater, rating in ratings.items():
            if rating < _RATED_UNDER:
                wins[rater].append(similarities[0] > similarities[1])
    return {rater: [len(outcomes), percent(fmean(outcomes))] for rater, outcomes in wins.items()}


def similarity_tables(data: Path) -> dict[str, Rows]:
    similarity: Rows = {}
    for embedding in _EMBEDDINGS:
        # The cross-encoder and the n-gram regression use no word vectors, so they stand in one row only.
        on_stsb: list[Figure] = [None, None]
        on_paws: list[Figure] = [None, None]
        if embedding == "minilm":
            on_stsb = [cross_encoder.stsb_spearman(data), None]
            on_paws = [cross_encoder.paws_roc_auc(data), _ngram_roc_auc(data)]
        similarity[f"stsb-{embedding}"] = [*stsb_spearman(data, embedding), *on_stsb]
        similarity[f"paws-{embedding}"] = [*_paws_roc_auc(data, embedding), *on_paws]
    train, test = (rated_data.stsb(data, split, "minilm") for split in ("train", "test"))
    return {
        "similarity": similarity,
        "ratings": _rating_rows(train, test),
        "links": {embedding: links_row(data, embedding) for embedding in _EMBEDDINGS},
        "charges": _charge_rows(test),
    }
