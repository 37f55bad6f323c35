"""Settling one pair: everyone's answers side by side, and a gold answer stored beside them."""

from collections.abc import Callable
from typing import Any

from synwmd_core.annotation.annotating import editor_data
from synwmd_core.annotation.annotating.session import read_serial, read_submission
from synwmd_core.annotation.answer_json import answer_to_dict
from synwmd_core.annotation.records import GOLD, Answer, ProjectPair
from synwmd_core.annotation.review.pair_answers import answers_to
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError, SynWMDError


def owner_of(project: Project) -> str:
    return f"{project.path.name}/"


def screen(
    project: Project, pair_id: str, explain: Callable[[ProjectPair, str], str], adjudicator: str = ""
) -> dict[str, Any]:
    with project.reading() as tables:
        rules, pair, current = tables.rules, tables.pair(pair_id), tables.current(pair_id)
        last = tables.last_entry(GOLD, adjudicator)
    if pair is None:
        raise InputError(f"The project has no pair {pair_id[:60]!r}. Choose another.")
    answered, scale = answers_to(pair_id, current), rules.rating_scale
    content = editor_data.pair_content(pair, rules, current.get(GOLD))
    if answered.gold is None:
        marks = answered.common_marks() or frozenset() if rules.marks else None
        content["answer"] = answer_to_dict(Answer(links=answered.common_links(), marks=marks))
    ratings = answered.ratings
    return content | {
        "owner": owner_of(project),
        "undo": last.serial if last else 0,
        "address": explain(pair, rules.language),
        "scale": editor_data.scale_content(rules),
        "others": [
            answer_to_dict(entry.answer)
            | {"name": name, "label": scale.label(ratings[name]) if name in ratings else None}
            for name, entry in answered.entries.items()
        ],
    }


def handle(project: Project, request: object, adjudicator: str) -> dict[str, Any]:
    """The reply to the browser. A gold answer without a rating reopens the pair."""
    if not isinstance(request, dict) or request.get("owner") != owner_of(project):
        return {}
    try:
        if request.get("action") == "undo":
            undone = project.undo(GOLD, read_serial(request.get("undo")), adjudicator).pair
            return {"to": request.get("id"), "text": f"Undone: your last change to pair {undone}.", "undone": undone}
        pair, answer, based_on = read_submission(project, request)
        project.save(pair.id, GOLD, answer, based_on, ("ratings",), adjudicator=adjudicator)
        label = None if answer.rating is None else project.rules.rating_scale.label(answer.rating)
    except SynWMDError as error:
        return {"to": request.get("id"), "error": str(error)}
    outcome = "has no gold rating" if label is None else f"has the gold rating {label}"
    return {
        "to": request.get("id"),
        "saved": True,
        "text": f"Saved: pair {pair.id} {outcome}.",
        "settled": label is not None and request.get("action") == "rate",
    }
