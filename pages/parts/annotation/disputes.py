"""The most disputed pairs, and settling them one by one."""

import streamlit as st

from pages.parts import choices, show, visit
from pages.parts.annotation.bench import bench_for, choose_pair, show_bench
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.pair_answers import PairAnswers

_filter = visit.Scratch[str]("disputes-filter")


def section(findings: Findings) -> None:
    bench, rules = bench_for(findings.project, "bench"), findings.rules
    filters = ("Open", *["Marks differ"] * rules.marks, "Flagged", "Adjudicated", "Not disputed")
    shown = chosen if (chosen := _filter.get()) in filters else "Open"

    def choose(name: str) -> None:
        _filter.put(name)
        bench.open(None)

    left, right = st.columns([1.9, 1.1], vertical_alignment="bottom")
    left.segmented_control("Show", filters, required=True, **choices.with_default("disputes-filter", shown, choose))
    listed = [answered for answered in findings.by_dispute if _belongs(answered, shown, rules)]
    with right:
        choose_pair(bench, listed)
    if bench.pair is None:
        is_open = shown == "Open"
        show.message(
            "No pair is in dispute. Choose Not disputed to look at the others."
            if is_open
            else "There is no such pair yet."
        )
    show_bench(findings, bench, listed)


def _belongs(answered: PairAnswers, shown: str, rules: ProjectSettings) -> bool:
    if shown == "Flagged":
        return answered.flags > 0
    if shown == "Marks differ":
        return answered.marks_differ
    if shown == "Adjudicated":
        return answered.is_adjudicated or answered.is_corrected
    return not answered.is_adjudicated and bool(answered.disputes(rules)) == (shown == "Open")
