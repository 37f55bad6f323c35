"""A file that was uploaded for a project, and the visitor's choices of how to read it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import streamlit as st

from pages.parts import choices, show, visit
from pages.parts.encodings import encoding_select
from synwmd_core.annotation.exchange.importing import survey_of
from synwmd_core.annotation.exchange.label_studio.controls import Survey
from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of
from synwmd_core.errors import InputError
from synwmd_core.figures.chart import ChartTable
from synwmd_core.tables.reading import Table, UnclearSheet, is_binary_table
from synwmd_core.tables.sources import Source, source_of
from synwmd_core.tables.workbooks import Workbook, is_workbook

_PREVIEW_ROWS = 3


@dataclass(eq=False)
class Upload:
    """It is read once, not again with every control that moves. Another encoding or sheet makes another one."""

    source: Source
    prefix: str
    """Opens the names of its widgets."""
    chosen: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def table(self) -> Table:
        return open_pair_table(self.source)

    @cached_property
    def survey(self) -> Survey | None:
        return survey_of(self.source, notes=[])

    @cached_property
    def sheets(self) -> list[str]:
        return list(Workbook(self.source).starts) if is_workbook(self.source) else []

    @cached_property
    def _guessed_columns(self) -> list[str | None]:
        with suppress(InputError):
            found = pairs_of(self.table)
            return [self.table.columns[found.first], self.table.columns[found.second]]
        return [None, None]

    def choose(self, name: str, value: object) -> None:
        self.chosen[name] = value

    def one_of(self, name: str, options: Sequence[str], usual: str | None = None) -> dict[str, Any]:
        """The arguments for a select box."""
        return choices.one_of(
            f"{self.prefix}-{name}", options, self.chosen.get(name, usual), partial(self.choose, name)
        )

    def plain(self, name: str, usual: object) -> dict[str, Any]:
        """The arguments for a toggle or a number."""
        return choices.plain(f"{self.prefix}-{name}", self.chosen.get(name, usual), partial(self.choose, name))

    def sentence_columns(self) -> list[str]:
        columns = [self.chosen.get(side, guess) for side, guess in zip("AB", self._guessed_columns, strict=True)]
        if None in columns:
            raise InputError("It is not clear which columns hold the sentences. Choose both above.")
        return [str(name) for name in columns]

    def draw_columns(self) -> None:
        preview = [[cell[:120] for cell in row.cells] for row in self.table.sample[:_PREVIEW_ROWS]]
        show.table(ChartTable(self.table.columns, preview), "The file's first rows")
        for place, side, guess in zip(st.columns(2), "AB", self._guessed_columns, strict=True):
            place.selectbox(f"Sentence {side}", **self.one_of(side, self.table.columns, guess))


_uploads = visit.Scratch[Upload]("project-upload")


@dataclass(frozen=True)
class UploadField:
    name: str
    project: str = ""
    """The identity of the project that its file is for."""

    @property
    def upload(self) -> Upload | None:
        return _uploads.get(self)

    def take(self, source: Source) -> None:
        _uploads.put(Upload(source, self.name), self)

    def clear(self) -> None:
        _uploads.pop(self)

    def _read_with(self, **changes: Any) -> None:
        if self.upload:
            self.take(replace(self.upload.source, **changes))

    def draw(self, label: str, tip: str | None = None) -> Upload | None:
        """None until there is a file, and it is clear which of its sheets is meant."""
        choices.upload(label, f"{self.name}-file", lambda files: self.take(files[0]), help=tip)
        with st.container():
            upload = self.upload
            if upload is None:
                return None
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(upload.source.name)
                st.button(
                    "Remove", key=f"{self.name}-remove", type="tertiary", icon=":material/close:", on_click=self.clear
                )
                if not is_binary_table(upload.source):
                    encoding_select(
                        f"{self.name}-encoding",
                        upload.source.encoding,
                        lambda encoding: self._read_with(encoding=encoding),
                        show_label=False,
                    )
            with show.guarded():
                source_of(upload.source)
                return self._with_sheet(upload) if len(upload.sheets) > 1 else upload

    def _with_sheet(self, upload: Upload) -> Upload | None:
        doubt = ""
        try:
            sheet = upload.source.sheet or upload.table.sheets[0]
        except UnclearSheet as error:
            sheet = None
            doubt = error.cause
        choice = choices.one_of(f"{self.name}-sheet", upload.sheets, sheet, lambda name: self._read_with(sheet=name))
        st.selectbox("Sheet", placeholder="Choose one", width=320, **choice)
        if doubt:
            show.message(f"{doubt} Choose one above.", "warning")
            return None
        if upload.source.sheet is None:
            # The box says which one is read, so the result needs no warning about the others.
            self._read_with(sheet=sheet)
        return self.upload
