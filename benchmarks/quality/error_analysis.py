"""Whether error analysis finds a weakness that was planted, and what it finds for three real methods."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from synwmd_core import score_pairs
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.evaluation.quality_tables import Rows
from synwmd_core.datasets.files.pairs import Pair, read_pairs
from synwmd_core.datasets.weaknesses.analysis import analyse_errors
from synwmd_core.datasets.weaknesses.groups import groups_of
from synwmd_core.datasets.weaknesses.traits import Traits, traits_of_pairs
from synwmd_core.settings import Settings

SEEDS = 10
_PAIRS = 600
_NOISE = 0.6
"""Points of 5, as a standard deviation."""
_METHODS = ("synwmd", "hybrid", "mean-vector")


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _differ_in(pattern: str) -> Callable[[str, str], bool]:
    return lambda a, b: set(re.findall(pattern, a)) != set(re.findall(pattern, b))


def _is_negated(text: str) -> bool:
    return bool(re.search(r"\b(not|no|never)\b|n't", text.lower()))


def _overlap(a: str, b: str) -> float:
    return len(set(_words(a)) & set(_words(b))) / len(set(_words(f"{a} {b}")))


KINDS: dict[str, Callable[[str, str], bool]] = {
    "a number differs": _differ_in(r"\d+"),
    "a negation differs": lambda a, b: _is_negated(a) != _is_negated(b),
    "a name differs": _differ_in(r"(?<=[a-z,] )[A-Z][a-z]+"),
    "the texts are long": lambda a, b: len(_words(f"{a} {b}")) > 30,
    "the texts are short": lambda a, b: len(_words(f"{a} {b}")) < 13,
    "the lengths differ": lambda a, b: abs(len(_words(a)) - len(_words(b))) >= 5,
    "many words are shared": lambda a, b: _overlap(a, b) > 0.6,
}
"""By how the group's name starts. They are told by plain patterns, and so not as the analysis tells them."""


def described(path: Path) -> tuple[list[Pair], list[Traits]]:
    pairs = [pair for pair in read_pairs(path) if not pair.error]
    return pairs, traits_of_pairs([(pair.a, pair.b) for pair in pairs], Settings(), InProcess())


def findings(pairs: Sequence[Pair], traits: Sequence[Traits], kind: str | None, shift: float, seed: int) -> list[str]:
    """What stands out in a sample whose scores are the gold values with noise, and ``shift`` for pairs of this kind."""
    random = np.random.default_rng(seed)
    drawn = random.choice(len(pairs), _PAIRS, replace=False)
    gold = np.array([pairs[place].gold for place in drawn])
    is_spoiled = np.array([kind is not None and KINDS[kind](pairs[place].a, pairs[place].b) for place in drawn])
    scores = gold + random.normal(0, _NOISE, _PAIRS) + shift * is_spoiled
    groups, _ = groups_of([traits[place] for place in drawn], {})
    return [group.name for group in analyse_errors(scores, gold, groups).weaknesses]


def times_first(pairs: Sequence[Pair], traits: Sequence[Traits], kind: str, shift: float) -> int:
    found = (findings(pairs, traits, kind, shift, seed) for seed in range(SEEDS))
    return sum(bool(names) and names[0].startswith(kind) for names in found)


def false_alarms(pairs: Sequence[Pair], traits: Sequence[Traits], seeds: int) -> int:
    return sum(bool(findings(pairs, traits, None, 0, seed)) for seed in range(seeds))


def _found_for_methods(name: str, pairs: Sequence[Pair], traits: Sequence[Traits]) -> Rows:
    groups, _ = groups_of(traits, {})
    gold = np.array([pair.gold for pair in pairs])
    rows: Rows = {}
    for method in _METHODS:
        scores = np.array([score.similarity for score in score_pairs([(pair.a, pair.b) for pair in pairs], method)])
        analysis = analyse_errors(scores, gold, groups)
        clearest = " ".join(map(analysis.sentence, analysis.weaknesses[:3]))
        rows[f"{name}-{method}"] = [f"{len(analysis.weaknesses)} of {len(analysis.groups)}", clearest]
    return rows


def error_tables(data: Path) -> dict[str, Rows]:
    stsb = described(data / "sts" / "stsb" / "sts-test.csv")
    paws = described(data / "paws" / "test-first-4000.tsv")
    planted: Rows = {kind: [times_first(*stsb, kind, shift) for shift in (1, -1, 0.5, -0.5)] for kind in KINDS}
    return {
        "planted-weaknesses": planted,
        "false-weaknesses": {str(seeds): [false_alarms(*stsb, seeds)] for seeds in (SEEDS, 500)},
        "weaknesses": _found_for_methods("stsb", *stsb) | _found_for_methods("paws", *paws),
    }
