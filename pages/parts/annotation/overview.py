"""Progress and agreement."""

from pages.parts import show
from pages.parts.annotation import against_methods
from pages.parts.annotation.review_cache import Findings
from synwmd_core.annotation.figures import agreement as figures


def section(findings: Findings) -> None:
    found = findings.agreement
    show.cards(figures.progress_cards(found))
    if not found.annotators:
        show.message("Nobody has answered yet. Rate some pairs on the Annotate page, or import answers under Exchange.")
        return
    show.heading("Progress", "“Not blind” counts ratings given with a score or someone else's rating in view.")
    show.table(figures.progress_table(found), "Progress of each annotator")
    show.heading("Agreement", "Alpha of 0.8 or more is usually taken as reliable, and under 0.667 as too low to use.")
    show.cards(figures.agreement_cards(found))
    if found.couples:
        show.table(figures.couples_table(found), "Agreement of every two annotators")
        show.heading("Each answer", "Low agreement on one answer often means that the guidelines do not explain it.")
        show.table(figures.labels_table(found), "Agreement on each answer")
        if found.kinds:
            show.table(figures.kinds_table(found), "Agreement on each kind of change")
        show.heading(
            "Each annotator against the others",
            "Compared with the others' mean on the same pairs. A bias above 0 means higher ratings than theirs.",
        )
        show.table(figures.against_others_table(found), "Each annotator against the others")
    against_methods.annotators(findings)
