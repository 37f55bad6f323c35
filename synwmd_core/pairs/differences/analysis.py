"""``PairAnalysis``: the links and the differences of one pair of sentences."""

from collections.abc import Sequence
from functools import cached_property

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.changed_words import find_changed_words
from synwmd_core.pairs.differences.edits import find_edits
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.glossary import Glossary
from synwmd_core.pairs.differences.order import find_shifts, with_roles_from_vectors
from synwmd_core.pairs.differences.rules import run_rules
from synwmd_core.pairs.differences.translation import find_translation_edits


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

    def edits(self, glossary: Glossary | None = None) -> list[Finding]:
        """Every place where the texts differ, for the meaning check: the findings, the shifts and all other wording."""
        found = sorted(run_rules(self, glossary) if glossary else self.findings)
        edits = find_translation_edits(self, found) if self.is_across else find_edits(self, found, self.shifts)
        if self.covers:
            return edits
        # Without cues there are no shifts, so the vectors must show who does what.
        return with_roles_from_vectors(self, edits)

    def changed_words(self, priced: Sequence[Finding]) -> list[Finding]:
        """The words that differ outside ``priced``, in the small groups that the itemised method charges for."""
        return list(find_changed_words(self, priced))
