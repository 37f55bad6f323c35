"""A background job's progress, with a way to cancel it."""

import time
from typing import TypeVar

import streamlit as st

from pages.parts import kept, show
from synwmd_core.batch.jobs import Job

_QUICK_SECONDS = 0.4
_POLL_SECONDS = 0.5

T = TypeVar("T")


def result_of(job: Job[T], page: str, key: str) -> T | None:
    """The result once there is one. Until then this shows the progress, or why there will be none."""
    job.status.last_seen = time.monotonic()
    with st.container():
        if job.cancelled:
            show.message("Cancelled. Any earlier results are as they were.")
        elif not job.status.ended.wait(_QUICK_SECONDS):
            _progress(job, page, key)
        elif job.status.error:
            show.message(job.status.error, "error")
        else:
            return job.status.result
    return None


@st.fragment(run_every=_POLL_SECONDS)
def _progress(job: Job[T], page: str, key: str) -> None:
    job.status.last_seen = time.monotonic()
    bar, button = st.columns([5, 1], vertical_alignment="bottom")
    with bar:
        show.plain(f"{job.status.label}: {job.status.fraction:.0%}")
        st.progress(job.status.fraction)
    button.button("Cancel", key=f"{key}-cancel", on_click=job.cancel, width="stretch")
    if job.cancelled or job.status.ended.is_set():
        kept.rerun(page)
