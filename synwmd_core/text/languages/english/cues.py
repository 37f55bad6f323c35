"""The cues of an English sentence, each read when a rule first asks for it."""

from collections.abc import Iterable, Sequence
from functools import cached_property as lazy

from synwmd_core.text.languages.cues import Cues, Vocabulary
from synwmd_core.text.languages.english import abbreviations, negation, opposites, quantifiers, roles, spelling
from synwmd_core.text.languages.english.conditions import find_subordinates
from synwmd_core.text.languages.english.modals import HEDGES, find_modals
from synwmd_core.text.languages.english.numbers import find_numbers
from synwmd_core.text.languages.english.phrases import word_set
from synwmd_core.text.languages.english.spelling import singular
from synwmd_core.text.languages.english.values.reading import BOUNDING_WORDS, find_values
from synwmd_core.text.languages.records import Modal, Negation


class EnglishCues(Cues):
    covers = word_set("quantity time condition modal quantifier connective negation opposite name replaced roles")
    vocabulary = Vocabulary(
        articles=word_set("a an the"),
        indefinite=word_set("a an"),
        conjunctions=word_set("and or nor"),
        copulas=word_set("is are was were"),
        linking_verbs=word_set("be"),
        empty_verbs=word_set("be do have"),
        plain_negation="not",
        denying_connectives=word_set("nor"),
        having_suffix="ful",
        flexible_modals=word_set("may"),
        past_modals=word_set("would could"),
        modal_tense_pairs=(word_set("will would"),),
        negations=negation.NEGATIONS | {"one", "longer"},
        placing=word_set("on in at for = exactly"),
        hedging=HEDGES,
        denying=negation.NEGATIVE_IN_SENSE,
        bounding=BOUNDING_WORDS,
        restricting=quantifiers.RESTRICTIVE_IN_SENSE,
        singular=singular,
        common_spelling=spelling.common_spelling,
        initials_of=abbreviations.initials_of,
        spelt_out=abbreviations.spelt_out,
        are_opposed=opposites.opposed_by_rule,
        are_converse=roles.are_converse,
        is_symmetric=roles.is_symmetric,
    )
    _numbers = lazy(lambda self: tuple(find_numbers(self.tokens)))
    spellings = lazy(lambda self: spelling.spellings_of(self.tokens, self._numbers))
    values = lazy(lambda self: find_values(self.tokens, self._numbers))
    negations = lazy(lambda self: negation.find_negations(self.tokens))
    negated_forms = lazy(lambda self: list(opposites.negated_forms(self.tokens)))
    quantifiers = lazy(lambda self: list(quantifiers.find_quantifiers(self.tokens)))
    subordinates = lazy(lambda self: list(find_subordinates(self.tokens, self.clauses)))
    roles = lazy(lambda self: roles.find_roles(self.tokens))
    passive_verbs = lazy(lambda self: roles.passive_verbs(self.tokens))
    answers = lazy(lambda self: tuple(i for i in range(len(self.tokens)) if negation.is_answer(self.tokens, i)))
    restrictions = lazy(lambda self: quantifiers.find_restrictions(self.tokens))
    connectives = lazy(lambda self: list(quantifiers.find_connectives(self.tokens)))

    def modals(self, negations: Sequence[Negation]) -> Iterable[Modal]:
        return find_modals(self.tokens, self.clauses, negations)
