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
_SUBJECTS, _OBJECTS = ("nsubj", "sb"), ("obj", "dobj", "iobj", "dative", "oa", "da")

Words = tuple[int, ...]
Phrases = Sequence[tuple[Words, str]]
"""Each with the name that its variants share."""


class Vocabulary(NamedTuple):
    """What holds of a language's words in any sentence."""

    articles: Set[str] = frozenset()
    indefinite: Set[str] = frozenset()
    conjunctions: Set[str] = frozenset()
    copulas: Set[str] = frozenset()
    empty_verbs: Set[str] = frozenset()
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
    is_in_dictionary: Callable[[str], bool] = lambda word: True
    person_of: Callable[[Token], str] = lambda token: ""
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
    names: Sequence[Words] = ()
    connectives: Phrases = ()

    def __init__(self, parse: Parse) -> None:
        self.parse, self.tokens = parse, parse.tokens

    def modals(self, negations: Sequence[records.Negation]) -> Iterable[records.Modal]:
        """Each takes in those of ``negations`` that belong to it."""
        return ()

    def is_content(self, word: int) -> bool:
        token = self.tokens[word]
        return token.is_word and token.pos in _CONTENT and token.lemma not in self.vocabulary.empty_verbs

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
    def negating_words(self) -> set[int]:
        listed = self.parse.language.negations.split()
        found = {word for negation in self.negations if not negation.implied for word in negation.words}
        return found | {i for i, token in enumerate(self.tokens) if token.norm in listed}

    @cached_property
    def subjects_and_objects(self) -> list[tuple[int, int]]:
        """Of one verb. An auxiliary may hold the subject, and the verb below it the object."""
        tokens, helped = self.tokens, {x.head for x in self.tokens if x.pos == "AUX"}
        # Some parsers call the doer of a passive an object.
        doers = {x.head for x in tokens if x.dep == "case" and tokens[x.head].head in helped}
        return [
            (i, j)
            for i, subject in enumerate(tokens)
            if subject.dep in _SUBJECTS
            for j, target in enumerate(tokens)
            if target.dep in _OBJECTS
            and j not in doers
            and (
                subject.head == target.head
                or (tokens[target.head].dep == "oc" and subject.head == tokens[target.head].head)
            )
        ]

    @cached_property
    def spellings(self) -> records.Spellings:
        forms: records.Places = defaultdict(list)
        for index, token in enumerate(self.tokens):
            start = ["s" + token.norm[:SPELLING_START]] * (len(token.norm) >= SPELLING_START)
            for form in dict.fromkeys(("w" + token.norm, "l" + token.norm, "l" + (token.lemma or token.norm), *start)):
                forms[form].append(index)
        return records.Spellings(len(self.tokens), dict(forms), {}, {})
