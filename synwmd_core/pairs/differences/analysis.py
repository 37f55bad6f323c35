"""``PairAnalysis``: the links and the differences of one pair of sentences."""

from collections.abc import Sequence
from functools import cached_property

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.changed_words import find_changed_words
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.order import find_shifts
from synwmd_core.pairs.differences.rules import run_rules
from synwmd_core.pairs.differences.wording import Wording


class PairAnalysis(AlignedPair):
    """An aligned pair that can also say how its sentences differ. Each part is worked out when it is first read.

    The itemised method, the warnings and the meaning check all read it. ``Scorer.for_pair`` makes one for them to
    share.
    """

    @cached_property
    def findings(self) -> list[Finding]:
        """What the rules of value and logic find, without a glossary."""
        return run_rules(self, Glossary())

    @cached_property
    def shifts(self) -> list[Finding]:
        """Swapped roles and changed order."""
        return list(find_shifts(self))

    def wording(self, glossary: Glossary | None = None) -> Wording:
        """Every token that differs, and what the exact rules make of it. This is all that the meaning check reads."""
        return Wording(self, run_rules(self, glossary) if glossary else self.findings)

    def changed_words(self, priced: Sequence[Finding]) -> list[Finding]:
        """The words that differ outside ``priced``, in the small groups that the itemised method charges for."""
        return list(find_changed_words(self, priced))
