"""What the models read of a stretch of a document, and the way back to the characters as typed."""

import re
import unicodedata
from array import array
from collections.abc import Set

from synwmd_core.text.cleaning import Cleaned, clean
from synwmd_core.text.language import Language
from synwmd_core.text.words import zipf

_LAYOUT = re.compile(
    r"(?P<hyphen>(?<=\w)[-\xad][ \t]*[\r\n]\s*(?=\w))|(?P<ligature>[\ufb00-\ufb06])|(?P<cell> *[\t|] *)"
)
_COMPOUND = re.compile(r"(?<!\w)(?=(\w+-\w+))")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w+$"), re.compile(r"\w+")
_LONGEST_WORD = 40
_KNOWN_ZIPF = 1.5


def compounds_in(*texts: str) -> frozenset[str]:
    """The hyphenated words, so that one that is broken at its own hyphen keeps it."""
    return frozenset(word.lower() for text in texts for word in _COMPOUND.findall(text))


def wording_of(text: str, start: int, end: int, is_row: bool, compounds: Set[str], language: Language) -> Cleaned:
    """``text[start:end]`` on one line, with broken words mended and " | " between the cells of a row."""
    pieces: list[str] = []
    places: list[int] = []
    done = start
    for match in _LAYOUT.finditer(text, start, end):
        if match["hyphen"]:
            put = _hyphen(text, match, compounds, language)
        elif match["ligature"]:
            put = unicodedata.normalize("NFKC", match[0])
        else:
            put = " | " if is_row else match[0]
        pieces += [text[done : match.start()], put]
        places += [*range(done, match.start()), *[match.start()] * len(put)]
        done = match.end()
    pieces.append(text[done:end])
    places += range(done, end)
    cleaned = clean("".join(pieces), language)
    return Cleaned(
        cleaned.text,
        array("i", [places[at] for at in cleaned.starts]),
        array("i", [places[at - 1] + 1 for at in cleaned.ends]),
    )


def _hyphen(text: str, match: re.Match[str], compounds: Set[str], language: Language) -> str:
    before = _WORD_BEFORE.findall(text, max(0, match.start() - _LONGEST_WORD), match.start())[0]
    after = _WORD_AFTER.findall(text, match.end(), match.end() + _LONGEST_WORD)[0]
    if match[0].startswith("\xad"):
        return ""
    if f"{before}-{after}".lower() in compounds or not (before.isalpha() and after.isalpha() and after.islower()):
        return "-"
    if after in ("and", "or"):
        return "- "
    return "" if zipf(before + after, language) >= _KNOWN_ZIPF or not language.has_rules else "-"
