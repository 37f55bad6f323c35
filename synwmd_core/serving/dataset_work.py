"""The work of the Dataset page: one file, its jobs and its results. It outlives the widgets and the session."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from synwmd_core.datasets.batch.jobs import JobStore
from synwmd_core.datasets.files import sts
from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.serving import kept_work
from synwmd_core.serving.dataset_layout import FileReader, Layout
from synwmd_core.serving.dataset_requests import Hit, ScoringRequest, Searcher, SearchRequest
from synwmd_core.serving.work_records import WorkRecord
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

PAGE = "dataset"
_BYTES_A_BYTE = 4
"""A scored file takes about this many times its size in memory."""


@dataclass(frozen=True)
class Choices:
    """What the page's widgets show, apart from the settings and the layout."""

    rival: str = ""
    rival_embedding: str = ""
    meaning: bool = False
    documents: bool = False
    system: int = 0
    """Whose errors are shown: 0 for the method, and 1 for the second one."""
    by: tuple[str, ...] = ()
    group: str = ""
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
    def __init__(
        self, record: WorkRecord, source: Source, *, is_sample: bool, settings: Settings, glossary: str
    ) -> None:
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
        """A sample is the visitor's from the first request, which can hold their words: a query, a prompt or terms."""
        return self.is_sample and not (self.scorings.newest() or self.searches.newest())

    @property
    def size(self) -> int:
        ratings = self.layout.reading.ratings
        return _BYTES_A_BYTE * self.source.size + (ratings.size if ratings else 0)

    def result_for(self, request: ScoringRequest, file: PairFile) -> Result | None:
        """The scores that answer this request, or else the newest. Another gold column needs no new scores."""
        job = self.scorings.find(request)
        found = (request, job.status.result) if job and job.status.result else self.scorings.newest_result()
        if found is None:
            return None
        made_for, dataset = found
        if self.shown and self.shown.request == made_for:
            # It has the gold column that was chosen last.
            dataset = self.shown.dataset
        if made_for.texts == request.texts and _gold_of(file) != _gold_of(dataset.file):
            dataset = dataset.with_gold_of(replace(file, holds_documents=made_for.documents))
        return Result(made_for, dataset)

    def stop(self) -> None:
        self.scorings.cancel()
        self.searches.cancel()

    def discard(self) -> None:
        self.stop()
        self.searcher.forget_index()


def _gold_of(file: PairFile) -> tuple[int | None, int]:
    return file.gold, len(file.table.columns)


def work_at(address: str) -> DatasetWork | None:
    """For callbacks and fragments. If they held the work itself, it would outlast its deletion."""
    return kept_work.find(address, DatasetWork)


def choose(address: str, **changes: Any) -> None:
    if work := work_at(address):
        work.choices = replace(work.choices, **changes)


def work_on(source: Source, owner: str, *, settings: Settings, glossary: str, is_sample: bool) -> DatasetWork:
    """Keeps and returns this visitor's work on a file. The same file comes back to the same work."""
    with source.open() as file:
        # The name tells the format, so it is a part of the input.
        fingerprint = hashlib.sha256(f"{is_sample} {source.name!a} ".encode() + file.read()).hexdigest()
    record = kept_work.record_for(owner, PAGE, fingerprint)
    if record is None:
        title = f"The sample {source.name}" if is_sample else source.name
        record = WorkRecord(kept_work.new_address(), owner, page=PAGE, title=title, fingerprint=fingerprint)
    work = work_at(record.address)
    if work is None:
        work = DatasetWork(record, source, is_sample=is_sample, settings=settings, glossary=glossary)
    kept_work.keep(work)
    return work


def holds_only_ratings(source: Source) -> bool:
    """Whether it is the .gs file of an STS set, whose pairs are in its .input file."""
    return ".gs." in source.name and sts.is_input(source.name.replace(".gs.", ".input."))


def take_uploads(
    uploads: Sequence[Source],
    encoding: str | None,
    before: DatasetWork | None,
    make_work: Callable[[Source], DatasetWork],
) -> tuple[DatasetWork, DatasetWork | None]:
    """Makes work of each file. Half of an STS set finds the other half among them, or in the work shown ``before``.

    Returns:
        The work to show. And ``before``, if it held only ratings that have found their pairs: it is to be deleted.
    """
    uploaded_ratings = {source.name: source for source in uploads if holds_only_ratings(source)}
    works = [make_work(source) for source in uploads if source.name not in uploaded_ratings]
    unclaimed = uploaded_ratings.keys() - {_ratings_name(work) for work in works}
    if before and _ratings_name(before) in unclaimed:
        works.append(before)

    ratings = {}
    if before and holds_only_ratings(before.source):
        ratings[before.source.name] = before.source
    elif before and before.layout.reading.ratings:
        ratings[before.layout.reading.ratings.name] = before.layout.reading.ratings
    ratings |= uploaded_ratings
    for work in works:
        _read_with(work, ratings.get(_ratings_name(work)), encoding)

    paired = {_ratings_name(work) for work in works}
    unpaired = [make_work(source) for source in uploaded_ratings.values() if source.name not in paired]
    shown = works[-1] if works else unpaired[-1]
    if before and holds_only_ratings(before.source) and before.source.name in paired:
        return shown, before
    return shown, None


def _ratings_name(work: DatasetWork) -> str:
    """The name of the file with this work's ratings, if it is half of an STS set."""
    return sts.ratings_name(work.source.name) if sts.is_input(work.source.name) else ""


def _read_with(work: DatasetWork, ratings: Source | None, encoding: str | None) -> None:
    old = work.layout.reading
    if ratings is None or (old.ratings and old.ratings.content == ratings.content):
        ratings = old.ratings
    reading = old._replace(ratings=ratings, encoding=encoding or old.encoding)
    if reading != old:
        work.layout = Layout(reading)
        # Its size has changed.
        kept_work.keep(work)
