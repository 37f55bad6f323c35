"""Evens out the ways of typing one text, and keeps the way back to the characters as typed."""

import re
import unicodedata
from collections.abc import Callable, Sequence, Set
from functools import partial
from typing import NamedTuple

from synwmd_core.text.capitals import recased
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.words import zipf

_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff\U0001f000-\U0001faff][\U0001f3fb-\U0001f3ff]?"
EMOJI = f"[\U0001f1e6-\U0001f1ff]{{2}}|{_PICTURE}(?:\u200d{_PICTURE})*"
SIGN = "!?[<>=]+|!?[≤≥≈±→∈≡]"

_PLAIN = str.maketrans("‘’‚ʼ´“”„‐‑‒―⩽≦⩾≧", "'''''\"\"\"--–—≤≤≥≥")
_COMPOUND_CHARACTERS = "ﬀﬁﬂﬃﬄﬅﬆĳĲ…℃℉µ"
_LOOK_ALIKES = ("<wide>", "<font>", "<square>", "<small>")
_JOINER, _SOFT_HYPHEN, _STROKE = "\u200d", "\u00ad", "\u0338"
_SPELT_SIGNS = {"<=": "≤", ">=": "≥", "=/=": "!=", "+/-": "±", "->": "→", "~": "≈"}
_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
_LETTER = r"[^\W\d_]"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_MEASURE = re.compile(r"\w*(?:metre|meter|inch|feet|foot|mile|yard|second)e?s?", re.IGNORECASE)
_INDEXED = re.compile("(?:arg|array|buffer|column|data|element|item|list|matrix|result|row|token|value|vector)s?")
_CLOSING = re.compile(r"""[.,;:!?)"]+(?: |$)""")
_CODE = re.compile(r"[=_{}]|\w\(\)")
# Most texts have none of these, and skip every rule.
_MAY_NEED_REWRITING = re.compile(r"[^ -;?-Z\\-}]|\d[A-Za-z]|[,;:.!?]\w|\w\(|\w- |--|/-")


class Cleaned(NamedTuple):
    text: str
    starts: Sequence[int]
    """For each character of ``text``, where it starts in the original."""
    ends: Sequence[int]


def clean(text: str, language: Language = ENGLISH, compounds: Set[str] = frozenset()) -> Cleaned:
    """The text as a careful typist would give it. docs/text.md lists the rules.

    ``compounds`` are hyphenated words, in lower case, that keep their hyphen where a line ends at it.
    """
    cleaned = plain_characters(text)
    if _MAY_NEED_REWRITING.search(cleaned.text):
        mend = partial(_word_break, typed=text, cleaned=cleaned, language=language, compounds=compounds)
        cleaned = _rewritten(cleaned, _BROKEN_WORD, mend)
        if language.has_rules:
            for pattern, replacement in _RULES:
                cleaned = _rewritten(cleaned, pattern, replacement)
    return cleaned._replace(text=recased(cleaned.text)) if language.has_rules else cleaned


def plain_characters(text: str) -> Cleaned:
    """Plain quotes and letters, composed accents, single spaces, and no invisible characters."""
    if text.isascii() and text.isprintable() and "  " not in text and text == text.strip():
        return Cleaned(text, range(len(text)), range(1, len(text) + 1))
    characters: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    # Whether a soft hyphen has just ended a line, so that the word goes on after the line break.
    is_broken = False
    for position, character in enumerate(text.translate(_PLAIN)):
        category = unicodedata.category(character)
        after_word = bool(characters) and characters[-1] != " "
        if character.isspace() or category == "Cc":
            if not after_word or is_broken:
                continue
            character = " "
        elif category == "Cf" and not (character == _JOINER and after_word):
            is_broken = character == _SOFT_HYPHEN and text[position + 1 : position + 2] in ("\n", "\r")
            continue
        elif category == "Mn" and after_word:
            is_variant = character in "\ufe0e\ufe0f"
            composed = characters[-1] if is_variant else unicodedata.normalize("NFC", characters[-1] + character)
            if len(composed) == 1:
                characters[-1] = composed
                ends[-1] = position + 1
                continue
        is_broken = False
        spelling = character if character.isascii() else _plain(character)
        for plain in spelling:
            characters.append(plain)
            starts.append(position)
            ends.append(position + 1)
    trimmed = "".join(characters).rstrip(" ")
    return Cleaned(trimmed, starts[: len(trimmed)], ends[: len(trimmed)])


def _plain(character: str) -> str:
    if character in _COMPOUND_CHARACTERS or unicodedata.decomposition(character).startswith(_LOOK_ALIKES):
        plain = unicodedata.normalize("NFKC", character)
        return character if " " in plain else plain
    # A model that strips accents would read "≠" as "=".
    parts = unicodedata.normalize("NFD", character)
    return f"!{parts[0]}" if parts[1:] == _STROKE and parts[0] in "=<>≤≥≈∈≡" else character


def _rewritten(cleaned: Cleaned, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str]) -> Cleaned:
    """Replace the group ``part`` of each match. What is deleted is counted to the character before it."""
    text = cleaned.text
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for found in pattern.finditer(text):
        if found["part"] is None:
            continue
        new = replacement(found)
        if new == found["part"]:
            continue
        low, high = found.span("part")
        pieces.append(text[done:low])
        starts += cleaned.starts[done:low]
        ends += cleaned.ends[done:low]
        done = high
        # No space is added beside another, at either end of the text, or before closing punctuation.
        preceding = next((piece for piece in reversed(pieces) if piece), " ")
        if preceding.endswith(" "):
            new = new.lstrip(" ")
        if text[high : high + 1] in ("", " ") or (new.strip() and _CLOSING.match(text, high)):
            new = new.rstrip(" ")
        old = [place for place in range(low, high) if text[place] != " "] or [low - 1]
        if not new.strip():
            ends[-1] = cleaned.ends[old[-1]]
        pieces.append(new)
        starts += [cleaned.starts[old[0]]] * len(new)
        ends += [cleaned.ends[old[-1]]] * len(new)
    if not pieces:
        return cleaned
    return Cleaned("".join(pieces) + text[done:], [*starts, *cleaned.starts[done:]], [*ends, *cleaned.ends[done:]])


