"""Gives English that was typed in capitals its ordinary case, which the parser and cased models rely on."""

import gzip
import re
from functools import cache
from itertools import groupby

from synwmd_core.support.paths import asset
from synwmd_core.text.words import zipf

USUAL_SPELLINGS = "fitted/capitals.txt.gz"

_WORD = re.compile(r"(?<!\w)[^\W\d_]+(?:'[^\W\d_]+)*(?!\w)|(?<=\d)(?:ST|ND|RD|TH)\b")
_TWO_CAPITALS = re.compile(r"[A-Z]'?[A-Z]")
_SENTENCE_END = re.compile(r"""[.!?]["')]* ["'(]*$""")
_FUNCTION_WORD = re.compile(
    "an|the|all|any|each|no|not|nor|and|or|but|if|as|at|by|for|from|in|of|off|on|out|per|to|up|with|be|is|are|was|were|"
    "do|does|did|has|have|had|can|may|must|shall|should|will|would|he|she|we|you|me|my|his|her|our|so|too|yes|one|two"
)
_ALSO_ACRONYMS = frozenset({"aids", "it", "us", "who"})
_LEAST_ZIPF_BY_LENGTH = {3: 5.0, 4: 4.0}
"""The shorter a word in capitals is, the commoner it must be not to count as an acronym."""
_LEAST_ZIPF_IF_LONGER = 2.5
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_BEFORE_MONTH = (*_ORDINAL_ENDINGS, "by", "from", "in", "of", "on", "until")
_LETTERED = re.compile(
    "annex|appendix|article|building|category|class|company|exhibit|figure|form|grade|group|hepatitis|item|level|model|"
    "option|part|party|phase|plan|schedule|section|series|table|team|type|vitamin|zone"
)
"""After these, "A" is a label and no article."""


@cache
def _usual_spellings() -> dict[str, str]:
    return {word.lower(): word for word in gzip.decompress(asset(USUAL_SPELLINGS).read_bytes()).decode().split()}


def recased(text: str) -> str:
    """The text, of the same length, with shouted words in their usual case. Acronyms stay."""
    if text.isascii() and not _TWO_CAPITALS.search(text):
        return text
    characters = list(text)
    is_all_capitals = text.isupper()
    for in_capitals, group in groupby(_WORD.finditer(text), key=lambda word: word[0].isupper()):
        run = list(group)
        if not (in_capitals and (is_all_capitals or any(_is_stressed(word[0]) for word in run))):
            continue
        words = ["", *(word[0].lower() for word in run), ""]
        for word, before, after in zip(run, words, words[2:], strict=False):
            start, end = word.span()
            word_follows = text[end : end + 1] == " " and text[end + 1 : end + 2].isalpha()
            if not word_follows:
                after = ""
            spelling = _usual_case(word[0], before, after)
            opens_the_text = start < 3 and not any(map(str.isalnum, text[:start]))
            if spelling.islower() and (opens_the_text or _SENTENCE_END.search(text, max(0, start - 6), start)):
                spelling = spelling.capitalize()
            if len(spelling) == end - start:
                characters[start:end] = spelling
    return "".join(characters)


def _is_stressed(word: str) -> bool:
    """Whether a word in capitals is surely an ordinary word, even among words in lower case."""
    lower = word.lower()
    if _FUNCTION_WORD.fullmatch(lower) or lower.endswith(("n't", "'ll", "'re", "'ve", "'m")):
        return True
    stem = lower.partition("'")[0]
    if len(stem) < 3 or stem in _ALSO_ACRONYMS or _usual_spellings().get(stem, stem).isupper():
        return False
    return zipf(stem) >= _LEAST_ZIPF_BY_LENGTH.get(len(stem), _LEAST_ZIPF_IF_LONGER)


def _usual_case(word: str, before: str, after: str) -> str:
    """``before`` and ``after`` are the neighbouring words in capitals, if any."""
    stem, apostrophe, ending = word.lower().partition("'")
    if len(stem) == 1 and ending == "t":
        return word.lower()
    if stem == "a" and after and not (_LETTERED.fullmatch(before) or _FUNCTION_WORD.fullmatch(after)):
        spelling = stem
    elif stem == "may" and before in _BEFORE_MONTH:
        spelling = "May"
    elif len(stem) == 1 or (stem in _ALSO_ACRONYMS and before == "the"):
        spelling = stem.upper()
    elif stem in _ALSO_ACRONYMS or stem in _ORDINAL_ENDINGS or _FUNCTION_WORD.fullmatch(stem) or ending == "t":
        spelling = stem
    elif stem in _usual_spellings():
        spelling = _usual_spellings()[stem]
    else:
        is_acronym = len(stem) <= 4 and stem.isascii() and zipf(stem) < 3
        spelling = stem.upper() if is_acronym else stem
    return spelling + apostrophe + ending
