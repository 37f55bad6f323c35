"""Changing a project's settings."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from pages.parts import boxes, show, visit
from pages.parts.annotation import housekeeping, roles
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.rule_fields import RuleFields
from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.storage.project import Project, StaleError
from synwmd_core.errors import SynWMDError


@dataclass
class _Editing:
    base: ProjectSettings
    """As they were when the lead first saw or last saved them. What others changed since is not replaced unasked."""
    chosen: dict[str, Any] = field(default_factory=dict)
    needs_ranking: bool = False


_editing = visit.Scratch[_Editing]("project-settings")


def section(findings: Findings) -> None:
    project, editing = findings.project, _editing.setdefault(_Editing(findings.rules), findings.identity)
    fields = RuleFields(f"rules-{boxes.name_from(findings.identity)}", findings.rules, editing.chosen)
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
    housekeeping.section(findings)


def _save(project: Project, editing: _Editing, fields: RuleFields, form: boxes.Form) -> None:
    """Only what was changed in the form is saved."""
    changes = fields.changes(form)
    try:
        project.change_rules(editing.base, changes)
    except StaleError:
        # Having been told, the lead may save over it.
        editing.base = project.rules
        raise
    editing.base, editing.needs_ranking = project.rules, True
    editing.chosen.clear()
    fields.show_stored_labels(form, editing.base)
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
