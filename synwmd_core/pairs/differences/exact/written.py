"""What is no word and no value, and so is compared as written: codes, placeholders, addresses, signs and tick boxes.

An inference model hardly tells one from another.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from synwmd_core.pairs.differences.findings import SAYS_MORE, Finding
from synwmd_core.pairs.differences.sides import Sides, in_order, take_pairs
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


class _Run(NamedTuple):
    """Characters between two spaces, without the punctuation round them."""

    words: tuple[int, ...]
    text: str
    shape: str
    """sign, code, note (a footnote mark, an index or an exponent), bracketed, or empty for ordinary text."""
    around: tuple[str, str] = ("", "")

    @property
    def letters(self) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", self.text))).casefold()

    @property
    def stem(self) -> str:
        return _NOTE.sub("", self.text)


def _shape(text: str) -> str:
    has_sign = any(unicodedata.category(x) in ("Sm", "So") and x not in "°©®™~" for x in text)
    if has_sign and not any(map(str.isalnum, text)):
        return "sign"
    is_raised = any(unicodedata.decomposition(x).startswith(("<super>", "<sub>")) and x.isdigit() for x in text)
    return "code" if has_sign or is_raised or len(text) > LONGEST_WORD or _CODE.search(text) else ""


def _runs(parse: Parse) -> list[_Run]:
    runs, ends = [], [end for _, end in parse.spans]
    for found in _RUN.finditer(parse.cleaned):
        text = found[0].rstrip(".,;:!?")
        is_bracketed = bool(_AMOUNT_IN_BRACKETS.fullmatch(text))
        if not is_bracketed:
            text = text.lstrip(_OPENING).rstrip(_CLOSING) or text
            text += ")" * ("(" in text and f"{text})" in found[0] and ")" not in text)
        if not text:
            continue
        start = found.start() + found[0].index(text)
        words = tuple(range(bisect_right(ends, start), min(len(ends), bisect_right(ends, start + len(text) - 1) + 1)))
        # Cleaning takes these for footnote marks, and drops them.
        typed = "".join(parse.tokens[word].text for word in words)
        notes = "".join(note for note in _NOTE.findall(typed) if note not in found[0])
        runs.append(_Run(words, text + notes, "bracketed" if is_bracketed else _shape(text) or "note" * bool(notes)))
    beside = ["", *(run.letters or "sign" for run in runs), ""]
    return [run._replace(around=(beside[place], beside[place + 2])) for place, run in enumerate(runs)]


def _differ_by_form(x: _Run, y: _Run) -> bool:
    """The same letters and digits, and something that is no punctuation makes the difference."""
    return bool(x.letters) and x.letters == y.letters and (bool(x.shape or y.shape) or _differ_by_case(x, y))


def _differ_by_case(x: _Run, y: _Run) -> bool:
    is_named = any(_INNER_CAPITAL.search(run.text) and len(run.text) > 3 for run in (x, y))
    return is_named and x.text.casefold() == y.text.casefold()


def _may_hold_code(text: str) -> bool:
    """Most sentences are plain words, and skip the rule."""
    words = (word.strip(_CLOSING).lstrip('"').replace("'", "") for word in text.split())
    return not all(
        x.isascii() and x.isalnum() and len(x) <= LONGEST_WORD and not _INNER_CAPITAL.search(x) for x in words
    )


def compare_as_written(sides: Sides) -> Iterator[Finding]:
    if not any(_may_hold_code(cues.parse.text) for cues in sides.cues):
        return
    # "< 5 mg" is a value with its bound, and "5 m²" one with its unit.
    parts = [{i for x in cues.values for i in x.words if i in x.bound_words or i > x.core[0]} for cues in sides.cues]
    runs = [
        [run for run in _runs(cues.parse) if not parts[side].issuperset(run.words)]
        for side, cues in enumerate(sides.cues)
    ]
    left, right = runs

    def pairs(belong_together: Callable[[_Run, _Run], object]) -> list[tuple[_Run, _Run]]:
        return take_pairs(left, right, belong_together)

    def one_shape(x: _Run, y: _Run) -> bool:
        return x.shape == y.shape in ("sign", "code")

    pairs(lambda x, y: x.text == y.text and x.around == y.around)
    certain = pairs(lambda x, y: x.around == y.around and (one_shape(x, y) or _differ_by_form(x, y)))
    pairs(lambda x, y: x.text == y.text)
    certain += pairs(lambda x, y: one_shape(x, y) and (sides.linked(x.words, y.words) or _differ_by_form(x, y)))
    for x, y in certain:
        # Brackets make an amount negative in accounts, and mean nothing round an age.
        is_open = _differ_by_case(x, y) or "bracketed" in (x.shape, y.shape)
        yield sides.exact("replaced", "ambiguous" if is_open else "conflict", x.words, y.words)
    for x, y in pairs(lambda x, y: x.stem == y.stem and "note" in (x.shape, y.shape)):
        # A citation that only one side has is no change.
        if x.shape == y.shape or "[" not in x.text + y.text:
            reason = "{a} and {b} differ in a mark that may be a footnote's, an exponent or an index"
            yield sides.exact("replaced", "ambiguous", x.words, y.words, reason)
    for x, y in pairs(lambda x, y: _differ_by_form(x, y) and "bracketed" not in (x.shape, y.shape)):
        yield sides.finding("replaced", "different", x.words, y.words)
    for side, own in enumerate(runs):
        for run in own:
            if len(run.text) > LONGEST_WORD:
                yield sides.exact("replaced", SAYS_MORE[side], *in_order(side, run.words, ()))
