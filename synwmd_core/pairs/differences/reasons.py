"""Quotes a sentence as typed."""

from collections.abc import Sequence

from synwmd_core.text.tokens import Parse

_LONGEST_QUOTE = 48


def whole_words(parse: Parse, words: Sequence[int]) -> list[int]:
    """With the rest of each word that the tokenizer split: "n't" and the "re" of "re-sign" are no words to a reader."""
    tokens, found = parse.tokens, set(words)

    def is_joined(left: int) -> bool:
        if not (0 <= left < len(tokens) - 1 and tokens[left].end == tokens[left + 1].start):
            return False
        inner = parse.text[tokens[left].start : tokens[left + 1].end + 1]
        at = len(tokens[left].text)
        # Chinese and Japanese have no spaces, so there each token is a word.
        return all((x.isalpha() and x < "\u3040") or x in "-'’" for x in inner[at - 1 : at + 1]) and (
            inner[at].isalpha() or inner[at + 1 : at + 2].isalpha()
        )

    for word in words:
        for step in (-1, 1) if tokens[word].is_word or tokens[word].norm == "-" else ():
            edge = word
            while is_joined(min(edge, edge + step)) and edge + step not in found:
                found.add(edge := edge + step)
    return sorted(found)


def quote(parse: Parse, words: Sequence[int]) -> str:
    """The words as typed, with an ellipsis where more than a word or two between them is left out."""
    tokens, words, text = parse.tokens, whole_words(parse, words), ""
    for before, word in zip((None, *words), words, strict=False):
        if before is None or word - before > 3:
            text += ("" if before is None else " … ") + tokens[word].text
        else:
            text += parse.text[tokens[before].end : tokens[word].end]
    return f"“{_shortened(text.split())}”"


def _shortened(words: list[str]) -> str:
    """A long phrase loses whole words from its middle. Only a run that is no word is cut."""
    words = [word if len(word) <= _LONGEST_QUOTE else f"{word[:20]}…{word[-20:]}" for word in words]
    head, tail = words[: (len(words) + 1) // 2], words[(len(words) + 1) // 2 :]
    while len(" ".join(head + tail)) > _LONGEST_QUOTE and len(head + tail) > 2:
        head, tail = (head[:-1], tail) if len(head) > len(tail) else (head, tail[1:])
    return " ".join(words if len(head + tail) >= len(words) - 1 else [*head, "…", *tail])
