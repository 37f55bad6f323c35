"""What a rule says of a place in two aligned sentences."""

from typing import Literal, NamedTuple

Effect = Literal["equal", "conflict", "a_says_more", "b_says_more", "different", "ambiguous"]
"""``equal``: other words for the same thing. ``a_says_more``: B follows from A here, and not A from B."""


class Finding(NamedTuple):
    """``a`` and ``b`` are tokens of the pairing's two sides, and either may be empty. The reason is for the user."""

    kind: str
    """A key of ``CHANGE_KINDS``."""
    effect: Effect
    a: tuple[int, ...]
    b: tuple[int, ...]
    reason: str
    is_certain: bool = True
    """Otherwise it is a hint, which the inference model may overrule."""

    @property
    def is_lone_value(self) -> bool:
        return self.kind in ("quantity", "time") and not (self.a and self.b)
