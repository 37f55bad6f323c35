"""Fits every method's rating curve on STS-B train, and prints each one's accuracy on STS-B dev.

Run it again after any change to a method, the itemised coefficients or the default flow table.
"""

import json
from collections.abc import Sequence

import numpy as np

from benchmarks.quality import rated_data
from benchmarks.quality.rated_data import Rated
from synwmd_core.pairs.analysis.sentence import read_whole
from synwmd_core.pairs.methods.registry import EMBEDDING_METHODS
from synwmd_core.pairs.rating.curves import Calibration, Curve
from synwmd_core.pairs.rating.files import read_calibration, write_calibration
from synwmd_core.pairs.rating.fitting import COVERAGE, accuracy_of, fit_curve
from synwmd_core.pairs.scoring.scorer import DEFAULT_CALIBRATION, Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.paths import asset

_AT_ONCE = 256
EMBEDDINGS = ("minilm", "spacy-lg")
LEVELS = (0.8, 0.815, 0.83, 0.845, 0.86, 0.88, 0.9)
"""An interval holds less on text of another kind. The level is the one that holds 80% of a source that is left out."""


def scores(scorer: Scorer, pairs: Sequence[Rated]) -> tuple[list[float], list[float]]:
    """The similarities, and the gold ratings."""
    if scorer.reads_text_as_typed:
        # In one batch, which is quicker than pair by pair.
        if len(pairs) > _AT_ONCE:
            first, rest = scores(scorer, pairs[:_AT_ONCE]), scores(scorer, pairs[_AT_ONCE:])
            return first[0] + rest[0], first[1] + rest[1]
        read_whole(
            [side.parse.text for pair in pairs for side in (pair.a, pair.b)], scorer.settings.embedding, prompt=None
        )
    similarities = [scorer.score(scorer.prepare(pair.a), scorer.prepare(pair.b)).similarity for pair in pairs]
    return similarities, [pair.gold for pair in pairs]


def coverage_across_sources(
    scorer: Scorer, similarities: Sequence[float], gold: Sequence[float], sources: Sequence[str], level: float
) -> float:
    """Each source in turn is rated by a curve that was fitted on the others."""
    x, y = np.array(similarities), np.array(gold)
    covered = 0.0
    for source in set(sources):
        out = np.array(sources) == source
        curve = fit_curve(scorer.settings, x[~out].tolist(), y[~out].tolist(), level)
        covered += out.sum() * accuracy_of(curve, x[out].tolist(), y[out].tolist()).coverage
    return float(covered / len(x))


def chosen_level(
    scorer: Scorer, similarities: Sequence[float], gold: Sequence[float], sources: Sequence[str]
) -> tuple[float, float]:
    """The level, and the share of left-out pairs that its intervals hold."""
    held = ((level, coverage_across_sources(scorer, similarities, gold, sources, level)) for level in LEVELS)
    return min(held, key=lambda entry: abs(entry[1] - COVERAGE))


def main() -> None:
    data = rated_data.data_folder(__doc__)
    curves: list[Curve] = []
    figures = {}
    for embedding in EMBEDDINGS:
        train, dev = (rated_data.stsb(data, split, embedding) for split in ("train", "dev"))
        for method, entry in EMBEDDING_METHODS.items():
            if "embedding" in entry.parameters or embedding == EMBEDDINGS[0]:
                scorer = Scorer(Settings(method=method, embedding=embedding))
                similarities, gold = scores(scorer, train)
                sources = [pair.source for pair in train]
                level, across = chosen_level(scorer, similarities, gold, sources)
                curves.append(fit_curve(scorer.settings, similarities, gold, level))
                accuracy = accuracy_of(curves[-1], *scores(scorer, dev))._asdict() | {
                    "level": level,
                    "across_sources": across,
                }
                figures[f"{method}, {embedding}"] = {name: round(value, 3) for name, value in accuracy.items()}
    earlier = read_calibration(asset(DEFAULT_CALIBRATION))
    # The multilingual curves come from fit_translated_ratings.
    curves += [curve for curve in earlier.curves if curve.scope.get("embedding") == "multilingual"]
    write_calibration(Calibration(tuple(curves), "STS-B train (Cer et al. 2017)"), asset(DEFAULT_CALIBRATION))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
