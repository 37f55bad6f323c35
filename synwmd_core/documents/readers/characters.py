"""The characters that a reader sees where a file has a symbol font, raised or lowered type, or a counter."""

import re

from mammoth.docx.dingbats import dingbats

from synwmd_core.documents.readers.outline import BULLET
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.registry import layout_words

TICKS = "☐☑☒✓✗"
_PRIVATE = 0xF000
"""A symbol font's codes are also used with this added, in Unicode's private area."""
# Each font has its own boxes and ticks.
_ALIKE = {"☐": "🞎🞏🞐❑❒□◻🗆", "☑": "🗹", "☒": "🗷🗵⌧⮽", "✓": "🗸✔", "✗": "🗶🗴✘"}
_PLAIN = {ord(variant): plain for plain, variants in _ALIKE.items() for variant in variants}
_FONT_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|webdings|wingdings[23]?)(?:mt|-regular)?")
_PICTURE_FONT = re.compile(
    r"symbol|dings|dingbat|marlett|sorts|ornament|mt ?extra|outlook|specialty|bar ?code|code ?(?:39|128)|3 ?of ?9"
    r"|awesome|icons|assets|braille|blank|redacted|\bpi\b|^wp ",
    re.IGNORECASE,
)
_COUNT = r"(?:\d++|[A-Za-z]\b)"
_LABEL = re.compile(rf"[(\[]?{_COUNT}(?:[-–.()\[\] ]++{_COUNT})*+[-–—.:)\]\s]*+")
_RAISED = str.maketrans("0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_NUMERALS = {
    1000: "m",
    900: "cm",
    500: "d",
    400: "cd",
    100: "c",
    90: "xc",
    50: "l",
    40: "xl",
    10: "x",
    9: "ix",
    5: "v",
    4: "iv",
    1: "i",
}


def _symbol_fonts() -> dict[str, dict[int, str]]:
    """For each font, what each of its codes shows."""
    fonts: dict[str, dict[int, str]] = {}
    for (font, code), point in dingbats.items():
        table = fonts.setdefault(font.lower().replace(" ", ""), {})
        table[code] = table[_PRIVATE + code] = _PLAIN.get(point, chr(point))
    return fonts


_FONTS = _symbol_fonts()


def in_font(text: str, font: str) -> str:
    """In the font Symbol, "m" shows as "μ". Characters go one to one."""
    found = _FONT_NAME.fullmatch(font.lower().replace(" ", "").strip("'")) if font else None
    return text.translate(_FONTS[found[1]]) if found else text


def may_hide_characters(font: str) -> bool:
    """Whether the name is that of a font of signs or pictures, other than those that ``in_font`` can read."""
    return bool(_PICTURE_FONT.search(font)) and in_font("m", font) == "m" and not font.startswith("Segoe UI")


def raised(text: str) -> str:
    """The "st" of "1st" says the same on the line."""
    return text if text.strip() in _ORDINAL_ENDINGS else text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def capitals(text: str) -> str:
    """Characters go one to one, so "ß" stays. So does the "µ" of a unit, whose capital looks like "M"."""
    return "".join(letter.upper() if len(letter.upper()) == 1 and letter not in "µμ" else letter for letter in text)


def counter_text(number: int, style: str) -> str:
    """``style`` is how the first would look: "1", "01", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number).zfill(2 if style == "01" else 1)
    if style in "aA":
        # After "z" comes "aa", and then "bb".
        rounds, place = divmod(number - 1, 26)
        return chr(ord(style) + place) * (1 + rounds)
    numeral = ""
    for value, letters in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral if style == "i" else numeral.upper()


def bullet_or_text(shown: str) -> tuple[str, str]:
    """The label and the opening text of an item with this bullet. A tick or a word says something."""
    shown = shown.strip().translate(_PLAIN)
    letters = [letter for letter in shown if letter.isalpha()]
    says_something = (shown and shown in TICKS) or len(letters) > 1
    return BULLET, f"{shown} " if says_something else ""


def is_only_label(pattern: str) -> bool:
    """Whether an automatic label says no more than a typed one: "(1)" and "Article 1", but not "Day 1" or "$1".

    ``pattern`` has "1" for each of its counters.
    """
    first, _, rest = pattern.strip().replace("\xa0", " ").partition(" ")
    number = rest if first.lower() in layout_words(ENGLISH).part_names else f"{first} {rest}".lstrip("§")
    return bool(_LABEL.fullmatch(number.strip()))
