"""A text split into sentences by rule: no model runs, and a sentence splits the same wherever it stands."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate

from synwmd_core.documents.limits import MAX_SENTENCES, WORD, too_many_sentences
from synwmd_core.documents.markers import Markers
from synwmd_core.documents.passages import Passage, find_passages
from synwmd_core.documents.records import Segment
from synwmd_core.documents.wording import compounds_in, wording_of
from synwmd_core.explanation import Span
from synwmd_core.languages.english import layout_words as english
from synwmd_core.languages.english.words import stop_words
from synwmd_core.languages.registry import abbreviations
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


def split_both(
    a: str, b: str, languages: Sequence[Language] = (ENGLISH, ENGLISH)
) -> tuple[tuple[Segment, ...], tuple[Segment, ...]]:
    compounds = compounds_in(a, b)
    return split_text(a, compounds, "Text A", languages[0]), split_text(b, compounds, "Text B", languages[1])


def split_text(
    text: str, compounds: Set[str] = frozenset(), which: str = "The text", language: Language = ENGLISH
) -> tuple[Segment, ...]:
    """Every word of the text is in exactly one segment, bullets and clause numbers aside."""
    markers = Markers(text)
    segments: list[Segment] = []
    for passage in find_passages(text, markers):
        opens = True
        for label, sentence in _sentences(text, passage, markers, language):
            for start, end in _short_enough(text, *sentence):
                wording = wording_of(text, start, end, passage.kind == "row", compounds, language)
                if is_word(wording.text):
                    words = max(1, len(WORD.findall(wording.text)))
                    segments.append(Segment(start, end, wording, words, label, passage.kind, opens))
                    opens, label = False, ""
                if len(segments) > MAX_SENTENCES:
                    raise too_many_sentences(which)
    return tuple(segments)


def _sentences(text: str, passage: Passage, markers: Markers, language: Language) -> Iterator[tuple[str, Span]]:
    start, end, label, _ = passage
    content = text[start:end]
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
    word, bare = last.lower(), following.rstrip(".")
    if stop[1] != "." or stop[0][1] != stop[2][0]:
        return True
    if not language.has_rules:
        # Many languages write an ordinal as "3.".
        return not (word in abbreviations(language) or _INITIALS.fullmatch(word) or re.fullmatch(r"\d\d?", word))
    if word in english.NEVER_FINAL and last != "V":
        return False
    if word in english.BEFORE_NUMBERS and (bare[:1].isdigit() or re.fullmatch("[IVX]{2,}", bare)):
        return False
    opens_sentence = bare.istitle() and bare.lower() in stop_words() and not re.fullmatch(r"\w\.", following)
    if word in english.OFTEN_FINAL:
        return opens_sentence or (bare.istitle() and not bare.endswith("day"))
    if word in english.SOMETIMES_FINAL:
        return text[stop.end()] != "(" and (opens_sentence or (bare.istitle() and bare.lower() in lower_words))
    if _INITIALS.fullmatch(word) and (len(word) > 1 or last.isupper()):
        return opens_sentence or earlier.lower() in english.PART_NAMES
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
