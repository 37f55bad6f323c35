"""The meaning check's working: whether each sentence follows from the other, and what each difference weighs."""

import re
from collections.abc import Iterable
from typing import Any

from synwmd_core.figures.chart import Cell, Chart, ChartTable
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.explanation import Change, Explanation, Meaning

_DECIDERS = {"rule": "Rule", "model": "Model"}


def working_charts(explanation: Explanation) -> list[Chart]:
    """One chart, or none where the check was not made or had nothing to work on."""
    meaning = explanation.meaning
    if meaning is None or not (meaning.changes or _questions(meaning)):
        return []
    questions = _questions(meaning)
    differences = [_difference(explanation, change) for change in meaning.changes]
    rows: list[tuple[Cell, ...]] = [
        (question["text"], question["chance"], question["answer"], "Model", "") for question in questions
    ]
    for difference, change in zip(differences, meaning.changes, strict=True):
        tested_with = change.tested or difference["untested"]
        rows.append((difference["edit"], change.weight, difference["answer"], difference["decider"], tested_with))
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
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def _yes_or_no(chance: float) -> str:
    if chance >= 2 / 3:
        return "Yes"
    if chance <= 1 / 3:
        return "No"
    return "Unclear"


def _questions(meaning: Meaning) -> list[dict[str, Any]]:
    return [
        {
            "text": f"Does {then.upper()} follow from {given.upper()}?",
            "sides": [given, then],
            "chance": chance,
            "figure": _in_percent(chance),
            "answer": _yes_or_no(chance),
        }
        for given, then, chance in (("a", "b", meaning.b_follows), ("b", "a", meaning.a_follows))
        if chance is not None
    ]


def _difference(explanation: Explanation, change: Change) -> dict[str, Any]:
    spans = zip(sides(explanation), (change.a, change.b), strict=True)
    in_texts = (explanation.a.text, change.a), (explanation.b.text, change.b)
    differing = [text[slice(*span)] for text, span in in_texts if span]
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
        "tested": tested_words(change.tested, differing),
        "untested": untested,
    }


def tested_words(tested: str, differing: Iterable[str]) -> list[tuple[str, bool]]:
    """Each word of the tested sentence, and whether it is part of the longest of the ``differing`` texts in it."""
    longest = max((text for text in differing if text in tested), key=len, default="")
    start = tested.find(longest)
    end = start + len(longest)
    return [(word[0], word.start() < end and start < word.end()) for word in re.finditer(r"\S+", tested)]
