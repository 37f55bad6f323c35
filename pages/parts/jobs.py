"""Background jobs on a page: their progress, and waiting for a short one."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from pages.parts import runs, show, visit
from synwmd_core.datasets.batch.jobs import Job, JobStore
from synwmd_core.errors import InputError

QUICK_SECONDS = 0.4
"""A job that ends this soon shows no progress."""
POLL_SECONDS = 0.6
_GLANCE_SECONDS = 0.03
_REMEMBERED = 8

T = TypeVar("T")

_own_jobs = visit.Scratch[JobStore[Hashable, Any]]("jobs")


def is_running(job: Job[T], patience: float = 0) -> bool:
    """Waits up to ``patience`` seconds for its end. A job that no page asks about stops by itself."""
    job.status.last_seen = time.monotonic()
    if job.is_running:
        job.status.ended.wait(patience)
    return job.is_running


def progress_bar(job: Job[T], label: str, key: str, on_stop: Callable[[], None]) -> None:
    bar, button = st.columns([5, 1], vertical_alignment="bottom")
    with bar:
        show.plain(f"{job.status.label}: {job.status.fraction:.0%}")
        st.progress(job.status.fraction)
    button.button(label, key=key, on_click=on_stop, width="stretch")


def result_of(job: Job[T], key: str) -> T | None:
    """The result once there is one. Until then this shows the progress, or why there will be none."""
    with st.container():
        if is_running(job, QUICK_SECONDS):
            runs.poll(
                POLL_SECONDS,
                lambda: not is_running(job),
                lambda: progress_bar(job, "Cancel", f"{key}-cancel", job.cancel),
            )
            return None
        if job.status.error:
            show.message(job.status.error, "error")
        elif job.status.result is None:
            show.message("Cancelled. Any earlier results are as they were.")
    return job.status.result


def known(request: Hashable) -> Any:
    """What ``wait_for`` has found for this request, or None."""
    job = _own_jobs.setdefault(JobStore(_REMEMBERED)).find(request)
    return job.status.result if job else None


def wait_for(request: Hashable, work: Callable[[], T]) -> T:
    """Work of a few seconds for this tab, done once for each request. The visitor's next step does not wait for it."""
    job: Job[T] = _own_jobs.setdefault(JobStore(_REMEMBERED)).start(request, lambda _: work())
    while is_running(job, _GLANCE_SECONDS):
        visit.give_way()
    if job.status.result is None:
        raise InputError(job.status.error)
    return job.status.result


def forget() -> None:
    if store := _own_jobs.pop():
        store.cancel()
