"""What a visitor can ask of the Dataset page's file, as frozen requests, and the background work that answers each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.datasets.batch.pairs import Wanted
from synwmd_core.datasets.batch.runner import Runner
from synwmd_core.datasets.files.pairs import PairFile
from synwmd_core.datasets.files.sentences import read_sentences
from synwmd_core.datasets.scored.dataset import ScoredDataset
from synwmd_core.datasets.scored.nearest import Lookup
from synwmd_core.datasets.scored.scoring import score_dataset
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.pairs.scoring.readiness import require_models
from synwmd_core.pairs.scoring.scorer import Scorer, flow_tables, whitenings
from synwmd_core.serving import kept_work
from synwmd_core.serving.dataset_layout import TableOptions
from synwmd_core.serving.permalinks import TABLE_SETTINGS
from synwmd_core.serving.work_records import WorkRecord
from synwmd_core.settings import Settings
from synwmd_core.tables.reading import UnclearColumns
from synwmd_core.tables.sources import Source

NEAREST = 10
_FITTED = ("flow", "whitening")


class SentenceCells(NamedTuple):
    """Which of a file's cells are its sentences."""

    reading: TableOptions
    columns: tuple[int, int] | None
    """None in a file without pairs."""

    @staticmethod
    def of(reading: TableOptions, file: PairFile | None) -> "SentenceCells":
        return SentenceCells(reading, None if file is None else (file.first, file.second))


class ScoringRequest(NamedTuple):
    """All that decides the scores. The gold column and the threshold do not."""

    texts: SentenceCells
    settings: Settings
    rival: str
    rival_embedding: str
    meaning: bool
    documents: bool
    glossary: str

    @property
    def fitted(self) -> list[str]:
        """The names of the settings that are fitted on the file."""
        return _fitted_in(self.settings)


class SearchRequest(NamedTuple):
    texts: SentenceCells
    settings: Settings
    query: str


class Hit(NamedTuple):
    line: int
    text: str
    similarity: float


def _fitted_in(settings: Settings) -> list[str]:
    return [name for name in _FITTED if getattr(settings, name) == "dataset"]


def for_a_request(settings: Settings) -> Settings:
    """The settings with their defaults filled in as a link has them, so that those which score alike are equal."""
    open_names = _fitted_in(settings)
    if "flow" in open_names:
        open_names += TABLE_SETTINGS
    filled = settings
    # The job reports settings that cannot be used.
    with suppress(SynWMDError):
        filled = Scorer(replace(settings, **{name: getattr(Settings(), name) for name in open_names})).settings
    return replace(filled, threshold=None, **{name: getattr(settings, name) for name in open_names})


def score(record: WorkRecord, file: PairFile, request: ScoringRequest, runner: Runner) -> ScoredDataset:
    """Scores the file. The tables and the glossary that its links to Compare name are stored with the work."""
    settings = require_models(request.settings)
    shipped = for_a_request(Settings().updated({"language": settings.language, "embedding": settings.embedding}))
    named = kept_work.files_named(settings, request.glossary) - kept_work.files_named(shipped, glossary="")
    if named:
        # They are on the disk already, so only the record is written.
        with kept_work.storing(record, named):
            pass
    options = None
    if request.meaning or request.documents:
        options = kept_work.meaning_options_with(request.glossary)
    wanted = Wanted(meaning=options, documents=request.documents)
    rows = replace(file, holds_documents=request.documents)
    dataset = score_dataset(
        rows, settings, request.rival, runner, wanted=wanted, rival_embedding=request.rival_embedding
    )
    if "flow" in request.fitted:
        kept_work.store_made(record, flow_tables, dataset.scorer.table)
    if "whitening" in request.fitted and dataset.scorer.whitening:
        kept_work.store_made(record, whitenings, dataset.scorer.whitening)
    return dataset


class Searcher:
    """Keeps one file's index from query to query."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._lookups: dict[tuple[SentenceCells, Settings], Lookup] = {}

    def nearest(self, request: SearchRequest, file: PairFile | None, runner: Runner) -> list[Hit]:
        key = request.texts, request.settings
        if (lookup := self._lookups.get(key)) is None:
            self.forget_index()
            lookup = Lookup.of(Scorer(require_models(request.settings)), self._sentences(request.texts.reading, file))
            self._lookups = {key: lookup}
        if not lookup.lines:
            raise InputError(f"{self._source.name} has no sentence that can be searched. Put one on each line.")
        found = lookup.nearest(request.query, NEAREST, runner)
        return [Hit(lookup.lines[text], text, similarity) for _, text, similarity, _ in found]

    def forget_index(self) -> None:
        for lookup in self._lookups.values():
            lookup.forget_index()

    def _sentences(self, reading: TableOptions, file: PairFile | None) -> Iterator[tuple[int, str]]:
        if file is not None:
            return ((pair.line, text) for pair in file if not pair.error for text in (pair.a, pair.b))
        try:
            listed = read_sentences(self._source, header=reading.header, sheet=reading.sheet, encoding=reading.encoding)
        except UnclearColumns as unclear:
            raise InputError(f"{unclear.cause} Choose them under “Preview and columns”.") from unclear
        return ((entry.line, entry.text) for entry in listed if not entry.error)
