"""Progress, agreement, adjudication and exchange for one project."""

from pages.parts import choices, show, visit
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

tab_names = {title: title.lower().replace(" ", "-") for title in SECTIONS}
opened = next((title for title in SECTIONS if tab_names[title] == visit.place().get("tab")), "Agreement")
tab = choices.tabs("review-tab", list(SECTIONS), opened, lambda title: visit.move(tab=tab_names[title]))
with tab:
    SECTIONS[opened](findings)
