"""A text split into sentences by rule: no model runs, and a sentence splits the same wherever it stands."""

import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate

from synwmd_core.documents.limits import WORD, check_sentences
from synwmd_core.documents.readers.markers import Markers
from synwmd_core.documents.readers.outline import Block, Outline, Text
from synwmd_core.documents.readers.pdf.printed import beside_pdf
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Segment
from synwmd_core.documents.sentences.references import References
from synwmd_core.text.cleaning import Cleaned, clean
from synwmd_core.text.language import ENGLISH, Language
from synwmd_core.text.languages.registry import layout_words, stop_words
from synwmd_core.text.tokens import Span
from synwmd_core.text.words import is_word

_END = re.compile(
    r"""(?<![.!?…])([.!?…]++)["'”’»)\]*_]*+(?:\[\d{1,3}\]|[⁰¹²³⁴-⁹])*+(\s++)(?=\S)"""
    r"|(?<![。！？])[。！？]++[」』”）]*+(\s*+)(?=\S)|(?P<colon>:)\s++"
)
_LAST_WORDS = re.compile(r"(?:(\w+)\s+)?[(\"“‘]?([\w.]*)$")
_NEXT_WORD = re.compile(r"[\"'“‘«(\[*_|\s]*(\w*\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_ONLY_NUMBER = re.compile(r"\d[\w/-]{0,12}+(?:[.,]\d{1,6}+){0,4}+(?:[.,;:)]|\Z)")
_CUTS = (";", ":|", ",")
_LOOK_BACK = 40
LONGEST = 110
"""Words. A longer sentence is cut, at a semicolon if it has one, so that two fit the inference model together."""
_LONGEST_CHARACTERS = 900
# Over half of that, so that a longer run without a space is always cut.
_RUN = re.compile(r"\S{1,460}")
_COMPOUND = re.compile(r"(?<!\w)(?=(\w++-\w++))")
_CODE_LINE = re.compile(r"[^\r\n]++")
# Only ASCII, since some scripts have no spaces. The data may be wrapped.
_DATA = re.compile(r"(?<![!-~])[!-~]{40,}+(?:[\r\n]++[ \t]*+(?:[!-~]{40,}+|[\w+/=]++(?![^\r\n])))*+")
_ADDRESS = re.compile(r"://|www\.|^\(/")
_LONGEST_WORD = 64
"""Characters. A longer run without a space is data, such as a hash or base64. A web address may be thrice as long."""
_SHORTEST_DUMP = 24
_LETTERS = re.compile(r"\W*+[^\W\d]{2}\D*+")


def outlines_of(a: Text, b: Text, languages: Sequence[Language]) -> list[Outline]:
    """Both with their blocks, which for plain text depend on its language, and for a PDF on the other document."""
    given = (Outline(f"Text {side}", x) if isinstance(x, str) else x for side, x in zip("AB", (a, b), strict=True))
    first, second = (
        x if x.blocks or not x.text.strip() else x._replace(blocks=plain_blocks(x.text, language, x.name))
        for x, language in zip(given, languages, strict=True)
    )
    return beside_pdf(first, second) if first.printed else beside_pdf(second, first)[::-1]


def split_both(a: Text, b: Text, languages: Sequence[Language] = (ENGLISH, ENGLISH)) -> list[tuple[Segment, ...]]:
    """All that a text shows is in exactly one segment, bullets, clause numbers and ruled lines aside."""
    outlines = outlines_of(a, b, languages)
    compounds = {word.lower() for outline in outlines for word in _COMPOUND.findall(outline.text)}
    return [_segments(outlines[side], compounds, f"Text {'AB'[side]}", languages[side]) for side in (0, 1)]


def segments_of(outline: Outline, language: Language, which: str) -> tuple[Segment, ...]:
    """Of a text that is not set beside another version."""
    return _segments(outline, {word.lower() for word in _COMPOUND.findall(outline.text)}, which, language)


