"""Rewords what the comparison says of "A" and "B" for the reader of a redline, who knows neither name."""

import re
from collections.abc import Iterable, Iterator, Sequence

from synwmd_core.text.tokens import Span

VERSIONS = ("the earlier version", "the new version")
_SIDE = re.compile(r"(?<![^\s(])(?:(?:[Tt]ext|[Ss]entence) )?([AB])(?=$|[\s,.:;)]|['’]s\b)")
_ARTICLE = re.compile(r"A (?!(?:has|is|was|does|had|and|or|only|also|but|can|cannot|may|must|alone)\b|\w+s\b)[a-z]")
"""As in "A line of code". A verb after the side's name ends in "s", or is one of these."""
_SENTENCE_START = re.compile(r"(?:^|[.!?] |\n)$")
_AFTER_QUOTE = re.compile(r"$|[\s,.:;)]")


def for_redline(text: str, documents: Sequence[str] = (), names: Iterable[str] = ()) -> str:
    """Quotations from the ``documents`` stay as they are, and so do ``names``, such as those of places."""
    quoted = list(_quotations(text, documents))
    named = [found.span() for name in names if name not in ("A", "B") for found in re.finditer(re.escape(name), text)]

    def reworded(found: re.Match[str]) -> str:
        start = found.start(1)
        if any(first <= start < end for first, end in (*quoted, *named)):
            return found[0]
        is_first = _SENTENCE_START.search(text, max(found.start() - 2, 0), found.start()) is not None
        may_be_article = is_first or text[found.start() - 2 : found.start()] in (": ", "; ")
        if may_be_article and _ARTICLE.match(text, found.start()):
            return found[0]
        version = VERSIONS["AB".index(found[1])]
        return version.capitalize() if is_first else version

    return _SIDE.sub(reworded, text)


def _quotations(text: str, documents: Sequence[str]) -> Iterator[Span]:
    """The users' words may have quotation marks of their own, so each is the longest that a document holds.

    One that no document holds, as when it joins a cell to its headers, ends where its marks are balanced.
    """
    start = text.find("“")
    while start >= 0:
        ends = [place for place in range(start + 1, len(text)) if text[place] == "”"]
        found = (end for end in reversed(ends) if _is_in(text[start + 1 : end], documents))
        end = next(found, None) or _balanced_end(text, start, ends)
        yield start, end
        start = text.find("“", end)


def _is_in(quotation: str, documents: Sequence[str]) -> bool:
    """Each of its parts between ellipses. The documents have single spaces between their words."""
    parts = [" ".join(part.split()) for part in quotation.split("…")]
    return any(all(part in document for part in parts) for document in documents)


def _balanced_end(text: str, start: int, ends: Sequence[int]) -> int:
    for end in ends:
        if text.count("“", start, end) <= text.count("”", start, end + 1) and _AFTER_QUOTE.match(text, end + 1):
            return end
    return ends[-1] if ends else len(text)
