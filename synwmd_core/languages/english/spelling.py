"""The forms in which two spellings of one word meet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from synwmd_core.languages.cues import SPELLING_START
from synwmd_core.languages.english.wordnet import relatives
from synwmd_core.languages.records import Number, Places, Spellings
from synwmd_core.text.tokens import Token

_QUOTES = {"``": '"', "''": '"', "`": "'"}
_OTHER_FORMS = {
    **{"an": "a", "me": "i", "him": "he", "her": "she", "us": "we", "them": "they"},
    **{"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "%": "percent", "&": "and"},
}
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


def _initials(tokens: Sequence[Token]) -> Iterator[tuple[str, range]]:
    for start in range(len(tokens)):
        letters = ""
        for end in range(start, min(start + 4, len(tokens))):
            if tokens[end].pos not in ("PROPN", "NOUN", "ADJ"):
                break
            letters += tokens[end].norm[:1]
            if end > start:
                yield letters, range(start, end + 1)


def spellings_of(tokens: Sequence[Token], numbers: Sequence[Number]) -> Spellings:
    forms: Places = defaultdict(list)
    entries: Places = defaultdict(list)
    joined: Places = defaultdict(list)
    for index, token in enumerate(tokens):
        word, lemma = _QUOTES.get(token.norm, token.norm), token.lemma or token.norm
        forms["w" + word].append(index)
        for form in dict.fromkeys((word, lemma, _OTHER_FORMS.get(word, word))):
            forms["l" + form].append(index)
            entries[form].append(index)
        if len(word) >= SPELLING_START:
            forms["s" + word[:SPELLING_START]].append(index)
        if token.dep == "prt":
            entries[f"{tokens[token.head].lemma}_{word}"] += [token.head, index]
        if index and token.is_word:
            before = index - 1 - (index > 1 and tokens[index - 1].norm == "-")
            entries[f"{tokens[before].lemma}_{lemma}"] += [before, index]
            for spelling in (tokens[before].norm + word, f"{tokens[before].norm}-{word}"):
                joined[spelling] += range(before, index + 1)
    for letters, span in _initials(tokens):
        joined[".".join(letters) + "."] += span
        joined[letters.upper()] += span
    for index, token in enumerate(tokens):
        if token.pos in ("PROPN", "NOUN") and len(token.norm) <= 4:
            forms["a" + token.norm.upper()].append(index)
    for number in numbers:
        value = number.value
        forms[f"n{value if isinstance(value, str) else value.normalize()}"] += number.words
    return Spellings(len(tokens), dict(forms), dict(entries), dict(joined), relatives)


def common_spelling(word: str) -> str:
    """Alike for British and American."""
    for pattern, replacement in _RULES:
        word = pattern.sub(replacement, word)
    return word
