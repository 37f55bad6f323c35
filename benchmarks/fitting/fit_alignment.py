"""Fits the aligner's weights on pairs of STS-B train that a rule has linked, and prints its F1 on MTRef dev.

MTRef states no licence, so its links only choose the rule's thresholds and measure the result. The fitted aligner
adds three things to the rule: a confidence, links from static vectors, and leaving unrelated sentences unlinked.
"""

import json
from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.fitting.rule_links import Rule, rule_links
from benchmarks.quality import rated_data
from benchmarks.quality.rated_data import Linked, Rated
from synwmd_core.alignment.features import Feature, link_features, side_of, word_features
from synwmd_core.alignment.logistic import ROUNDS, chances_of, link_sides, weighted_sum
from synwmd_core.alignment.relations import relations
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Model, Weights, ship_models
from synwmd_core.text.links import IndexPair, link_score

EMBEDDINGS = {"contextual": "minilm", "static": "spacy-lg"}
_EVERY = 2
_LINKED_FROM = 1
"""The rule links whatever looks alike, so it labels only pairs that people found related."""


class LinkedExample:
    def __init__(self, pair: Linked) -> None:
        self.a, self.b, self.sure = side_of(pair.a), side_of(pair.b), pair.sure
        self.relations = relations(self.a.spellings, self.b.spellings)
        self.gold = np.zeros(self.relations.shape)
        for cell in pair.sure:
            self.gold[cell] = 1
        content = self.a.content[:, None] + self.b.content > 0
        # Nobody linked the unrelated pairs; all that is certain is that their unrelated words are no partners.
        self.known = np.full(self.gold.shape, True) if pair.sure else (self.relations == 0) & content

    def features(self, model: Model) -> Iterable[Feature]:
        """Those of the round after the model's last."""
        features = word_features(self.a, self.b, self.relations)
        first: Floats | None = None
        for weights in model.values():
            logits = weighted_sum(features, weights)
            first = logits if first is None else first
            features = link_features(self.a, self.b, self.relations, first, chances_of(logits))
        return features

    def predicted(self, model: Model) -> list[tuple[int, int]]:
        return [(link.a, link.b) for link in link_sides(self.a, self.b, self.relations, model)]


def _next_round(examples: Sequence[LinkedExample], model: Model) -> Weights:
    names = [name for name, _ in examples[0].features(model)]
    rows = [np.stack([values[item.known] for _, values in item.features(model)], axis=1) for item in examples]
    gold = np.concatenate([item.gold[item.known] for item in examples])
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(np.vstack(rows), gold)
    return dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))


def fit(examples: Sequence[LinkedExample]) -> Model:
    model: Model = {}
    for name in ROUNDS:
        model[name] = _next_round(examples, model)
    return model


def _by_rule(pair: Rated) -> frozenset[IndexPair]:
    if pair.gold == 0:
        return frozenset()
    a, b = side_of(pair.a), side_of(pair.b)
    links = rule_links(a, b, relations(a.spellings, b.spellings), Rule())
    return frozenset((int(i), int(j)) for i, j in np.argwhere(links))


def main() -> None:
    data = rated_data.data_folder(__doc__)
    models, figures = {}, {}
    # Static vectors learn from the contextual model's links too, which are the better ones.
    labels = [_by_rule(pair) for pair in rated_data.stsb(data, "train", "minilm", every=_EVERY)]
    for name, embedding in EMBEDDINGS.items():
        pairs = zip(rated_data.stsb(data, "train", embedding, every=_EVERY), labels, strict=True)
        models[name] = fit(
            [LinkedExample(Linked(p.a, p.b, links)) for p, links in pairs if not 0 < p.gold < _LINKED_FROM]
        )
        dev = map(LinkedExample, rated_data.mtref(data, "dev", embedding))
        figures[embedding] = round(100 * link_score((item.predicted(models[name]), item.sure) for item in dev).f1, 1)
    ship_models("alignment", models, "STS-B train (Cer et al. 2017), linked by rule")
    print(json.dumps({"mtref_dev_f1": figures}))


if __name__ == "__main__":
    main()
