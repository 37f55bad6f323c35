"""The meaning check of one pair, from two analysed texts to its verdict."""

from synwmd_core.alignment.pairing import pair_up
from synwmd_core.analysis.sentence import Sentence
from synwmd_core.differences.rules import find_findings
from synwmd_core.explanation import Meaning
from synwmd_core.languages.detection import looks_english
from synwmd_core.meaning import entailment
from synwmd_core.meaning.evidence import Evidence, gather
from synwmd_core.meaning.options import MeaningOptions
from synwmd_core.meaning.verdict import judge
from synwmd_core.methods.base import Context
from synwmd_core.methods.itemised.method import ItemisedMethod
from synwmd_core.support.coefficients import shipped_models


def evidence_for(a: Sentence, b: Sentence, context: Context, options: MeaningOptions) -> Evidence:
    """The sentences and the context are those of the default settings, on which the weights were fitted."""
    itemised = ItemisedMethod()
    first, second = itemised.prepare(a, context), itemised.prepare(b, context)
    pairing = pair_up(first.side, second.side, first.words, second.words)
    match = itemised.match(first, second, context, pairing)
    ask = entailment.load(options.model).probabilities
    return gather(pairing, find_findings(pairing, options.glossary), match, ask)


def check(a: Sentence, b: Sentence, context: Context, options: MeaningOptions) -> Meaning:
    if a.parse.cleaned == b.parse.cleaned:
        return Meaning("same", 1.0)
    if foreign := [label for label, sentence in (("A", a), ("B", b)) if not looks_english(sentence.parse)]:
        which = f"{foreign[0]} does not look" if len(foreign) == 1 else "Neither text looks"
        return Meaning(
            "unsure", 0.5, note=f"{which} like English, so the check cannot judge the meaning.", is_foreign=True
        )
    return judge(evidence_for(a, b, context, options), shipped_models("meaning")["default"])
