"""Everything that rules of value and logic can say of two aligned sentences."""

from synwmd_core.differences.exact import conditions, modals, names, polarity, quantifiers, terms, values
from synwmd_core.differences.exact.sides import Sides
from synwmd_core.differences.findings import Finding
from synwmd_core.differences.glossary import Glossary
from synwmd_core.differences.numerals import compare_numerals

_RULES = (
    (values.compare_values, "quantity"),
    (values.compare_signs, "quantity"),
    (terms.abbreviations, "replaced"),
    (terms.spellings, "replaced"),
    (conditions.compare_conditions, "condition"),
    (modals.compare_modals, "modal"),
    (quantifiers.compare_quantifiers, "quantifier"),
    (polarity.answers, "opposite"),
    (polarity.symbols, "opposite"),
    (polarity.negating_affixes, "negation"),
    (polarity.negations_and_opposites, "negation"),
    (quantifiers.compare_restrictions, "quantifier"),
    (quantifiers.compare_connectives, "connective"),
    (names.compare_names, "name"),
    (names.compare_technical_terms, "replaced"),
    (names.compare_persons, "name"),
)
"""With the cues that each needs. An earlier one has the first claim: the "no" of "no later than" negates nothing."""


def run_rules(sides: Sides, glossary: Glossary) -> list[Finding]:
    """No token is in two of the findings."""
    if "quantity" not in sides.pair.covers:
        return compare_numerals(sides)
    found = [finding for finding in terms.glossary_terms(sides, glossary) if sides.claim(finding.a, finding.b)]
    for rule, needed in _RULES:
        if needed in sides.pair.covers:
            found += [finding for finding in rule(sides) if sides.claim(finding.a, finding.b)]
    return found
