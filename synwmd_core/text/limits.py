"""Checks that a text can be scored, fast enough to run before any model."""

import re

from synwmd_core.errors import InputError
from synwmd_core.text.words import is_word

MAX_WORDS = 400
MAX_CHARACTERS = 10_000
MAX_TOKENS = 800
"""Time and memory grow with the square of this, whatever the tokens are."""
MAX_RUN = 500
"""Characters without a space: the tokenizer's time grows with the square of such a run."""

_WORD = re.compile(r"\w+(?:(?:[-'’]|[.,](?=\d))\w+)*")
# Roughly the pieces that the models read: a long word is several, and so is a word in another script.
_TOKEN = re.compile(r"[A-Za-z\u00c0-\u024f]{1,10}|\d{1,4}|\S")
_SURROGATE = re.compile("[\ud800-\udfff]")


def check_sentence(text: str, which: str = "sentence") -> None:
    """Raise an InputError that names ``which`` ("first sentence") if the text cannot be scored."""
    if not isinstance(text, str):
        raise InputError(f"The {which} is of type {type(text).__name__}, not text. Pass a string.")
    if not text.strip():
        raise InputError(f"The {which} is empty. Enter the {which}.")
    # A shorter text cannot exceed any limit.
    if len(text) > MAX_RUN and (excess := _excess(text)):
        raise InputError(f"The {which} has {excess}. Shorten it, or compare the two as documents.")
    if not text.isascii() and _SURROGATE.search(text):
        raise InputError(f"The {which} holds bytes that are not valid text. Type it again, or save it as UTF-8.")
    if not is_word(text):
        raise InputError(f"The {which} has no words, only punctuation. Enter at least one word.")


def _excess(text: str) -> str:
    """What the text has too much of, with the limit. Empty if it is within all limits."""
    if len(text) > MAX_CHARACTERS:
        return f"{len(text):,} characters; the limit is {MAX_WORDS} words and {MAX_CHARACTERS:,} characters"
    words = len(_WORD.findall(text))
    if words > MAX_WORDS:
        return f"{words:,} words; the limit is {MAX_WORDS} words"
    run = max(map(len, text.split()))
    if run > MAX_RUN:
        return f"a run of {run:,} characters without a space; the limit is {MAX_RUN}"
    tokens = len(_TOKEN.findall(text))
    if tokens > MAX_TOKENS:
        return f"about {tokens:,} tokens (words, numbers, marks and symbols); the limit is {MAX_TOKENS}"
    return ""


def check_pair(a: str, b: str) -> None:
    check_sentence(a, "first sentence")
    check_sentence(b, "second sentence")
