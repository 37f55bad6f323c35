"""Plain sentences about one explanation, made from its own numbers."""

from collections.abc import Iterable, Sequence

from synwmd_core.pairs.differences import quoting
from synwmd_core.pairs.explanation import Explanation, GapShare, WordValues
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.tokens import Parse

_MAX_NAMED = 12
_LEAST_SHARE = 0.0005
_DISTANT_UNDER = 2.0
"""A rating."""
_AMOUNTS = (
    (0.999, "Every word"),
    (0.85, "Nearly everything"),
    (0.6, "Most of what is said"),
    (0.35, "About half of what is said"),
)
"""Each with the least share of the flow that must have a partner."""


def listed(items: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def quoted(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    named = ", ".join(f"“{word}”" for word in distinct[:_MAX_NAMED])
    return named if len(distinct) <= _MAX_NAMED else f"{named} and {len(distinct) - _MAX_NAMED} more"


def quote(parse: Parse, word: int) -> str:
    return f"“{parse.tokens[word].text}”"


def by_weight(parse: Parse, values: WordValues) -> list[int]:
    """The words that take part, heaviest first, with stop words last."""
    flows = dict(zip(values.words, values.flows, strict=True))
    words = [word for word in values.words if parse.tokens[word].is_word]
    return sorted(words, key=lambda word: (parse.tokens[word].norm in stop_words(parse.language), -flows[word]))


def difference_in_words(explanation: Explanation, difference: GapShare) -> str:
    in_a, in_b = quoting.quote(explanation.a, difference.a), quoting.quote(explanation.b, difference.b)
    if difference.a and difference.b:
        return f"the place of {in_a}" if difference.is_of_order else f"{in_a} ↔ {in_b}"
    if difference.a:
        return f"{in_a}, only in A"
    return f"{in_b}, only in B" if difference.b else "a space or a capital"


def scale_in_words(explanation: Explanation) -> str:
    gap = explanation.match.gap
    return "on the model's own scale" if gap and not gap.is_bounded else "from 0 to 1"


def why(explanation: Explanation) -> str:
    """One sentence: what the two have in common, and what sets them apart."""
    a, b, match = explanation.a, explanation.b, explanation.match
    norms_a, norms_b = ([token.norm for token in parse.tokens if token.is_word] for parse in (a, b))
    if match.discount:
        return match.discount.message
    if norms_a == norms_b:
        return "The two sentences have the same words in the same order."
    if match.gap and match.gap.shares:
        largest = match.gap.shares[0]
        if largest.share < _LEAST_SHARE:
            return "No difference lowers this model's score."
        return f"The difference that costs most is {difference_in_words(explanation, largest)}: {largest.share:.3f}."
    if match.charges:
        charge = max(match.charges, key=lambda charge: charge.points)
        return f"The largest charge is {charge.points:.1f} points: {charge.reason}."
    if sorted(norms_a) == sorted(norms_b):
        return "The words are the same, so only their order and their roles can set the sentences apart."
    linked_a = {link.a for link in explanation.links}
    linked_b = {link.b for link in explanation.links}
    covered = (sum(map(match.a.flow_of, linked_a)) + sum(map(match.b.flow_of, linked_b))) / 2
    sentence = f"{_amount(covered)} has a partner in the other sentence"
    is_distant = explanation.rating is not None and explanation.rating < _DISTANT_UNDER
    reworded = _reworded(explanation, costliest_first=is_distant)
    least_named, _ = _AMOUNTS[-1]
    if reworded and covered >= least_named:
        if is_distant:
            sentence += ", but some are only loosely alike"
        sentence += f", as in {listed(reworded[:2])}"
    alone = []
    for label, parse, values, linked in (("A", a, match.a, linked_a), ("B", b, match.b, linked_b)):
        unlinked = [word for word in by_weight(parse, values) if word not in linked and _has_content(parse, word)]
        if unlinked:
            alone.append(f"{quote(parse, unlinked[0])} in {label}")
    if alone and covered:
        verb = "has" if len(alone) == 1 else "have"
        sentence += f"; {listed(alone)} {verb} none"
    return f"{sentence}."


def _amount(covered: float) -> str:
    for least, text in _AMOUNTS:
        if covered >= least:
            return text
    return "Little" if covered else "No word"


def _has_content(parse: Parse, word: int) -> bool:
    return parse.tokens[word].is_word and parse.tokens[word].norm not in stop_words(parse.language)


def _reworded(explanation: Explanation, *, costliest_first: bool) -> list[str]:
    """Links between different content words, changes of meaning aside: the costliest or weightiest first."""
    a, b, match = explanation.a, explanation.b, explanation.match
    changed = [change.a for change in explanation.changes if change.material and change.a]
    links = [
        link
        for link in explanation.links
        if not any(start <= a.tokens[link.a].start < end for start, end in changed)
        and a.tokens[link.a].lemma != b.tokens[link.b].lemma
        and _has_content(a, link.a)
        and _has_content(b, link.b)
    ]
    if costliest_first:
        # A share is of the distance under transport, and otherwise of the similarity.
        links.sort(key=lambda link: match.a.share_of(link.a), reverse=match.transport is not None)
    else:
        links.sort(key=lambda link: -link.confidence * match.a.flow_of(link.a))
    return [f"{quote(a, link.a)} ↔ {quote(b, link.b)}" for link in links]
