"""Everything that rules of value and logic can say of two aligned sentences."""

from synwmd_core.differences.exact import terms, values, written
from synwmd_core.differences.findings import Finding
from synwmd_core.differences.glossary import Glossary
from synwmd_core.differences.logic import conditions, modals, names, polarity, quantifiers
from synwmd_core.differences.numerals import compare_numerals
from synwmd_core.differences.sides import Sides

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


def run_rules(sides: Sides, glossary: Glossary) -> list[Finding]:
    """No token is in two of the findings."""
    if "quantity" not in sides.pair.covers:
        return compare_numerals(sides)
    found = [finding for finding in terms.glossary_terms(sides, glossary) if sides.claim(finding.a, finding.b)]
    for rule, needed in _RULES:
        if needed in sides.pair.covers:
            found += [finding for finding in rule(sides) if sides.claim(finding.a, finding.b)]
    return found
