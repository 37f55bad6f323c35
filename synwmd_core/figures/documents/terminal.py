"""A comparison as lines for a terminal."""

import re
from collections.abc import Iterator

from synwmd_core.documents.records import MATERIAL, DocumentComparison
from synwmd_core.figures.documents.changes import heading_of, place_of
from synwmd_core.figures.marking import stretches

_STYLES = {"a": "34", "b": "33", "heading": "1", "change": "1;4;35"}


def _plain(text: str) -> str:
    """On one line, and without the control characters by which a document could steer the terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def lines_of(comparison: DocumentComparison, coloured: bool, everything: bool) -> Iterator[str]:
    def styled(text: str, style: str) -> str:
        if coloured:
            return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"
        return f"[{text}]" if style == "change" else text

    yield styled(comparison.summary, "heading")
    yield (
        f"Support {comparison.support:.0%}, coverage {comparison.coverage:.0%}, similarity {comparison.similarity:.3f}"
    )
    for match in comparison.matches:
        if not (match.status in MATERIAL or (everything and (match.moved or match.status == "reworded"))):
            continue
        sides = (("a", comparison.a, match.a), ("b", comparison.b, match.b))
        places = ", ".join(f"{name.upper()} {place_of(own, members)}" for name, own, members in sides if members)
        reason = f": {match.reason}" if match.a and match.b and match.reason else ""
        yield "\n" + styled(_plain(f"{heading_of(match)} ({places})"), "heading") + _plain(reason)
        for name, own, members in sides:
            for index in members:
                found = stretches(
                    own.text, match.meaning.material if match.meaning else (), name, own.sentences[index].span
                )
                text = "".join(styled(_plain(x.text), "change") if x.reason else _plain(x.text) for x in found)
                yield f"  {styled(name.upper(), name)}  {text}"
