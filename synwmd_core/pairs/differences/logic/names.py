"""A name against its initials."""

from collections.abc import Iterator

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.sides import Sides


def abbreviations(sides: Sides) -> Iterator[Finding]:
    for side in (0, 1):
        reason = f"{sides.field(side)} may be short for {sides.field(1 - side)}"
        for short in list(sides.new_words(side)):
            letters = sides.vocabulary.initials_of(sides.tokens[side][short])
            if not letters:
                continue
            for start in list(sides.new_words(1 - side)):
                long = sides.vocabulary.spelt_out(letters, sides.tokens[1 - side], start)
                # Two words can have these initials by chance, so they must also be linked to them.
                if long and (len(letters) > 2 or sides.partners(side, [short]) & set(long)):
                    a, b = in_order(side, (short,), long)
                    yield sides.finding("replaced", "equal", a, b, reason=reason)
