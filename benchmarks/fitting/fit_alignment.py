"""Fits the aligner on people's links (MTRef train, Edinburgh), and prints its figures on MTRef dev. Needs PyTorch.

Pairs of STS-B train that people rated 0 teach it to leave unrelated words alone. No weight belongs to a word.
"""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from benchmarks.quality import rated_data
from benchmarks.quality.links import link_quality
from benchmarks.quality.rated_data import Linked
from synwmd_core.pairs.alignment.aligner import chances_of, link_sides, weighted_sum
from synwmd_core.pairs.alignment.context import Candidates
from synwmd_core.pairs.alignment.features import aligner_input, word_features
from synwmd_core.pairs.alignment.network import FILE, Aligner, LinkEvidence, Network
from synwmd_core.pairs.alignment.relations import relations
from synwmd_core.support.arrays import Floats
from synwmd_core.support.coefficients import Weights
from synwmd_core.support.paths import asset

EMBEDDINGS = {"contextual": "minilm", "static": "spacy-lg"}
SOURCE = "MTRef train (Lan, Jiang and Xu 2021); Edinburgh (Cohn et al. 2008); STS-B train (Cer et al. 2017)"
ROUNDS, UNITS, EPOCHS = 2, 32, 14
_PHRASE_WEIGHT = 1.5
"""Links inside phrases are the hard ones, and a missed one shows as a difference that is none."""


class LinkedExample:
    def __init__(self, pair: Linked) -> None:
        self.a, self.b = aligner_input(pair.a), aligner_input(pair.b)
        self.relations = relations(self.a.cues.spellings, self.b.cues.spellings)
        self.gold = np.zeros(self.relations.shape)
        for cell in pair.sure:
            self.gold[cell] = 1
        if pair.sure:
            has_further_links = self.gold.sum(axis=1)[:, None] + self.gold.sum(axis=0) > 2
            self.weight = np.where((self.gold == 1) & has_further_links, _PHRASE_WEIGHT, 1.0)
        else:
            # Nobody linked the unrelated pairs; all that is certain is that their unrelated words are no partners.
            has_content = self.a.content[:, None] + self.b.content > 0
            self.weight = np.where((self.relations == 0) & has_content, 1.0, 0.0)


def _fit_words(examples: Sequence[LinkedExample]) -> Weights:
    names = [name for name, _ in word_features(examples[0].a, examples[0].b, examples[0].relations)]
    rows = [
        np.stack([values[item.weight > 0] for _, values in word_features(item.a, item.b, item.relations)], axis=1)
        for item in examples
    ]
    gold = np.concatenate([item.gold[item.weight > 0] for item in examples])
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(np.vstack(rows), gold)
    return dict(zip(names, fitted.coef_[0].round(3).tolist(), strict=True))


def _fit_network(evidence: Sequence[LinkEvidence], gold: Floats, weight: Floats) -> Network:
    shared, a, b = (torch.from_numpy(np.hstack(part).T.copy()) for part in zip(*evidence, strict=True))
    wanted, counts = torch.tensor(gold).float(), torch.tensor(weight).float()
    shapes = [(UNITS, shared.shape[1]), (UNITS, a.shape[1]), (UNITS, a.shape[1]), (UNITS,)]
    weights = [(0.05 * torch.randn(shape)).requires_grad_() for shape in shapes]
    optimiser = torch.optim.AdamW(weights, weight_decay=0.1)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(gold)).split(512)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=len(batches))
    of_shared, of_own, of_other, of_output = weights
    for batch in batches:
        both = shared[batch] @ of_shared.T
        views = ((a[batch], b[batch]), (b[batch], a[batch]))
        hidden = sum(torch.relu(both + own @ of_own.T + other @ of_other.T) for own, other in views)
        optimiser.zero_grad()
        logits = hidden @ of_output
        torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted[batch], counts[batch]).backward()
        optimiser.step()
        schedule.step()
    return Network(*(part.detach().numpy().round(3) for part in weights))


def fit(examples: Sequence[LinkedExample]) -> Aligner:
    torch.manual_seed(0)
    words = _fit_words(examples)
    chances = [chances_of(weighted_sum(word_features(item.a, item.b, item.relations), words)) for item in examples]
    candidates = [
        Candidates(item.a, item.b, item.relations, first) for item, first in zip(examples, chances, strict=True)
    ]
    gold = np.concatenate([item.gold[own.cells] for item, own in zip(examples, candidates, strict=True)])
    weight = np.concatenate([item.weight[own.cells] for item, own in zip(examples, candidates, strict=True)])
    rounds = []
    for _ in range(ROUNDS):
        evidence = [own.evidence(before) for own, before in zip(candidates, chances, strict=True)]
        network = _fit_network(evidence, gold, weight)
        rounds.append(network)
        chances = [
            own.as_matrix(chances_of(network.logits(seen))) for own, seen in zip(candidates, evidence, strict=True)
        ]
    return Aligner(words, tuple(rounds))


def _stored(model: Aligner) -> dict[str, Any]:
    rounds = [
        {name: rows.astype(float).round(3).tolist() for name, rows in network._asdict().items()}
        for network in model.rounds
    ]
    return {"words": model.words, "rounds": rounds}


def main() -> None:
    data = rated_data.data_folder(__doc__)
    models, figures = {}, {}
    for name, embedding in EMBEDDINGS.items():
        pairs = rated_data.mtref(data, "train", embedding) + rated_data.edinburgh(data, embedding)
        unrelated = [pair for pair in rated_data.stsb(data, "train", embedding) if pair.gold == 0]
        pairs += [Linked(pair.a, pair.b, sure=frozenset()) for pair in unrelated]
        model = fit([LinkedExample(pair) for pair in pairs])
        models[name] = _stored(model)
        dev = rated_data.mtref(data, "dev", embedding)
        found = [link_sides(item.a, item.b, item.relations, model) for item in map(LinkedExample, dev)]
        figures[embedding] = link_quality(found, dev)
    content = {"format": "synwmd-alignment", "version": 2, "source": SOURCE, "models": models}
    asset(FILE).write_text(json.dumps(content, separators=(",", ":")) + "\n", encoding="utf-8")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
