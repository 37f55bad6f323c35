"""One place in which two aligned sentences differ."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from synwmd_core.text.links import IndexPair

Effect = Literal["equal", "conflict", "a_says_more", "b_says_more", "different", "ambiguous"]
"""``equal``: other words for the same thing. ``a_says_more``: B follows from A here, and not A from B."""
SAYS_MORE: tuple[Effect, Effect] = ("a_says_more", "b_says_more")
NOTHING = range(0)


def covering(words: Sequence[int]) -> range:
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
    """``exact`` binds the judge. ``clear`` and ``hint`` are a rule's opinion, with or without reservation, and only
    evidence. With ``wording`` no rule has one."""
    shown: range = NOTHING
    """Where one side is empty: the words there that the other side's are linked to, shown for context."""
    phrases: tuple[tuple[IndexPair, ...], ...] = ()
    """The links of a phrase that moved, or of two that changed places."""
    signs: tuple[tuple[str, float], ...] = ()
    """Named evidence of how much it matters."""

    @property
    def runs(self) -> tuple[range, range]:
        return covering(self.a) or self.shown, covering(self.b) or self.shown

    @property
    def sides(self) -> list[int]:
        """Those that have words of their own here."""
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
        return self.strength == "exact" and self.effect == "equal"

    @property
    def is_change(self) -> bool:
        return self.strength == "exact" and self.effect != "equal"
