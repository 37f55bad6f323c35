"""The quality of the similarities, the ratings and the links."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import spearmanr
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from benchmarks.fitting.fit_calibration import chosen_level, scores
from benchmarks.fitting.fit_itemised import PAWS_FITTED
from benchmarks.quality import meaning_data, rated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.meaning_data import Judged
from benchmarks.quality.rated_data import Rated
from synwmd_core import score_pairs
from synwmd_core.datasets.evaluation.quality_tables import Figure, QualityTable
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.pairs.alignment.aligner import align
from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.rating.fitting import accuracy_of
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.what_if import without_word
from synwmd_core.settings import Settings
from synwmd_core.text.words import is_word

METHODS = ("synwmd", "hybrid", "itemised", "mean-vector")
_TITLES = ("SynWMD", "Hybrid", "Itemised", "Cosine")
_RATED_UNDER = 4


def percent(value: float, digits: int = 1) -> float:
    return round(100 * float(value), digits)


def _scorers(embedding: str) -> list[Scorer]:
    return [Scorer(Settings(method=method, embedding=embedding)) for method in METHODS]


def stsb_spearman(pairs: Sequence[Rated], embedding: str) -> list[float]:
    return [percent(spearmanr(*scores(scorer, pairs)).statistic) for scorer in _scorers(embedding)]


def _ngram_auc(data: Path) -> float:
    """A rival with itemised's PAWS pairs: logistic regression on the n-grams' overlap, and on those that differ."""

    def features(pair: Judged) -> dict[str, float]:
        found: dict[str, float] = {}
        for n in (1, 2, 3, 4):
            a, b = (
                {" ".join(w[i : i + n]) for i in range(len(w) - n + 1)}
                for w in (pair.a.lower().split(), pair.b.lower().split())
            )
            found |= {f"overlap {n}": 10 * len(a & b) / max(1, len(a | b)), f"differing {n}": len(a ^ b) / 5}
            found |= dict.fromkeys(a ^ b if n < 3 else (), 1.0)
        return found

    train, test = meaning_data.paws(data, "dev")[:PAWS_FITTED], meaning_data.paws(data, "test")
    model = make_pipeline(DictVectorizer(), LogisticRegressionCV(Cs=6, scoring="roc_auc", max_iter=2000))
    model.fit(list(map(features, train)), [pair.kept for pair in train])
    return percent(roc_auc_score([pair.kept for pair in test], model.decision_function(list(map(features, test)))))


def similarity_tables(data: Path) -> dict[str, QualityTable]:
    rows: list[list[Figure]] = []
    ratings: list[list[Figure]] = []
    links: list[list[Figure]] = []
    for embedding, suffix in (("minilm", ""), ("spacy-lg", ", with `spacy-lg`")):
        stsb, paws = rated_data.stsb(data, "test", embedding), rated_data.paws(data, "test", embedding)
        aucs = [percent(roc_auc_score(*reversed(scores(scorer, paws)))) for scorer in _scorers(embedding)]
        rows.append([f"STS-B test, Spearman{suffix}", *stsb_spearman(stsb, embedding), None])
        rows.append([f"PAWS test, ROC AUC{suffix}", *aucs, None if suffix else _ngram_auc(data)])
        mtref = rated_data.mtref(data, "test", embedding)
        links.append([f"`{embedding}`", *link_quality([align(pair.a, pair.b) for pair in mtref], mtref).values()])
        if not suffix:
            ratings = _rating_rows(rated_data.stsb(data, "train", embedding), stsb)
            faithful = faithfulness(stsb, Scorer(Settings(method="itemised")))
    return {
        "similarity": QualityTable(
            "Similarity",
            ("× 100", *_TITLES, "N-gram regression"),
            rows,
            "Itemised is fitted on STS-B train and 2,000 pairs of PAWS dev. SynWMD, the hybrid and the cosine are "
            "fitted on neither. The n-gram regression had the same 2,000 pairs.",
        ),
        "ratings": QualityTable(
            "Ratings",
            ("Method", "Mean error on test, of 5", "80% interval holds, test", "Across train's sources"),
            ratings,
            "The last column leaves out one source at a time, and is the figure by which each interval's width "
            "was chosen.",
        ),
        "links": QualityTable(
            "Word links", ("MTRef test, × 100", "Precision", "Recall", "F1", "Recall inside phrases"), links
        ),
        "charges": QualityTable(
            "Charges", ("STS-B test pairs rated under 4", "Pairs", "The most-charged word wins, %"), faithful
        ),
    }


def _rating_rows(train: Sequence[Rated], test: Sequence[Rated]) -> list[list[Figure]]:
    rows: list[list[Figure]] = []
    for title, scorer in zip(_TITLES, _scorers("minilm"), strict=True):
        curve = scorer.calibration.curve_for(scorer.settings)
        assert curve is not None
        accuracy = accuracy_of(curve, *scores(scorer, test))
        _, across = chosen_level(scorer, *scores(scorer, train), [pair.source for pair in train])
        rows.append([title, round(accuracy.mean_error, 2), percent(accuracy.coverage), percent(across)])
    return rows


def six_sets_table(data: Path) -> dict[str, QualityTable]:
    """The SynWMD paper's headline: the mean Spearman over STS 12 to 16 and STS-B test."""
    paths = [*(data / "sts" / f"sts{year}" for year in range(12, 17)), data / "sts" / "stsb" / "sts-test.csv"]
    sets = [[pair for pair in read_pairs(path) if not pair.error and pair.gold is not None] for path in paths]
    variants: dict[str, dict[str, Any]] = {
        "SynWMD, as installed": {},
        "Cosine of sentence vectors": {"method": "mean-vector"},
        "SynWMD, with the flow built from each test set, as in the paper": {"flow": "dataset"},
    }
    figures: dict[str, list[float]] = {title: [] for title in variants}
    for pairs in sets:
        for title, settings in variants.items():
            found = score_pairs([(pair.a, pair.b) for pair in pairs], **settings)
            figures[title].append(spearmanr([x.similarity for x in found], [pair.gold for pair in pairs]).statistic)
    rows = [(title, percent(float(np.mean(values)), 2)) for title, values in figures.items()]
    return {"six-sets": QualityTable("The SynWMD paper's six sets", ("With MiniLM", "Mean Spearman × 100"), rows)}


