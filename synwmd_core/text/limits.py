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
    if len(text) > MAX_RUN:
        _check_length(text, which)
    if not text.isascii() and _SURROGATE.search(text):
        raise InputError(f"The {which} holds bytes that are not valid text. Type it again, or save it as UTF-8.")
    if not is_word(text):
        raise InputError(f"The {which} has no words, only punctuation. Enter at least one word.")


def _check_length(text: str, which: str) -> None:
    if len(text) > MAX_CHARACTERS:
        found = f"{len(text):,} characters; the limit is {MAX_WORDS} words and {MAX_CHARACTERS:,} characters"
    elif (words := len(_WORD.findall(text))) > MAX_WORDS:
        found = f"{words:,} words; the limit is {MAX_WORDS} words"
    elif (run := max(map(len, text.split()))) > MAX_RUN:
        found = f"a run of {run:,} characters without a space; the limit is {MAX_RUN}"
    elif (tokens := len(_TOKEN.findall(text))) > MAX_TOKENS:
        found = f"about {tokens:,} tokens (words, numbers, marks and symbols); the limit is {MAX_TOKENS}"
    else:
        return
    raise InputError(f"The {which} has {found}. Shorten it, or compare the two as documents.")


def check_pair(a: str, b: str) -> None:
    check_sentence(a, "first sentence")
    check_sentence(b, "second sentence")
