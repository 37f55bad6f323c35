"""Two documents, and the job that compares them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pages.parts import kept, meaning, state
from synwmd_core.batch.jobs import Job
from synwmd_core.documents.comparing import compare_texts
from synwmd_core.documents.limits import check_documents
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.files.documents import DocumentFile
from synwmd_core.scoring.readiness import require_models
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.serving.kept_work import Work
from synwmd_core.settings import Settings

PAGE = "documents"
TYPED_NAMES = ("Text A", "Text B")
_BYTES_A_CHARACTER = 40
_SHARED_BY_VERSIONS = 1 / 3
"""Of the shorter text's pairs of neighbouring words."""


@dataclass
class DocumentWork:
    files: tuple[DocumentFile, DocumentFile]
    glossary: str
    settings: Settings
    job: Job[DocumentComparison]
    origins: tuple[str, ...]
    earlier: "DocumentWork | None" = None
    """The version before, shown again if this one is cancelled."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def size(self) -> int:
        return _BYTES_A_CHARACTER * sum(len(file.text) for file in self.files)

    def stop(self) -> None:
        if not self.job.status.ended.is_set():
            self.job.cancel()

    def discard(self, others: Sequence[Work]) -> None:
        self.stop()


def _share_a_text(old: Sequence[DocumentFile], new: Sequence[DocumentFile]) -> bool:
    """Also an edited or shortened one. Whoever puts other texts into the boxes starts work of their own."""
    before, after = ([set(pairwise(["", *file.text.split()])) for file in files] for files in (old, new))
    return any(len(x & y) >= _SHARED_BY_VERSIONS * min(len(x), len(y)) for x in before for y in after)


def new_work(
    a: DocumentFile, b: DocumentFile, earlier: DocumentWork | None = None, taken_from: tuple[str, ...] = ()
) -> DocumentWork:
    """``earlier`` is the work that was on the page, and ``taken_from`` the origins of a file that held the texts."""
    check_documents(a.text, b.text)
    scorer, options = Scorer(require_models(state.settings_for_a_pair())), meaning.options()
    origins, shown = (secrets.token_hex(8), *taken_from), None
    if earlier:
        earlier.stop()
        if _share_a_text(earlier.files, (a, b)):
            origins, shown = earlier.origins, earlier if earlier.job.status.result else earlier.earlier
    job = Job(lambda runner: compare_texts(scorer, a.text, b.text, options, runner.map))
    return DocumentWork((a, b), state.view().glossary, state.settings_for_a_pair(), job, origins, shown)


def start_with(a: str, b: str, taken_from: tuple[str, ...] = ()) -> None:
    kept.start(PAGE, new_work(DocumentFile(TYPED_NAMES[0], a), DocumentFile(TYPED_NAMES[1], b), None, taken_from))
