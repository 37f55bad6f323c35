"""Numbers in messages."""


def counted(count: int, noun: str) -> str:
    """Such as "1 row", "1,200 rows" or "2 changes of meaning"."""
    first, of, rest = noun.partition(" of ")
    ending = "" if count == 1 else "s"
    return f"{count:,} {first}{ending}{of}{rest}"
