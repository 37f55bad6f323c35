"""Storing an upload in a project. It is a job, so that the visitor's next step does not cut it off."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

import streamlit as st

from pages.parts import jobs, runs, show, visit
from pages.parts.annotation.uploads import Upload, UploadField
from synwmd_core.annotation.exchange.merging import Summary
from synwmd_core.datasets.batch.jobs import Job


class _Started(NamedTuple):
    upload: Upload | None
    job: Job[Summary]


_started = visit.Scratch[_Started]("storing")


def is_running(field: UploadField) -> bool:
    started = _started.get(field)
    return started is not None and jobs.is_running(started.job)


def is_done(field: UploadField) -> bool:
    started = _started.get(field)
    return started is not None and not jobs.is_running(started.job) and started.job.status.result is not None


def start(field: UploadField, work: Callable[[], Summary]) -> None:
    if not (is_running(field) or is_done(field)):
        _started.put(_Started(field.upload, Job(lambda _: work())), field)


def outcome(field: UploadField) -> Summary | None:
    """Returns the summary once the file is stored, and clears the field. Until then, shows progress or failure."""
    started = _started.get(field)
    if started is None:
        return None
    upload, job = started
    if jobs.is_running(job, jobs.QUICK_SECONDS):
        runs.poll(jobs.POLL_SECONDS, lambda: not jobs.is_running(job), lambda: _show_progress(job))
        return None
    if job.status.result is None and field.upload is upload:
        show.message(job.status.error, "error")
        return None
    if job.status.result is not None:
        _started.pop(field)
        if field.upload is upload:
            field.clear()
    return job.status.result


def _show_progress(job: Job[Summary]) -> None:
    show.plain(f"{job.status.label}: {job.status.fraction:.0%}")
    st.progress(job.status.fraction)


def report(summary: Summary, where: str, opening: str = "") -> NoReturn:
    """Shows the summary in a new run, since what the page has drawn so far is out of date."""
    visit.tell(f"{opening} {summary}".strip(), "success", where)
    for note in summary.notes:
        visit.tell(note, "warning", where)
    visit.draw_again()
