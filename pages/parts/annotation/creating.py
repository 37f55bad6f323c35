"""The form that makes a project from an upload."""

from contextlib import suppress

import streamlit as st

from pages.parts import language, show
from pages.parts.annotation.rule_fields import rule_fields
from pages.parts.annotation.task_fields import task_fields
from pages.parts.encodings import encoding_select
from synwmd_core.annotation.annotating.suggestions import settings_in
from synwmd_core.annotation.exchange.creation import create_project, is_export
from synwmd_core.annotation.exchange.importing import import_new
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.storage.folder import path_for_name
from synwmd_core.errors import InputError
from synwmd_core.figures import chart
from synwmd_core.files.pairs import open_pair_table, pairs_of
from synwmd_core.files.tables.reading import Table
from synwmd_core.files.tables.sources import Source
from synwmd_core.support.paths import asset

_PREVIEW_ROWS = 3
_SAMPLE = "everyday-pairs.csv"


def creation_form() -> None:
    upload = st.file_uploader(
        "A file of sentence pairs, or a project's export",
        help="CSV, TSV, Excel, Parquet, JSON, or Label Studio's JSON.",
    )
    encoding = encoding_select("new-encoding", show_label=False)
    st.caption("Until you restrict it under Review → Team, everyone who uses this server can open a project.")
    if upload is not None:
        source, source_id = (
            Source.uploaded(upload.name, upload.getvalue(), encoding=encoding),
            f"{upload.file_id}-{encoding}",
        )
    elif st.toggle("Or try it with the bundled sample pairs"):
        source, source_id = Source(_SAMPLE, asset(f"samples/{_SAMPLE}")), _SAMPLE
    else:
        return
    with show.guarded():
        table = uploaded_table(source, source_id)
    restoring = is_export(table)
    columns = None if restoring else sentence_columns(table, source_id)
    name = st.text_input("Project name", max_chars=60).strip()
    if restoring:
        show.plain("This is a project's export. Its settings, answers and history come with it.")
    options = task_fields(source, source_id) if restoring else None
    changes = {} if restoring else rule_fields(ProjectSettings(), "new")
    language.require_models(settings_in(changes.get("language", "en")))
    if not st.button("Create project", type="primary", disabled=restoring and options is None):
        return
    with show.guarded():
        if not name:
            raise InputError("The project has no name. Type one above.")
        path, rules = path_for_name(name), ProjectSettings(**changes)
        if restoring:
            summary = import_new(path, source, rules, options)
        elif columns is None:
            raise InputError("It is not clear which columns hold the sentences. Choose both above.")
        else:
            summary = create_project(path, pairs_of(table, columns), rules)
    st.session_state.pop("new-table", None)
    st.session_state["created"], st.session_state["creating-project"] = name, False
    st.session_state["creation-notes"] = [f"Created {name}. {summary}", *summary.notes]
    st.query_params.pop("pair", None)
    st.rerun()


def uploaded_table(source: Source, source_id: str) -> Table:
    """Read once for each upload and sheet, not again with every control that moves."""
    tables: dict[tuple[str, str | None], Table] = st.session_state.get("new-table", {})
    if (source_id, None) not in tables:
        tables = st.session_state["new-table"] = {(source_id, None): open_pair_table(source)}
    sheets, sheet = tables[source_id, None].sheets, None
    if len(sheets) > 1:
        sheet = st.selectbox("Sheet", sheets, None, placeholder="Found automatically")
    if (source_id, sheet) not in tables:
        tables[source_id, sheet] = open_pair_table(source, sheet=sheet)
    return tables[source_id, sheet]


def sentence_columns(table: Table, source_id: str) -> list[str] | None:
    guesses: tuple[int | None, ...] = (None, None)
    with suppress(InputError):
        found = pairs_of(table)
        guesses = (found.first, found.second)
    preview = [[cell[:120] for cell in row.cells] for row in table.sample[:_PREVIEW_ROWS]]
    show.table(chart.ChartTable(table.columns, preview), "The file's first rows")
    chosen = [
        place.selectbox(f"Sentence {side}", table.columns, guess, key=f"new-{side}-{source_id}-{table.columns}")
        for place, side, guess in zip(st.columns(2), "AB", guesses, strict=True)
    ]
    return None if None in chosen else [str(name) for name in chosen]
