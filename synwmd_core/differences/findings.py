"""What an exact rule says of a place in two aligned sentences."""

from typing import Literal, NamedTuple

Effect = Literal["equal", "conflict", "a_says_more", "b_says_more", "different", "ambiguous"]
"""``equal``: other words for the same thing. ``a_says_more``: B follows from A here, and not A from B."""


class Finding(NamedTuple):
    """``a`` and ``b`` are token indices in the user's first and second sentence. Either may be empty."""

    kind: str
    """A key of ``CHANGE_KINDS``."""
    effect: Effect
    a: tuple[int, ...]
    b: tuple[int, ...]
    reason: str
