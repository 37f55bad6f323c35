"""Everything that rules of value and logic can say of two aligned sentences."""

from collections.abc import Callable, Iterable
from functools import partial

from synwmd_core.pairs.differences.exact import carried, terms, values, written
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.logic import conditions, modals, names, polarity, quantifiers
from synwmd_core.pairs.differences.numerals import compare_numerals
from synwmd_core.pairs.differences.sides import Sides

_Rule = Callable[[Sides], Iterable[Finding]]

_RULES = (
    (written.compare_as_written, "replaced"),
    (values.compare_values, "quantity"),
    (names.abbreviations, "name"),
    (terms.spellings, "replaced"),
    (conditions.compare_conditions, "condition"),
    (modals.compare_modals, "modal"),
    (quantifiers.compare_quantifiers, "quantifier"),
    (polarity.answers, "opposite"),
    (polarity.negating_affixes, "negation"),
    (polarity.negations_and_opposites, "negation"),
    (quantifiers.compare_restrictions, "quantifier"),
    (quantifiers.compare_connectives, "connective"),
    (names.compare_names, "name"),
    (names.compare_persons, "name"),
)
"""With the cues that each needs. An earlier one has the first claim: the "no" of "no later than" negates nothing."""
_WITHOUT_CUES = (written.compare_as_written, compare_numerals)
_ACROSS_LANGUAGES = (carried.carried_over, compare_numerals)


def run_rules(sides: Sides, glossary: Glossary) -> list[Finding]:
    """No token is in two of the findings."""
    pair = sides.pair
    rules: list[_Rule] = [rule for rule, needed in _RULES if needed in pair.covers]
    rules = rules or list(_ACROSS_LANGUAGES if pair.is_across else _WITHOUT_CUES)
    # No term of a glossary can excuse a text that was not translated.
    rules[:0] = [*[carried.untranslated] * pair.is_across, partial(terms.glossary_terms, glossary=glossary)]
    return [finding for rule in rules for finding in rule(sides) if sides.claim(finding.a, finding.b)]
