"""The entries, and the two texts side by side: the same markup for the Documents page and for its report."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.context.parents import own_parents
from synwmd_core.documents.headings import entry_heading, entry_places, heading_of, places_of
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
from synwmd_core.figures.documents.marks import Marked, Marks
from synwmd_core.figures.markup import part, templates
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.figures.scripts import web_text

_FOLDED_FROM = 3


class ShownMatch(NamedTuple):
    place: int
    match: SentenceMatch
    heading: str
    where: str
    sides: dict[str, list[Marked]]
    under: dict[str, str]
    """The lead-in or the table's heads, without which an item or a cell says little."""
    opens: bool
    """Whether it starts a paragraph."""

    @property
    def is_untouched(self) -> bool:
        return self.heading == "Identical"


class ShownEntry(NamedTuple):
    entry: Entry
    heading: str
    where: str
    rows: list[ShownMatch]
    decision: Decision


def _under(document: Document, members: tuple[int, ...]) -> str:
    parents = own_parents(document.sentences[members[0]].block) if members else ()
    return " · ".join(opening(parent.text, 90)[1:-1] for parent in parents if parent.kind != "heading")


def _shown(comparison: DocumentComparison, marks: Marks, place: int, match: SentenceMatch) -> ShownMatch:
    first = comparison.b.sentences[match.b[0]] if match.b else comparison.a.sentences[match.a[0]]
    sides = {"A": marks.of(match, 0), "B": marks.of(match, 1)}
    under = {"A": _under(comparison.a, match.a), "B": _under(comparison.b, match.b)}
    opens = first.start == first.block.start and first.block.place.column <= 1
    return ShownMatch(place, match, heading_of(match), places_of(match), sides, under, opens)


def side_by_side(
    comparison: DocumentComparison, names: tuple[str, str], review: Review = NO_REVIEW, is_page: bool = False
) -> Markup:
    """The page's script shows the review itself, as it changes."""
    marks = Marks(comparison)
    shown = [_shown(comparison, marks, place, match) for place, match in enumerate(comparison.matches)]
    runs = groupby(shown, key=lambda item: item.is_untouched)
    groups = [(is_same and len(items) >= _FOLDED_FROM, items) for is_same, run in runs if (items := list(run))]
    entries = [
        ShownEntry(
            entry,
            entry_heading(comparison, entry),
            entry_places(comparison, entry),
            [shown[place] for place in entry.matches],
            decision_on(entry, review),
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
    styles = Markup("<style>{} body {{ max-width: 70rem; }}</style>").format(Markup(web_text("documents.css")))
    if isinstance(comparison, AnswerCheck):
        title, settings = (
            ("", []) if in_brief else (f"{names[1]} against {names[0]}", settings_blocks(comparison.settings))
        )
        return html_report(title, [styles, claims_view(comparison), *settings])
    script = Markup("<script>{}\nreadDocuments(document.body);</script>").format(Markup(web_text("documents.js")))
    blocks = [styles, side_by_side(comparison, names, review), script]
    if in_brief:
        return html_report("", blocks)
    return html_report(
        f"{names[0]} and {names[1]}", [*blocks, *flow_blocks(comparison), *settings_blocks(comparison.settings)]
    )