_BROKEN_WORD = re.compile(r"(?<!\w)(?P<head>\w+)(?P<part>- )(?=(?P<tail>\w+))")


def _word_break(found: re.Match[str], typed: str, cleaned: Cleaned, language: Language, compounds: Set[str]) -> str:
    """What "- " between two halves stands for: nothing, a hyphen, or itself, as in "pre- and post-war"."""
    head, tail = found["head"], found["tail"]
    gap = typed[cleaned.ends[found.start("part")] : cleaned.starts[found.end("part")]]
    ends_line = len(f"a{gap}a".splitlines()) > 1
    are_letters = (head + tail).isalpha() and (tail.islower() or (head + tail).isupper())
    if ends_line and f"{head}-{tail}".lower() in compounds:
        return "-"
    if not language.has_rules:
        if not ends_line:
            return "- "
        return "" if are_letters else "-"
    whole = zipf(head + tail) if are_letters else 0
    is_suspended = tail.lower() in ("and", "or", "nor", "to") and whole < 3
    # A grade or a blood group may end in a minus.
    is_minus = len(head) == 1 and not ends_line
    if is_suspended or is_minus:
        return "- "
    rarer_half = min(zipf(head), zipf(tail))
    could_be_compound = rarer_half >= 4 or head.lower() in ("non", "self")
    is_known_word = whole >= (3 if could_be_compound else 1)
    has_half_that_is_no_word = ends_line and are_letters and rarer_half < 2.5
    if is_known_word or has_half_that_is_no_word:
        return ""
    return "-" if ends_line else "- "


def _footnote(found: re.Match[str]) -> str:
    """Nothing for a footnote mark; itself for an exponent, as in "x²", or an index, as in "rows[2]"."""
    word, mark = found["word"], found["part"]
    if word is None or mark[0] in "†‡":
        is_footnote = True
    elif mark[0] == "[":
        is_word = word.isdigit() or word.istitle() or word.isupper() or (word.isalpha() and zipf(word) >= 3)
        is_footnote = is_word and len(word) > 2 and not _INDEXED.fullmatch(word) and not _CODE.search(found.string)
    else:
        is_year = len(word) == 4 and word.startswith(("1", "20")) and word.isdigit() and word != "1000"
        is_footnote = is_year or (word.isalpha() and len(word) > 3 and not _MEASURE.fullmatch(word))
    if not is_footnote:
        return mark
    return " " if found.string[found.end() : found.end() + 1].isalnum() else ""


def _dash(found: re.Match[str]) -> str:
    before = found.string[found.start() - 1 : found.start()]
    after = found.string[found.end() : found.end() + 1]
    if found["part"] == "−" and after == " ":
        return "−"
    return "-" if found["part"] in "–−" or (before.isdigit() and after.isdigit()) else " - "


def _rule(pattern: str, replacement: Callable[[re.Match[str]], str]) -> "_Rule":
    # Addresses and tags match first, and so stay whole.
    return re.compile(rf"(?<!\S)\S*?(?:://|www\.|\w@\w)\S*|</?[A-Za-z]\w*>|{pattern}"), replacement


_Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]
_MARK = rf"(?:\[(?:\d{{1,3}}(?:[,–-] ?\d{{1,3}})*|citation needed|note \d+)\])+|[†‡]+|[{_SUPERSCRIPTS}]+"
_RULES: tuple[_Rule, ...] = (
    _rule(rf"""(?:(?<!\w)(?P<word>[^\W{_SUPERSCRIPTS}]+)|(?<=\S[.,;:!?"%]))(?P<part>{_MARK})""", _footnote),
    _rule(r"(?P<part>[–−—]|(?<=\w)--(?=\w)|(?<= )--(?= ))", _dash),
    _rule(
        r"(?:[$£€¥]|\bUSD|\bEUR|\bGBP) ?\d[\d.,]*(?<=\d)(?P<part>(?i:k|mn?|bn?|tn))\b",
        lambda found: f" {_SCALES[found['part'].lower()]}",
    ),
    # Units, but not ordinals, decades, or labels such as 3D and 12a.
    _rule(
        r"(?<![\w#])\d+(?!(?i:st|nd|rd|th)\b)(?!(?<=0)[sS]\b)(?P<part>)(?=(?:[A-Za-zμ]{2,}|[ghlmsLVW])[²³]?\b)",
        lambda _: " ",
    ),
    _rule(
        rf"(?:(?<={_LETTER}[,;:])(?=\w)(?![DP]\b)|(?<=\d[,;])(?={_LETTER})|(?<=\d{{4}},)(?=\d{{4}})"
        r"|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]|\d)"
        r"|(?<=[a-z]{3})(?=\(\d))(?P<part>)",
        lambda _: " ",
    ),
    _rule(
        rf"(?P<part>=/=|\+/-|->|(?<![\w~])~(?= ?[$£€]?\d)|{SIGN}|{EMOJI})",
        lambda found: f" {_SPELT_SIGNS.get(found['part'], found['part'])} ",
    ),
)
