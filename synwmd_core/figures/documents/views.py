"""The summary and the two texts side by side: the same markup for the Documents page and for its report."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from synwmd_core.documents.records import Document, DocumentComparison, SentenceMatch
from synwmd_core.figures.documents.changes import heading_of, place_of
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.figures.marking import Stretch, stretches
from synwmd_core.figures.markup import part, templates
from synwmd_core.figures.report import Block, html_report, settings_blocks
from synwmd_core.figures.scripts import web_text

_LISTED = 8
_FOLDED_FROM = 3


class ShownSegment(NamedTuple):
    label: str
    kind: str
    stretches: list[Stretch]


class ShownMatch(NamedTuple):
    place: int
    match: SentenceMatch
    heading: str
    where: str
    sides: dict[str, list[ShownSegment]]
    opens: bool
    """Whether it starts a paragraph."""


def _segments(document: Document, members: Sequence[int], match: SentenceMatch, side: str) -> list[ShownSegment]:
    changes = match.meaning.material if match.meaning else ()
    segments = (document.sentences[index] for index in members)
    return [ShownSegment(x.label, x.block.kind, stretches(document.text, changes, side, x.span)) for x in segments]


def _shown(comparison: DocumentComparison) -> Iterator[ShownMatch]:
    for place, match in enumerate(comparison.matches):
        sides = (("a", comparison.a, match.a), ("b", comparison.b, match.b))
        where = " · ".join(f"{name.upper()} {place_of(own, members)}" for name, own, members in sides if members)
        first = comparison.b.sentences[match.b[0]] if match.b else comparison.a.sentences[match.a[0]]
        texts = {name: _segments(own, members, match, name) for name, own, members in sides}
        yield ShownMatch(place, match, heading_of(match), where, texts, first.start == first.block.start)


def side_by_side(comparison: DocumentComparison, names: tuple[str, str], can_open: bool = False) -> Markup:
    shown = list(_shown(comparison))
    runs = groupby(shown, key=lambda item: item.match.status == "identical" and not item.match.moved)
    groups = [(is_same and len(items) >= _FOLDED_FROM, items) for is_same, run in runs if (items := list(run))]
    material = [shown[place] for place in comparison.material]
    return Markup(
        templates()
        .get_template("documents.html")
        .render(comparison=comparison, names=names, groups=groups, material=material, listed=_LISTED, can_open=can_open)
    )


def flow_blocks(comparison: DocumentComparison) -> list[Block]:
    return [
        part("heading", "How the sentences flow", "From A on the left to B on the right."),
        [flow_chart(comparison)],
    ]


def documents_report(comparison: DocumentComparison, names: tuple[str, str], in_brief: bool = False) -> str:
    styles = Markup("<style>{} body {{ max-width: 70rem; }}</style>").format(Markup(web_text("documents.css")))
    script = Markup("<script>{}\nreadDocuments(document.body);</script>").format(Markup(web_text("documents.js")))
    warnings = [part("message", warning, "warning") for warning in comparison.warnings]
    blocks = [styles, *warnings, side_by_side(comparison, names), script]
    if in_brief:
        return html_report("", blocks)
    return html_report(
        f"{names[0]} and {names[1]}", [*blocks, *flow_blocks(comparison), *settings_blocks(comparison.settings)]
    )
