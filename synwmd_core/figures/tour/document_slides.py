"""The slides of two short documents."""

from collections.abc import Callable
from dataclasses import replace

from synwmd_core.documents.records import DocumentComparison
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.figures.marking import Piece, cut_at_changes
from synwmd_core.figures.markup import part
from synwmd_core.figures.tour.slides import Question, Slide, both_texts

_MOST_REASONS = 3


def _question(comparison: DocumentComparison, question: Question) -> Slide:
    return Slide(question.asked, "", [both_texts([Piece(comparison.a.text)], [Piece(comparison.b.text)])])


def _flow(comparison: DocumentComparison, _: Question) -> Slide:
    chart = flow_chart(comparison)
    caption = "A1 is the first sentence of A. Magenta: its meaning changed. Grey: it was kept or reworded."
    return Slide("Each sentence finds its partner", caption, [[replace(chart, max_width=0)]])


def _changes(comparison: DocumentComparison, _: Question) -> Slide:
    a = cut_at_changes(comparison.a.text, comparison.changes, "a")
    b = cut_at_changes(comparison.b.text, comparison.changes, "b")
    return Slide("Only what changes the meaning is marked", "Rewording and moves stay quiet.", [both_texts(a, b)])


def _verdict(comparison: DocumentComparison, question: Question) -> Slide:
    reasons = [comparison.matches[place].reason for place in comparison.material[:_MOST_REASONS]]
    verdict = part("slide_verdict", question.answer(not comparison.may_differ), reasons, f"{comparison.summary}.")
    return Slide(question.asked, "", [verdict])


DOCUMENT_SLIDES: tuple[Callable[[DocumentComparison, Question], Slide], ...] = (_question, _flow, _changes, _verdict)
