"""Quotes words of a sentence as they were typed, for the reason of a finding."""

from collections.abc import Sequence
from itertools import pairwise

from synwmd_core.text.tokens import Parse

_LONGEST_QUOTE = 64
"""In characters."""
_MOST_BETWEEN = 2
"""Up to this many tokens between two quoted words are quoted too."""
_FIRST_WITHOUT_SPACES = "\u3040"
"""Here begin the scripts of Japanese and Chinese. They have no spaces, so there each token is a word."""


def whole_words(parse: Parse, words: Sequence[int]) -> list[int]:
    """With the rest of each word that the tokenizer split: "n't" and the "re" of "re-sign" are no words to a reader."""
    found = set(words)
    for word in words:
        token = parse.tokens[word]
        if not (token.is_word or token.norm == "-"):
            continue
        first = word
        while _is_joined_to_next(parse, first - 1) and first - 1 not in found:
            first -= 1
            found.add(first)
        last = word
        while _is_joined_to_next(parse, last) and last + 1 not in found:
            last += 1
            found.add(last)
    return sorted(found)


def _is_joined_to_next(parse: Parse, index: int) -> bool:
    """Whether this token and the next are two parts of one written word."""
    tokens = parse.tokens
    if not (0 <= index < len(tokens) - 1 and tokens[index].end == tokens[index + 1].start):
        return False
    both = parse.text[tokens[index].start : tokens[index + 1].end + 1]
    joint = len(tokens[index].text)
    is_inside_a_word = all(_can_be_in_a_word(character) for character in both[joint - 1 : joint + 1])
    return is_inside_a_word and (both[joint].isalpha() or both[joint + 1 : joint + 2].isalpha())


def _can_be_in_a_word(character: str) -> bool:
    return (character.isalpha() and character < _FIRST_WITHOUT_SPACES) or character in "-'’"


def quote(parse: Parse, words: Sequence[int]) -> str:
    """The words as typed, with an ellipsis where more than a word or two between them is left out."""
    tokens = parse.tokens
    words = whole_words(parse, words)
    text = tokens[words[0]].text if words else ""
    for before, word in pairwise(words):
        if word - before - 1 > _MOST_BETWEEN:
            text += " … " + tokens[word].text
        else:
            text += parse.text[tokens[before].end : tokens[word].end]
    return f"“{_shortened(text.split())}”"


def _shortened(words: list[str]) -> str:
    """A long phrase loses whole words from its middle. Only a run that is no word is cut."""
    words = [word if len(word) <= _LONGEST_QUOTE else f"{word[:20]}…{word[-20:]}" for word in words]
    middle = (len(words) + 1) // 2
    head, tail = words[:middle], words[middle:]
    while len(" ".join(head + tail)) > _LONGEST_QUOTE and len(head + tail) > 2:
        if len(head) > len(tail):
            head.pop()
        else:
            tail.pop(0)
    left_out = len(words) - len(head + tail)
    # An ellipsis for a single word would save nothing.
    return " ".join(words if left_out <= 1 else [*head, "…", *tail])
