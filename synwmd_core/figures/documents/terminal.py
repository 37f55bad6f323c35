"""A comparison as lines for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby

from synwmd_core.documents.headings import entry_heading, entry_places, heading_of, places_of
from synwmd_core.documents.records import MATERIAL, DocumentComparison, SentenceMatch
from synwmd_core.figures.documents.marks import Marks, Piece

_STYLES = {"a": "34", "b": "33", "heading": "1", "change": "1;4;35", "edit": "4"}
_BRACKETS = {"change": "[{}]", "edit": "{{{}}}"}


def one_line(text: str) -> str:
    """On one line, and without the control characters by which a document could steer the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def styled(text: str, style: str, coloured: bool) -> str:
    if coloured and style:
        return f"\x1b[{_STYLES[style]}m{one_line(text)}\x1b[0m"
    plain = one_line(text)
    words = plain.strip() or plain
    return plain.replace(words, _BRACKETS.get(style, "{}").format(words), 1)


def lines_of(comparison: DocumentComparison, coloured: bool, everything: bool) -> Iterator[str]:
    marks = Marks(comparison)

    def title(heading: str, places: str, reason: str) -> str:
        return "\n" + styled(f"{heading} ({places})", "heading", coloured) + one_line(f": {reason}" * bool(reason))

    def sentences(match: SentenceMatch) -> Iterator[str]:
        def style_of(piece: Piece) -> str:
            return "change" if piece.reason else "edit" if piece.is_edit and match.a and match.b else ""

        for side, name in enumerate("ab"):
            for label, _, pieces in marks.of(match, side):
                runs = groupby([label, Piece(" "), *pieces] if label.is_edit else pieces, key=style_of)
                text = "".join(styled("".join(piece.text for piece in run), style, coloured) for style, run in runs)
                yield f"  {styled(name.upper(), name, coloured)}  {text}"

    yield styled(comparison.summary, "heading", coloured)
    yield (
        f"Support {comparison.support:.0%}, coverage {comparison.coverage:.0%}, similarity {comparison.similarity:.3f}"
    )
    for entry in (entry for entry in comparison.entries if entry.status != "moved"):
        own = [comparison.matches[place] for place in entry.matches]
        # The sentences of an addition or a removal say more than its reason, unless there are several.
        is_plain = entry.status in ("added", "removed") and len(own[0].a + own[0].b) == 1
        yield title(entry_heading(comparison, entry), entry_places(comparison, entry), "" if is_plain else entry.reason)
        for match in own if everything else own[:1]:
            yield from sentences(match)
    for match in comparison.matches if everything else ():
        if match.status not in MATERIAL and (match.status == "reworded" or match.moved or match.edits or match.layout):
            yield title(heading_of(match), places_of(match), match.layout or match.reason)
            yield from sentences(match)
