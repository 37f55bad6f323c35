"""A user's corrections of the trees, kept through an edit."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from synwmd_core.errors import InputError
from synwmd_core.pairs.explanation import Correction
from synwmd_core.text.language import Language
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.parser import parse_texts

_STILL_THE_SENTENCE = 0.6
"""The least share of tokens in common for which a new text counts as an edit of the old one."""


def words_kept(before: str, after: str, language: Language) -> dict[int, int]:
    """The later index of each token that an edit left alone. Empty if it is another sentence altogether."""
    try:
        for text in (before, after):
            check_sentence(text)
    except InputError:
        return {}
    old, new = ([token.text for token in parse.tokens] for parse in parse_texts([before, after], language))
    matcher = SequenceMatcher(a=old, b=new, autojunk=False)
    blocks = matcher.get_matching_blocks() if matcher.ratio() >= _STILL_THE_SENTENCE else []
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def carried_over(corrections: Sequence[Correction], kept: Mapping[str, Mapping[int, int]]) -> tuple[Correction, ...]:
    """The corrections whose word and head are both still there. ``kept`` has ``words_kept`` for each side."""
    return tuple(
        Correction(side, kept[side][word], kept[side][head])
        for side, word, head in corrections
        if word in kept[side] and head in kept[side]
    )
