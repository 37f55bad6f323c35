"""``Judge``: runs the meaning check on a pair of sentences. ``verdict.py`` lists the causes of ``unsure``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from synwmd_core.errors import InputError
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer, Question
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.explanation import Change, Meaning
from synwmd_core.pairs.meaning.evidence import Evidence, gather
from synwmd_core.pairs.meaning.features import measure
from synwmd_core.pairs.meaning.formulas import ANY_MODEL, Formulas, formulas_for, probe_odds
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.meaning.signals import signals_from
from synwmd_core.pairs.meaning.verdict import CHANGED_BELOW, in_untested_language, not_english, verdict
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.itemised.method import ItemisedMethod
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.team_head import SAME_FROM, Signals, TeamHead
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.languages.registry import languages_of

_SURELY_SUPPORTED = 0.9


@dataclass(frozen=True)
class Judge:
    """Judges pairs, and the matched sentences of documents. ``Scorer.judge`` makes one.

    The sentences and ``context`` are those of the default settings, on which the weights were fitted.
    """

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
        languages = languages_of(self.context.settings)
        untested = {language.title for language in languages if language.code not in models.SHOWN_TO_WORK}
        if not untested:
            return ""
        names = " and ".join(sorted(untested))
        return f"Nothing shows that the check's model works in {names}, so only values are judged for sure."

    @property
    def same_from(self) -> float:
        """The least chance that is called "same"."""
        return SAME_FROM if self.calibration and self.calibration.head else self.formulas.same_from

    def model_identity(self) -> tuple[str, str]:
        """The inference model's name, without a folder's path, and its fingerprint."""
        name = self.model
        return Path(name).name if Path(name).is_dir() else name, models.load(name).fingerprint

    def _head(self) -> TeamHead | None:
        """The team's own check, if there is one. It is refused if it was fitted with another inference model."""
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
        pair = self.context.analysis(a, b)
        context = replace(self.context, pair=pair)
        itemised = ItemisedMethod()
        charged = itemised.match(itemised.prepare(a, context), itemised.prepare(b, context), context)
        return gather(pair, self.options.glossary, charged, self.ask)

    def judge(self, a: Sentence, b: Sentence) -> Meaning:
        head = self._head()
        found = self._without_the_model(a, b) or self._with_the_model(a, b, head)
        if head is None or self.calibration is None:
            return found
        return replace(found, calibration=self.calibration.id, standard=self.calibration.source)

    def signals(self, a: Sentence, b: Sentence) -> Signals:
        """What a team's own check learns from."""
        if found := self._without_the_model(a, b):
            return Signals(same=found.same, is_same=found.relation == "same")
        evidence = self.evidence(a, b)
        return signals_from(evidence, measure(evidence), self.formulas)

    def _without_the_model(self, a: Sentence, b: Sentence) -> Meaning | None:
        """The answer for identical texts, and for texts that should be English and are not. Otherwise None."""
        if a.parse.text == b.parse.text:
            return self._of_identical(a, b)
        if not self.context.settings.is_english:
            return None
        foreign = [label for label, sentence in (("A", a), ("B", b)) if not looks_english(sentence.parse)]
        if foreign and a.parse.cleaned != b.parse.cleaned:
            return not_english(foreign)
        return None

    def _of_identical(self, a: Sentence, b: Sentence) -> Meaning:
        """One text means the same as itself, unless it was to be translated."""
        if a.parse.language != b.parse.language:
            whole = (a.parse.tokens[0].start, a.parse.tokens[-1].end)
            for found in self.context.analysis(a, b).findings:
                if found.kind == "untranslated":
                    change = Change.certain(found.kind, whole, whole, reason=found.reason)
                    return Meaning("different", same=0.0, changes=(change,))
        return Meaning("same", same=1.0)

    def _with_the_model(self, a: Sentence, b: Sentence, head: TeamHead | None) -> Meaning:
        evidence = self.evidence(a, b)
        measurements = measure(evidence)
        formulas = self.formulas
        if head:
            signals = signals_from(evidence, measurements, formulas)
            if signals.state is not None:
                same = head.unbounded(signals)
                return verdict(evidence, measurements, same=same, formulas=formulas.with_bar(SAME_FROM), ask=self.ask)
        same = formulas.same(measurements, probe_odds(measurements, formulas.probe))
        if self.language_warning and evidence.differences:
            found = verdict(evidence, measurements, same=min(same, CHANGED_BELOW), formulas=formulas, ask=self.ask)
            return in_untested_language(found, self.language_warning)
        return verdict(evidence, measurements, same=same, formulas=formulas, ask=self.ask)

    def support(self, claim: str, passages: Iterable[str]) -> tuple[float, int | None]:
        """The best chance that the claim follows from one of the passages, and that passage's place.

        Give the likeliest passage first: the search ends at one that surely supports the claim.
        """
        best_chance = 0.0
        best_place = None
        for place, passage in enumerate(passages):
            chance = self.ask([(passage, claim)])[0].follows
            if chance > best_chance:
                best_chance = round(chance, 4)
                best_place = place
            if chance >= _SURELY_SUPPORTED:
                break
        return best_chance, best_place
