"""English word lists."""

from functools import cache

NEGATIONS = frozenset(
    {
        "not",
        "no",
        "never",
        "nobody",
        "none",
        "nothing",
        "nowhere",
        "neither",
        "nor",
        "noone",
        "cannot",
        "without",
    }
)


@cache
def stop_words() -> frozenset[str]:
    """spaCy's English list, less its numbers and the negations: both change what a sentence says."""
    from spacy.lang.en.lex_attrs import like_num
    from spacy.lang.en.stop_words import STOP_WORDS

    return frozenset(word for word in STOP_WORDS if not like_num(word)) - NEGATIONS
