"""All that the Dataset page knows of one file. It outlives the widgets, and the visitor's session."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from synwmd_core.batch.jobs import Job
from synwmd_core.datasets.scored import ScoredDataset
from synwmd_core.datasets.search import Lookup
from synwmd_core.files.pairs import PairFile
from synwmd_core.files.tables.reading import Table
from synwmd_core.files.tables.sources import Source
from synwmd_core.search.streaming import Neighbour
from synwmd_core.settings import Settings

PAGE = "dataset"


class ScoringRequest(NamedTuple):
    """All that decides the scores. The gold column and the threshold do not."""

    table: int
    """Counts the readings of the file."""
    sentences: tuple[str, str]
    settings: Settings
    rival: str
    meaning: bool
    documents: bool
    glossary: str
    rival_embedding: str


class SearchRun(NamedTuple):
    lookup: Lookup
    made_for: object
    query: str
    job: Job[list[Neighbour]]


@dataclass
class DatasetWork:
    source: Source
    ratings: Source | None = None
    sample: str | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    columns: dict[str, int | None] = field(default_factory=dict)
    table: Table | None = None
    readings: int = 0
    file: PairFile | None = None
    settings: Settings | None = None
    """The visitor's, for a new session at this address."""
    glossary: str = ""
    choices: dict[str, Any] = field(default_factory=dict)
    """What the page's other widgets show."""
    running: tuple[ScoringRequest, Job[ScoredDataset]] | None = None
    finished: tuple[ScoringRequest, ScoredDataset] | None = None
    search: SearchRun | None = None

    @property
    def size(self) -> int:
        return 4 * self.source.size

    def stop(self) -> None:
        if self.running:
            self.running[1].cancel()
        if self.search:
            self.search.job.cancel()

    def bound(self, name: str, default: object, resets_page: bool = False) -> dict[str, Any]:
        """The arguments that tie a widget to one of ``choices``."""
        key = f"dataset-{name}"

        def changed() -> None:
            self.choices |= {name: st.session_state[key]} | ({"page": 1} if resets_page else {})

        st.session_state[key] = self.choices.get(name, default)
        return {"key": key, "on_change": changed}
