"""Grid search for a method's parameters, judged on pairs that took no part in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np

from synwmd_core.datasets.evaluation import metrics
from synwmd_core.datasets.evaluation.summary import is_binary
from synwmd_core.errors import InputError
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.methods.flow_table import FlowRecipe, build_flow_table
from synwmd_core.pairs.methods.hybrid import mixed
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.support import progress
from synwmd_core.support.arrays import Floats

Grid = Mapping[str, Sequence[Any]]

DEFAULT_GRID: Grid = {
    "alpha": (0.01, 0.1, 0.6876, 3.0, 20.0),
    "kappa": (0.0, 0.03, 0.09611, 0.3, 1.0, 3.0),
    "iota": (0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0),
    "subtree_weight": (0.0, 0.2, 0.5, 1.0, 2.0),
    "subtree_hops": (1, 2, 3),
    "flow_hops": (2, 3),
    "damping": (0.05, 0.2, 0.5),
}
MIN_PAIRS = 10
_HELD_OUT = 0.3
_TABLE = ("flow_hops", "damping")
"""The parameters that belong to a flow table."""
_UNDEFINED = -2
"""A quality below any accuracy or correlation."""


class TuningPair(NamedTuple):
    a: Sentence
    b: Sentence
    gold: float


@dataclass(frozen=True)
class Tuning:
    scorer: Scorer
    """With the best settings, and for labels the best threshold."""
    measure: str
    tried: int
    on_tuning_pairs: float | None
    before: float | None
    """This and ``after`` are on the held-out pairs."""
    after: float | None


def hold_out(examples: Sequence[TuningPair], seed: int = 0) -> tuple[list[TuningPair], list[TuningPair]]:
    """70% to tune on and 30% to judge on, alike in their gold values. Copies of a pair stay together."""
    groups: dict[frozenset[str], list[TuningPair]] = {}
    for example in examples:
        groups.setdefault(frozenset((example.a.parse.cleaned, example.b.parse.cleaned)), []).append(example)
    if len(groups) < MIN_PAIRS:
        raise InputError(
            f"Tuning needs {MIN_PAIRS} different pairs with gold values, not {len(groups)}. Add more pairs."
        )
    distinct = list(groups.values())
    shuffled = [distinct[index] for index in np.random.default_rng(seed).permutation(len(distinct))]
    tuning: list[TuningPair] = []
    held_out: list[TuningPair] = []
    for rank, group in enumerate(sorted(shuffled, key=lambda group: group[0].gold)):
        # A group is held out whenever the number that is due, at an even rate, grows by one.
        due_before = int((rank + 0.5) * _HELD_OUT)
        due_after = int((rank + 1.5) * _HELD_OUT)
        if due_after > due_before:
            held_out.extend(group)
        else:
            tuning.extend(group)
    return tuning, held_out


def grid_for(method: str, chosen: Grid | None = None) -> Grid:
    """The values to try of each parameter that acts on the method."""
    names = set(method_entry(method).parameters)
    if method_entry(method).has_syntax_flow:
        names.update(_TABLE)
    grid = {name: values for name, values in DEFAULT_GRID.items() if name in names}
    for name in chosen or {}:
        if name not in grid:
            remedy = f"Choose among: {', '.join(grid)}." if grid else "It has no parameters; leave out --grid."
            raise InputError(f"{name} cannot be tuned for the method {method}. {remedy}")
    return {**grid, **(chosen or {})}


def similarities(scorer: Scorer, examples: Sequence[TuningPair]) -> Floats:
    return np.array([scorer.score(scorer.prepare(a), scorer.prepare(b)).similarity for a, b, _ in examples])


def tune(start: Scorer, tuning: Sequence[TuningPair], held_out: Sequence[TuningPair], grid: Grid) -> Tuning:
    """Maximise accuracy for labels, or Spearman's ρ for ratings. The starting settings win a tie."""
    gold = np.array([example.gold for example in tuning])
    held_gold = np.array([example.gold for example in held_out])
    binary = is_binary([*gold, *held_gold])
    if gold.min() == gold.max():
        raise InputError("All pairs have the same gold value, so no setting is better than another. Add other pairs.")
    if not (grid or binary):
        raise InputError(f"The method {start.entry.name} has no parameters to tune. Use --method hybrid or synwmd.")

    def quality(scores: Floats, truth: Floats, threshold: float | None) -> float | None:
        if not binary:
            return metrics.spearman(scores, truth)
        return metrics.decisions(scores, truth, metrics.DEFAULT_THRESHOLD if threshold is None else threshold).accuracy

    results = []
    for scorer, scores in _candidates(start, tuning, grid):
        threshold = metrics.best_threshold(scores, gold) if binary else None
        results.append((quality(scores, gold, threshold), scorer.varied(threshold=threshold)))
    reached, best = max(results, key=lambda result: _UNDEFINED if result[0] is None else result[0])
    return Tuning(
        scorer=best,
        measure="accuracy" if binary else "spearman",
        tried=len(results),
        on_tuning_pairs=reached,
        before=quality(similarities(start, held_out), held_gold, start.settings.threshold),
        after=quality(similarities(best, held_out), held_gold, best.settings.threshold),
    )