def _segments(outline: Outline, compounds: Set[str], which: str, language: Language) -> tuple[Segment, ...]:
    text, markers = outline.text, Markers(outline.text, language)
    references = References(outline, language)
    segments: list[Segment] = []
    for block in outline.blocks:
        for label, (start, end), is_exact in _pieces(text, block, markers, language):
            wording = None if is_exact else _cleaned(text[start:end], start, compounds, language)
            if wording and is_word(wording.text):
                words = max(1, len(WORD.findall(wording.text)))
                segments.append(
                    Segment(start, end, wording, words, label, block, False, references.of(block, start, end))
                )
            elif (wording := _as_written(text, start, end, block.kind == "code")).text:
                segments.append(Segment(start, end, wording, len(wording.text.split()) or 1, label, block, True))
            check_sentences(len(segments), which)
    return tuple(segments)


def _pieces(text: str, block: Block, markers: Markers, language: Language) -> Iterator[tuple[str, Span, bool]]:
    """Each with its label, and whether it is compared as written."""
    label = block.label
    if block.kind == "code":
        for line in _CODE_LINE.finditer(text, block.start, block.end):
            if line[0].strip():
                yield label, (line.start(), line.start() + len(line[0].rstrip())), True
                label = ""
        return
    for stretch, is_data in _stretches(text, block):
        for own, sentence in [("", stretch)] if is_data else _sentences(text, stretch, label, markers, language):
            for span in [sentence] if is_data else _short_enough(text, *sentence):
                yield own or label, span, is_data or _has_few_words(text[slice(*span)])
                own = label = ""


def _stretches(text: str, block: Block) -> Iterator[tuple[Span, bool]]:
    """The block's prose, and the runs of data in it."""
    done = block.start
    for run in _DATA.finditer(text, block.start, block.end):
        if len(run[0]) >= _LONGEST_WORD * (3 if _ADDRESS.search(run[0]) else 1):
            yield from _trimmed(text, done, run.start())
            yield run.span(), True
            done = run.end()
    yield from _trimmed(text, done, block.end)


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[Span, bool]]:
    if content := text[start:end].lstrip():
        yield (end - len(content), end - len(content) + len(content.rstrip())), False


def _has_few_words(text: str) -> bool:
    """As in a dump of hexadecimal bytes or of numbers."""
    parts = text.split()
    return len(parts) >= _SHORTEST_DUMP and 5 * sum(bool(_LETTERS.fullmatch(part)) for part in parts) < len(parts)


def _cleaned(typed: str, start: int, compounds: Set[str], language: Language) -> Cleaned:
    text, starts, ends = clean(typed, language, compounds)
    return Cleaned(text, array("i", [start + at for at in starts]), array("i", [start + at for at in ends]))


def _as_written(text: str, start: int, end: int, is_code: bool) -> Cleaned:
    """Outside code, it does not matter where the lines were broken."""
    if is_code:
        return Cleaned(text[start:end], range(start, end), range(start + 1, end + 1))
    is_joined = bool(_DATA.fullmatch(text, start, end))
    places = [
        at
        for at in range(start, end)
        if not (text[at].isspace() and (is_joined or text[at - 1].isspace())) and unicodedata.category(text[at]) != "Cf"
    ]
    shown = "".join(" " if text[at].isspace() else text[at] for at in places)
    return Cleaned(shown, array("i", places), array("i", [at + 1 for at in places]))


def _sentences(text: str, span: Span, label: str, markers: Markers, language: Language) -> Iterator[tuple[str, Span]]:
    (start, end), content, last = span, text[slice(*span)], label
    if not label and (marker := markers.first_inside(start, end)):
        start, label, last = marker.end, marker.label, marker.label
    is_cased = not content.islower()
    lower_words = frozenset(filter(str.islower, WORD.findall(content)))
    for stop in _END.finditer(text, start, end):
        if stop.start() < start:
            continue
        if stop["colon"]:
            if marker := markers.first_inside(stop.end(), end):
                yield label, (start, stop.end("colon"))
                start, label, last = marker.end, marker.label, marker.label
            continue
        marker = markers.inside(stop.end(), end, last) if last else None
        if _ends_sentence(text, stop, is_cased, lower_words, marker is not None, language):
            yield label, (start, stop.start(2) if stop[1] else stop.start(3))
            start, label = (marker.end, marker.label) if marker else (stop.end(), "")
            last = label or last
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
    # Whatever "apt." is short for, the "12." after it is no sentence.
    if _ONLY_NUMBER.match(text, stop.end(), stop.endpos) and not before_marker:
        return False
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
