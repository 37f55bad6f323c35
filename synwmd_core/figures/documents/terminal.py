"""A comparison of two documents as lines for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby

from synwmd_core.documents.headings import (
    entry_heading,
    entry_places,
    heading_of,
    is_one_passage,
    is_told_by_its_text,
    places_of,
)
from synwmd_core.documents.records import MATERIAL, DocumentComparison, SentenceMatch
from synwmd_core.figures.documents.marks import DocumentMarks
from synwmd_core.figures.marking import Piece

_ANSI_CODES = {"a": "34", "b": "33", "heading": "1", "change": "1;4;35", "edit": "4"}
_BRACKETS = {"change": ("[", "]"), "edit": ("{", "}")}


def one_line(text: str) -> str:
    """On one line, and without the control characters by which a document could steer the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def styled(text: str, style: str, coloured: bool) -> str:
    """The text in a style of ``_ANSI_CODES``, or plain for "". Without colour, changes and edits get brackets."""
    plain = one_line(text)
    if coloured and style:
        return f"\x1b[{_ANSI_CODES[style]}m{plain}\x1b[0m"
    opening, closing = _BRACKETS.get(style, ("", ""))
    # Spaces stay outside the brackets, unless there is nothing else.
    words = plain.strip() or plain
    return plain.replace(words, f"{opening}{words}{closing}", 1)


def lines_of(comparison: DocumentComparison, coloured: bool, everything: bool) -> Iterator[str]:
    """The summary and each entry. With ``everything``, also rewordings, moves, formatting and every repeat."""
    marks = DocumentMarks(comparison)
    yield styled(comparison.summary, "heading", coloured)
    yield from _overview(comparison)
    for number, entry in enumerate(comparison.entries, 1):
        if entry.status == "moved":
            continue
        matches = [comparison.matches[place] for place in entry.matches]
        # The sentences of an addition or a removal say more than its reason.
        reason = "" if is_told_by_its_text(comparison, entry) else entry.reason
        heading = f"{number}. {entry_heading(comparison, entry)}"
        yield _title(heading, entry_places(comparison, entry), reason, coloured)
        for match in matches if everything or is_one_passage(entry) else matches[:1]:
            yield from _sentences(match, marks, coloured)
    if everything:
        for match in comparison.matches:
            is_touched = match.status == "reworded" or match.moved or match.edits or match.layout
            if is_touched and match.status not in MATERIAL:
                yield _title(heading_of(match), places_of(match), match.layout or match.reason, coloured)
                yield from _sentences(match, marks, coloured)
        for change in comparison.formatting:
            yield _title("Formatting", change.place, change.what, coloured)
    shares = f"Support {comparison.support:.0%}, coverage {comparison.coverage:.0%}"
    yield f"\n{shares}, similarity {comparison.similarity:.3f}"


def _overview(comparison: DocumentComparison) -> Iterator[str]:
    """Each line ends with the numbers of its entries."""
    overview = comparison.overview
    lines = [(f"{own.a} → {own.b}, {own.where}", own.entries) for own in overview.replacements]
    lines += [(f"{clause.place}: {clause.in_words}", clause.entries) for clause in overview.clauses]
    for words, entries in lines:
        numbers = ", ".join(str(place + 1) for place in entries)
        yield f"  {one_line(words)} ({'entry' if len(entries) == 1 else 'entries'} {numbers})"


def _title(heading: str, places: str, reason: str, coloured: bool) -> str:
    title = "\n" + styled(f"{heading} ({places})", "heading", coloured)
    if reason:
        title += one_line(f": {reason}")
    return title


def _sentences(match: SentenceMatch, marks: DocumentMarks, coloured: bool) -> Iterator[str]:
    def style_of(piece: Piece) -> str:
        if piece.mark("change"):
            return "change"
        # All of an added or removed sentence is an edit, which its title says already.
        if piece.mark("edit") and match.a and match.b:
            return "edit"
        return ""

    for side, name in enumerate("ab"):
        for label, _, pieces in marks.sentences_of(match, side):
            shown = [label, Piece(" "), *pieces] if label.mark("edit") else pieces
            line = f"  {styled(name.upper(), name, coloured)}  "
            for style, run in groupby(shown, key=style_of):
                line += styled("".join(piece.text for piece in run), style, coloured)
            yield line
