"""What the score could not use or had to treat specially, and the differences that it hardly feels."""

import re
from collections.abc import Iterator, Set

from synwmd_core.pairs.analysis.sentence import Sentence
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import Notice
from synwmd_core.pairs.methods.base import Context
from synwmd_core.pairs.methods.itemised.items import charge_for, price_kind, priced_findings
from synwmd_core.pairs.scoring.narration import quoted
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.languages.registry import stop_words
from synwmd_core.text.tokens import Parse
from synwmd_core.text.words import only_stop_words

NOT_ENGLISH = "does not look like English"
_ORDINARY_PUNCTUATION = re.compile(r"""[.,;:!?'"()\[\]\-–—…。、«»¿¡「」『』《》]+""")
_TOPICS = {
    "negation": "negation",
    "number": "numbers",
    "opposite": "opposites",
    "logic": "such words",
    "roles": "who does what",
}
_MOST_OF_A_KIND = 3
_ENOUGH_IN_COMMON = 1 / 3
"""Of the shorter sentence. With fewer words linked, the score is low anyway and a warning would be noise."""


def language_warnings(parse: Parse, label: str) -> Iterator[str]:
    if parse.language == ENGLISH and not looks_english(parse):
        yield f"Sentence {label} {NOT_ENGLISH}. Unless you set its language, its score means little."


def sentence_warnings(sentence: Sentence, label: str, context: Context, parameters: Set[str]) -> Iterator[str]:
    parse, words = sentence.parse, context.words_of(sentence)
    yield from language_warnings(parse, label)
    unknown = [parse.tokens[word].text for word in words if not sentence.encoded.known[word]]
    if unknown and "embedding" in parameters:
        yield f"Unknown to the embedding in sentence {label}: {quoted(unknown)}. Such a word matches only itself."
    left_out = sorted(set(range(len(parse.tokens))).difference(words))
    odd = [
        parse.tokens[index].text
        for index in left_out
        if not parse.tokens[index].is_word and not _ORDINARY_PUNCTUATION.fullmatch(parse.cleaned, *parse.spans[index])
    ]
    if odd and "drop_punctuation" in parameters:
        yield f"Ignored as punctuation in sentence {label}: {quoted(odd)}."
    if context.settings.drop_stop_words and "drop_stop_words" in parameters:
        stops = [
            parse.tokens[index].text for index in left_out if parse.tokens[index].norm in stop_words(parse.language)
        ]
        if only_stop_words(parse, stop_words(parse.language)):
            yield f"Sentence {label} has only stop words, so they were kept."
        elif stops:
            yield f"Ignored as stop words in sentence {label}: {quoted(stops)}."


def find_notices(pair: PairAnalysis) -> Iterator[Notice]:
    """Warnings of the differences that matter to people and that a similarity barely feels."""
    if len(pair.partners) < _ENOUGH_IN_COMMON * min(len(pair.words_a), len(pair.words_b)):
        return
    findings = [*priced_findings(pair), *pair.shifts]
    for kind in _TOPICS:
        of_kind = [found for found in findings if price_kind(found) == kind]
        if kind == "number":
            # A number that only one sentence gives is extra detail, not a contradiction.
            of_kind = [found for found in of_kind if found.a and found.b]
        for found in of_kind[:_MOST_OF_A_KIND]:
            yield _notice(pair, found, kind)


def _notice(pair: PairAnalysis, found: Finding, kind: str) -> Notice:
    charge = charge_for(pair, found)
    in_a, in_b = pair.quotes(found.a, found.b)
    if found.a and found.b and kind == "opposite":
        said = f"{in_a} and {in_b} are opposites"
    elif found.a and found.b and kind in ("number", "negation"):
        said = f"A says {in_a} where B says {in_b}"
    else:
        said = charge.reason
    remedy = "the meaning check" if kind == "logic" or not pair.covers else "the itemised method"
    message = f"{said}. This score barely notices {_TOPICS[kind]}; {remedy} does."
    return Notice(message, a=charge.a, b=charge.b, kind=kind)
