"""The result for one pair of a batch."""

from typing import NamedTuple

from synwmd_core.pairs.explanation import Meaning


class _Numbers(NamedTuple):
    similarity: float | None = None
    distance: float | None = None
    rating: float | None = None
    error: str | None = None


class PairScore(_Numbers):
    """The numbers of ``compare`` for one pair, or why there are none. It unpacks into its first four attributes.

    Attributes:
        similarity: From 0 to 1, or from −1 for ``model-cosine``, or on a cross-encoder's own scale.
            None if there is an ``error``.
        distance: The cost of moving one sentence onto the other. None unless the method is a transport method.
        rating: The expected human rating, from 0 to 5. None where the settings have no calibration.
        error: Why the pair has no score, with the remedy; otherwise None.
        relation: The verdict of the meaning check, such as ``same`` or ``conflict``. None without the check.
        same_meaning: The chance that the two mean the same, from 0 to 1. None without the check.
        reason: Why the check decided so, in one sentence. None without the check.
    """

    meaning: Meaning | None = None
    reason: str | None = None
    warnings: tuple[str, ...] = ()
    support: float | None = None
    coverage: float | None = None
    grounded: float | None = None
    refused: bool | None = None
    """None unless the pair is a source and an answer."""
    unjudged: str = ""
    """Why ``verdict`` is no judgement although it is a number, as for a text in another language."""

    @property
    def relation(self) -> str | None:
        return self.meaning.relation if self.meaning else None

    @property
    def same_meaning(self) -> float | None:
        return self.meaning.same if self.meaning else None

    @property
    def claims_nothing(self) -> bool:
        return bool(self.refused) and self.grounded is None

    @property
    def verdict(self) -> float | None:
        """The figure that answers what was asked: of an answer, of documents, of the meaning, or else of similarity."""
        if self.claims_nothing:
            # It has no score of its own, and nothing in it is unbacked.
            return 1.0
        figures = self.grounded, self.support, self.same_meaning, self.similarity
        return next((figure for figure in figures if figure is not None), None)
