"""All that the Dataset page knows of one file. It outlives the widgets, and the visitor's session."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pages.parts import boxes, state
from pages.parts.dataset.layout import FileReader, Layout
from pages.parts.dataset.requests import Hit, ScoringRequest, Searcher, SearchRequest
from synwmd_core.datasets.batch.jobs import JobStore
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.serving import kept_work
from synwmd_core.serving.work_records import WorkRecord
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

PAGE = "dataset"
FILTER_BOX, QUERY_BOX = state.BOXES_OF_WORK[PAGE]
_BYTES_A_BYTE = 4
"""What a file takes in memory once it is scored."""


@dataclass(frozen=True)
class Choices:
    """What the page's widgets show, apart from the settings and the layout."""

    rival: str = ""
    rival_embedding: str = ""
    meaning: bool = False
    documents: bool = False
    containing: str = ""
    order: str = ""
    span: tuple[float, float] = (0.0, 1.0)
    relations: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    page: int = 1


class Result(NamedTuple):
    request: ScoringRequest
    dataset: ScoredDataset


class DatasetWork:
    def __init__(self, record: WorkRecord, source: Source, is_sample: bool, settings: Settings, glossary: str) -> None:
        self.record = record
        self.source = source
        self.is_sample = is_sample
        self.settings = settings
        """As they last stood on the page, like ``glossary``. Whoever comes to this address starts from them."""
        self.glossary = glossary
        self.layout = Layout()
        self.choices = Choices()
        self.reader = FileReader(source)
        self.searcher = Searcher(source)
        self.scorings = JobStore[ScoringRequest, ScoredDataset]()
        self.searches = JobStore[SearchRequest, list[Hit]]()
        self.shown: Result | None = None
        """The scores that the page last showed, with the gold column that it had."""

    @property
    def address(self) -> str:
        return self.record.address

    @property
    def is_example(self) -> bool:
        """A request can hold the visitor's own words: a query, a prompt or terms."""
        return self.is_sample and not (self.scorings.newest() or self.searches.newest())

    @property
    def size(self) -> int:
        ratings = self.layout.reading.ratings
        return _BYTES_A_BYTE * self.source.size + (ratings.size if ratings else 0)

    def name_for(self, choice: str) -> str:
        """For a widget, so that a click which was meant for one file never reaches the next."""
        return f"dataset-{choice}-{boxes.name_from(self.address)}"

    def stop(self) -> None:
        self.scorings.cancel()
        self.searches.cancel()

    def discard(self) -> None:
        self.stop()
        self.searcher.forget_index()


def work_at(address: str) -> DatasetWork | None:
    """For callbacks and fragments. If they held the work itself, it would outlast its deletion."""
    return kept_work.find(address, DatasetWork)


def choose(address: str, **changes: Any) -> None:
    if work := work_at(address):
        work.choices = replace(work.choices, **changes)
