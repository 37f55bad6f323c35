"""The warnings about one sentence: what the score could not use, or had to treat specially."""

import re
from collections.abc import Iterable, Iterator

from synwmd_core.analysis import Sentence
from synwmd_core.methods.base import Context
from synwmd_core.text.language import looks_english
from synwmd_core.text.words import only_stop_words, stop_words

_ORDINARY_PUNCTUATION = re.compile(r"""[.,;:!?'"()\[\]\-–—…]+""")
_MAX_NAMED = 12


def quoted(words: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(words))
    named = ", ".join(f"“{word}”" for word in distinct[:_MAX_NAMED])
    return named if len(distinct) <= _MAX_NAMED else f"{named} and {len(distinct) - _MAX_NAMED} more"


def sentence_warnings(sentence: Sentence, label: str, context: Context, uses_vectors: bool) -> Iterator[str]:
    parse, words = sentence.parse, context.words_of(sentence)
    if not looks_english(parse):
        yield f"Sentence {label} does not look like English. The models are for English, so its score means little."
    unknown = [parse.tokens[word].text for word in words if not sentence.encoded.known[word]]
    if unknown and uses_vectors:
        yield f"Unknown to the embedding in sentence {label}: {quoted(unknown)}. Such a word matches only itself."
    left_out = sorted(set(range(len(parse.tokens))).difference(words))
    odd = [
        parse.tokens[index].text
        for index in left_out
        if not parse.tokens[index].is_word and not _ORDINARY_PUNCTUATION.fullmatch(parse.cleaned, *parse.spans[index])
    ]
    if odd:
        yield f"Ignored as punctuation in sentence {label}: {quoted(odd)}."
    if context.settings.drop_stop_words:
        stops = [parse.tokens[index].text for index in left_out if parse.tokens[index].norm in stop_words()]
        if only_stop_words(parse):
            yield f"Sentence {label} has only stop words, so they were kept."
        elif stops:
            yield f"Ignored as stop words in sentence {label}: {quoted(stops)}."
