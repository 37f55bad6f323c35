"""Two documents at an address, the job that compares them, and their review."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pages.parts import meaning
from pages.parts.examples import examples
from synwmd_core.datasets.batch.jobs import Job, JobStore, TakingTurns
from synwmd_core.documents.answers.check import answered, check_answer
from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.readers.any_file import read_document
from synwmd_core.documents.readers.outline import Outline
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decisions import Review, SharedReview
from synwmd_core.errors import InputError
from synwmd_core.figures.chart import shortened
from synwmd_core.pairs.scoring.readiness import require_models
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving import kept_work, reviews
from synwmd_core.serving.work_records import WorkRecord, name_of
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source

PAGE = "documents"
TYPED_NAMES = ("Text A", "Text B")
_BYTES_A_CHARACTER = 40
_TITLE_CHARACTERS = 40

Result = DocumentComparison | AnswerCheck


class Input(NamedTuple):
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
        """Typed text has no name."""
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
    """How two texts are compared."""

    settings: Settings
    glossary: str


class Shown(NamedTuple):
    edition: str
    comparison: DocumentComparison
    markup: str
    good_until: float
    """Drawing a long comparison takes time from judging it."""


class DocumentWork:
    """Every tab that is at its address shares it. Until its first request it is a draft, such as one uploaded file."""

    def __init__(self, record: WorkRecord, texts: Texts, earlier: str = "") -> None:
        self.record, self.texts = record, texts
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
        inputs = self.texts.inputs
        return sum(_BYTES_A_CHARACTER * len(x.outline.text) + (x.upload.size if x.upload else 0) for x in inputs)

    @cached_property
    def is_example(self) -> bool:
        fingerprints = (Texts.typed(x.a, x.b, x.answers).fingerprint for x in examples("documents"))
        return self.texts.fingerprint in fingerprints

    @property
    def newest(self) -> tuple[Request, Job[Result]] | None:
        return self._jobs.newest()

    def start(self, request: Request) -> None:
        scorer = Scorer(require_models(request.settings, with_meaning=True))
        options = meaning.options(request.glossary)
        a, b, question = self.texts.a.outline, self.texts.b.outline, self.texts.question
        answer = None if question is None else answered(a, b, question.strip())

        # It must not hold on to this work, or it would go on when nobody does.
        def compare(runner: TakingTurns) -> Result:
            if answer:
                return check_answer(scorer, answer, options, runner.map)
            return compare_texts(scorer, a, b, options, runner.map, runner.show)

        self._jobs.start(request, compare)

    @property
    def decisions(self) -> Review:
        return self.review_so_far()[0]

    def review_so_far(self) -> tuple[Review, list[str]]:
        """The decisions, and the ids of the latest edits that are in them."""
        with kept_work.alone():
            if (newest := self._jobs.newest_result()) and isinstance(newest[1], DocumentComparison):
                self.review.place(newest[1])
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
        request, sources = self.newest[0], (self.texts.a.source, self.texts.b.source)
        try:
            with kept_work.storing(self.record, kept_work.files_named(*request)):
                review = reviews.StoredReview(sources, *request, self.decisions, self.review.by_words)
                reviews.save_review(self.record.address, review)
            self.review_problem = ""
        except InputError as error:
            self.review_problem = str(error)

    def discard(self) -> None:
        self._jobs.cancel()
