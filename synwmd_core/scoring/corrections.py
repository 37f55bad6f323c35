"""A user's corrections of the trees: keeping them through an edit, naming them, and saying what they did."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from synwmd_core.errors import InputError
from synwmd_core.explanation import Correction, Explanation
from synwmd_core.methods.registry import METHODS
from synwmd_core.scoring.narration import quote
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Parse

_STILL_THE_SENTENCE = 0.6
"""The least share of tokens in common for which a new text counts as an edit of the old one."""
_UNNOTICED = 0.0005


def words_kept(before: str, after: str) -> dict[int, int]:
    """The later index of each token that an edit left alone. Empty if it is another sentence altogether."""
    try:
        for text in (before, after):
            check_sentence(text)
    except InputError:
        return {}
    old, new = ([token.text for token in parse.tokens] for parse in parse_texts([before, after]))
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    blocks = matcher.get_matching_blocks() if matcher.ratio() >= _STILL_THE_SENTENCE else []
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def carried_over(corrections: Sequence[Correction], kept: Mapping[str, Mapping[int, int]]) -> tuple[Correction, ...]:
    """Those whose word and head are both still there. ``kept`` has ``words_kept`` for each side."""
    return tuple(
        Correction(side, kept[side][word], kept[side][head])
        for side, word, head in corrections
        if word in kept[side] and head in kept[side]
    )


def described(correction: Correction, a: Parse, b: Parse) -> str:
    side, word, head = correction
    parse = a if side == "a" else b
    place = "is a root" if head == word else f"hangs from {quote(parse, head)} (token {head + 1})"
    return f"In {side.upper()}, {quote(parse, word)} (token {word + 1}) {place}."


def effect(parsed: Explanation, corrected: Explanation) -> str:
    """What corrections did to the score or, if nothing, why."""
    if abs(corrected.similarity - parsed.similarity) >= _UNNOTICED:
        return f"With your corrections the similarity is {corrected.similarity:.3f}; it was {parsed.similarity:.3f}."
    return f"The similarity stays {corrected.similarity:.3f}. {_why_unmoved(parsed, corrected)}"


def _why_unmoved(parsed: Explanation, corrected: Explanation) -> str:
    entry, settings = METHODS[corrected.method], corrected.settings
    before, after = parsed.match.transport, corrected.match.transport
    if (parsed.a.heads, parsed.b.heads) == (corrected.a.heads, corrected.b.heads):
        return "These corrections lead back to the parser's own trees."
    if corrected.match.charges is not None:
        return "This method reads the trees to link words and to tell who does what, and its charges stay as they were."
    if not (entry.has_subtrees and before and after):
        return f"The method “{entry.title}” does not read the trees. Choose SynWMD to see what a correction does."
    if settings.distance_context == "ngrams":
        return "A word's context is set to n-grams, which ignore the trees. Choose subtrees under Parameters."
    if not settings.subtree_weight:
        return "The weight of subtrees is 0, so the trees do not count. Raise it under Parameters."
    if (before.subtrees_a, before.subtrees_b) == (after.subtrees_a, after.subtrees_b):
        return "No subtree changed: a token that takes no part in the score, such as punctuation, is in none."
    return "The subtrees changed, but by too little to show in three decimals."
