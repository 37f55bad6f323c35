"""Settling one pair: everyone's answers side by side, and a gold answer stored beside them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from synwmd_core.annotation.annotating import editor_data
from synwmd_core.annotation.annotating.session import read_serial, read_submission
from synwmd_core.annotation.annotating.suggestions import marks_of
from synwmd_core.annotation.answer_json import answer_to_dict, mark_list
from synwmd_core.annotation.fields import read_id
from synwmd_core.annotation.records import GOLD, Answer, ProjectPair
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import answers_to
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.explanation import CHANGE_KINDS, Meaning


def owner_of(project: Project) -> str:
    return f"{project.path.name}/"


def screen(
    project: Project,
    pair_id: str,
    explain: Callable[[ProjectPair, str], str],
    adjudicator: str = "",
    meaning: Meaning | None = None,
) -> dict[str, Any]:
    """With ``meaning``, the check's answer stands beside the annotators'."""
    with project.reading() as tables:
        rules, pair, current = tables.rules, tables.pair(pair_id), tables.current(pair_id)
        last, identity, alias = tables.last_entry(GOLD, adjudicator), tables.identity, tables.alias(pair_id)
    if pair is None:
        raise InputError(f"The project has no pair {pair_id[:60]!r}. Choose another.")
    answered, scale = answers_to(pair_id, current), rules.rating_scale
    content = editor_data.pair_content(pair, rules, current.get(GOLD))
    start = answered.gold or Answer()
    marks = answered.gold_marks() or frozenset() if rules.marks else start.marks
    content["answer"] = answer_to_dict(replace(start, links=answered.gold_links(), marks=marks))
    ratings = answered.ratings
    others = [
        answer_to_dict(entry.answer)
        | {"name": name, "label": scale.in_words(ratings[name]) if name in ratings else None}
        for name, entry in answered.entries.items()
    ]
    if meaning:
        others.append({"name": "The check", "label": meaning.headline, "marks": mark_list(marks_of(meaning, pair))})
    return content | {
        "owner": owner_of(project),
        "drafts": f"{identity}/",
        "alias": alias,
        "named": True,
        "undo": last.serial if last else 0,
        "address": explain(pair, rules.language),
        "scale": editor_data.scale_content(rules),
        "kindTitles": CHANGE_KINDS,
        "others": others,
    }


def handle(project: Project, request: object, adjudicator: str) -> dict[str, Any]:
    """The reply to the browser. Without a gold rating, the annotators' ratings count again."""
    if not isinstance(request, dict) or request.get("owner") != owner_of(project):
        return {}
    try:
        if request.get("action") == "undo":
            undone = project.undo(GOLD, read_serial(request.get("undo")), adjudicator).pair
            return {"to": request.get("id"), "text": f"Undone: your last change to pair {undone}.", "undone": undone}
        pair, answer, based_on = read_submission(project, read_id(request.get("pair")), request)
        with project.reading() as tables:
            rules, before = tables.rules, answers_to(pair.id, tables.current(pair.id))
        after = replace(before, gold=answer, gold_has_links=rules.links or before.adjudicated_links is not None)
        # What was only shown to the adjudicator is not stored as theirs, and goes on following the annotators.
        if after.adjudicated_marks is None and not (before.gold and before.gold.marks is not None):
            answer = replace(answer, marks=None)
        has_links = after.adjudicated_links is not None
        project.save(pair.id, GOLD, answer, based_on, ("ratings",), adjudicator=adjudicator, links_asked=has_links)
    except SynWMDError as error:
        return {"to": request.get("id"), "error": str(error)}
    if answer.rating is not None:
        outcome = f"has the gold rating {editor_data.rating_text(answer.rating, rules.rating_scale)}"
    elif not after.is_corrected:
        outcome = "has no gold rating"
    elif gold_rating(after, rules) is None:
        outcome = "has your corrections, and needs a gold rating to enter the gold set"
    else:
        outcome = "has your corrections, and the annotators' rating"
    return {
        "to": request.get("id"),
        "saved": True,
        "text": f"Saved: pair {pair.id} {outcome}.",
        "settled": answer.rating is not None and request.get("action") == "rate",
    }
