"""The most disputed pairs, and settling them one by one."""

import streamlit as st

from pages.parts import choices, show, visit
from pages.parts.annotation.adjudicating import adjudication_for, choose_pair, show_adjudication
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.review.pair_answers import PairAnswers

_filter = visit.Scratch[str]("disputes-filter")


def section(findings: Findings) -> None:
    rules = findings.rules
    adjudicating = adjudication_for(findings.project, "disputes")
    filters = ["Open", "Flagged", "Adjudicated", "Not disputed"]
    if rules.marks:
        filters.insert(1, "Marks differ")
    chosen = _filter.get()
    shown = chosen if chosen is not None and chosen in filters else "Open"

    def choose(name: str) -> None:
        _filter.put(name)
        adjudicating.open(None)

    left, right = st.columns([1.9, 1.1], vertical_alignment="bottom")
    left.segmented_control("Show", filters, required=True, **choices.with_default("disputes-filter", shown, choose))
    listed = [answered for answered in findings.by_dispute if _belongs(answered, shown, rules)]
    with right:
        choose_pair(adjudicating, listed)
    if adjudicating.pair is None and shown == "Open":
        show.message("No pair is in dispute. Choose Not disputed to look at the others.")
    elif adjudicating.pair is None:
        show.message("There is no such pair yet.")
    show_adjudication(findings, adjudicating, listed)


def _belongs(answered: PairAnswers, shown: str, rules: ProjectSettings) -> bool:
    if shown == "Flagged":
        return answered.flags > 0
    if shown == "Marks differ":
        return answered.marks_differ
    if shown == "Adjudicated":
        return answered.is_adjudicated or answered.is_corrected
    if answered.is_adjudicated:
        return False
    is_disputed = bool(answered.disputes(rules))
    return is_disputed if shown == "Open" else not is_disputed
