"""The records that a parse is made of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from synwmd_core.errors import InputError
from synwmd_core.text.language import ENGLISH, Language

Span = tuple[int, int]
"""Start and end in a text as typed, in code points."""


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    """As typed: ``Parse.text[start:end]``. Only the parts of a contraction, which share its place, differ."""
    start: int
    end: int
    head: int
    """Index of the governing token; a root is its own head."""
    dep: str
    norm: str
    """Lower-cased, with contractions spelt out ("n't" is "not"): the key in flow tables."""
    is_word: bool
    """False for punctuation."""
    lemma: str = ""
    pos: str = ""
    tag: str = ""


@dataclass(frozen=True, slots=True)
class Parse:
    """A text and its dependency forest: one tree for each of its sentences."""

    text: str
    tokens: tuple[Token, ...]
    cleaned: str
    """What the models read: the text as ``cleaning.clean`` gives it."""
    spans: tuple[tuple[int, int], ...]
    """Each token's place in ``cleaned``."""
    language: Language = ENGLISH
    contractions: tuple[tuple[int, int], ...] = ()
    """The first and last token of each word that a given parse splits, as "zum" into "zu" and "dem"."""
    is_given: bool = False
    """Whether it came from a file, whose labels the rules do not know."""

    @property
    def heads(self) -> list[int]:
        return [token.head for token in self.tokens]

    def with_head(self, word: int, head: int) -> "Parse":
        """This parse with one word attached elsewhere; ``head == word`` makes it a root."""
        count = len(self.tokens)
        if not (0 <= word < count and 0 <= head < count):
            raise InputError(f"This sentence has tokens 0 to {count - 1}. Choose a word and a head among them.")
        tokens = list(self.tokens)
        moved = tokens[word]
        if moved.head == head:
            return self
        ancestor = head
        while ancestor != word and tokens[ancestor].head != ancestor:
            ancestor = tokens[ancestor].head
        if ancestor == word and head != word:
            # The new head hangs below the word, so it takes the word's place; otherwise they would form a loop.
            tokens[head] = replace(tokens[head], head=head if moved.head == word else moved.head, dep=moved.dep)
        if head == word:
            dep = "ROOT"
        elif ancestor == word or moved.head == word:
            # Its own label does not fit there, and "dep" is the label for an unknown relation.
            dep = "dep"
        else:
            dep = moved.dep
        tokens[word] = replace(moved, head=head, dep=dep)
        return replace(self, tokens=tuple(tokens))


def norm_at(tokens: Sequence[Token], index: int) -> str:
    """The ``norm`` of the token at this index. Empty outside the sentence."""
    return tokens[index].norm if 0 <= index < len(tokens) else ""
