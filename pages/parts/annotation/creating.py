"""The form that makes a project from an upload."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import boxes, language, runs, show, visit
from pages.parts.annotation import storing, task_fields
from pages.parts.annotation.rule_fields import RuleFields
from pages.parts.annotation.uploads import Upload, UploadField
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.exchange.creation import create_project, is_export
from synwmd_core.annotation.exchange.importing import import_new
from synwmd_core.annotation.exchange.merging import Summary
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.datasets.files.pairs import pairs_of
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.support.paths import asset
from synwmd_core.tables.sources import Source

_SAMPLE = "everyday-pairs.csv"
_NAME_BOX = "new-name"
_FIELD = UploadField("new")


@dataclass
class _Creation:
    is_in_dialog: bool = False
    chosen: dict[str, Any] = field(default_factory=dict)
    name: str = ""
    """Of the project that is being stored."""
    refusal: tuple[Upload, str] | None = None
    """The upload that could not be stored, and why."""

    @property
    def fields(self) -> RuleFields:
        return RuleFields("new", ProjectSettings(), self.chosen)


_creation = visit.Scratch[_Creation]("creation")


def _own() -> _Creation:
    return _creation.setdefault(_Creation())


def _set_dialog(is_open: bool) -> None:
    _own().is_in_dialog = is_open


def new_button() -> None:
    st.button("New project", icon=":material/add:", width="stretch", on_click=_set_dialog, args=(True,))


def dialog_if_open() -> None:
    if _own().is_in_dialog:
        runs.dialog("New project", creation_form, partial(_set_dialog, False))


def is_created() -> bool:
    """Whether a project is stored that ``open_created`` has yet to open."""
    return storing.is_done(_FIELD)


def open_created() -> None:
    """Goes to the project that was just stored. Until there is one, this shows the progress or what failed."""
    if summary := storing.outcome(_FIELD):
        own = _own()
        _creation.pop()
        boxes.replace(_NAME_BOX, *own.fields.texts())
        visit.move(project=own.name, link=None, pair=None)
        storing.report(summary, "project", f"Created {own.name}.")


def creation_form() -> None:
    upload = _FIELD.draw(
        "A file of sentence pairs, or a project's export", "CSV, TSV, Excel, Parquet, JSON, or Label Studio's JSON."
    )
    st.caption("Until you restrict it under Review → Team, everyone who uses this server can open a project.")
    with st.container():
        if upload:
            _draw_fields(upload)
        elif _FIELD.upload is None:
            sample = Source(_SAMPLE, asset(f"samples/{_SAMPLE}"))
            st.button("Or try it with the bundled sample pairs", on_click=_FIELD.take, args=(sample,))
    refused_upload, reason = _own().refusal or (None, "")
    if upload is not None and refused_upload is upload:
        show.message(reason, "error")
    else:
        open_created()


def _draw_fields(upload: Upload) -> None:
    own = _own()
    fields = own.fields

    def submit() -> None:
        latest = _FIELD.upload
        if latest is None or storing.is_running(_FIELD) or is_created():
            return
        own.name = form.sent(_NAME_BOX, "").strip()
        own.refusal = None
        try:
            storing.start(_FIELD, _work(own.name, latest, partial(fields.changes, form)))
        except SynWMDError as error:
            own.refusal = latest, str(error)

    with show.guarded():
        is_restoring = is_export(upload.table)
    with st.container():
        if is_restoring:
            show.plain("This is a project's export. Its settings, answers and history come with it.")
            is_complete = task_fields.draw(upload)
        else:
            upload.draw_columns()
            fields.draw_choices()
            is_complete = True
    language.require_models(settings_in("en" if is_restoring else fields.value("language")))
    with boxes.form("new-project", {_NAME_BOX: "", **fields.texts()}) as form:
        st.text_input("Project name", **form.box(_NAME_BOX))
        if not is_restoring:
            fields.draw_boxes(form)
        st.form_submit_button("Create project", type="primary", disabled=not is_complete, on_click=submit)


def _work(name: str, upload: Upload, changes: Callable[[], dict[str, Any]]) -> Callable[[], Summary]:
    if not name:
        raise InputError("The project has no name. Type one above.")
    path = path_for_name(name)
    if is_export(upload.table):
        return partial(import_new, path, upload.source, ProjectSettings(), task_fields.required(upload))
    columns = upload.sentence_columns()
    rules = ProjectSettings(**changes())
    return lambda: create_project(path, pairs_of(upload.table, columns), rules)
