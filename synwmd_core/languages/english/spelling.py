"""A form in which the British and the American spelling of a word meet."""

import re

_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w{3})our(?=s?$|ed|ing|abl|ite|hood|al$|ful)", "or"),
        (r"(?<=\w{3})([iy])s(?=e[sdr]?$|ing$|ation)", r"\1z"),
        (r"(?<=\w\w[tb])re(?=s?$)", "er"),
        (r"(?<=\w{3})ence(?=s?$)", "ense"),
        (r"(?<=\w{3}e)ll(?=ed$|ing$|ers?$|ors?$)", "l"),
        (r"(?<=\w)[ao]e(?=[dmst]\w\w)", "e"),
        (r"(?<=\w{3})ogue(?=s?$)", "og"),
        (r"gramme(?=s?$)", "gram"),
        (r"(?<=dg)ement", "ment"),
    )
]


def common_spelling(word: str) -> str:
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word
