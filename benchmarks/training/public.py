"""Examples from the train and dev files of the public sets, and from our short model-labelled pairs."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from benchmarks.quality import meaning_data as sets
from benchmarks.quality.meaning_data import Judged, records
from benchmarks.training.examples import Example, Spans
from benchmarks.training.revisions import differing

_DEMETR = {
    "numbers_replaced": ("conflict", "quantity"),
    "gender": ("changed", "name"),
    "ne_replaced": ("changed", "name"),
    "antonym": ("changed", "opposite"),
    "negation": ("conflict", "negation"),
    "addition": ("stronger", "detail"),
    "adj_adv_removed": ("changed", "detail"),
    "pp_removed": ("changed", "detail"),
}
"""The relation and the kind of each perturbation that changes the meaning."""
_SURELY_CHANGED = 3.0
"""A rating of STS-B under this says that important things differ."""
_RATED_PAIRS = 500
_TRANSLATED_SENTENCES = 800
_PAWS_HELD_OUT = 800
_REFRESD_TIMES = 2
"""Its few pairs are the only loose translations that people made and judged."""


def is_held_out(number: int) -> bool:
    """Every fifth sentence or source of a dev file is not trained on, so that choices can be made on it."""
    return number % 5 == 0


def _of_judged(pairs: Iterable[Judged], source: str) -> Iterator[Example]:
    for pair in pairs:
        yield Example(pair.a, pair.b, "same" if pair.kept else "changed", source)


def _demetr(data: Path, *, against_sources: bool) -> Iterator[Example]:
    sources = {row["id"]: row["source"] for row in records(data / "demetr" / "sources.jsonl")}
    name = "demetr-sources" if against_sources else "demetr"
    for row in records(data / "demetr" / "dev.jsonl"):
        if is_held_out(row["id"]):
            continue
        faithful, perturbed = row["translation"], row["perturbed"]
        original = sources[row["id"]] if against_sources else row["reference"]
        if row["kind"] == "full_lower":
            # Each sentence has one such row.
            yield Example(original, faithful, "same", name)
        if perturbed == faithful:
            continue
        in_faithful, in_perturbed = differing(faithful, perturbed)
        if row["kind"] in sets.CRITICAL:
            relation, kind = _DEMETR[row["kind"]]
            yield Example(original, perturbed, relation, name, None, in_perturbed, kind)
        if row["severity"] == "minor":
            yield Example(original if row["kind"] != "full_lower" else faithful, perturbed, "same", name)
        elif row["kind"] in _DEMETR and row["kind"] not in sets.CRITICAL:
            relation, kind = _DEMETR[row["kind"]]
            yield Example(faithful, perturbed, relation, name, in_faithful, in_perturbed, kind)


def _summedits(data: Path) -> Iterator[Example]:
    for row in records(data / "summedits" / "dev.jsonl"):
        if row["original"] != row["edited"] and not is_held_out(row["source"]):
            relation = "same" if row["consistent"] else "changed"
            yield Example(row["original"], row["edited"], relation, "summedits")


def _stsb(data: Path, language: str) -> list[list[str]]:
    with (data / "stsb-multi" / f"stsb-{language}-train.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def english_examples(data: Path, random: Random) -> Iterator[Example]:
    yield from _of_judged(sets.paws(data, "dev")[_PAWS_HELD_OUT:], "paws")
    yield from _demetr(data, against_sources=False)
    yield from _summedits(data)
    unlike = [row for row in _stsb(data, "en") if float(row[2]) < _SURELY_CHANGED]
    yield from (Example(a, b, "changed", "stsb") for a, b, _ in random.sample(unlike, _RATED_PAIRS))
    yield from _of_judged(sets.everyday("train"), "everyday")


def _marked_by_most(text: str, tokens: str, marks: str) -> Spans:
    spans, end = [], 0
    for token, mark in zip(tokens.split(), marks.split(), strict=False):
        if (start := text.find(token, end, end + len(token) + 2)) >= 0:
            end = start + len(token)
            spans += [(start, end)] if int(mark) >= 2 else []
    return spans


def _refresd(data: Path) -> Iterator[Example]:
    trained = {pair.a for pair in sets.refresd(data, "dev")[sets.REFRESD_HELD_OUT :]}
    for row in records(data / "refresd" / "dev.jsonl"):
        if row["label"] == "no_meaning_difference" and row["en"] in trained:
            yield Example(row["en"], row["fr"], "same", "refresd")
        elif row["label"] == "some_meaning_difference" and row["en"] in trained:
            marks = [_marked_by_most(row[own], row[f"{own}_tokens"], row[f"{own}_marks"]) for own in ("en", "fr")]
            yield Example(row["en"], row["fr"], "changed", "refresd", marks[0] or None, marks[1] or None)


def translated_examples(data: Path, random: Random) -> Iterator[Example]:
    yield from _demetr(data, against_sources=True)
    yield from _REFRESD_TIMES * list(_refresd(data))
    english = _stsb(data, "en")
    for language in ("de", "es", "fr", "zh"):
        rows = random.sample(list(zip(english, _stsb(data, language), strict=True)), _TRANSLATED_SENTENCES)
        for (original, _, rating), (translation, other, _) in rows:
            if float(rating) < _SURELY_CHANGED:
                yield Example(original, other, "changed", "stsb-multi")
            else:
                yield Example(original, translation, "same", "stsb-multi")
