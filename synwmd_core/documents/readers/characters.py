"""The characters that a reader sees where a file has a symbol font, raised or lowered type, or a counter."""

import re

from mammoth.docx.dingbats import dingbats

from synwmd_core.documents.readers.outline import BULLET

TICKS = "☐☑☒✓✗"
_PRIVATE = 0xF000
# Each font has its own boxes and ticks.
_ALIKE = {"☐": "🞎🞏🞐❑❒□◻🗆", "☑": "🗹", "☒": "🗷🗵⌧⮽", "✓": "🗸✔", "✗": "🗶🗴✘"}
_PLAIN = {ord(variant): plain for plain, variants in _ALIKE.items() for variant in variants}
_FONTS: dict[str, dict[int, str]] = {}
for (_font, _code), _point in dingbats.items():
    _table = _FONTS.setdefault(_font.lower().replace(" ", ""), {})
    _table[_code] = _table[_PRIVATE + _code] = _PLAIN.get(_point, chr(_point))
_FONT_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|webdings|wingdings[23]?)(?:mt|-regular)?")
_RAISED = str.maketrans("0123456789+-−=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_NUMERALS = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)


def in_font(text: str, font: str) -> str:
    """In the font Symbol, "m" shows as "μ". Characters go one to one."""
    found = _FONT_NAME.fullmatch(font.lower().replace(" ", "").strip("'")) if font else None
    return text.translate(_FONTS[found[1]]) if found else text


def raised(text: str) -> str:
    """The "st" of "1st" says the same on the line."""
    return text if text.strip() in _ORDINAL_ENDINGS else text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def capitals(text: str) -> str:
    return "".join(upper if len(upper := x.upper()) == 1 and x not in "µμ" else x for x in text)


def counted(number: int, style: str) -> str:
    """``style`` is how the first would look: "1", "01", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number).zfill(2 if style == "01" else 1)
    if style in "aA":
        return chr(ord(style) + (number - 1) % 26) * (1 + (number - 1) // 26)
    numeral = ""
    for value, letters in _NUMERALS:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral if style == "i" else numeral.upper()


def bullet_or_text(shown: str) -> tuple[str, str]:
    """The label and the opening text of an item with this bullet. A tick or a word says something."""
    shown = shown.strip().translate(_PLAIN)
    says_something = (shown and shown in TICKS) or sum(map(str.isalpha, shown)) > 1
    return BULLET, f"{shown} " if says_something else ""
