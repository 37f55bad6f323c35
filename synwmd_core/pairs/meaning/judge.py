"""``Judge``: runs the meaning check on a pair of sentences. ``verdict.py`` lists the causes of ``unsure``."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from synwmd_core.errors import InputError
from synwmd_core.models.inference import registry as models
from synwmd_core.models.inference.entailment import Answer, EntailmentModel, Question
from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.wording import Wording
from synwmd_core.pairs.explanation import CHANGED_BELOW, Change, Meaning
from synwmd_core.pairs.meaning.chances import Scale, scale_for
from synwmd_core.pairs.meaning.migration import migrated
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.meaning.reading import read
from synwmd_core.pairs.meaning.signals import signals_from
from synwmd_core.pairs.meaning.verdict import Chances, certainly_the_same, in_untested_language, not_english, verdict
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.rating.curves import Calibration
from synwmd_core.pairs.rating.team_head import SAME_FROM, FirstTeamHead, ModelIdentity, Signals, TeamHead
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.languages.registry import languages_of


@dataclass(frozen=True)
class Judge:
    """Judges pairs, and the matched sentences of documents. ``Scorer.judge`` makes one.

    The sentences and ``context`` are those of the default settings, so that no setting moves an answer.
    """

    context: Context
    options: MeaningOptions
    calibration: Calibration | None = None
    """Its head, if it has one, gives the chance of the same meaning."""

    @property
    def model(self) -> str:
        return models.model_for(self.context.settings.is_english, self.options.model)

    @property
    def scale(self) -> Scale:
        return scale_for(self.model)

    @property
    def _language_codes(self) -> tuple[str, ...]:
        return tuple(sorted({language.code for language in languages_of(self.context.settings)}))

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
        return SAME_FROM if self.calibration and self.calibration.head else self.scale.same_from

    def model_identity(self) -> ModelIdentity:
        """The inference model's name is without a folder's path."""
        name = Path(self.model).name if Path(self.model).is_dir() else self.model
        return ModelIdentity(name, models.load(self.model).fingerprint, self._language_codes)

    def _team_check(self) -> tuple[TeamHead, EntailmentModel] | None:
        """The team's own check, if there is one, and the model that it reads. It is refused with any other model."""
        head = self.calibration.head if self.calibration else None
        if head is None:
            return None
        if isinstance(head, FirstTeamHead):
            model = models.load(self.model, is_trained=False)
            head, fingerprint = migrated(head), model.last_layer_fingerprint
        else:
            model = models.load(self.model)
            fingerprint = model.fingerprint
        if (head.fingerprint, len(head.state)) != (fingerprint, 2 * model.width):
            raise InputError(
                f"This calibration was fitted with the inference model {head.model}, and the check is using other "
                f"weights ({self.model_identity().name}). Use that model, or fit again with: synwmd calibrate FILE "
                "--meaning"
            )
        return head, model

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        return models.load(self.model).answers(questions)

    def judge(self, a: Sentence, b: Sentence) -> Meaning:
        team_check = self._team_check()
        found = self._without_the_model(a, b) or self._of_wording(self.wording(a, b), team_check)
        if team_check is None or self.calibration is None:
            return found
        return replace(found, calibration=self.calibration.id, standard=self.calibration.source)

    def signals(self, a: Sentence, b: Sentence) -> Signals:
        """What a team's own check learns from."""
        if found := self._without_the_model(a, b):
            return Signals(same=found.same, is_same=found.relation == "same")
        wording = self.wording(a, b)
        if wording.is_certainly_the_same:
            return Signals(same=1.0, is_same=True)
        return signals_from(wording, read(wording, models.load(self.model)), self.scale)

    def wording(self, a: Sentence, b: Sentence) -> Wording:
        return self.context.analysis(a, b).wording(self.options.glossary)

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
            # What is written alike has the same values, however the two languages read them.
            changes = [found for found in self.wording(a, b).changes if found.kind in ("untranslated", "replaced")]
            if found := min(changes, key=lambda found: found.effect == "ambiguous", default=None):
                change = Change.certain(found.kind, whole, whole, reason=found.reason)
                if found.effect == "ambiguous":
                    return Meaning("unsure", same=CHANGED_BELOW, changes=(change._replace(weight=CHANGED_BELOW),))
                return Meaning("different", same=0.0, changes=(change,))
        return Meaning("same", same=1.0)

    def _of_wording(self, wording: Wording, team_check: tuple[TeamHead, EntailmentModel] | None) -> Meaning:
        if wording.is_certainly_the_same:
            return certainly_the_same(wording)
        model = models.load(self.model)
        # Only our own model has learnt to read a string's context, and a team's check has learnt without it.
        reads_context = self.model == models.MULTILINGUAL and wording.pair.is_across and team_check is None
        reading = read(wording, model, self.options.context if reads_context else "")
        follows = [self.scale.calibrated(chance) for chance in reading.follows]
        chances = Chances(follows, same=self.scale.of_both(reading.follows), same_from=self.same_from)
        warning = self.language_warning
        if team_check:
            head, its_model = team_check
            its_reading = reading if its_model is model else read(wording, its_model)
            same = head.unbounded(signals_from(wording, its_reading, self.scale))
            chances = chances._replace(same=same, is_a_team_s=True)
            # A team's labels show that the check works in their own languages, and in no others.
            if set(self._language_codes) <= set(head.languages):
                warning = ""
        if warning:
            return in_untested_language(verdict(wording, reading, chances._replace(same=CHANGED_BELOW)), warning)
        return verdict(wording, reading, chances)
