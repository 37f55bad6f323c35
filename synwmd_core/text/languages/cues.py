"""What the rules may know of one sentence. A language overrides the parts that it can read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from synwmd_core.text.languages import records
from synwmd_core.text.languages.clauses import Clauses
from synwmd_core.text.tokens import Parse, Token

if TYPE_CHECKING:
    from synwmd_core.text.languages.numerals import Numeral

SPELLING_START = 4
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ", "")
"""Without a parser, every word counts."""

Words = tuple[int, ...]
Phrases = Sequence[tuple[Words, str]]
"""Each with the name that its variants share."""


class Vocabulary(NamedTuple):
    """What holds of a language's words in any sentence."""

    articles: Set[str] = frozenset()
    indefinite: Set[str] = frozenset()
    conjunctions: Set[str] = frozenset()
    copulas: Set[str] = frozenset()
    linking_verbs: Set[str] = frozenset()
    """Lemmas that only join a subject to what is said of it, as "be" does."""
    empty_verbs: Set[str] = frozenset()
    """Lemmas that are no content words, whatever their part of speech."""
    plain_negation: str = ""
    """The word that is merely added to a clause to deny it, as "not" is. Others take a word's place: "no" for "a"."""
    denying_connectives: Set[str] = frozenset()
    """Names of connectives that are negations too, as "nor" is."""
    having_suffix: str = ""
    """What makes of a stem the contrary of its negated form: the "ful" of "harmful" against "harmless"."""
    flexible_modals: Set[str] = frozenset()
    """Names of modals that can stand in for another one in any of their senses."""
    past_modals: Set[str] = frozenset()
    """Names of modals that often only follow the tense of the sentence."""
    modal_tense_pairs: Sequence[Set[str]] = ()
    """Names of two modals that have one sense, but cannot stand in for each other since their tense differs."""
    negations: Set[str] = frozenset()
    """With the further words of those that have several, as "no longer" has."""
    placing: Set[str] = frozenset()
    """Prepositions that give a value exactly, as "on" does."""
    hedging: Set[str] = frozenset()
    """This and the next three are lemmas that can do a modal's, a negation's, a bound's or "only"'s work."""
    denying: Set[str] = frozenset()
    bounding: Set[str] = frozenset()
    restricting: Set[str] = frozenset()
    singular: Callable[[str], str] = str.casefold
    common_spelling: Callable[[Sequence[str]], str] = "".join
    """Of a word, or of its parts between hyphens: alike only for its known variants."""
    initials_of: Callable[[Token], str] = lambda token: ""
    spelt_out: Callable[[str, Sequence[Token], int], Words] = lambda letters, tokens, start: ()
    are_opposed: Callable[[Token, Token], bool] = lambda one, other: False
    are_converse: Callable[[Token, Token], bool] = lambda one, other: False
    is_symmetric: Callable[[Token, str], bool] = lambda token, preposition: False


class Cues:
    """``covers`` holds the kinds of change that the language can find: it tells "no negation" from "cannot see one"."""

    covers: Set[str] = frozenset()
    vocabulary = Vocabulary()
    values: Sequence[records.StatedValue] = ()
    negations: Sequence[records.Negation] = ()
    negated_forms: Sequence[records.NegatedForm] = ()
    quantifiers: Sequence[records.Quantifier] = ()
    subordinates: Sequence[records.Subordinate] = ()
    roles: Sequence[set[records.Role]] = ()
    passive_verbs: Set[int] = frozenset()
    answers: Words = ()
    restrictions: Sequence[Words] = ()
    connectives: Phrases = ()

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.tokens = parse.tokens

    def modals(self, negations: Sequence[records.Negation]) -> Iterable[records.Modal]:
        """Each takes in those of ``negations`` that belong to it."""
        return ()

    def is_content(self, word: int) -> bool:
        token = self.tokens[word]
        return token.is_word and token.pos in _CONTENT and token.lemma not in self.vocabulary.empty_verbs

    def is_placeholder(self, word: int) -> bool:
        """Whether the word only fills a place that grammar demands, as both words of "there is" do."""
        token = self.tokens[word]
        return token.lemma in self.vocabulary.linking_verbs or token.dep == "expl"

    @cached_property
    def clauses(self) -> Clauses:
        return Clauses(self.tokens)

    @cached_property
    def numerals(self) -> "list[Numeral]":
        from synwmd_core.text.languages.numerals import reader_for

        return reader_for(self.parse.language.code).read(self.parse.cleaned)

    def words_in(self, span: tuple[int, int]) -> Words:
        """The tokens that a stretch of the cleaned text touches."""
        return tuple(i for i, (start, end) in enumerate(self.parse.spans) if start < span[1] and span[0] < end)

    @cached_property
    def spellings(self) -> records.Spellings:
        forms: records.Places = defaultdict(list)
        for index, token in enumerate(self.tokens):
            own = ["w" + token.norm, "l" + token.norm, "l" + (token.lemma or token.norm)]
            if len(token.norm) >= SPELLING_START:
                own.append("s" + token.norm[:SPELLING_START])
            for form in dict.fromkeys(own):
                forms[form].append(index)
        return records.Spellings(len(self.tokens), dict(forms), entries={}, joined={})
