"""The work of the Documents page: two texts at an address, the job that compares them, and their review."""

import hashlib
import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from synwmd_core.datasets.batch.jobs import Job, JobStore, TakingTurns
from synwmd_core.documents.answers.check import answered, check_answer
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decided import with_decided
from synwmd_core.documents.review.decisions import Review, SharedReview
from synwmd_core.errors import InputError
from synwmd_core.figures.chart import shortened
from synwmd_core.pairs.scoring.readiness import require_models
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving import kept_work, reviews, work_records
from synwmd_core.serving.work_records import WorkRecord, name_of
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

PAGE = "documents"
TYPED_NAMES = ("Text A", "Text B")
_BYTES_A_CHARACTER = 40
_TITLE_CHARACTERS = 40

Result = DocumentComparison | AnswerCheck


class Input(NamedTuple):
    """One of the two texts, with the file that it was read from unless it was typed."""

    outline: Outline
    upload: Source | None = None

    @staticmethod
    def typed(side: int, text: str) -> "Input":
        return Input(Outline(TYPED_NAMES[side], text))

    @staticmethod
    def read(source: Source) -> "Input":
        return Input(read_document(source), source)

    @property
    def source(self) -> Source:
        """As it is stored. Typed text is a file without a name."""
        return self.upload or Source.uploaded("", self.outline.text.encode())

    @property
    def title(self) -> str:
        words = " ".join(self.outline.text[: 10 * _TITLE_CHARACTERS].split())
        return self.upload.name if self.upload else f"“{shortened(words, _TITLE_CHARACTERS)}”"


@dataclass(frozen=True, eq=False)
class Texts:
    """What an address stands for."""

    a: Input
    b: Input
    question: str | None = None
    """None for two versions. For an answer and its source it may be empty."""

    @staticmethod
    def typed(a: str, b: str, question: str | None = None) -> "Texts":
        return Texts(Input.typed(0, a), Input.typed(1, b), question)

    @property
    def inputs(self) -> tuple[Input, Input]:
        return self.a, self.b

    @property
    def names(self) -> tuple[str, str]:
        return self.a.outline.name, self.b.outline.name

    @property
    def title(self) -> str:
        return f"{self.a.title} and {self.b.title}"

    @cached_property
    def fingerprint(self) -> str:
        parts: list[str | None] = [self.question]
        for own in self.inputs:
            parts += [own.source.name, hashlib.sha256(own.source.open().read()).hexdigest(), own.outline.text]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def check(self) -> None:
        for name, own in zip(TYPED_NAMES, self.inputs, strict=True):
            if not own.outline.unread:
                check_document(own.outline.text, name)


class Request(NamedTuple):
    """How two texts are compared. ``glossary`` is a stored glossary's id, or empty."""

    settings: Settings
    glossary: str


class Shown(NamedTuple):
    """The comparison as it was last drawn, for all tabs at this address."""

    edition: str
    comparison: DocumentComparison
    markup: str
    good_until: float
    """A running job is not drawn again before this time, since drawing a long comparison slows the judging."""