def _candidates(start: Scorer, examples: Sequence[TuningPair], grid: Grid) -> Iterator[tuple[Scorer, Floats]]:
    """Each scorer to try, with its similarities. The starting one comes first."""
    yield start, similarities(start, examples)
    live = {name: values for name, values in grid.items() if name not in _TABLE}
    if grid and start.entry.mixes_scores:
        with progress.task("Tuning", len(grid["alpha"]) + len(grid["kappa"]), unit=" passes") as advance:
            yield from _hybrid_candidates(start, examples, grid, advance)
        return
    bases = [start, *_with_own_tables(start, examples, grid)] if grid else []
    with progress.task("Tuning", len(bases) * prod(map(len, live.values())), unit=" settings") as advance:
        for base, values in product(bases, product(*live.values())):
            scorer = base.varied(**dict(zip(live, values, strict=True)))
            yield scorer, similarities(scorer, examples)
            advance(1)


def _with_own_tables(start: Scorer, examples: Sequence[TuningPair], grid: Grid) -> Iterator[Scorer]:
    """n and d belong to a flow table, so each choice of them builds one from the tuning pairs."""
    parses = [sentence.parse for example in examples for sentence in (example.a, example.b)]
    for hops, damping in product(*(grid.get(name, ()) for name in _TABLE)):
        recipe = replace(FlowRecipe(), hops=hops, damping=damping, context=start.table.recipe.context)
        yield Scorer(start.settings, build_flow_table(parses, recipe, "the tuning pairs"), start.whitening)


def _hybrid_candidates(
    start: Scorer, examples: Sequence[TuningPair], grid: Grid, advance: Callable[[int], None]
) -> Iterator[tuple[Scorer, Floats]]:
    """α acts on one half and κ on the other, so each value needs one pass, not one for each combination."""

    def halves(half: str, **change: float) -> list[float]:
        scorer = start.varied(**change)
        matches = (scorer.match(scorer.prepare(a), scorer.prepare(b)) for a, b, _ in examples)
        values = [getattr(match.mix, half) for match in matches]
        advance(1)
        return values

    semantic = {alpha: halves("semantic", alpha=alpha) for alpha in grid["alpha"]}
    order = {kappa: halves("order", kappa=kappa) for kappa in grid["kappa"]}
    for alpha, kappa, iota in product(semantic, order, grid["iota"]):
        scores = [mixed(one, other, iota) for one, other in zip(semantic[alpha], order[kappa], strict=True)]
        yield start.varied(alpha=alpha, kappa=kappa, iota=iota), np.array(scores)
