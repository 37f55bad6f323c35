"""A text split into sentences by rule: no model runs, and a sentence splits the same wherever it stands."""

import re
from array import array
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate

from synwmd_core.documents.limits import WORD, check_sentences
from synwmd_core.documents.markers import Markers
from synwmd_core.documents.outline import Block, Outline, Text
from synwmd_core.documents.plain import guess_blocks
from synwmd_core.documents.records import Segment
from synwmd_core.explanation import Span
from synwmd_core.languages.registry import layout_words, stop_words
from synwmd_core.text.cleaning import Cleaned, clean
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.words import is_word

_END = re.compile(r"""(?<![.!?…])([.!?…]+)["'”’»)\]*_]*(?:\[\d{1,3}\])*(\s+)(?=\S)|[。！？]+[」』”）]*(\s*)(?=\S)""")
_LAST_WORDS = re.compile(r"(?:(\w+)\s+)?[(\"“‘]?([\w.]*)$")
_NEXT_WORD = re.compile(r"[\"'“‘«(\[*_|\s]*(\w*\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_CUTS = (";", ":|", ",")
_LOOK_BACK = 40
LONGEST = 110
"""Words. A longer sentence is cut, at a semicolon if it has one, so that two fit the inference model together."""
_LONGEST_CHARACTERS = 900
# Over half of that, so that a longer run without a space is always cut.
_RUN = re.compile(r"\S{1,460}")
_COMPOUND = re.compile(r"(?<!\w)(?=(\w+-\w+))")
_CELL_GAP = re.compile(r" *[\t|] *")


def outlines_of(a: Text, b: Text, languages: Sequence[Language]) -> list[Outline]:
    """Both with their blocks, which for plain text depend on its language."""
    given = (Outline(f"Text {side}", x) if isinstance(x, str) else x for side, x in zip("AB", (a, b), strict=True))
    return [
        x._replace(blocks=x.blocks or tuple(guess_blocks(x.text, language)))
        for x, language in zip(given, languages, strict=True)
    ]


def split_both(a: Text, b: Text, languages: Sequence[Language] = (ENGLISH, ENGLISH)) -> list[tuple[Segment, ...]]:
    """Every word of a text is in exactly one segment, bullets and clause numbers aside."""
    outlines = outlines_of(a, b, languages)
    compounds = {word.lower() for outline in outlines for word in _COMPOUND.findall(outline.text)}
    return [_segments(outlines[side], compounds, f"Text {'AB'[side]}", languages[side]) for side in (0, 1)]


def _segments(outline: Outline, compounds: Set[str], which: str, language: Language) -> tuple[Segment, ...]:
    text, markers = outline.text, Markers(outline.text, language)
    segments: list[Segment] = []
    for block in outline.blocks:
        for label, sentence in _sentences(text, block, markers, language):
            for start, end in _short_enough(text, *sentence):
                wording = _wording(text[start:end], start, block.kind == "row", compounds, language)
                if is_word(wording.text):
                    words = max(1, len(WORD.findall(wording.text)))
                    segments.append(Segment(start, end, wording, words, label, block))
                    label = ""
                check_sentences(len(segments), which)
    return tuple(segments)


def _wording(typed: str, start: int, is_row: bool, compounds: Set[str], language: Language) -> Cleaned:
    places = list(range(start, start + len(typed)))
    for gap in reversed(list(_CELL_GAP.finditer(typed))) if is_row else ():
        places[gap.start() : gap.end()] = [start + gap.start()] * 3
    text, starts, ends = clean(_CELL_GAP.sub(" | ", typed) if is_row else typed, language, compounds)
    return Cleaned(text, array("i", [places[at] for at in starts]), array("i", [places[at - 1] + 1 for at in ends]))


def _sentences(text: str, block: Block, markers: Markers, language: Language) -> Iterator[tuple[str, Span]]:
    start, end, label, content = block.start, block.end, block.label, block.text
    is_cased = not content.islower()
    lower_words = frozenset(filter(str.islower, WORD.findall(content)))
    for stop in _END.finditer(text, start, end):
        if stop.start() < start:
            continue
        marker = markers.at(stop.end(), end)
        # A list that was run together on one line.
        marker = marker if marker and marker.in_series and not text[marker.end - 2].isalnum() else None
        if _ends_sentence(text, stop, is_cased, lower_words, marker is not None, language):
            yield label, (start, stop.start(2) if stop[1] else stop.start(3))
            start, label = (marker.end, marker.label) if marker else (stop.end(), "")
    yield label, (start, end)


def _ends_sentence(
    text: str, stop: re.Match[str], is_cased: bool, lower_words: Set[str], before_marker: bool, language: Language
) -> bool:
    if not stop[1]:
        return True
    earlier, last = _LAST_WORDS.findall(text, max(0, stop.start() - _LOOK_BACK), stop.start())[0]
    following = _NEXT_WORD.findall(text, stop.end(), stop.end() + _LOOK_BACK)[0]
    # Text that was split into tokens has a space before its stops.
    is_detached = text[stop.start() - 1 : stop.start()] == " " and len(stop[1]) == 1
    if following.islower() and is_cased and not (is_detached or before_marker):
        return False
    word, bare, known = last.lower(), following.rstrip("."), layout_words(language)
    if stop[1] != "." or stop[0][1] != stop[2][0]:
        return True
    if not language.has_rules:
        # Many languages write an ordinal as "3.".
        return not (word in known.never_final or _INITIALS.fullmatch(word) or re.fullmatch(r"\d\d?", word))
    if word in known.never_final and last != "V":
        return False
    if word in known.before_numbers and (bare[:1].isdigit() or re.fullmatch("[IVX]{2,}", bare)):
        return False
    opens_sentence = bare.istitle() and bare.lower() in stop_words(language) and not re.fullmatch(r"\w\.", following)
    if word in known.often_final:
        return opens_sentence or (bare.istitle() and not bare.endswith("day"))
    if word in known.sometimes_final:
        return text[stop.end()] != "(" and (opens_sentence or (bare.istitle() and bare.lower() in lower_words))
    if _INITIALS.fullmatch(word) and (len(word) > 1 or last.isupper()):
        return opens_sentence or earlier.lower() in known.part_names
    return True


def _short_enough(text: str, start: int, end: int) -> Iterator[Span]:
    """Cuts depend on the words alone, and not on the spaces between them."""
    words = [word.span() for word in _RUN.finditer(text, start, end)]
    first = 0
    while first < len(words):
        sizes = accumulate(stop - begin + 1 for begin, stop in words[first : first + LONGEST])
        last = first + sum(size <= _LONGEST_CHARACTERS for size in sizes) - 1
        if last < len(words) - 1:
            later = range(last, (2 * first + last) // 3, -1)
            last = next((at for marks in _CUTS for at in later if text[words[at][1] - 1] in marks), last)
        yield words[first][0], words[last][1]
        first = last + 1