def faithfulness(pairs: Sequence[Rated], scorer: Scorer) -> list[tuple[str, int, float]]:
    """How often deleting the most-charged word raises the rating more than deleting another word, drawn at random.

    "Rated under 4" can mean by people or by the method, so both are given. A tie counts as a failure.
    """
    chance = random.Random(0)
    results = []
    for pair in pairs:
        sentences = pair.a, pair.b
        prepared = [scorer.prepare(sentence) for sentence in sentences]
        match = scorer.match(prepared[0], prepared[1])
        rating = FULL_MARKS * match.similarity
        words = [
            (share, side, text)
            for side, values in enumerate((match.a, match.b))
            for word, share in zip(values.words, values.shares, strict=True)
            if is_word(text := without_word(sentences[side].parse, word))
        ]
        if min(rating, pair.gold) >= _RATED_UNDER or len(words) < 2:
            continue
        top = words.pop(max(range(len(words)), key=lambda place: words[place][0]))
        after = [
            scorer.score(scorer.prepare(scorer.analyse([text])[0]), prepared[1 - side]).similarity
            for _, side, text in (top, chance.choice(words))
        ]
        results.append((after[0] > after[1], pair.gold < _RATED_UNDER, rating < _RATED_UNDER))
    wins, by_people, by_method = np.array(results).T
    return [
        (title, int(among.sum()), percent(wins[among].mean()))
        for title, among in (("By people", by_people), ("By the method", by_method))
    ]
