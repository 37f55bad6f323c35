"""The one judge of meaning, for pairs and for the sentences of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scipy.special import expit

from synwmd_core.analysis.sentence import Sentence
from synwmd_core.differences.findings import SAYS_MORE
from synwmd_core.explanation import Meaning
from synwmd_core.languages.detection import looks_english
from synwmd_core.meaning import entailment
from synwmd_core.meaning.changes import describe, effect_of
from synwmd_core.meaning.evidence import MOST_TESTED, Evidence, Tested, gather
from synwmd_core.meaning.features import CERTAIN, Measured, log_odds, measured
from synwmd_core.meaning.numbers_only import check_numbers
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.methods.base import Context
from synwmd_core.methods.itemised.method import ItemisedMethod
from synwmd_core.support.coefficients import Model, shipped_models

SAME_FROM = 0.6
CHANGED_BELOW = 0.4
"""Between the two, the check is unsure."""
SUPPORTED = 0.5
_SURELY_SUPPORTED = 0.9
SAID_ELSEWHERE = "What differs here is said elsewhere in the other text, or follows from it."
_MATERIAL = 0.5
_CERTAIN_WEIGHT = 0.9
_MOST_DESPITE_A_RULE = 0.35


def change_odds(numbers: Measured, model: Model) -> list[float]:
    return [log_odds(features, model["change"]) for features in numbers.changes]


def chance_of_same(numbers: Measured, model: Model) -> float:
    """Where a rule is certain of a change, no other evidence can outweigh it."""
    chance = float(expit(log_odds(numbers.with_changes(change_odds(numbers, model)), model["same"])))
    return chance * _MOST_DESPITE_A_RULE if CERTAIN in numbers.pair else chance


def _relation(evidence: Evidence, material: Sequence[Tested]) -> str:
    effects = {effect_of(evidence, item) for item in material} - {"ambiguous"}
    if not effects:
        return "unsure"
    if "conflict" in effects:
        return "conflict"
    if len(effects) > 1:
        return "different"
    effect = effects.pop()
    return SAYS_MORE[1 - SAYS_MORE.index(effect)] if effect in SAYS_MORE and evidence.pair.swapped else effect


def _verdict(evidence: Evidence, model: Model) -> Meaning:
    numbers, differences = measured(evidence), evidence.open_differences
    same = chance_of_same(numbers, model)
    weights = [
        _CERTAIN_WEIGHT + (1 - _CERTAIN_WEIGHT) * weight if item.edit.is_change else weight
        for item, weight in zip(differences, expit(change_odds(numbers, model)).tolist(), strict=True)
    ]
    # Unless the meaning is the same, something must be named.
    least = min(_MATERIAL, max(weights, default=0)) if same < SAME_FROM else 2.0
    material = [item for item, weight in zip(differences, weights, strict=True) if weight >= least]
    relation = "same" if same >= SAME_FROM else _relation(evidence, material) if same < CHANGED_BELOW else "unsure"
    changes = [describe(evidence, item, w, w >= least) for item, w in zip(differences, weights, strict=True)]
    changes += [describe(evidence, item, 0.0, False) for item in evidence.differences if item.edit.is_equal]
    skipped = any(item.skipped for item in differences)
    note = f"Only the {MOST_TESTED} largest differences were tested one by one." if skipped else ""
    if relation == "unsure" and numbers.pair.get(CERTAIN) and same < CHANGED_BELOW:
        # What can be read two ways is neither the same nor changed.
        same = 0.5
    changes.sort(key=lambda change: -change.weight)
    follows = evidence.pair.as_given(*(float(expit(-odds.unsupported)) for odds in evidence.whole))
    return Meaning(relation, same, tuple(changes), note, *follows)


@dataclass(frozen=True)
class Judge:
    """The sentences and ``context`` are those of the default settings, on which the weights were fitted."""

    context: Context
    options: MeaningOptions

    def evidence(self, a: Sentence, b: Sentence) -> Evidence:
        itemised, pair = ItemisedMethod(), self.context.analysis(a, b)
        match = itemised.match(itemised.prepare(a, self.context), itemised.prepare(b, self.context), self.context)
        ask = entailment.load(self.options.model).probabilities
        return gather(pair, pair.findings_with(self.options.glossary), match, ask)

    def judge(self, a: Sentence, b: Sentence) -> Meaning:
        if a.parse.cleaned == b.parse.cleaned:
            return Meaning("same", 1.0)
        if not (pair := self.context.analysis(a, b)).covers:
            return check_numbers(pair)
        if foreign := [label for label, sentence in (("A", a), ("B", b)) if not looks_english(sentence.parse)]:
            which = f"{foreign[0]} does not look" if len(foreign) == 1 else "Neither text looks"
            note = f"{which} like English, so the check cannot judge the meaning."
            return Meaning("unsure", 0.5, note=note, is_foreign=True)
        return _verdict(self.evidence(a, b), shipped_models("meaning")["default"])

    def support(self, claim: str, passages: Iterable[str]) -> tuple[float, int | None]:
        """The best chance that the claim follows from one of the passages, and from which. Give the likeliest first."""
        best: tuple[float, int | None] = 0.0, None
        for place, passage in enumerate(passages):
            [chances] = entailment.load(self.options.model).probabilities([(passage, claim)])
            if (chance := float(chances[entailment.ENTAILMENT])) > best[0]:
                best = round(chance, 4), place
            if chance >= _SURELY_SUPPORTED:
                break
        return best


def among_neighbours(meaning: Meaning, least_support: float) -> tuple[Meaning, bool]:
    """The verdict on sentences whose neighbours may say what they lack, and whether it is a change."""
    is_changed = meaning.is_foreign or least_support < SUPPORTED or any(x.is_certain for x in meaning.material)
    if is_changed or meaning.relation == "same":
        return meaning, is_changed
    quiet = tuple(change._replace(material=False) for change in meaning.changes)
    return Meaning("unsure", meaning.same, quiet, SAID_ELSEWHERE), False
