"""Two documents, the job that compares them, and their review."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pages.parts import kept, meaning, state
from synwmd_core.batch.jobs import Job
from synwmd_core.documents.answers.checking import answered, check_answer
from synwmd_core.documents.assembling import Progress
from synwmd_core.documents.comparing import compare_texts
from synwmd_core.documents.limits import check_document
from synwmd_core.documents.outline import Outline
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review import Decision, Review
from synwmd_core.errors import InputError
from synwmd_core.files.documents import read_document
from synwmd_core.files.tables.sources import Source
from synwmd_core.scoring.readiness import require_models
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.serving import kept_work, reviews
from synwmd_core.serving.kept_work import Work
from synwmd_core.settings import Settings

PAGE = "documents"
TYPED_NAMES = ("Text A", "Text B")
_BYTES_A_CHARACTER = 40
_SHARED_BY_VERSIONS = 1 / 3
"""Of the shorter text's pairs of neighbouring words."""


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

    def is_same(self, other: "Input") -> bool:
        return self.upload is other.upload and self.outline.text == other.outline.text


class Shown(NamedTuple):
    edition: str
    comparison: DocumentComparison
    markup: str
    good_until: float
    """Drawing a long comparison takes time from judging it."""


@dataclass
class DocumentWork:
    inputs: tuple[Input, Input]
    glossary: str
    settings: Settings
    origins: tuple[str, ...]
    review: dict[str, Decision]
    question: str | None = None
    """None for two versions. For an answer and its source it may be empty."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    shown: Shown | None = None
    review_problem: str = ""

    def __post_init__(self) -> None:
        a, b = self.files
        for name, outline in zip(TYPED_NAMES, self.files, strict=True):
            if not outline.unread:
                check_document(outline.text, name)
        scorer, options = Scorer(require_models(self.settings, with_meaning=True)), meaning.options(self.glossary)
        # The job must not hold on to this work, or it would go on when nobody does.
        matched = self._matched = list[Progress]()
        given = None if self.question is None else answered(a, b, self.question)
        self.job = Job(
            lambda runner: (
                check_answer(scorer, given, options, runner.map)
                if given
                else compare_texts(scorer, a, b, options, runner.map, matched.append)
            )
        )

    @property
    def files(self) -> tuple[Outline, Outline]:
        return self.inputs[0].outline, self.inputs[1].outline

    @property
    def progress(self) -> Progress | None:
        """None until the sentences are matched."""
        return self._matched[0] if self._matched else None

    @property
    def is_running(self) -> bool:
        return not (self.job.cancelled or self.job.status.ended.is_set())

    @property
    def size(self) -> int:
        return sum(_BYTES_A_CHARACTER * len(x.outline.text) + (x.upload.size if x.upload else 0) for x in self.inputs)

    def decide(self, address: str, decisions: Review) -> None:
        """Nothing is on the disk before the first decision."""
        self.review.update(decisions)
        a, b = (own.source for own in self.inputs)
        try:
            reviews.save_review(
                address, reviews.StoredReview((a, b), self.settings, self.glossary, self.origins, self.review)
            )
            self.review_problem = ""
        except InputError as error:
            self.review_problem = str(error)

    def stop(self) -> None:
        if not self.job.status.ended.is_set():
            self.job.cancel()

    def discard(self, others: Sequence[Work]) -> None:
        self.stop()
        reviews.delete_reviews(self.origins[0])


def _share_a_text(old: Sequence[Input], new: Sequence[Input]) -> bool:
    """Also an edited or shortened one. Whoever puts other texts into the boxes starts work of their own."""
    before, after = ([set(pairwise(["", *x.outline.text.split()])) for x in inputs] for inputs in (old, new))
    return any(len(x & y) >= _SHARED_BY_VERSIONS * min(len(x), len(y)) for x in before for y in after)


def start(
    a: Input,
    b: Input,
    earlier: DocumentWork | None = None,
    taken_from: tuple[str, ...] = (),
    question: str | None = None,
) -> None:
    """``earlier`` is the work that was on the page, and ``taken_from`` the origins of a file that held the texts.

    A new version keeps the decisions on the entries that are still there.
    """
    origins, review = (secrets.token_hex(8), *taken_from), {}
    if earlier and _share_a_text(earlier.inputs, (a, b)):
        origins, review = earlier.origins, dict(earlier.review)
    work = DocumentWork((a, b), state.view().glossary, state.settings_for_a_pair(), origins, review, question)
    if earlier:
        earlier.stop()
    kept.start(PAGE, work)
    if review and question is None:
        work.decide(kept.address(PAGE), {})


def start_with(a: str, b: str, taken_from: tuple[str, ...] = (), question: str | None = None) -> None:
    start(Input.typed(0, a), Input.typed(1, b), None, taken_from, question)


def restore(address: str) -> None:
    """Compare the documents of a stored review again, if the server no longer has their result."""
    if address and kept_work.find(address, object) is None and (stored := reviews.find_review(address)):
        a, b = (
            Input.read(source) if source.name else Input.typed(side, source.open().read().decode())
            for side, source in enumerate(stored.sources)
        )
        work = DocumentWork((a, b), stored.glossary, stored.settings, stored.origins, dict(stored.decisions))
        kept_work.keep(work, address)
