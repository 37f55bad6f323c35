"""The words that negate, and what they negate."""

from collections.abc import Sequence
from typing import NamedTuple

from synwmd_core.languages.english.words import NEGATIONS
from synwmd_core.text.tokens import Token

_IMPLIED = frozenset(
    {"barely", "deny", "fail", "hardly", "impossible", "lack", "rarely", "refuse", "scarcely", "seldom", "unable"}
)


class Negation(NamedTuple):
    words: tuple[int, ...]
    scope: frozenset[int]
    """The words that it may be said to deny."""
    implied: bool
    """As in "failed to come": enough to agree with "did not come", but not to be charged alone."""


def _is_idle(tokens: Sequence[Token], index: int) -> bool:
    """Whether a negating word denies nothing here: "not only", "or not", "No. 1", "No, …", "…, isn't it?"."""
    token = tokens[index]
    before = [other.norm for other in tokens[max(0, index - 2) : index]]
    after = [other.norm for other in tokens[index + 1 : index + 3]] + ["", ""]
    if token.norm == "not":
        is_tag = before[:1] == [","] and after[1] == "?"
        is_open = before[-1:] == ["or"] and any(other.norm in ("whether", "if") for other in tokens[:index])
        return is_tag or is_open or after[0] == "only"
    if token.norm == "no":
        is_numero = after[0] == "." and after[1][:1].isdigit()
        is_hyphenated = after[0] == "-" and after[1] != "one"
        return is_numero or is_hyphenated or after[0] in (",", "matter", "doubt")
    return token.norm == "nor" and any(other.norm in NEGATIONS - {"nor"} for other in tokens[:index])


def _scope(tokens: Sequence[Token], index: int) -> frozenset[int]:
    head = tokens[index].head
    if tokens[index].norm == "without":
        head = index
    completing = ("acomp", "attr", "xcomp", "advmod", "prt", "pobj", "pcomp", "prep")
    below = [i for i, token in enumerate(tokens) if token.head == head and token.dep in completing]
    return frozenset([head, *below])


def find_negations(tokens: Sequence[Token]) -> tuple[Negation, ...]:
    found = []
    for index, token in enumerate(tokens):
        if token.norm in NEGATIONS and not _is_idle(tokens, index):
            goes_on = token.norm == "no" and index + 1 < len(tokens) and tokens[index + 1].norm in ("one", "longer")
            found.append(Negation((index, index + 1) if goes_on else (index,), _scope(tokens, index), False))
        elif token.lemma in _IMPLIED:
            found.append(Negation((index,), frozenset([token.head]), True))
    return tuple(found)
