"""Changing a project's settings."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from pages.parts import boxes, runs, show, visit
from pages.parts.annotation import renaming_and_deleting, roles
from pages.parts.annotation.projects import WATCH_SECONDS
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.rule_fields import RuleFields
from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.project import Project, changed_by_another
from synwmd_core.errors import SynWMDError

_SEEN = "seen-settings"
"""A place in the tab's memory, which lasts as long as typed text does. It has a digest of each setting as it was when
the lead first saw or last saved it."""


@dataclass
class _Editing:
    chosen: dict[str, Any] = field(default_factory=dict)
    needs_ranking: bool = False


_editing = visit.Scratch[_Editing]("project-settings")


def section(findings: Findings) -> None:
    project = findings.project
    editing = _editing.setdefault(_Editing(), findings.identity)
    fields = RuleFields(f"rules-{boxes.name_from(findings.identity)}", findings.rules, editing.chosen)
    if fields.prefix not in visit.place(_SEEN):
        _note_as_seen(fields, _digests(findings.rules))
        # The tab is given its memory at the start of a run.
        visit.draw_again()
    with st.container(key="watch-settings"):
        runs.poll(WATCH_SECONDS, lambda: _has_other_rules(project, findings.rules))
    fields.draw_choices(scale_is_fixed=bool(findings.answered_pairs or findings.check_count))
    fields.draw_content_choices(findings.column_names, bool(findings.check_count))
    with st.container():
        _warn_of_lost_gold(findings, fields.value("annotators"))
    with boxes.form("project-settings", fields.texts()) as form:
        fields.draw_boxes(form)
        with st.container(horizontal=True, vertical_alignment="center"):
            on_click = roles.as_lead(project.path, lambda: _save(project, editing, fields, form), "settings")
            st.form_submit_button("Save settings", type="primary", on_click=on_click)
            form.unsent_notice("Your text is not saved yet.")
            if editing.chosen:
                show.plain("Your choices are not saved yet.")
    show.notes("settings")
    with st.container(), show.guarded():
        if editing.needs_ranking:
            _rank(project, editing)
    renaming_and_deleting.section(findings)


def _has_other_rules(project: Project, drawn: ProjectSettings) -> bool:
    with suppress(StoreError):
        return project.rules != drawn
    return False


def _digests(rules: ProjectSettings) -> dict[str, str]:
    return {name: boxes.name_from(repr(value))[:6] for name, value in rules.to_dict().items()}


def _note_as_seen(fields: RuleFields, digests: dict[str, str]) -> None:
    visit.set_place(_SEEN, {**visit.place(_SEEN), fields.prefix: urlencode(digests)})


def _save(project: Project, editing: _Editing, fields: RuleFields, form: boxes.Form) -> None:
    """Only what was changed in the form is saved, and what others changed meanwhile is not replaced unasked."""
    changes = fields.changes(form)
    stored = project.rules
    seen = dict(parse_qsl(visit.place(_SEEN).get(fields.prefix, "")))
    for name, digest in _digests(stored).items():
        if name in changes and seen.get(name) != digest and changes[name] != getattr(stored, name):
            # Having been told, the lead may save over this one.
            _note_as_seen(fields, seen | {name: digest})
            raise changed_by_another(name, getattr(stored, name))
    project.change_rules(stored, changes)
    editing.chosen.clear()
    editing.needs_ranking = True
    _note_as_seen(fields, _digests(project.rules))
    fields.show_stored_labels(form, project.rules)
    visit.tell("Saved. Annotators get the new settings within a few seconds.", "success", "settings")


def _rank(project: Project, editing: _Editing) -> None:
    """If the visitor's next step cuts this off, the next run starts it again."""
    try:
        rank_by_disagreement(project)
    except SynWMDError as error:
        show.message(f"The queue is not in its new order. {error}", "error")
    editing.needs_ranking = False


def _warn_of_lost_gold(findings: Findings, annotators: int) -> None:
    if annotators > findings.rules.annotators:
        raised = replace(findings.rules, annotators=annotators)
        left = sum(gold_rating(answered, raised) is not None for answered in findings.answered_pairs)
        if left < findings.agreement.gold:
            show.message(
                f"With {annotators} annotators for each pair, the gold set shrinks from "
                f"{findings.agreement.gold:,} to {left:,} until the further ratings are in.",
                "warning",
            )
