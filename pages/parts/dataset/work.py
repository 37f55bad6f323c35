"""All that the Dataset page knows of one file. It outlives the widgets, and the visitor's session."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from synwmd_core.batch.jobs import Job
from synwmd_core.datasets.scored import ScoredDataset
from synwmd_core.datasets.search import Lookup
from synwmd_core.files.pairs import PairFile
from synwmd_core.files.tables.reading import Table
from synwmd_core.files.tables.sources import Source
from synwmd_core.scoring.fitted_store import FittedStore, Identified
from synwmd_core.search.streaming import Neighbour
from synwmd_core.serving.kept_work import Work
from synwmd_core.settings import Settings
from synwmd_core.support.cancelling import stop_if_cancelled

PAGE = "dataset"

Fitted = set[tuple[FittedStore[Any], str]]
"""The stores and ids of what was fitted on a file."""

_storing = threading.Lock()


def keep_fitted(store: FittedStore[Any], item: Identified, fitted: Fitted) -> None:
    """From a job, which stores nothing once its work is deleted."""
    with _storing:
        stop_if_cancelled()
        fitted.add((store, store.keep(item, of_upload=True)))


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
    fitted: Fitted = field(default_factory=set)
    origins: tuple[str, ...] = field(default_factory=lambda: (secrets.token_hex(8),))

    @property
    def size(self) -> int:
        return 4 * self.source.size

    def stop(self) -> None:
        if self.running:
            self.running[1].cancel()
        if self.search:
            self.search.job.cancel()

    def discard(self, others: Sequence[Work]) -> None:
        self.stop()
        if self.search:
            self.search.lookup.forget_index()
        with _storing:
            in_use = (work.fitted for work in others if isinstance(work, DatasetWork))
            for store, identifier in self.fitted.difference(*in_use):
                store.discard(identifier)

    def bound(self, name: str, default: object, resets_page: bool = False) -> dict[str, Any]:
        """The arguments that tie a widget to one of ``choices``."""
        key = f"dataset-{name}"

        def changed() -> None:
            self.choices |= {name: st.session_state[key]} | ({"page": 1} if resets_page else {})

        st.session_state[key] = self.choices.get(name, default)
        return {"key": key, "on_change": changed}
