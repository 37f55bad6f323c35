"""Settling one pair: everyone's answers side by side, and a gold answer stored beside them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from synwmd_core.annotation.annotating import editor_data
from synwmd_core.annotation.annotating.session import Request, read_serial, read_submission, refusal_reply, saved_reply
from synwmd_core.annotation.annotating.suggestions import marks_of
from synwmd_core.annotation.answer_json import answer_to_dict, mark_list
from synwmd_core.annotation.fields import read_id
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Answer, Entry, ProjectPair
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.review.pair_answers import PairAnswers, answers_to
from synwmd_core.annotation.storage.project import Project, StaleError
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.pairs.explanation import CHANGE_KINDS, Meaning
from synwmd_core.text.links import LinkSet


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
        rules = tables.rules
        pair = tables.pair(pair_id)
        current = tables.current(pair_id)
        last = tables.last_entry(GOLD, adjudicator)
        identity = tables.identity
        alias = tables.alias(pair_id)
    if pair is None:
        raise InputError(f"The project has no pair {pair_id[:60]!r}. Choose another.")
    answered = answers_to(pair_id, current)
    content = editor_data.pair_content(pair, rules, current.get(GOLD))
    start = answered.gold or Answer()
    marks = start.marks
    if rules.marks:
        marks = answered.gold_marks() or frozenset()
    content["answer"] = answer_to_dict(replace(start, links=answered.gold_links(), marks=marks)) | {
        "linksChosen": answered.has_chosen_links,
        "marksChosen": answered.has_chosen_marks,
    }
    others = []
    for name, entry in answered.entries.items():
        rating = entry.answer.rating
        label = None if rating is None else rules.rating_scale.in_words(rating)
        others.append(answer_to_dict(entry.answer) | {"name": name, "label": label})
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
        "marksInDispute": "marks" in answered.disputes(rules),
    }


def handle(project: Project, request: object, adjudicator: str) -> dict[str, Any]:
    """The reply to the browser. Its "show" names a pair that must be on screen, and "settled" one that is done."""
    if not isinstance(request, dict) or request.get("owner") != owner_of(project):
        return {}
    reply: dict[str, Any] = {"to": request.get("id")}
    try:
        if request.get("action") == "undo":
            return reply | _undo(project, read_serial(request.get("undo")), adjudicator)
        pair_id = read_id(request.get("pair"))
        if request.get("action") == "return":
            return reply | {"show": pair_id}
        return reply | _save(project, pair_id, request, adjudicator)
    except StaleError as error:
        return reply | refusal_reply(error) | {"show": request.get("pair")}
    except SynWMDError as error:
        return reply | refusal_reply(error)


def _undo(project: Project, serial: int, adjudicator: str) -> dict[str, Any]:
    pair_id = project.undo(GOLD, serial, adjudicator, _own_work).pair
    return {"text": f"Undone: your last change to pair {pair_id}.", "show": pair_id}


def _own_work(tables: Tables, entry: Entry) -> Entry | None:
    """What undoing a gold rating keeps: corrections and a note, but not links and marks that were only shown."""
    if entry.answer.rating is not None:
        return entry
    answered = answers_to(entry.pair, tables.current(entry.pair) | {GOLD: entry})
    if not (answered.is_corrected or entry.answer.note):
        return None
    answer = replace(entry.answer, marks=answered.adjudicated_marks)
    return replace(entry, answer=answer, links_asked=answered.has_chosen_links)


def _save(project: Project, pair_id: str, request: Request, adjudicator: str) -> dict[str, Any]:
    """Stores the gold answer. If it has no rating, the annotators' ratings count again."""
    submission = read_submission(project, pair_id, request)
    answer = submission.answer
    with project.reading() as tables:
        rules = tables.rules
        before = answers_to(pair_id, tables.current(pair_id))
    common_links = before.common_links()
    common_marks = before.common_marks() or frozenset()
    is_rated = answer.rating is not None
    is_asked_for_links = rules.links or before.adjudicated_links is not None
    chose_links = is_asked_for_links and (request["answer"].get("linksChosen") is True or answer.links != common_links)
    chose_marks = answer.marks is not None and (
        request["answer"].get("marksChosen") is True or answer.marks != common_marks
    )
    # What was only shown to the adjudicator is not stored as theirs, and goes on following the annotators.
    entry = project.save(
        pair_id,
        GOLD,
        answer if is_rated or chose_marks else replace(answer, marks=None),
        submission.based_on,
        shown=("ratings",),
        adjudicator=adjudicator,
        suggested=LinkSet(common_links.sure) if chose_links else None,
        suggested_marks=common_marks if chose_marks else None,
        links_asked=chose_links or (is_rated and is_asked_for_links),
    )
    reply = saved_reply(entry, f"Saved: pair {pair_id} {_outcome(replace(before, gold_entry=entry), rules)}.")
    if is_rated and request.get("action") == "rate":
        reply["settled"] = pair_id
    return reply


def _outcome(answered: PairAnswers, rules: ProjectSettings) -> str:
    if answered.gold and answered.gold.rating is not None:
        return f"has the gold rating {editor_data.rating_text(answered.gold.rating, rules.rating_scale)}"
    if not answered.is_corrected:
        return "has no gold rating"
    if gold_rating(answered, rules) is None:
        return "has your corrections, and needs a gold rating to enter the gold set"
    return "has your corrections, and the annotators' rating"
