"""What is no word and no value, and so is compared as written: codes, placeholders, addresses, signs and tick boxes.

An inference model hardly tells one from another.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from synwmd_core.pairs.differences.aligned_pair import in_order
from synwmd_core.pairs.differences.findings import SAYS_MORE, Effect, Finding
from synwmd_core.pairs.differences.sides import Sides, take_pairs
from synwmd_core.text.languages.cues import Cues
from synwmd_core.text.tokens import Parse

LONGEST_WORD = 40
"""Characters. A longer run without a space is not prose."""
_RUN = re.compile(r"\S+")
_OPENING, _CLOSING = "\"'([", "\"')].,;:!?"
_CODE = re.compile(
    r"[_@\\{}^*|]|://|^www\.|\w#|%\(?\d*[a-z]|\$[A-Za-z]|\w\(|[$£€¥]\(|^[A-Z]{1,3}[+-]+$|^--[a-z]|^-[a-z]$|^/\w+/"
)
_AMOUNT_IN_BRACKETS = re.compile(r"\([$£€¥]?\d[\d.,]*\)")
_NOTE = re.compile(r"[⁰¹²³⁴-⁹]+|\[\d+\]")
_INNER_CAPITAL = re.compile(r"[a-z]\d*[A-Z]")
_JOINED_WORDS = re.compile(r"[^\W\d_]{1,20}(?:[-/][^\W\d_]{1,20})+")
_UNSPACED = re.compile("[\\u0e00-\\u0eff\\u3000-\\u9fff\\uff00-\\uffef]+")
"""The letters and marks of Thai, Lao, Chinese and Japanese, in which a run may be a whole sentence."""
_WAYS_TO_WRITE_A_SIGN = (
    "<= ≤ ⩽ ≦",
    ">= ≥ ⩾ ≧",
    "!= <> ≠",
    "= ==",
    "+/- +- ±",
    "* × ∗ ⋅",
    "> -> => → ⇒ ▸ ▶",
    "✓ ✔ ✅ ☑",
    "☑ ☒",
    "× ✗ ✘ ❌",
)


class _Run(NamedTuple):
    """Characters between two spaces, without the punctuation round them."""

    words: tuple[int, ...]
    text: str
    shape: str
    """sign, code, note (a footnote mark, an index or an exponent), bracketed, or empty for ordinary text."""
    around: tuple[str, str] = ("", "")
    """The letters of the run before it, and of the run after it."""

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", self.text))).casefold()

    @property
    def stem(self) -> str:
        return _NOTE.sub("", self.text)

    @property
    def codes(self) -> list[str]:
        """The signs and codes in it, without the prose of a script that has no spaces."""
        return sorted(part for part in _UNSPACED.split(self.text) if _shape(part))

    @property
    def is_too_long_for_prose(self) -> bool:
        return any(len(code) > LONGEST_WORD and not _JOINED_WORDS.fullmatch(code) for code in self.codes)


def _shape(text: str) -> str:
    """Either "sign" or "code"; empty for ordinary text."""
    has_sign = any(_is_sign(character) for character in text)
    if has_sign and not any(map(str.isalnum, text)):
        return "sign"
    if has_sign or any(map(_is_raised_or_lowered_digit, text)) or len(text) > LONGEST_WORD or _CODE.search(text):
        return "code"
    return ""


def _is_sign(character: str) -> bool:
    return unicodedata.category(character) in ("Sm", "So") and character not in "°©®™~"


def _is_raised_or_lowered_digit(character: str) -> bool:
    return unicodedata.decomposition(character).startswith(("<super>", "<sub>")) and character.isdigit()


def _without_punctuation(run: str) -> str:
    text = run.rstrip(".,;:!?")
    if _AMOUNT_IN_BRACKETS.fullmatch(text):
        return text
    text = text.lstrip(_OPENING).rstrip(_CLOSING) or text
    if "(" in text and ")" not in text and f"{text})" in run:
        # The bracket that closes "f(x)" is a part of it.
        return f"{text})"
    return text


def _runs(parse: Parse) -> list[_Run]:
    runs = []
    token_ends = [end for _, end in parse.spans]
    for found in _RUN.finditer(parse.cleaned):
        text = _without_punctuation(found[0])
        if not text:
            continue
        start = found.start() + found[0].index(text)
        first, last = bisect_right(token_ends, start), bisect_right(token_ends, start + len(text) - 1)
        words = tuple(range(first, min(len(token_ends), last + 1)))
        # Cleaning takes these for footnote marks, and drops them.
        typed = "".join(parse.tokens[word].text for word in words)
        notes = "".join(note for note in _NOTE.findall(typed) if note not in found[0])
        shape = "bracketed" if _AMOUNT_IN_BRACKETS.fullmatch(text) else _shape(text)
        if notes and not shape:
            shape = "note"
        runs.append(_Run(words, text + notes, shape))
    neighbours = ["", *(run.letters or "sign" for run in runs), ""]
    return [run._replace(around=(neighbours[place], neighbours[place + 2])) for place, run in enumerate(runs)]


def _runs_outside_values(cues: Cues) -> list[_Run]:
    """Without bounds and units, which the rule for values reads: the "<" of "< 5 mg", and the "m²" of "5 m²"."""
    bounds_and_units = {
        word for value in cues.values for word in value.words if word in value.bound_words or word > value.core[0]
    }
    return [run for run in _runs(cues.parse) if not bounds_and_units.issuperset(run.words)]


def _are_signs_or_codes(one: _Run, other: _Run) -> bool:
    return one.shape == other.shape and one.shape in ("sign", "code")


def _differ_by_form(one: _Run, other: _Run) -> bool:
    """Whether they have the same letters and digits, and something that is no punctuation makes the difference."""
    if not one.letters or one.letters != other.letters:
        return False
    return bool(one.shape or other.shape) or _differ_by_case(one, other)


def _differ_by_case(one: _Run, other: _Run) -> bool:
    has_inner_capital = any(_INNER_CAPITAL.search(run.text) and len(run.text) > 3 for run in (one, other))
    return has_inner_capital and one.text.casefold() == other.text.casefold()


def _may_be_one_thing(one: _Run, other: _Run) -> bool:
    """Whether they may be two notations for it: "<=" and "≤", "10^6" and "10⁶", "CO2" and "CO₂"."""
    if _UNSPACED.search(one.text + other.text):
        return one.codes == other.codes or not (one.codes and other.codes)
    small_a, small_b = one.text.casefold(), other.text.casefold()
    if small_a != small_b and _undecorated(small_a) == _undecorated(small_b):
        return True
    if one.shape == other.shape == "sign":
        return any({one.text, other.text} <= set(ways.split()) for ways in _WAYS_TO_WRITE_A_SIGN)
    places_a, places_b = (re.sub(r"[\W_]+", " ", run.text) for run in (one, other))
    return one.shape == other.shape == "code" and one.letters == other.letters and places_a != places_b


def _undecorated(text: str) -> str:
    """Without emphasis, an optional plural or an address's opening, and with a letter's index as a plain digit."""
    text = re.sub(r"^https?://(?:www\.)?|^www\.|^\*+|[*/]+$", "", text.replace("(s)", "s"))
    return re.sub(r"[a-z]\w*", lambda word: unicodedata.normalize("NFKC", word[0]), text)


def _is_plain_prose(text: str) -> bool:
    """Most sentences are plain words, and skip the rule."""
    words = (word.strip(_CLOSING).lstrip('"').replace("'", "") for word in text.split())
    return all(
        word.isascii() and word.isalnum() and len(word) <= LONGEST_WORD and not _INNER_CAPITAL.search(word)
        for word in words
    )


def compare_as_written(sides: Sides) -> Iterator[Finding]:
    if all(_is_plain_prose(cues.parse.text) for cues in sides.cues):
        return
    left, right = _runs_outside_values(sides.cues[0]), _runs_outside_values(sides.cues[1])

    def differ_in_one_place(one: _Run, other: _Run) -> bool:
        return one.around == other.around and (_are_signs_or_codes(one, other) or _differ_by_form(one, other))

    def differ_elsewhere(one: _Run, other: _Run) -> bool:
        return _are_signs_or_codes(one, other) and (sides.linked(one.words, other.words) or _differ_by_form(one, other))

    take_pairs(left, right, lambda x, y: x.text == y.text and x.around == y.around)
    changed = take_pairs(left, right, differ_in_one_place)
    take_pairs(left, right, lambda x, y: x.text == y.text)
    changed += take_pairs(left, right, differ_elsewhere)
    for one, other in changed:
        # Brackets make an amount negative in accounts, and mean nothing round an age.
        is_open = _differ_by_case(one, other) or "bracketed" in (one.shape, other.shape)
        # What a sign says depends on what stands round it: "x < y" is "y > x".
        is_displaced = one.shape == "sign" and one.around != other.around
        is_certain = not is_displaced and not _may_be_one_thing(one, other)
        effect: Effect = "ambiguous" if is_open else "conflict"
        yield sides.exact("replaced", effect, one.words, other.words, is_certain=is_certain)
    for one, other in take_pairs(left, right, lambda x, y: x.stem == y.stem and "note" in (x.shape, y.shape)):
        # A citation that only one side has is no change.
        if one.shape == other.shape or "[" not in one.text + other.text:
            reason = "{a} and {b} differ in a mark that may be a footnote's, an exponent or an index"
            yield sides.exact("replaced", "ambiguous", one.words, other.words, reason=reason)
    respelt = take_pairs(left, right, lambda x, y: _differ_by_form(x, y) and "bracketed" not in (x.shape, y.shape))
    for one, other in respelt:
        yield sides.finding("replaced", "different", one.words, other.words)
    for side, unpaired in enumerate((left, right)):
        for run in unpaired:
            if len(run.text) > LONGEST_WORD:
                a, b = in_order(side, run.words, ())
                yield sides.exact("replaced", SAYS_MORE[side], a, b, is_certain=run.is_too_long_for_prose)
