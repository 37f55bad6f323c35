"""The meaning check's working: whether each sentence follows from the other, and what each difference weighs."""

from collections.abc import Sequence
from typing import Any

from synwmd_core.explanation import Change, Explanation, Meaning
from synwmd_core.figures.chart import Cell, Chart, ChartTable
from synwmd_core.figures.pair.words import sides

_DECIDERS = {"rule": "Rule", "model": "Model"}


def working_charts(explanation: Explanation) -> list[Chart]:
    """One chart, or none where the check was not made or had nothing to work on."""
    meaning = explanation.meaning
    if meaning is None or not (meaning.changes or _questions(meaning)):
        return []
    questions = _questions(meaning)
    differences = [_difference(explanation, change) for change in meaning.changes]
    rows: list[tuple[Cell, ...]] = [(x["text"], x["chance"], x["answer"], "Model", "") for x in questions]
    rows += [
        (x["edit"], x["weight"], x["answer"], x["decider"], change.tested or x["untested"])
        for x, change in zip(differences, meaning.changes, strict=True)
    ]
    same = None if meaning.is_foreign else {"chance": meaning.same, "figure": meaning.chance_in_words}
    if same:
        rows.append(("Is the meaning the same?", meaning.same, meaning.headline, "", ""))
    return [
        Chart(
            "working",
            "Whether each sentence follows from the other, and how surely each difference changes the meaning",
            {"questions": questions, "differences": differences, "same": same},
            ChartTable(("Question or difference", "Chance", "Answer", "Decided by", "Tested with"), rows),
            kind="working",
        )
    ]


def _in_percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _questions(meaning: Meaning) -> list[dict[str, Any]]:
    return [
        {
            "text": f"Does {then.upper()} follow from {given.upper()}?",
            "sides": [given, then],
            "chance": chance,
            "figure": _in_percent(chance),
            "answer": "Yes" if chance >= 2 / 3 else "No" if chance <= 1 / 3 else "Unclear",
        }
        for given, then, chance in (("a", "b", meaning.b_follows), ("b", "a", meaning.a_follows))
        if chance is not None
    ]


def _difference(explanation: Explanation, change: Change) -> dict[str, Any]:
    spans = zip(sides(explanation), (change.a, change.b), strict=True)
    untested = {
        "rule": f"{change.reason}.",
        "model": "Read in the two whole sentences.",
    }.get(change.decided_by, "Not tested.")
    return {
        "edit": change.brief or change.reason,
        "words": " ".join(side.id_of(word) for side, span in spans for word in side.words_in(span)),
        "weight": change.weight,
        "figure": _in_percent(change.weight),
        "material": change.material,
        "answer": "Changes the meaning" if change.material else "Not found to change it",
        "reason": change.reason,
        "decider": _DECIDERS.get(change.decided_by, ""),
        "tested": tested_words(change.tested, explanation.a.text, explanation.b.text),
        "untested": untested,
    }


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    return next(
        (at for at, (x, y) in enumerate(zip(first, second, strict=False)) if x != y), min(len(first), len(second))
    )


def tested_words(tested: str, a: str, b: str) -> list[tuple[str, bool]]:
    """Each word, and whether it is where the sentence departs from the text that it is nearest to."""
    words = tested.split()

    def departure(text: str) -> range:
        own = text.split()
        start = _shared_start(words, own)
        stop = len(words) - _shared_start(words[start:][::-1], own[start:][::-1])
        # Where words were taken out, those on either side of the gap stand for them.
        return range(start, stop) if start < stop else range(start - 1, start + 1)

    texts = [text for text in (a, b) if text.split() != words]
    edited = min(map(departure, texts), key=len, default=range(0))
    return [(word, place in edited) for place, word in enumerate(words)]
