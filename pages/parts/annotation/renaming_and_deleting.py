"""Renaming, archiving or deleting a project."""

from functools import partial

import streamlit as st

from pages.parts import boxes, show, visit
from pages.parts.annotation import roles
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.storage import folder, team
from synwmd_core.annotation.storage.project import Project
from synwmd_core.errors import InputError

_NOTES = "renaming-and-deleting"
"""Where this section's errors are shown."""


def section(findings: Findings) -> None:
    project = findings.project
    suffix = boxes.name_from(findings.identity)
    show.heading("Rename, archive or delete", "Personal links keep working after a new name.")
    _renaming(project, f"name-{suffix}")
    is_archived = team.team_of(project.path).archived
    st.button(
        "Restore" if is_archived else "Archive",
        icon=":material/archive:",
        help="An archived project takes no answers, and annotators no longer see it.",
        on_click=roles.as_lead(project.path, partial(_set_archived, project, not is_archived), _NOTES),
    )
    _deleting(project, f"delete-{suffix}")
    show.notes(_NOTES)


def _renaming(project: Project, box: str) -> None:
    def rename() -> None:
        typed = form.sent(box, project.name)
        name = typed.strip()
        if name != project.name:
            folder.rename(project.path, name)
            visit.move(project=name)
        if typed != name:
            boxes.replace(box)

    with boxes.form("rename", {box: project.name}) as form:
        left, right = st.columns([3, 1], vertical_alignment="bottom")
        left.text_input("Name", **form.box(box))
        right.form_submit_button("Rename", width="stretch", on_click=roles.as_lead(project.path, rename, _NOTES))


def _set_archived(project: Project, is_archived: bool) -> None:
    with project.writing() as tables:
        team.set_archived(tables, is_archived)


def _deleting(project: Project, box: str) -> None:
    def delete() -> None:
        if form.sent(box, "").strip() != project.name:
            raise InputError("The name is not this project's, so nothing was deleted. Type its name as it is above.")
        folder.remove(project.path)
        boxes.replace(box)
        visit.move(project=None, link=None, pair=None, tab=None)
        note = f"Deleted {project.name}. Its file is in the server's data directory, under deleted-projects."
        visit.tell(note, "info", "project")

    with boxes.form("delete-project", {box: ""}) as form:
        left, right = st.columns([3, 1], vertical_alignment="bottom")
        left.text_input("To delete the project, type its name", **form.box(box))
        on_click = roles.as_lead(project.path, delete, _NOTES)
        right.form_submit_button("Delete", icon=":material/delete:", width="stretch", on_click=on_click)
