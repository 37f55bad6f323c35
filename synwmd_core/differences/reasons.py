"""Differences in plain words, quoting the sentences as typed."""

from collections.abc import Sequence

from synwmd_core.differences.records import Difference
from synwmd_core.text.tokens import Parse

_LONGEST_QUOTE = 48
_NOTES = {
    "negation": " (negation)",
    "opposite": " (opposites)",
    "name": " (another name)",
    "number": " (another number)",
}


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


def reason_for(difference: Difference, a: Parse, b: Parse) -> str:
    kind = difference.kind
    if difference.reason:
        return difference.reason
    if difference.phrases:
        quotes = [quote(a, [i for i, _ in phrase]) for phrase in sorted(difference.phrases)]
        if len(quotes) == 2:
            return f"{quotes[0]} and {quotes[1]} swap {'roles' if kind == 'roles' else 'places'}"
        return f"{quotes[0]} {'has the opposite role' if kind == 'roles' else 'moves to another place'} in B"
    in_a, in_b = quote(a, difference.a), quote(b, difference.b)
    if difference.a and difference.b:
        return f"{in_a} ↔ {in_b}{_NOTES.get(kind, '')}"
    words, label, other = (in_a, "A", "B") if difference.a else (in_b, "B", "A")
    return f"{words} has no partner in {other}" if kind == "unmatched" else f"{words} appears only in {label}"
