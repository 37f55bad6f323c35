"""``Finding``: one place in which two aligned sentences differ."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from synwmd_core.text.links import IndexPair

Effect = Literal["equal", "conflict", "a_says_more", "b_says_more", "different", "ambiguous"]
"""``equal``: other words for the same thing. ``a_says_more``: B follows from A here, and not A from B."""
SAYS_MORE: tuple[Effect, Effect] = ("a_says_more", "b_says_more")
"""By the side that says more."""
NOTHING = range(0)


def covering(words: Sequence[int]) -> range:
    """The run of tokens from the first of these words to the last."""
    return range(min(words), max(words) + 1) if words else NOTHING


class Finding(NamedTuple):
    """``a`` and ``b`` are tokens of the analysis's two sides, and either may be empty. The reason is for the user."""

    kind: str
    """A key of ``CHANGE_KINDS``."""
    effect: Effect
    a: tuple[int, ...]
    b: tuple[int, ...]
    reason: str = ""
    strength: Literal["exact", "clear", "hint", "wording"] = "wording"
    """``exact``: the meaning check must accept the effect. ``clear``: a rule is confident of it. ``hint``: a rule
    suspects it. ``wording``: the words merely differ. The meaning check reads only exact findings."""
    phrases: tuple[tuple[IndexPair, ...], ...] = ()
    """The links of a phrase that moved, or of two that changed places."""
    signs: tuple[tuple[str, float], ...] = ()
    """Named evidence of how much it matters."""

    def words(self, side: int) -> tuple[int, ...]:
        return self.a if side == 0 else self.b

    @property
    def sides(self) -> list[int]:
        """The sides that have words of their own here."""
        return [side for side, words in enumerate((self.a, self.b)) if words]

    @property
    def is_clear(self) -> bool:
        return self.strength in ("exact", "clear")

    @property
    def is_equal(self) -> bool:
        """Whether the two sides certainly say the same here."""
        return self.strength == "exact" and self.effect == "equal"

    @property
    def is_change(self) -> bool:
        """Whether an exact rule found the sides to differ, or to be ``ambiguous``."""
        return self.strength == "exact" and self.effect != "equal"


def tokens_in(findings: Sequence[Finding]) -> tuple[set[int], set[int]]:
    """For each side, the tokens that are in any of the findings."""
    return {i for found in findings for i in found.a}, {j for found in findings for j in found.b}
