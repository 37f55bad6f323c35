"""Quotes a sentence as typed."""

from collections.abc import Sequence

from synwmd_core.text.tokens import Parse

_LONGEST_QUOTE = 48


def quote(parse: Parse, words: Sequence[int]) -> str:
    """The words as typed, with an ellipsis where more than a word or two between them is left out."""
    tokens = parse.tokens
    text = ""
    if words and words[0] and tokens[words[0]].norm == "not" and tokens[words[0] - 1].end == tokens[words[0]].start:
        # "n't" is no word to a reader.
        words = [words[0] - 1, *words] if tokens[words[0] - 1].is_word else words
    for before, word in zip((None, *words), words, strict=False):
        if before is None or word - before > 3:
            text += ("" if before is None else " … ") + tokens[word].text
        else:
            text += parse.text[tokens[before].end : tokens[word].end]
    text = " ".join(text.split())
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"
