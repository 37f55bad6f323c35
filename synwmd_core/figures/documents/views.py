"""The entries, and the two texts side by side: the same markup for the Documents page and for its report."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.context.parents import own_parents
from synwmd_core.documents.headings import (
    entry_heading,
    entry_places,
    heading_of,
    is_one_passage,
    is_told_by_its_text,
    places_of,
)
from synwmd_core.documents.readers.structure import is_question
from synwmd_core.documents.records import Document, DocumentComparison, Entry, SentenceMatch, opening
from synwmd_core.documents.review.decisions import (
    MAX_COMMENT_CHARACTERS,
    NO_REVIEW,
    Decision,
    Review,
    decision_on,
    review_in_words,
)
from synwmd_core.figures.documents.claims import claims_view
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.figures.documents.marks import DocumentMarks, MarkedSentence
from synwmd_core.figures.markup import part, templates
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.figures.scripts import web_text

_FOLDED_FROM = 3
"""This many identical sentences in a row are folded away."""
_LONGEST_PARENT = 90


class ShownMatch(NamedTuple):
    place: int
    match: SentenceMatch
    heading: str
    where: str
    sides: dict[str, list[MarkedSentence]]
    under: dict[str, str]
    """The question, the lead-in or the table's heads, without which an answer, an item or a cell says little."""
    opens: bool
    """Whether it starts a paragraph."""

    @property
    def is_untouched(self) -> bool:
        return self.heading == "Identical"


class ShownEntry(NamedTuple):
    entry: Entry
    heading: str
    where: str
    reason: str
    rows: list[ShownMatch]
    is_one_passage: bool
    decision: Decision


def _under(document: Document, members: tuple[int, ...]) -> str:
    if not members:
        return ""
    before = document.sentences[members[0] - 1] if members[0] else None
    if before and before.block.kind != "heading" and is_question(before.wording.text):
        return opening(before.wording.text, _LONGEST_PARENT)[1:-1]
    parents = own_parents(document.sentences[members[0]].block)
    quoted = [opening(parent.text, _LONGEST_PARENT) for parent in parents if parent.kind != "heading"]
    return " · ".join(text[1:-1] for text in quoted)


def _shown(comparison: DocumentComparison, marks: DocumentMarks, place: int, match: SentenceMatch) -> ShownMatch:
    first = comparison.b.sentences[match.b[0]] if match.b else comparison.a.sentences[match.a[0]]
    return ShownMatch(
        place=place,
        match=match,
        heading=heading_of(match),
        where=places_of(match),
        sides={"A": marks.sentences_of(match, side=0), "B": marks.sentences_of(match, side=1)},
        under={"A": _under(comparison.a, match.a), "B": _under(comparison.b, match.b)},
        opens=first.start == first.block.start and first.block.place.column <= 1,
    )


def side_by_side(
    comparison: DocumentComparison, names: tuple[str, str], review: Review = NO_REVIEW, is_page: bool = False
) -> Markup:
    """Both views of a comparison. Only a report needs ``review``: on the page, a script shows it as it changes."""
    marks = DocumentMarks(comparison)
    shown = [_shown(comparison, marks, place, match) for place, match in enumerate(comparison.matches)]
    groups = []
    for is_untouched, run in groupby(shown, key=lambda item: item.is_untouched):
        items = list(run)
        is_folded = is_untouched and len(items) >= _FOLDED_FROM
        groups.append((is_folded, items))
    entries = [
        ShownEntry(
            entry=entry,
            heading=entry_heading(comparison, entry),
            where=entry_places(comparison, entry),
            reason="" if is_told_by_its_text(comparison, entry) else entry.reason,
            is_one_passage=is_one_passage(entry),
            rows=[shown[place] for place in entry.matches],
            decision=decision_on(entry, review),
        )
        for entry in comparison.entries
    ]
    template = templates().get_template("documents.html")
    return Markup(
        template.render(
            comparison=comparison,
            names=names,
            groups=groups,
            entries=entries,
            reviewed=review_in_words(comparison, review),
            is_page=is_page,
            longest_comment=MAX_COMMENT_CHARACTERS,
        )
    )


def flow_blocks(comparison: DocumentComparison) -> list[Block]:
    return [
        part("heading", "How the sentences flow", "From A on the left to B on the right."),
        [flow_chart(comparison)],
    ]


def documents_report(
    comparison: DocumentComparison, names: tuple[str, str], review: Review = NO_REVIEW, in_brief: bool = False
) -> str:
    """One HTML file. ``in_brief``, as for a notebook, it has no title, chart or settings."""
    styles = Markup("<style>{} body {{ max-width: 70rem; }}</style>").format(Markup(web_text("documents.css")))
    name_a, name_b = names
    blocks: list[Block]
    if isinstance(comparison, AnswerCheck):
        title = f"{name_b} against {name_a}"
        blocks = [styles, claims_view(comparison)]
    else:
        title = f"{name_a} and {name_b}"
        script = Markup("<script>{}\nreadDocuments(document.body);</script>").format(Markup(web_text("documents.js")))
        blocks = [styles, side_by_side(comparison, names, review), script]
        if not in_brief:
            blocks += flow_blocks(comparison)
    if in_brief:
        return html_report("", blocks)
    return html_report(title, [*blocks, *settings_blocks(comparison.settings)])
