"""Two documents, and the job that compares them."""

import secrets
from dataclasses import dataclass, field

from pages.parts import kept, meaning, state
from synwmd_core.batch.jobs import Job
from synwmd_core.documents.comparing import compare_texts
from synwmd_core.documents.limits import check_documents
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.files.documents import DocumentFile
from synwmd_core.scoring.readiness import require_models
from synwmd_core.scoring.scorer import Scorer
from synwmd_core.settings import Settings

PAGE = "documents"
TYPED_NAMES = ("Text A", "Text B")
_BYTES_A_CHARACTER = 40


@dataclass
class DocumentWork:
    files: tuple[DocumentFile, DocumentFile]
    glossary: str
    settings: Settings
    job: Job[DocumentComparison]
    earlier: "DocumentWork | None" = None
    """Shown again if this one is cancelled."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def size(self) -> int:
        return _BYTES_A_CHARACTER * sum(len(file.text) for file in self.files)

    def stop(self) -> None:
        if not self.job.status.ended.is_set():
            self.job.cancel()


def new_work(a: DocumentFile, b: DocumentFile, earlier: DocumentWork | None = None) -> DocumentWork:
    check_documents(a.text, b.text)
    scorer, options = Scorer(require_models(state.settings_for_a_pair())), meaning.options()
    if earlier:
        earlier.stop()
        earlier = earlier if earlier.job.status.result else earlier.earlier
    job = Job(lambda runner: compare_texts(scorer, a.text, b.text, options, runner.map))
    return DocumentWork((a, b), state.view().glossary, state.settings_for_a_pair(), job, earlier)


def start_with(a: str, b: str) -> None:
    kept.start(PAGE, new_work(DocumentFile(TYPED_NAMES[0], a), DocumentFile(TYPED_NAMES[1], b)))
