"""Numbers and lists in messages."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Such as "1 row", "1,200 rows" or "2 changes of meaning"."""
    first, of, rest = noun.partition(" of ")
    ending = "" if count == 1 else "s"
    return f"{count:,} {first}{ending}{of}{rest}"


def first_of(items: Sequence[str], most: int = 3) -> str:
    """Such as "3.1, 3.3" or "3.1, 3.3, 5.4 and 2 more"."""
    named = ", ".join(items[:most])
    return f"{named} and {len(items) - most:,} more" if len(items) > most else named
