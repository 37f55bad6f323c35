"""Fits the aligner's weights on MTRef dev, and prints its cross-validated F1 there.

Not on MTRef train, which does not tell sure links from possible ones. MTRef holds only paraphrases, so pairs
that STS-B train rates 0 are added, to teach the aligner to leave unrelated words alone.
"""

import json
from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import rated_data
from benchmarks.rated_data import Linked
from synwmd_core.arrays import Floats
from synwmd_core.lexicon.kinship import kinship
from synwmd_core.methods.alignment.evidence import Feature, link_features, side_of, word_features
from synwmd_core.methods.alignment.linking import ROUNDS, chances_of, link_sides, weighted_sum
from synwmd_core.methods.coefficients import Model, Weights, ship_models
from synwmd_core.pharaoh import link_score

EMBEDDINGS = {"contextual": "minilm", "static": "spacy-lg"}


class Example:
    def __init__(self, pair: Linked) -> None:
        self.a, self.b, self.sure = side_of(pair.a), side_of(pair.b), pair.sure
        self.kinship = kinship(self.a.spellings, self.b.spellings)
        self.gold = np.zeros(self.kinship.shape)
        for cell in pair.sure:
            self.gold[cell] = 1
        content = self.a.content[:, None] + self.b.content > 0
        # Nobody linked the unrelated pairs; all that is certain is that their unrelated words are no partners.
        self.known = np.full(self.gold.shape, True) if pair.sure else (self.kinship == 0) & content

    def features(self, model: Model) -> Iterable[Feature]:
        """Those of the round after the model's last."""
        features = word_features(self.a, self.b, self.kinship)
        first: Floats | None = None
        for weights in model.values():
            logits = weighted_sum(features, weights)
            first = logits if first is None else first
            features = link_features(self.a, self.b, self.kinship, first, chances_of(logits))
        return features

    def predicted(self, model: Model) -> list[tuple[int, int]]:
        return [(link.a, link.b) for link in link_sides(self.a, self.b, self.kinship, model)]


def _next_round(examples: Sequence[Example], model: Model) -> Weights:
    names = [name for name, _ in examples[0].features(model)]
    rows = [np.stack([values[item.known] for _, values in item.features(model)], axis=1) for item in examples]
    gold = np.concatenate([item.gold[item.known] for item in examples])
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(np.vstack(rows), gold)
    return dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))


def fit(examples: Sequence[Example]) -> Model:
    model: Model = {}
    for name in ROUNDS:
        model[name] = _next_round(examples, model)
    return model


def cross_validated_f1(examples: Sequence[Example], unrelated: Sequence[Example]) -> float:
    halves = examples[: len(examples) // 2], examples[len(examples) // 2 :]
    held_out = zip((fit([*half, *unrelated]) for half in halves), reversed(halves), strict=True)
    return link_score((item.predicted(model), item.sure) for model, half in held_out for item in half).f1


def main() -> None:
    data = rated_data.data_folder(__doc__)
    models, figures = {}, {}
    for name, embedding in EMBEDDINGS.items():
        examples = [Example(pair) for pair in rated_data.mtref(data, "dev", embedding)]
        rated = rated_data.stsb(data, "train", embedding, at_most=0)
        unrelated = [Example(Linked(pair.a, pair.b, frozenset())) for pair in rated]
        models[name] = fit([*examples, *unrelated])
        figures[embedding] = round(100 * cross_validated_f1(examples, unrelated), 1)
    ship_models("alignment", models, "MTRef dev, sure links (Lan, Jiang and Xu 2021); STS-B train (Cer et al. 2017)")
    print(json.dumps({"cross_validated_f1": figures}))


if __name__ == "__main__":
    main()
