"""Makes an upload or a sample the work that the page shows."""

from collections.abc import Sequence

from pages.parts import state, visit
from synwmd_core.serving import kept_work
from synwmd_core.serving.dataset_work import PAGE, DatasetWork, choose, take_uploads, work_at, work_on
from synwmd_core.support.paths import asset
from synwmd_core.tables.sources import Source

SAMPLES = {
    "everyday-pairs.csv": "Everyday pairs, rated 0 to 5",
    "support-questions.csv": "Support questions, yes or no",
    "revisions.csv": "Revisions by kind of change",
}
SAMPLE_NOTES = {"revisions.csv": "The meaning check was trained on such pairs, though on none of these."}

just_opened = visit.Scratch[bool]("dataset-just-opened")
"""By address, until the file has been read."""


def current_work() -> DatasetWork | None:
    return work_at(visit.place(PAGE).get("run", ""))


def open_sample(name: str) -> None:
    work = _own_work_on(Source(name, asset(f"samples/{name}")), is_sample=True)
    if work.is_example:
        # A sample without this column ignores it.
        choose(work.address, by=("kind",))
    _go_to(work)


def open_uploads(uploads: Sequence[Source], encoding: str | None) -> None:
    shown, absorbed = take_uploads(uploads, encoding, before=current_work(), make_work=_own_work_on)
    _go_to(shown)
    if absorbed:
        kept_work.delete([absorbed.address])


def _own_work_on(source: Source, is_sample: bool = False) -> DatasetWork:
    owner = visit.current().owner
    return work_on(source, owner, settings=state.settings(), glossary=state.view().glossary, is_sample=is_sample)


def _go_to(work: DatasetWork) -> None:
    """The earlier work stays at its own address."""
    before = current_work()
    if before and before is not work:
        before.stop()
    just_opened.put(True, key=work.address)
    visit.set_place(PAGE, {"run": work.address})
