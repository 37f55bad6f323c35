"""The one judge of meaning, for pairs and for the sentences of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from synwmd_core.errors import InputError
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer, Question
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.evidence import Evidence, gather
from synwmd_core.pairs.meaning.features import measured
from synwmd_core.pairs.meaning.formulas import ANY_MODEL, Formulas, formulas_for, probed
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.meaning.signals import signals_from
from synwmd_core.pairs.meaning.verdict import CHANGED_BELOW, verdict
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.itemised.method import ItemisedMethod
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.team_head import SAME_FROM, Signals, TeamHead
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.languages.registry import languages_of

_SURELY_SUPPORTED = 0.9


@dataclass(frozen=True)
class Judge:
    """The sentences and ``context`` are those of the default settings, on which the weights were fitted."""

    context: Context
    options: MeaningOptions
    calibration: Calibration | None = None
    """Its head, if it has one, takes the place of the shipped formula for "same"."""

    @property
    def model(self) -> str:
        return models.model_for(self.context.settings.is_english, self.options.model)

    @property
    def formulas(self) -> Formulas:
        # The multilingual model's own weights read evidence that English pairs do not have.
        is_misplaced = self.context.settings.is_english and self.model == models.MULTILINGUAL
        return formulas_for(ANY_MODEL if is_misplaced else self.model)

    @property
    def language_warning(self) -> str:
        """Why it cannot vouch for texts in these languages. Empty if it can."""
        titles = {x.title for x in languages_of(self.context.settings) if x.code not in models.SHOWN_TO_WORK}
        names = " and ".join(sorted(titles))
        return names and f"Nothing shows that the check's model works in {names}, so only values are judged for sure."

    @property
    def same_from(self) -> float:
        """The least chance that is called "same"."""
        return SAME_FROM if self.calibration and self.calibration.head else self.formulas.same_from

    def model_identity(self) -> tuple[str, str]:
        """The inference model's name, without a folder's path, and its fingerprint."""
        name = self.model
        return Path(name).name if Path(name).is_dir() else name, models.load(name).fingerprint

    def _head(self) -> TeamHead | None:
        head = self.calibration.head if self.calibration else None
        if head is None:
            return None
        model = models.load(self.model)
        if (head.fingerprint, len(head.state)) != (model.fingerprint, 2 * model.width):
            raise InputError(
                f"This calibration was fitted with the inference model {head.model}, and the check is using another "
                f"({self.model_identity()[0]}). Use that model, or fit again with: synwmd calibrate FILE --meaning"
            )
        return head

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        return models.load(self.model).answers(questions)

    def evidence(self, a: Sentence, b: Sentence) -> Evidence:
        itemised, pair = ItemisedMethod(), self.context.analysis(a, b)
        match = itemised.match(itemised.prepare(a, self.context), itemised.prepare(b, self.context), self.context)
        return gather(pair, pair.findings_with(self.options.glossary), match, self.ask)

    def judge(self, a: Sentence, b: Sentence) -> Meaning:
        head = self._head()
        found = self._without_the_model(a, b) or self._with_the_model(a, b, head)
        if head is None or self.calibration is None:
            return found
        return replace(found, calibration=self.calibration.id, standard=self.calibration.source)

    def signals(self, a: Sentence, b: Sentence) -> Signals:
        if found := self._without_the_model(a, b):
            return Signals(found.same, found.relation == "same")
        evidence = self.evidence(a, b)
        return signals_from(evidence, measured(evidence), self.formulas)

    def _without_the_model(self, a: Sentence, b: Sentence) -> Meaning | None:
        if a.parse.text == b.parse.text:
            if a.parse.language != b.parse.language:
                for left in (x for x in self.context.analysis(a, b).findings if x.kind == "untranslated"):
                    whole = a.parse.tokens[0].start, a.parse.tokens[-1].end
                    return Meaning("different", 0.0, (Change(left.kind, True, 1.0, whole, whole, left.reason, "rule"),))
            return Meaning("same", 1.0)
        if not self.context.settings.is_english:
            return None
        foreign = [label for label, sentence in (("A", a), ("B", b)) if not looks_english(sentence.parse)]
        if foreign and a.parse.cleaned != b.parse.cleaned:
            which = f"{foreign[0]} does not look" if len(foreign) == 1 else "Neither text looks"
            note = f"{which} like English, so the check cannot judge the meaning."
            return Meaning("unsure", 0.5, note=note, is_foreign=True)
        return None

    def _with_the_model(self, a: Sentence, b: Sentence, head: TeamHead | None) -> Meaning:
        evidence, formulas = self.evidence(a, b), self.formulas
        numbers = measured(evidence)
        if head and (signals := signals_from(evidence, numbers, formulas)).state is not None:
            own = formulas._replace(weights={**formulas.weights, "bars": {"same": SAME_FROM}})
            return verdict(evidence, numbers, head.unbounded(signals), own, self.ask)
        same = formulas.same(numbers, probed(numbers, formulas.probe))
        if not (self.language_warning and evidence.differences):
            return verdict(evidence, numbers, same, formulas, self.ask)
        found = verdict(evidence, numbers, min(same, CHANGED_BELOW), formulas, self.ask)
        relation = found.relation if any(change.is_certain for change in found.changes) else "unsure"
        return replace(found, relation=relation, note=self.language_warning, is_foreign=True)

    def support(self, claim: str, passages: Iterable[str]) -> tuple[float, int | None]:
        """The best chance that the claim follows from one of the passages, and from which. Give the likeliest first."""
        best: tuple[float, int | None] = 0.0, None
        for place, passage in enumerate(passages):
            if (chance := self.ask([(passage, claim)])[0].follows) > best[0]:
                best = round(chance, 4), place
            if chance >= _SURELY_SUPPORTED:
                break
        return best