class DocumentWork:
    """Every tab that is at its address shares it. Until its first request it is a draft, such as one uploaded file."""

    def __init__(self, record: WorkRecord, texts: Texts, examples: Collection[str], earlier: str = "") -> None:
        """``examples`` are the fingerprints of the bundled texts."""
        self.record = record
        self.texts = texts
        self.is_example = texts.fingerprint in examples
        self.earlier = earlier
        """The address of the result that the page showed before."""
        self.review = SharedReview()
        self.review_problem = ""
        self.shown: Shown | None = None
        self._jobs = JobStore[Request, Result]()

    @property
    def id(self) -> str:
        """Under it, a tab keeps its place and its unsaved edits."""
        return name_of(self.record.address)

    @property
    def size(self) -> int:
        characters = sum(len(own.outline.text) for own in self.texts.inputs)
        uploaded_bytes = sum(own.upload.size for own in self.texts.inputs if own.upload)
        return _BYTES_A_CHARACTER * characters + uploaded_bytes

    @property
    def newest(self) -> tuple[Request, Job[Result]] | None:
        return self._jobs.newest()

    def parent_for(self, edited: Texts) -> str:
        """The work with which these texts are to be deleted. While one text is kept, that is this work's parent."""
        keeps_a_text = any(new.outline.text == old.outline.text for new in edited.inputs for old in self.texts.inputs)
        return self.record.parent if keeps_a_text else ""

    def start(self, request: Request) -> None:
        scorer = Scorer(require_models(request.settings, with_meaning=True))
        options = kept_work.meaning_options_with(request.glossary)
        a, b = self.texts.a.outline, self.texts.b.outline
        question = self.texts.question
        answer = None if question is None else answered(a, b, question.strip())
        review = self.review

        # It must not hold on to this work, or it would go on when nobody does.
        def compare(runner: TakingTurns) -> Result:
            if answer:
                return check_answer(scorer, answer, options, runner.map)
            return with_decided(compare_texts(scorer, a, b, options, mapper=runner.map, on_matched=runner.show), review)

        self._jobs.start(request, compare)

    @property
    def decisions(self) -> Review:
        return self.review_so_far()[0]

    def review_so_far(self) -> tuple[Review, list[str]]:
        """The decisions, and the ids of the latest edits that are in them."""
        with kept_work.alone():
            if newest := self._jobs.newest_result():
                _, result = newest
                self.review.place(result)
            return self.review.decisions, list(self.review.applied)

    def change_review(self, owner: str, change: Callable[[SharedReview], None]) -> None:
        """A review that was stored without an owner joins the list of the first visitor who changes it."""
        with kept_work.alone():
            before = self.decisions
            change(self.review)
            self.record = replace(self.record, owner=self.record.owner or owner)
            if self.review.decisions != before or self.review_problem:
                self.store_review()

    def store_review(self) -> None:
        """Nothing is on the disk before the first decision."""
        if not (self.newest and self.decisions):
            return
        request, _ = self.newest
        try:
            with kept_work.storing(self.record, kept_work.files_named(request.settings, request.glossary)):
                review = reviews.StoredReview(
                    sources=(self.texts.a.source, self.texts.b.source),
                    settings=request.settings,
                    glossary=request.glossary,
                    decisions=self.decisions,
                    decisions_by_words=self.review.by_words,
                )
                reviews.save_review(self.record.address, review)
            self.review_problem = ""
        except InputError as error:
            self.review_problem = str(error)

    def discard(self) -> None:
        self._jobs.cancel()


def find(address: str, examples: Collection[str]) -> DocumentWork | None:
    """The work at an address. The documents of a stored review are compared again if their result is gone."""
    with kept_work.alone():
        if work := kept_work.find(address, DocumentWork):
            return work
        stored = reviews.find_review(address)
        if stored is None:
            return None
        source_a, source_b = stored.sources
        texts = Texts(_restored(0, source_a), _restored(1, source_b))
        record = work_records.record_at(address) or _record(address, owner="", texts=texts)
        work = DocumentWork(record, texts, examples)
        work.review = SharedReview(stored.decisions, stored.decisions_by_words)
        work.start(Request(stored.settings, stored.glossary))
        kept_work.keep(work)
        return work


def _restored(side: int, source: Source) -> Input:
    return Input.read(source) if source.name else Input.typed(side, source.open().read().decode())


def _record(address: str, owner: str, texts: Texts, parent: str = "") -> WorkRecord:
    return WorkRecord(address, owner, page=PAGE, title=texts.title, fingerprint=texts.fingerprint, parent=parent)


def work_on(
    texts: Texts, owner: str, *, before: DocumentWork | None, parent: str, examples: Collection[str]
) -> DocumentWork:
    """Keeps and returns the work on these texts. Texts that this visitor has compared come back to their address.

    Args:
        texts: The new texts.
        owner: The visitor.
        before: The work that their page showed. It stays at its own address, unless it is their own draft.
        parent: The address of the work that the texts are taken from, or empty.
        examples: The fingerprints of the bundled texts.
    """
    draft, earlier = None, ""
    if before and before.newest:
        earlier = before.record.address
    elif before:
        earlier = before.earlier
        if before.record.owner == owner:
            draft = before
    if known := kept_work.record_for(owner, PAGE, texts.fingerprint):
        work = find(known.address, examples) or DocumentWork(known, texts, examples, earlier)
        if draft:
            kept_work.delete([draft.record.address])
    else:
        address = draft.record.address if draft else kept_work.new_address()
        work = DocumentWork(_record(address, owner, texts, parent), texts, examples, earlier)
    kept_work.keep(work)
    return work
