"""What a translation loses for text that it left untranslated. Every method would give a copy full marks."""

from dataclasses import replace

from synwmd_core.pairs.differences.exact.untranslated import leftovers
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.explanation import FULL_MARKS, Charge, Discount, Match, WordValues
from synwmd_core.text.tokens import Parse


def discount_for(a: Parse, b: Parse, glossary: Glossary, similarity: float) -> Discount | None:
    """None unless some of the text is certainly untranslated. ``similarity`` is the method's own."""
    if a.language == b.language:
        return None
    # In a fixed order, so that the score is the same in both directions.
    if is_swapped := a.language.code > b.language.code:
        a, b = b, a
    found = [leftover for leftover in leftovers(a, b, glossary) if leftover.is_certain]
    if not found:
        return None
    words_a = tuple(word for leftover in found for word in leftover.a if a.tokens[word].is_word)
    words_b = tuple(word for leftover in found for word in leftover.b if b.tokens[word].is_word)
    source = found[0].source
    target, words = (b, words_b) if source == 0 else (a, words_a)
    share = len(words) / sum(token.is_word for token in target.tokens)
    label = "B" if bool(source) == is_swapped else "A"
    what = label if share == 1 else f"{share:.0%} of {label}"
    reason = f"{what} is left untranslated, in {(a, b)[source].language.title}"
    if is_swapped:
        words_a, words_b = words_b, words_a
    return Discount(reason, share, before=similarity, a=words_a, b=words_b)


def discounted(match: Match, discount: Discount) -> Match:
    """The match with the lower similarity. A receipt gets a line for it, so that its charges still add up."""
    match = replace(match, similarity=discount.after, discount=discount)
    if match.charges is None:
        return match
    points = FULL_MARKS * (discount.before - discount.after)
    charge = Charge(discount.reason, points, discount.a, discount.b, kind="untranslated")
    return replace(
        match,
        a=_charged(match.a, discount.a, points / 2),
        b=_charged(match.b, discount.b, points / 2),
        charges=tuple(sorted((charge, *match.charges), key=lambda charge: -charge.points)),
    )


def _charged(values: WordValues, words: tuple[int, ...], points: float) -> WordValues:
    taking_part = [word for word in words if word in values.words] or values.words
    return values.plus(taking_part, [points / len(taking_part)] * len(taking_part))
