"""The forms in which two spellings of one word meet."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.cues import SPELLING_START
from synwmd_core.text.languages.english.wordnet import relatives
from synwmd_core.text.languages.records import Number, Places, Spellings
from synwmd_core.text.parser import pipeline
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import zipf

_QUOTES = {"``": '"', "''": '"', "`": "'"}
_OTHER_FORMS = {
    **{"an": "a", "me": "i", "him": "he", "her": "she", "us": "we", "them": "they"},
    **{"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "%": "percent", "&": "and"},
}
_SUFFIX_ISE = re.compile(r"(?<=\w{4})is(?=(?:e[sdr]?|ers|ing|ations?)$)")
_ESTABLISHED = 3.0
"""On the Zipf scale: once in a million words."""
_SHORTEST_PLURAL = 4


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
        word = _QUOTES.get(token.norm, token.norm)
        lemma = token.lemma or token.norm
        forms["w" + word].append(index)
        for form in dict.fromkeys((word, lemma, _OTHER_FORMS.get(word, word))):
            forms["l" + form].append(index)
            entries[form].append(index)
        if len(word) >= SPELLING_START:
            forms["s" + word[:SPELLING_START]].append(index)
        if token.dep == "prt":
            entries[f"{tokens[token.head].lemma}_{word}"] += [token.head, index]
        if index and token.is_word:
            follows_a_hyphen = index > 1 and tokens[index - 1].norm == "-"
            before = index - 2 if follows_a_hyphen else index - 1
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
    return Spellings(len(tokens), forms=dict(forms), entries=dict(entries), joined=dict(joined), relatives=relatives)


def common_spelling(parts: Sequence[str]) -> str:
    """Alike for British and American, and with or without a hyphen."""
    word = "".join(parts)
    # A short prefix keeps its hyphen before a consonant to set the word apart from another, as in "re-cover".
    if len(parts) > 1 and len(parts[0]) == 2 and parts[1][0] not in "aeiou" and zipf(word) >= _ESTABLISHED:
        return "-".join(parts)
    usual_spellings = pipeline(ENGLISH).vocab.lookups.get_table("lexeme_norm", {})
    return _SUFFIX_ISE.sub("iz", usual_spellings.get(word, word))


def singular(word: str) -> str:
    """Of a noun, by spelling alone and in lower case. A singular stays as it is, so that both forms meet."""
    if re.fullmatch(r"[A-Z]{2,}s", word):
        return word[:-1].casefold()
    word = word.casefold()
    if len(word) < _SHORTEST_PLURAL or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > _SHORTEST_PLURAL:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
