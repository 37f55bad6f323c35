"""One way in which two sentences differ."""

from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.text.links import IndexPair


class Difference(NamedTuple):
    """Tokens of A and of B that differ in one way. Either may be empty."""

    kind: str
    a: tuple[int, ...]
    b: tuple[int, ...]
    phrases: tuple[tuple[IndexPair, ...], ...] = ()
    """For roles and order: the links of the phrase that moved, or of the two that changed places."""
    reason: str = ""
    """A rule's own words for it."""

    def mirrored(self) -> "Difference":
        phrases = tuple(tuple((j, i) for i, j in phrase) for phrase in self.phrases)
        return Difference(self.kind, self.b, self.a, phrases, self.reason)

    def as_given(self, pairing: Pairing) -> "Difference":
        """With ``a`` in the user's first sentence."""
        return self.mirrored() if pairing.swapped else self

    @staticmethod
    def of_phrases(kind: str, *phrases: Sequence[IndexPair]) -> "Difference":
        a, b = zip(*(link for phrase in phrases for link in phrase), strict=True)
        return Difference(kind, tuple(sorted(a)), tuple(sorted(b)), tuple(map(tuple, phrases)))
