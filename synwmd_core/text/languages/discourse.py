"""What a comparison of documents needs of a language, beyond the cues of one sentence."""

from collections.abc import Callable, Set
from typing import NamedTuple

from synwmd_core.text.tokens import Parse


class Discourse(NamedTuple):
    pronouns: Set[str] = frozenset()
    """In lower case: first words that may stand for something in the sentence before."""
    refers_back: Callable[[Parse], bool] = lambda parse: False
    """Whether a first word that is one of ``pronouns`` does."""
    antecedent: Callable[[Parse, str], str] = lambda parse, pronoun: ""
    """The words of an earlier sentence that could take the pronoun's place. Empty if it has none."""
    binding: Set[str] = frozenset()
    """Lemmas that give, take or name a right or a duty without a modal."""
    courtesies: Set[str] = frozenset()
    ordering: Set[str] = frozenset()
    """Words by which a lead-in or a heading says that the order of its list is meant."""
