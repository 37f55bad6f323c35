"""The meaning check's working: the steps that lead to its chance, and what each difference weighs."""

from typing import Any, NamedTuple

from synwmd_core.figures.chart import Cell, Chart, ChartTable
from synwmd_core.figures.pair.words import sides
from synwmd_core.pairs.differences.findings import SAYS_MORE
from synwmd_core.pairs.explanation import CHANGED_BELOW, Change, Explanation, Meaning

_DECIDERS = {"rule": "Rule", "model": "Model"}


class _Step(NamedTuple):
    text: str
    chance: float
    decider: str


def working_charts(explanation: Explanation) -> list[Chart]:
    """One chart, or none where the check was not made or had nothing to work on."""
    meaning = explanation.meaning
    if meaning is None or not (meaning.changes or meaning.before_rules is not None):
        return []
    questions, steps = _questions(meaning), _steps(meaning)
    differences = [_difference(explanation, change) for change in meaning.changes]
    rows: list[tuple[Cell, ...]] = [(own["text"], own["chance"], own["answer"], "Model") for own in questions]
    rows += [(step.text, step.chance, "", step.decider) for step in steps]
    if not meaning.is_foreign:
        rows.append(("Is the meaning the same?", meaning.same, meaning.headline, ""))
    rows += [(own["edit"], own["weight"], own["answer"], own["decider"]) for own in differences]
    lines = [{"text": step.text, "figure": _in_percent(step.chance)} for step in steps]
    if not meaning.is_foreign and meaning.before_rules is not None:
        lines.append({"text": "Chance of the same meaning", "figure": meaning.chance_in_words})
    heading = f"By the standard of “{meaning.standard}”" if meaning.calibration else "The model reads both ways"
    return [
        Chart(
            "working",
            "How the check reached its chance of the same meaning, and how surely each difference changes the meaning",
            {"heading": heading, "questions": questions, "steps": lines, "differences": differences},
            ChartTable(("Question or difference", "Chance", "Answer", "Decided by"), rows),
            kind="working",
        )
    ]


def _in_percent(chance: float) -> str:
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def _answer(chance: float, meaning: Meaning) -> str:
    """By the verdict's own thresholds. So two answers of "Yes" are always the verdict "same", and nothing else is."""
    if meaning.is_foreign:
        return "Untested"
    is_by_rule = any(change.is_certain for change in meaning.changes) and meaning.relation not in SAYS_MORE
    if is_by_rule and (chance >= CHANGED_BELOW or meaning.relation == "unsure"):
        return "Overruled"
    if meaning.relation == "same" or chance * chance >= meaning.same_from:
        return "Yes"
    return "Unclear" if chance >= CHANGED_BELOW else "No"


def _questions(meaning: Meaning) -> list[dict[str, Any]]:
    """A team's own check does not go by these answers, so its working leaves them out."""
    return [
        {
            "text": f"Does {then.upper()} follow from {given.upper()}?",
            "sides": [given, then],
            "chance": chance,
            "figure": _in_percent(chance),
            "answer": _answer(chance, meaning),
        }
        for given, then, chance in (("a", "b", meaning.b_follows), ("b", "a", meaning.a_follows))
        if chance is not None and not meaning.calibration
    ]


def _steps(meaning: Meaning) -> list[_Step]:
    """The chance of the same meaning after each step. The last is the verdict's."""
    if meaning.a_follows is None or meaning.b_follows is None or meaning.before_rules is None or meaning.is_foreign:
        return []
    both = meaning.a_follows * meaning.b_follows
    if meaning.calibration:
        steps = [
            _Step("The default check gives", both, "Model"),
            _Step("The team's labels make that", meaning.before_rules, "Team"),
        ]
    else:
        steps = [_Step("The two multiplied", both, "Model")]
    if meaning.same != meaning.before_rules:
        steps.append(_Step("An exact rule makes that", meaning.same, "Rule"))
    return steps


def _difference(explanation: Explanation, change: Change) -> dict[str, Any]:
    spans = zip(sides(explanation), (change.a, change.b), strict=True)
    is_in_doubt = explanation.meaning is not None and explanation.meaning.relation == "unsure"
    is_ambiguous = change.is_certain and change.weight == CHANGED_BELOW
    answer = "May change the meaning" if is_in_doubt or is_ambiguous else "Changes the meaning"
    return {
        "edit": change.brief or change.reason,
        "words": " ".join(side.id_of(word) for side, span in spans for word in side.words_in(span)),
        "weight": change.weight,
        "figure": _in_percent(change.weight),
        "material": change.material,
        "answer": answer if change.material else "Not found to change it",
        "reason": change.reason,
        "note": change.reason if change.material or change.decided_by == "rule" else "",
        "decider": _DECIDERS.get(change.decided_by, ""),
    }
