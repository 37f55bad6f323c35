"""Tables of set phrases, and where a sentence uses them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Generic, TypeVar

from synwmd_core.text.tokens import Token

Sense = TypeVar("Sense")
_END = ""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def pair_set(pairs: str) -> frozenset[frozenset[str]]:
    """From "up/down in/out"; "a|b/c" stands for "a/c b/c"."""
    halves = ([half.split("|") for half in pair.split("/")] for pair in pairs.split())
    return frozenset(frozenset(pair) for one, other in halves for pair in product(one, other))


def _alternatives(slot: str) -> list[str]:
    """The words that one place of a pattern allows. An empty one stands for no word."""
    words = slot.rstrip("?").split("|")
    if slot.endswith("?"):
        words.append("")
    return words


class PhraseTable(Generic[Sense]):
    """Each sense has patterns, separated by commas.

    In a pattern, ``a|b`` is either word, ``a?`` may be absent, and a word in capitals stands for all its inflections.
    """

    def __init__(self, patterns: Mapping[Sense, str]) -> None:
        self._trie: dict[str, Any] = {}
        for sense, listed in patterns.items():
            for pattern in listed.split(","):
                slots = [_alternatives(slot) for slot in pattern.split()]
                for words in product(*slots):
                    node = self._trie
                    for word in filter(None, words):
                        node = node.setdefault(word, {})
                    node[_END] = sense

    def longest_at(self, tokens: Sequence[Token], start: int) -> tuple[tuple[int, ...], Sense] | None:
        """The tokens and the sense of the longest phrase that begins at ``start``."""
        found = None
        nodes = [self._trie]
        for end in range(start, len(tokens)):
            keys = (tokens[end].lemma.upper(), tokens[end].norm)
            nodes = [node[key] for node in nodes for key in keys if key and key in node]
            if not nodes:
                break
            for node in nodes:
                if _END in node:
                    found = tuple(range(start, end + 1)), node[_END]
        return found

    def find(self, tokens: Sequence[Token]) -> Iterator[tuple[tuple[int, ...], Sense]]:
        """From left to right, the longest phrase at each place."""
        first_free = 0
        for start, token in enumerate(tokens):
            opens = start >= first_free and (token.norm in self._trie or token.lemma.upper() in self._trie)
            if opens and (found := self.longest_at(tokens, start)):
                words, _ = found
                first_free = words[-1] + 1
                yield found
