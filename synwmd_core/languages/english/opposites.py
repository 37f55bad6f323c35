"""The opposites that WordNet lacks: those made by an affix, and prepositions, which it does not cover."""

from synwmd_core.text.tokens import Token

_PREFIXES = ("un", "dis", "non", "non-", "anti", "anti-")
_ADJECTIVE_PREFIXES = ("in", "im", "il", "ir")
_SHORTEST_STEM = 4
_PREPOSITIONS = frozenset(
    frozenset(pair.split("/"))
    for pair in (
        "above/below",
        "after/before",
        "against/for",
        "down/up",
        "in/out",
        "in/outside",
        "inside/outside",
        "into/out",
        "off/on",
        "off/onto",
        "over/under",
    )
)


def opposed_by_rule(one: Token, other: Token) -> bool:
    if frozenset((one.norm, other.norm)) in _PREPOSITIONS:
        return True
    short, long = sorted((one.norm, other.norm), key=len)
    if short.endswith("ful") and long == short.removesuffix("ful") + "less":
        return True
    prefixes = _PREFIXES + _ADJECTIVE_PREFIXES if one.pos == other.pos == "ADJ" else _PREFIXES
    return len(short) >= _SHORTEST_STEM and long.endswith(short) and long.removesuffix(short) in prefixes
