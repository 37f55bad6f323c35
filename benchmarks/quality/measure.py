"""Measures alignment, the itemised method and the ratings on pairs that nothing was fitted on, and prints JSON.

With --dev, STS-B dev stands in for the test sets: use that while changing anything.
"""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from benchmarks.fitting.fit_calibration import scores
from benchmarks.quality import rated_data
from benchmarks.quality.rated_data import Linked, Rated
from synwmd_core.alignment.aligner import align
from synwmd_core.explanation import FULL_MARKS
from synwmd_core.rating.fitting import accuracy_of
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.scoring.what_if import without_word
from synwmd_core.settings import Settings
from synwmd_core.text.links import IndexPair, link_score
from synwmd_core.text.words import is_word

METHODS = ("itemised", "synwmd", "hybrid", "mean-vector")
_RATED_UNDER = 4


def _percent(value: float) -> float:
    return round(100 * float(value), 1)


def link_figures(pairs: Sequence[Linked], scorer: Scorer) -> dict[str, object]:
    def plan(pair: Linked) -> list[IndexPair]:
        transport = scorer.match(scorer.prepare(pair.a), scorer.prepare(pair.b)).transport
        return [(flow.a, flow.b) for flow in transport.plan] if transport else []

    links = [align(pair.a, pair.b) for pair in pairs]
    score = link_score(([link[:2] for link in found], pair.sure) for found, pair in zip(links, pairs, strict=True))
    confidences, right = np.array(
        [(link.confidence, link[:2] in pair.sure) for found, pair in zip(links, pairs, strict=True) for link in found]
    ).T
    bands = {"under 0.7": confidences < 0.7, "0.7 to 0.9": (confidences >= 0.7) & (confidences < 0.9)}
    return {
        "precision": _percent(score.precision),
        "recall": _percent(score.recall),
        "f1": _percent(score.f1),
        "plan_f1": _percent(link_score((plan(pair), pair.sure) for pair in pairs).f1),
        "precision_by_confidence": {
            name: _percent(right[band].mean()) for name, band in (bands | {"from 0.9": confidences >= 0.9}).items()
        },
    }


def rating_figures(pairs: Sequence[Rated], scorer: Scorer) -> dict[str, object]:
    similarities, gold = scores(scorer, pairs)
    genres = np.array([pair.genre for pair in pairs])
    figures: dict[str, object] = {"spearman": _percent(spearmanr(similarities, gold).statistic)}
    for genre in sorted(set(genres)):
        among = genres == genre
        figures[f"spearman_{genre}"] = _percent(spearmanr(np.array(similarities)[among], np.array(gold)[among])[0])
    if curve := scorer.calibration.curve_for(scorer.settings):
        accuracy = accuracy_of(curve, similarities, gold)
        figures |= {"mean_error": round(accuracy.mean_error, 3), "coverage": _percent(accuracy.coverage)}
    return figures


def faithfulness(pairs: Sequence[Rated], scorer: Scorer) -> dict[str, object]:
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
    return {
        name: {"pairs": int(among.sum()), "percent": _percent(wins[among].mean())}
        for name, among in (("rated_by_people", by_people), ("rated_by_the_method", by_method))
    }


def measure(data: Path, embedding: str, split: str) -> dict[str, object]:
    scorers = {method: Scorer(Settings(method=method, embedding=embedding)) for method in METHODS}
    stsb = rated_data.stsb(data, split, embedding)
    figures: dict[str, object] = {
        "stsb": {method: rating_figures(stsb, scorer) for method, scorer in scorers.items()},
        "faithfulness": faithfulness(stsb, scorers["itemised"]),
    }
    if split == "test":
        figures["mtref"] = link_figures(rated_data.mtref(data, split, embedding), scorers["synwmd"])
        paws = rated_data.paws(data, split, embedding)
        figures["paws_auc"] = {
            method: _percent(roc_auc_score(*reversed(scores(scorer, paws)))) for method, scorer in scorers.items()
        }
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    rated_data.add_data_option(parser)
    parser.add_argument("--embedding", default="minilm")
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    print(json.dumps(measure(arguments.data, arguments.embedding, "dev" if arguments.dev else "test")))


if __name__ == "__main__":
    main()
