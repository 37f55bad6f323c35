"""Everything that rules of value and logic can say of two aligned sentences."""

from weakref import WeakKeyDictionary

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.exact import conditions, modals, names, polarity, quantifiers, terms, values
from synwmd_core.differences.exact.sides import Sides
from synwmd_core.differences.findings import Finding
from synwmd_core.differences.glossary import Glossary
from synwmd_core.differences.numerals import compare_numerals

_NO_GLOSSARY = Glossary()
_RULES = (
    values.compare_values,
    values.compare_signs,
    terms.abbreviations,
    terms.spellings,
    conditions.compare_conditions,
    modals.compare_modals,
    quantifiers.compare_quantifiers,
    polarity.answers,
    polarity.symbols,
    polarity.negating_affixes,
    polarity.negations_and_opposites,
    quantifiers.compare_restrictions,
    quantifiers.compare_connectives,
    names.compare_names,
    names.compare_technical_terms,
    names.compare_persons,
)
"""An earlier rule has the first claim to a word: the "no" of "no later than" negates nothing."""


# The meaning check asks twice about one pairing: for the itemised charges, and for itself.
_found: WeakKeyDictionary[Pairing, tuple[Glossary, list[Finding]]] = WeakKeyDictionary()


def find_findings(pairing: Pairing, glossary: Glossary = _NO_GLOSSARY) -> list[Finding]:
    """No token is in two of them."""
    if not pairing.has_rules:
        return compare_numerals(pairing.a.sentence.parse, pairing.b.sentence.parse, pairing.as_given("A", "B"))
    used, found = _found.get(pairing, (None, []))
    if used != glossary:
        sides, found = Sides(pairing), []
        for rule in (lambda sides: terms.glossary_terms(sides, glossary), *_RULES):
            found += [finding for finding in rule(sides) if sides.claim(finding.a, finding.b)]
        _found[pairing] = glossary, found
    return list(found)
