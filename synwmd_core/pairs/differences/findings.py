"""``Finding``: one place in which two aligned sentences differ."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from synwmd_core.text.links import IndexPair

Effect = Literal["equal", "conflict", "a_says_more", "b_says_more", "different", "ambiguous"]
"""``equal``: other words for the same thing. ``a_says_more``: B follows from A here, and not A from B."""
SAYS_MORE: tuple[Effect, Effect] = ("a_says_more", "b_says_more")
"""By the side that says more."""
NOTHING = range(0)

PARTNERED = "has a partner"
"""The sign of words that seem to translate each other. They are named only if they prove to change the meaning."""
LOOK_ALIKE = "look-alike"
"""The sign of two different words that are spelt nearly alike."""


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
    """``exact``: the meaning check must accept the effect. ``clear``: a rule is confident of it, but the check may
    overrule that. ``hint``: a rule suspects it. ``wording``: no rule has an opinion, and the words merely differ."""
    shown: range = NOTHING
    """Where one side is empty: the words there that the other side's are linked to, shown for context."""
    phrases: tuple[tuple[IndexPair, ...], ...] = ()
    """The links of a phrase that moved, or of two that changed places."""
    signs: tuple[tuple[str, float], ...] = ()
    """Named evidence of how much it matters."""

    def words(self, side: int) -> tuple[int, ...]:
        return self.a if side == 0 else self.b

    def has_sign(self, name: str) -> bool:
        return name in dict(self.signs)

    @property
    def runs(self) -> tuple[range, range]:
        """For each side, the run of tokens to show: its own words and all between them, or else ``shown``."""
        return covering(self.a) or self.shown, covering(self.b) or self.shown

    @property
    def sides(self) -> list[int]:
        """The sides that have words of their own here."""
        return [side for side, words in enumerate((self.a, self.b)) if words]

    @property
    def is_compact(self) -> bool:
        """Whether its runs hold nothing else, so that one can stand in for the other."""
        return all(len(words) == len(covering(words)) for words in (self.a, self.b))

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
