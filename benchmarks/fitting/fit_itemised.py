"""Fits the itemised method's coefficients on STS-B train and PAWS dev, and prints its figures on held-out pairs.

The loss is the squared error of the rating on STS-B, plus a logistic loss that asks only that PAWS's paraphrases
rate above its other pairs.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.shipping import ship_models
from benchmarks.quality import rated_data
from benchmarks.quality.rated_data import Rated
from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.itemised.features import prepare
from synwmd_core.pairs.methods.itemised.method import saturation, terms_of
from synwmd_core.pairs.methods.itemised.terms import Term
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Model

EMBEDDINGS = {"minilm": "minilm", "general": "spacy-lg"}
PAWS_FITTED, PAWS_HELD_OUT = 2000, 1000
PAWS_WEIGHT = 0.7
PAWS_SLOPE = 3.0
"""Log-odds of a paraphrase for each rating point."""
RIDGE = 5.0

Column = tuple[str, str]
"""A family of terms, and a feature."""


def terms_for(pairs: Sequence[Rated], context: Context) -> list[list[Term]]:
    return [terms_of(prepare(pair.a, context), prepare(pair.b, context), context).terms for pair in pairs]


class Design:
    """Pairs as one sparse row for each term."""

    def __init__(self, terms: Sequence[Sequence[Term]], gold: Sequence[float], columns: Sequence[Column]) -> None:
        place = {column: index for index, column in enumerate(columns)}
        flat = [term for of_pair in terms for term in of_pair]
        cells = [
            (float(value), row, place[term.family, name])
            for row, term in enumerate(flat)
            for name, value in term.features.items()
            if value and (term.family, name) in place
        ]
        values, rows, places = zip(*cells, strict=True)
        self.features = csr_array((values, (rows, places)), shape=(len(flat), len(columns)))
        self.pair_of = np.repeat(np.arange(len(terms)), [len(of_pair) for of_pair in terms])
        self.gold = np.array(gold)

    def ratings(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each pair's rating, and its derivative by the exponent of each of its terms."""
        prices = np.exp(np.minimum(self.features @ weights, 20))
        totals = np.bincount(self.pair_of, prices, len(self.gold))
        scales = np.array([saturation(total) for total in totals.tolist()])
        ratings = FULL_MARKS - totals * scales
        # The derivative of T·saturation(T) is saturation(T)³.
        slopes = -(scales**3)[self.pair_of] * prices
        return ratings, slopes

    def gradient(self, by_rating: Floats, slopes: Floats) -> Floats:
        gradient: Floats = (by_rating[self.pair_of] * slopes) @ self.features
        return gradient


def fit(stsb: Design, paws: Design, columns: Sequence[Column]) -> Floats:
    """The weights with the least loss. The rating that divides PAWS's two labels is fitted with them, and dropped."""
    is_constant = np.array([name == "constant" for _, name in columns])
    ridge = np.where(is_constant, 0.1, RIDGE)

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, boundary = values[:-1], values[-1]
        ratings, slopes = stsb.ratings(weights)
        errors = ratings - stsb.gold
        gradient = stsb.gradient(2 * errors, slopes) + 2 * ridge * weights
        ratings, slopes = paws.ratings(weights)
        logits = PAWS_SLOPE * (ratings - boundary)
        by_rating = PAWS_WEIGHT * PAWS_SLOPE * (expit(logits) - paws.gold)
        total = errors @ errors + ridge @ weights**2
        total += PAWS_WEIGHT * (np.logaddexp(0, logits) - paws.gold * logits).sum()
        return float(total), np.append(gradient + paws.gradient(by_rating, slopes), -by_rating.sum())

    start = np.append(np.where(is_constant, -1.0, 0.0), 4.0)
    options = {"maxiter": 600, "maxcor": 40}
    weights: Floats = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x[:-1].round(3)
    return weights


def fit_embedding(data: Path, embedding: str) -> tuple[Model, dict[str, float]]:
    context = Scorer(Settings(embedding=embedding)).context
    paws = rated_data.paws(data, "dev", embedding, PAWS_FITTED + PAWS_HELD_OUT)
    sets = [rated_data.stsb(data, "train", embedding), paws[:PAWS_FITTED]]
    sets += [rated_data.stsb(data, "dev", embedding), paws[PAWS_FITTED:]]
    terms = [terms_for(pairs, context) for pairs in sets]
    fitted_terms = (term for of_pair in terms[0] + terms[1] for term in of_pair)
    columns = sorted({(term.family, name) for term in fitted_terms for name in term.features})
    stsb_train, paws_train, stsb_dev, paws_dev = (
        Design(found, [pair.gold for pair in pairs], columns) for found, pairs in zip(terms, sets, strict=True)
    )
    weights = fit(stsb_train, paws_train, columns)
    model: Model = {}
    for (family, name), weight in zip(columns, weights.tolist(), strict=True):
        model.setdefault(family, {})[name] = weight
    ratings = stsb_dev.ratings(weights)[0]
    return model, {
        "coefficients": len(columns),
        "stsb_dev_spearman": round(100 * spearmanr(ratings, stsb_dev.gold).statistic, 1),
        "stsb_dev_mean_error": round(float(np.abs(ratings - stsb_dev.gold).mean()), 3),
        "paws_held_out_auc": round(100 * roc_auc_score(paws_dev.gold, paws_dev.ratings(weights)[0]), 1),
    }


def main() -> None:
    data = rated_data.data_folder(__doc__)
    models, figures = {}, {}
    for name, embedding in EMBEDDINGS.items():
        models[name], figures[embedding] = fit_embedding(data, embedding)
    ship_models("itemised", models, "STS-B train (Cer et al. 2017); PAWS-Wiki dev (Zhang, Baldridge and He 2019)")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
