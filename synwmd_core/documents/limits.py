"""How long a document may be. The checks are fast enough to run before any model."""

import re
from itertools import islice

from synwmd_core.errors import InputError
from synwmd_core.text.words import is_word

MAX_DOCUMENT_WORDS = 50_000
MAX_DOCUMENT_CHARACTERS = 1_000_000
MAX_SENTENCES = 12_000
MAX_SENTENCES_OF_A_MATCH = 4
"""On each of its sides."""
_REMEDY = "Compare it in parts."

# Chinese and Japanese have no spaces, and about two characters to a word.
WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}|\w+(?:(?:[-'’.]|,(?=\d))\w+)*")
_ONLY_LETTERS = re.sub(rb"\W", b" ", bytes(range(256)))
_SURROGATE = re.compile("[\ud800-\udfff]")


def check_characters(count: int, which: str) -> None:
    """In all these checks, ``which`` starts a sentence: "Text A", or a file's name."""
    if count > MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{which} has over {MAX_DOCUMENT_CHARACTERS:,} characters; the limit is {MAX_DOCUMENT_WORDS:,} words and "
            f"{MAX_DOCUMENT_CHARACTERS:,} characters. {_REMEDY}"
        )


def check_length(text: str, which: str) -> None:
    check_characters(len(text), which)
    if _most_words(text) <= MAX_DOCUMENT_WORDS:
        return
    words_past_limit = islice(WORD.finditer(text), MAX_DOCUMENT_WORDS, None)
    if any(words_past_limit):
        raise InputError(f"{which} has more than {MAX_DOCUMENT_WORDS:,} words, which is the limit. {_REMEDY}")


def _most_words(text: str) -> int:
    """Much faster than counting them: each starts a run of ASCII letters, or with a character of several bytes."""
    data = text.encode(errors="surrogatepass")
    return len(data.translate(_ONLY_LETTERS).split()) + len(data) - len(text)


def check_sentences(count: int, which: str) -> None:
    if count > MAX_SENTENCES:
        raise InputError(f"{which} has more than {MAX_SENTENCES:,} sentences and lines, which is the limit. {_REMEDY}")


def check_document(text: str, which: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"{which} is of type {type(text).__name__}, not text. Pass a string.")
    check_length(text, which)
    if _SURROGATE.search(text):
        raise InputError(f"{which} holds bytes that are not valid text. Paste it again, or save it as UTF-8.")
    if not is_word(text):
        raise InputError(f"{which} {'has no words' if text.strip() else 'is empty'}. Give two texts to compare.")


def check_documents(a: str, b: str) -> None:
    check_document(a, "Text A")
    check_document(b, "Text B")
