"""Making work of an upload or a sample. The same file comes back to the same work."""

import hashlib
from collections.abc import Sequence

from pages.parts import state, visit
from pages.parts.dataset.layout import Layout
from pages.parts.dataset.work import PAGE, DatasetWork, work_at
from synwmd_core.datasets.files import sts
from synwmd_core.serving import kept_work
from synwmd_core.serving.work_records import WorkRecord
from synwmd_core.support.paths import asset
from synwmd_core.tables.sources import Source

SAMPLES = {
    "everyday-pairs.csv": "Everyday pairs, rated 0 to 5",
    "support-questions.csv": "Support questions, yes or no",
}

just_opened = visit.Scratch[bool]("dataset-just-opened")
"""By address, until the file has been read."""


def holds_only_ratings(source: Source) -> bool:
    return ".gs." in source.name and sts.is_input(source.name.replace(".gs.", ".input."))


def current_work() -> DatasetWork | None:
    return work_at(visit.place(PAGE).get("run", ""))


def open_sample(name: str) -> None:
    _go_to(_work_on(Source(name, asset(f"samples/{name}")), is_sample=True))


def open_uploads(uploads: Sequence[Source], encoding: str | None) -> None:
    """Each is kept, and the last is shown. Half of an STS set finds the other among them, or on the page."""
    before = current_work()
    ratings = {source.name: source for source in uploads if holds_only_ratings(source)}
    works = [_work_on(source) for source in uploads if source.name not in ratings]
    if before and _ratings_name(before) in ratings.keys() - map(_ratings_name, works):
        works.append(before)
    waiting = before.source if before and holds_only_ratings(before.source) else None
    earlier = waiting or (before.layout.reading.ratings if before else None)
    offered = ({earlier.name: earlier} if earlier else {}) | ratings
    for work in works:
        _read_with(work, offered.get(_ratings_name(work)), encoding)
    paired = set(map(_ratings_name, works))
    unpaired = [_work_on(source) for source in ratings.values() if source.name not in paired]
    _go_to([*unpaired, *works][-1])
    if before and waiting and waiting.name in paired:
        # The ratings are now a part of their pairs' work.
        kept_work.delete([before.address])


def _ratings_name(work: DatasetWork) -> str:
    return sts.ratings_name(work.source.name) if sts.is_input(work.source.name) else ""


def _read_with(work: DatasetWork, ratings: Source | None, encoding: str | None) -> None:
    old = work.layout.reading
    if ratings is None or (old.ratings and old.ratings.content == ratings.content):
        ratings = old.ratings
    if (reading := old._replace(ratings=ratings, encoding=encoding or old.encoding)) != old:
        work.layout = Layout(reading)
        # Its size has changed.
        kept_work.keep(work)


def _work_on(source: Source, is_sample: bool = False) -> DatasetWork:
    with source.open() as file:
        # The name tells the format, so it is a part of the input.
        fingerprint = hashlib.sha256(f"{is_sample} {source.name!a} ".encode() + file.read()).hexdigest()
    owner, title = visit.current().owner, f"The sample {source.name}" if is_sample else source.name
    record = kept_work.record_for(owner, PAGE, fingerprint)
    record = record or WorkRecord(kept_work.new_address(), owner, PAGE, title, fingerprint)
    work = work_at(record.address) or DatasetWork(record, source, is_sample, state.settings(), state.view().glossary)
    kept_work.keep(work)
    return work


def _go_to(work: DatasetWork) -> None:
    """The earlier work stays at its own address."""
    if (before := current_work()) and before is not work:
        before.stop()
    just_opened.put(True, work.address)
    visit.set_place(PAGE, {"run": work.address})
