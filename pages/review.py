"""Progress, agreement, adjudication and exchange for one project."""

import streamlit as st

from pages.parts import show
from pages.parts.annotation import (
    adding,
    disputes,
    editor,
    exchange,
    learning,
    matrices,
    members,
    overview,
    projects,
    settings,
)
from pages.parts.annotation.review_cache import findings_of

SECTIONS = {
    "Agreement": overview.section,
    "Confusion": matrices.section,
    "Disputes": disputes.section,
    "Gold set": exchange.gold_section,
    "Learning": learning.section,
    "Add pairs": adding.section,
    "Exchange": exchange.section,
    "Team": members.section,
    "Settings": settings.section,
}

show.styles(editor.STYLES)
project = projects.header(
    "Review", "See how far people agree, settle the disputes, and take the results away.", for_leads=True
)

with show.guarded():
    findings = findings_of(project)

for tab, section in zip(st.tabs(list(SECTIONS), key="review-tab", on_change="rerun"), SECTIONS.values(), strict=True):
    if tab.open:
        with tab:
            section(findings)
