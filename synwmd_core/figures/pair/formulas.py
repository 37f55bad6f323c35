"""Each method's formula with one pair's numbers in it."""

from synwmd_core.figures.markup import Card
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.methods.registry import METHODS


def _number(value: float, digits: int = 3) -> str:
    # Adding 0.0 turns a negative zero into zero.
    return f"{round(value, digits) + 0.0:.{digits}f}".replace("-", "−")


def score_card(explanation: Explanation, leading: bool = False) -> Card:
    label = f"{METHODS[explanation.method].title} similarity"
    return Card(label, _number(explanation.similarity), lines=working(explanation), leading=leading)


def working(explanation: Explanation) -> list[tuple[str, str]]:
    """The lines of the sum, each as its words and its number. The last number is the similarity."""
    match = explanation.match
    if not match.discount or match.charges is not None:
        return _of_the_method(explanation, _number(match.similarity))
    before = _number(match.discount.before)
    last = f"{match.discount.reason}: {before} × {1 - match.discount.share:.2g}"
    return [*_of_the_method(explanation, before), (last, _number(match.similarity))]


def _of_the_method(explanation: Explanation, similarity: str) -> list[tuple[str, str]]:
    match = explanation.match
    shares = sum(match.a.shares) + sum(match.b.shares)
    if match.charges is not None:
        points = sum(charge.points for charge in match.charges)
        return [("Full marks", "5.000"), ("All charges", _number(-points)), (f"{_number(5 - points)} ÷ 5", similarity)]
    if gap := match.gap:
        return [
            ("A against its own copy", _number(gap.perfect)),
            ("The shares of all differences", _number(-shares)),
            ("The model's own score", similarity),
        ]
    if transport := match.transport:
        lines = [("Distance: mass × cost over all flows", _number(transport.distance))]
        if METHODS[explanation.method].has_subtrees:
            lines += [
                ("What the sentences cost against themselves", _number(transport.corrected - transport.distance)),
                ("Corrected distance: the words' shares", _number(transport.corrected)),
            ]
        return [*lines, (f"exp(−{_number(transport.corrected)})", similarity)]
    total = ("The words' shares" if shares >= 0 else f"The words' shares, {_number(shares)}, raised to 0", similarity)
    if mix := match.mix:
        weight = mix.semantic_weight
        return [
            (f"Meaning (SIF): {weight:.3g} × {_number(mix.semantic)}", _number(weight * mix.semantic)),
            (f"Order: {1 - weight:.3g} × {_number(mix.order)}", _number((1 - weight) * mix.order)),
            total,
        ]
    return [("All words of A", _number(sum(match.a.shares))), ("All words of B", _number(sum(match.b.shares))), total]
