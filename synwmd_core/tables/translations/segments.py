"""What every translator's format is read into."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from synwmd_core.tables.cells import Row, excerpt, typed

COLUMNS = ("id", "source", "target", "context", "line", "state")
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LONGEST_CONTEXT = 2_000

Languages = tuple[str, str]
"""The codes of a source and its target. One that the file does not state is empty."""


class Segment(NamedTuple):
    id: str
    source: str
    target: str
    languages: Languages
    line: int
    context: str = ""
    state: str = ""
    """Empty unless the file says that the target needs work."""
    problem: str = ""
    """Why it cannot be judged, with the remedy. It continues the sentence "Segment ID …"."""
    read_as: tuple[str, str] | None = None
    """The source and target to compare, where a plural form's number is filled in."""

    def row(self, number: int) -> Row:
        details = self.context, typed(self.line), self.state
        problem = self.problem or self._lack()
        return Row(
            number,
            (self.id, self.source, self.target, *details),
            problem=f"Segment {excerpt(self.id)} {problem}" if problem else "",
            read_as=(self.id, *self.read_as, *details) if self.read_as else (),
        )

    @property
    def has_only_copied_signs(self) -> bool:
        """Whether it has nothing to judge, as "…" for "…" has not."""
        signs = "".join(self.source.split())
        is_copied = bool(signs) and signs == "".join(self.target.split())
        return is_copied and not (self.problem or self.state or any(map(str.isalnum, signs)))

    def _lack(self) -> str:
        if not self.target.strip():
            return "has no translation. Translate it."
        if not self.source.strip():
            return "has a translation but no source text. Add the source, or delete the translation."
        return ""


def language_code(tag: str) -> str:
    """The language without its region or script: "de" for "de-CH" or "DE_ch" alike."""
    code = re.split("[-_@.]", tag.strip().lower())[0]
    return "nb" if code == "no" else code


def context_of(notes: Iterable[str]) -> str:
    """The distinct notes, on one line."""
    lines = (" ".join(note.split()) for note in notes)
    return "; ".join(dict.fromkeys(filter(None, lines)))[:_LONGEST_CONTEXT]
