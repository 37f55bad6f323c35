"""What an embedding reads: a parsed text after lower-casing and stemming."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Parse


class EncoderInput(NamedTuple):
    text: str
    spans: tuple[tuple[int, int], ...]
    """Each token's place in ``text``."""
    words: tuple[str, ...]
    """Each token's spelling for a look-up."""


@lru_cache(maxsize=20_000)
def stem_of(word: str, language: Language) -> str:
    if language.title.lower() not in snowballstemmer.algorithms():
        return word
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer(language.title.lower()).stemWord(word))


def encoder_input(
    parse: Parse, lowercase: bool = True, stem: bool = False, beside: Sequence[Language] = ()
) -> EncoderInput:
    """The text and its words as the embedding is to read them.

    ``beside`` has the languages of the pair. If one of them capitalises its nouns, the text keeps its capitals,
    unless it is all in capitals.
    """
    keeps_capitals = any(language.capitalises_nouns for language in beside) and not parse.cleaned.isupper()
    lowers_text = lowercase and not keeps_capitals
    cleaned = parse.cleaned if lowercase else _in_typed_case(parse)
    forms = [cleaned[start:end] for start, end in parse.spans]
    if lowercase:
        words = [token.norm for token in parse.tokens]
    else:
        words = [
            form if form.lower() == token.norm else token.norm for form, token in zip(forms, parse.tokens, strict=True)
        ]
    if stem:
        words = [stem_of(word, parse.language) for word in words]
    text = cleaned.lower() if lowers_text else cleaned
    if not stem and len(text) == len(cleaned):
        return EncoderInput(text, parse.spans, tuple(words))
    # Some words have another length, so the spans are made anew.
    text = ""
    spans = []
    previous_end = 0
    for form, (start, end) in zip(forms, parse.spans, strict=True):
        if lowers_text:
            form = form.lower()
        if stem:
            form = stem_of(form, parse.language)
        text += cleaned[previous_end:start] + form
        spans.append((len(text) - len(form), len(text)))
        previous_end = end
    return EncoderInput(text, tuple(spans), tuple(words))


def _in_typed_case(parse: Parse) -> str:
    """The cleaned text with the capitals that were typed, for those who ask that case should count."""
    characters = list(parse.cleaned)
    for token, (start, end) in zip(parse.tokens, parse.spans, strict=True):
        if len(token.text) == end - start and token.text.lower() == parse.cleaned[start:end].lower():
            characters[start:end] = token.text
    return "".join(characters)
