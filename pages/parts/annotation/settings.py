"""Changing a project's settings, and renaming, archiving or deleting it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from pages.parts import show
from pages.parts.annotation.review_cache import Findings
from pages.parts.annotation.rule_fields import rule_fields
from synwmd_core.annotation.annotating.suggestions import rank_by_disagreement
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.gold import gold_rating
from synwmd_core.annotation.storage import folder, team
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import SynWMDError


def section(findings: Findings) -> None:
    project = findings.project
    # The form shows the settings as they were when it was opened, and only what was changed in it is saved.
    key = f"rules-{project.path.name}"
    edition, base = st.session_state.get(key, (0, findings.rules))
    if f"{key}-{edition}-guidelines" not in st.session_state:
        base = findings.rules
    st.session_state[key] = edition, base
    fields = rule_fields(base, f"{key}-{edition}", scale_is_fixed=bool(findings.answered_pairs or findings.check_count))
    fields |= _column_fields(findings, base, f"{key}-{edition}")
    changes = {name: value for name, value in fields.items() if value != getattr(base, name)}
    with st.container():
        _warn_of_lost_gold(findings, changes)
    if st.button("Save settings", type="primary"):
        try:
            project.change_rules(base, changes)
        except SynWMDError as error:
            show.message(str(error), "error")
            # Having been told, the lead may save over it.
            st.session_state[key] = (
                edition,
                replace(
                    base, **{name: getattr(findings.rules, name) for name in changes if name not in ("scale", "levels")}
                ),
            )
        else:
            with show.guarded():
                rank_by_disagreement(project)
            st.session_state[key] = edition + 1, project.rules
            st.session_state["settings-saved"] = True
            st.rerun()
    with st.container():
        if st.session_state.pop("settings-saved", False):
            show.message("Saved. Annotators get the new settings within a few seconds.", "success")
    _housekeeping(project)


def _column_fields(findings: Findings, base: ProjectSettings, key: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if names := findings.column_names:
        shown = [name for name in base.shown_columns if name in names]
        fields["shown_columns"] = tuple(
            st.multiselect(
                "Columns of the file that annotators see", names, shown, key=f"{key}-columns", placeholder="None"
            )
        )
    if findings.check_count:
        fields["check_every"] = st.number_input(
            "Pairs for each check question", 1, 1000, base.check_every, key=f"{key}-checks"
        )
    return fields


def _warn_of_lost_gold(findings: Findings, changes: dict[str, Any]) -> None:
    raised = replace(findings.rules, annotators=changes.get("annotators", findings.rules.annotators))
    if raised.annotators > findings.rules.annotators:
        left = sum(gold_rating(answered, raised) is not None for answered in findings.answered_pairs)
        if left < findings.agreement.gold:
            show.message(
                f"With {raised.annotators} annotators for each pair, the gold set shrinks from "
                f"{findings.agreement.gold:,} to {left:,} until the further ratings are in.",
                "warning",
            )


def _housekeeping(project: Project) -> None:
    show.heading("Rename, archive or delete", "Personal links keep working after a new name.")
    box, button = st.columns([3, 1], vertical_alignment="bottom")
    name = box.text_input("Name", project.name, max_chars=60, key=f"name-{project.name}").strip()
    if button.button("Rename", width="stretch") and name != project.name:
        with show.guarded():
            folder.rename(project.path, name)
        st.session_state["created"] = name
        st.rerun()
    is_archived = team.team_of(project.path).archived
    tip = "An archived project takes no answers, and annotators no longer see it."
    if st.button("Restore" if is_archived else "Archive", icon=":material/archive:", help=tip):
        with show.guarded(), project.writing() as tables:
            team.set_archived(tables, not is_archived)
        st.rerun()
    box, button = st.columns([3, 1], vertical_alignment="bottom")
    typed = box.text_input("To delete the project, type its name", key=f"delete-{project.name}")
    if button.button("Delete", icon=":material/delete:", width="stretch"):
        if typed.strip() != project.name:
            show.message("The name is not this project's, so nothing was deleted.", "error")
            return
        with show.guarded():
            folder.remove(project.path)
        note = f"Deleted {project.name}. Its file is in the server's data directory, under deleted-projects."
        st.session_state["creation-notes"] = [note]
        for key in ("project-name", "project"):
            st.session_state.pop(key, None)
        st.query_params.clear()
        st.rerun()
