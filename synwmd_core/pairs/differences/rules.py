"""The rules of value and logic, in the order in which they run."""

from collections.abc import Callable, Iterable
from functools import partial

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.exact import carried, terms, values, written
from synwmd_core.pairs.differences.exact.numerals import compare_numerals
from synwmd_core.pairs.differences.exact.required_terms import required_terms
from synwmd_core.pairs.differences.exact.untranslated import untranslated
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.logic import conditions, modals, names, polarity, quantifiers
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
)
"""Each rule with the kind of change that a language's cues must cover for it to run.

An earlier rule has the first claim on a word: the "no" of "no later than" is a bound, and negates nothing.
"""
_WITHOUT_CUES = (written.compare_as_written, compare_numerals)
_ACROSS_LANGUAGES = (carried.carried_over, compare_numerals)


def run_rules(pair: AlignedPair, glossary: Glossary) -> list[Finding]:
    """What all the rules find. No token is in two of the findings."""
    sides = Sides(pair)
    findings = []
    for rule in _rules_for(pair, glossary):
        for finding in rule(sides):
            if sides.claim(finding.a, finding.b):
                findings.append(finding)
    return findings


def _rules_for(pair: AlignedPair, glossary: Glossary) -> list[_Rule]:
    rules: list[_Rule] = [rule for rule, needed in _RULES if needed in pair.covers]
    if not rules:
        rules = list(_ACROSS_LANGUAGES if pair.is_across else _WITHOUT_CUES)
    rules.insert(0, partial(terms.glossary_terms, glossary=glossary))
    if pair.is_across:
        rules.insert(0, partial(untranslated, glossary=glossary))
    if pair.is_across and glossary:
        rules.append(partial(required_terms, glossary=glossary))
    return rules
