"""Numbers compared without knowing the language: all that can be said exactly where no cue covers values."""

from itertools import zip_longest

from synwmd_core.differences.findings import Finding
from synwmd_core.differences.sides import Sides
from synwmd_core.languages.numerals import Numeral


def _may_agree(one: Numeral, other: Numeral) -> bool:
    """Also 5 pm and 17 Uhr, or 1 g and 1000 mg: where the units differ, nothing here can tell."""
    if one.values & other.values:
        return True
    low, high = sorted((min(one.values), min(other.values)))
    is_scaled = low > 0 and (high / low).normalize().as_tuple().digits == (1,)
    is_hour = high - low == 12 and high <= 24 and bool({one.unit, other.unit} & {"pm", "p"})
    return is_hour or (is_scaled and one.unit != other.unit and bool(one.unit and other.unit))


def compare_numerals(sides: Sides) -> list[Finding]:
    """The numbers that the other text lacks, paired in their order. One in words counts only as the sole leftover."""
    left, names = [list(cues.numerals) for cues in sides.cues], (sides.label(0), sides.label(1))
    for agree in (lambda x, y: x.values & y.values, _may_agree):
        for one in list(left[0]):
            if other := next((other for other in left[1] if agree(one, other)), None):
                left[0].remove(one)
                left[1].remove(other)
    found = []
    left = [[numeral for numeral in own if not numeral.is_spelt or min(numeral.values) > 1] for own in left]
    if list(map(len, left)) != [1, 1]:
        left = [[numeral for numeral in own if not numeral.is_spelt] for own in left]
    for x, y in zip_longest(*left):
        if x and y:
            said = sorted(zip(names, (x.text, y.text), strict=True))
            reason = " where ".join(f"{name} says “{text}”" for name, text in said)
            hint = Finding("quantity", "ambiguous", x.words, y.words, reason, "hint")
            found.append(hint if x.is_spelt or y.is_spelt else hint._replace(effect="conflict", strength="exact"))
        else:
            reason = f"Only {names[x is None]} has the number “{(x or y).text}”"
            found.append(Finding("quantity", "ambiguous", x.words if x else (), y.words if y else (), reason, "hint"))
    return found
