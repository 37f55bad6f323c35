"""The one judge of meaning, for pairs and for the sentences of documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from synwmd_core.analysis.sentence import Sentence
from synwmd_core.explanation import Meaning
from synwmd_core.languages.detection import looks_english
from synwmd_core.meaning import models
from synwmd_core.meaning.entailment import Answer, Question
from synwmd_core.meaning.evidence import Evidence, gather
from synwmd_core.meaning.features import measured
from synwmd_core.meaning.formulas import formulas_for, probed
from synwmd_core.meaning.numbers_only import check_numbers
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.meaning.verdict import verdict
from synwmd_core.methods.base import Context
from synwmd_core.methods.itemised.method import ItemisedMethod

_SURELY_SUPPORTED = 0.9


@dataclass(frozen=True)
class Judge:
    """The sentences and ``context`` are those of the default settings, on which the weights were fitted."""

    context: Context
    options: MeaningOptions

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        return models.load(self.options.model).answers(questions)

    def evidence(self, a: Sentence, b: Sentence) -> Evidence:
        itemised, pair = ItemisedMethod(), self.context.analysis(a, b)
        match = itemised.match(itemised.prepare(a, self.context), itemised.prepare(b, self.context), self.context)
        return gather(pair, pair.findings_with(self.options.glossary), match, self.ask)

    def judge(self, a: Sentence, b: Sentence) -> Meaning:
        if a.parse.text == b.parse.text:
            return Meaning("same", 1.0)
        if not (pair := self.context.analysis(a, b)).covers:
            return Meaning("same", 1.0) if a.parse.cleaned == b.parse.cleaned else check_numbers(pair)
        foreign = [label for label, sentence in (("A", a), ("B", b)) if not looks_english(sentence.parse)]
        if foreign and a.parse.cleaned != b.parse.cleaned:
            which = f"{foreign[0]} does not look" if len(foreign) == 1 else "Neither text looks"
            note = f"{which} like English, so the check cannot judge the meaning."
            return Meaning("unsure", 0.5, note=note, is_foreign=True)
        evidence, formulas = self.evidence(a, b), formulas_for(self.options.model)
        numbers = measured(evidence)
        return verdict(evidence, numbers, formulas.same(numbers, probed(numbers, formulas.probe)), formulas, self.ask)

    def support(self, claim: str, passages: Iterable[str]) -> tuple[float, int | None]:
        """The best chance that the claim follows from one of the passages, and from which. Give the likeliest first."""
        best: tuple[float, int | None] = 0.0, None
        for place, passage in enumerate(passages):
            if (chance := self.ask([(passage, claim)])[0].follows) > best[0]:
                best = round(chance, 4), place
            if chance >= _SURELY_SUPPORTED:
                break
        return best
