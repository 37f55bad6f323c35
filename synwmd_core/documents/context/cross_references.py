"""Whether a reference such as "see clause 4" leads to the same clause in both documents, however that is numbered."""

from collections.abc import Sequence

from synwmd_core.documents.context.joined_text import Wordings, with_words
from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.readers.outline import Reference
from synwmd_core.documents.records import Group, opening
from synwmd_core.pairs.explanation import Change


class CrossReferences:
    def __init__(self, texts: Sequence[str], contexts: Contexts, groups: Sequence[Group]) -> None:
        self._texts, self._contexts, self._segments = texts, contexts, contexts.segments
        self._renumbered: set[tuple[str, str, str]] = set()
        """Headings, each by its number in A, its number in B and its first word."""
        for in_a, in_b in groups:
            a, b = self._segments[0][in_a[0]], self._segments[1][in_b[0]]
            if a.block.kind == "heading" and a.label != b.label:
                self._renumbered.add((a.label, b.label, _first_word(b.block.text)))

    def follow(self, group: Group, wordings: Wordings) -> list[Change]:
        """Gives A's wording B's number where a reference has followed its clause.

        Returns a change for each that has kept its number and so leads to another clause.
        """
        changes = []
        in_b = [reference for j in group[1] for reference in self._segments[1][j].references]
        for i in group[0]:
            for a in self._segments[0][i].references:
                same_target = [b for b in in_b if self._contexts.are_partners(a.target, b.target)]
                same_number = [b for b in in_b if self._number(1, b) == self._number(0, a)]
                if same_target:
                    b = next((b for b in same_target if b in same_number), same_target[0])
                    in_b.remove(b)
                    wordings[0][i] = with_words(wordings[0][i], (a.start, a.end), self._number(1, b))
                elif same_number:
                    changes.append(self._leads_elsewhere(a, same_number[0]))
        return changes

    def follow_contents(self, group: Group, wordings: Wordings) -> None:
        """The same for a line of a table of contents, which names its heading by the number and the first word."""
        i, j = group[0][0], group[1][0]
        a, b = self._segments[0][i], self._segments[1][j]
        old_number, _, title = a.block.text.partition(" ")
        new_number, _, new_title = b.block.text.partition(" ")
        is_one_line = a.start == a.block.start and b.start == b.block.start and title == new_title
        heading = old_number.rstrip(".:"), new_number.rstrip(".:"), _first_word(title)
        if is_one_line and heading in self._renumbered:
            wordings[0][i] = with_words(wordings[0][i], (a.start, a.start + len(old_number)), new_number)

    def _number(self, side: int, reference: Reference) -> str:
        return self._texts[side][reference.start : reference.end]

    def _leads_elsewhere(self, a: Reference, b: Reference) -> Change:
        old, new = opening(a.target.text, 50), opening(b.target.text, 50)
        reason = f"“{self._number(0, a)}” points to {old} in A, and to {new} in B"
        return Change.certain("replaced", (a.start, a.end), (b.start, b.end), reason=reason)


def _first_word(text: str) -> str:
    return text.partition(" ")[0].casefold()
