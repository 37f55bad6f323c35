"""A text split into sentences by rule: no model runs, and a sentence splits the same wherever it stands."""

import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from synwmd_core.documents.limits import WORD, check_sentences
from synwmd_core.documents.readers.markers import Markers
from synwmd_core.documents.readers.outline import Block, Outline, TextOrOutline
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
    r"""(?<![.!?…])(?P<stops>[.!?…]++)["'”’»)\]*_]*+(?:\[\d{1,3}\]|[⁰¹²³⁴-⁹])*+(?P<gap>\s++)(?=\S)"""
    r"|(?<![。！？])[。！？]++[」』”）]*+(?P<gap_after_wide_stop>\s*+)(?=\S)"
    r"|(?P<colon>:)\s++"
)
_LAST_WORDS = re.compile(r"(?:(\w+)\s+)?[(\"“‘]?([\w.]*)$")
_NEXT_WORD = re.compile(r"[\"'“‘«(\[*_|\s]*(\w*\.?)")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
_ONLY_NUMBER = re.compile(r"\d[\w/-]{0,12}+(?:[.,]\d{1,6}+){0,4}+(?:[.,;:)]|\Z)")
_CUTS = (";", ":|", ",")
"""The marks at which a long sentence is cut, the best first."""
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


class _Piece(NamedTuple):
    """What becomes one segment."""

    label: str
    span: Span
    is_exact: bool


def outlines_of(a: TextOrOutline, b: TextOrOutline, languages: Sequence[Language]) -> list[Outline]:
    """Both with their blocks, which for plain text depend on its language, and for a PDF on the other document."""
    first, second = _with_blocks(a, "Text A", languages[0]), _with_blocks(b, "Text B", languages[1])
    if first.printed:
        return beside_pdf(first, second)
    second, first = beside_pdf(second, first)
    return [first, second]


def _with_blocks(given: TextOrOutline, name: str, language: Language) -> Outline:
    outline = Outline(name, given) if isinstance(given, str) else given
    if outline.blocks or not outline.text.strip():
        return outline
    return outline._replace(blocks=plain_blocks(outline.text, language, outline.name))


def split_both(
    a: TextOrOutline, b: TextOrOutline, languages: Sequence[Language] = (ENGLISH, ENGLISH)
) -> list[tuple[Segment, ...]]:
    """The segments of A and of B.

    All that a text shows is in exactly one segment, bullets, clause numbers and ruled lines aside.
    """
    outlines = outlines_of(a, b, languages)
    compounds = {word.lower() for outline in outlines for word in _COMPOUND.findall(outline.text)}
    return [_segments(outlines[side], compounds, f"Text {'AB'[side]}", languages[side]) for side in (0, 1)]


def segments_of(outline: Outline, language: Language, which: str) -> tuple[Segment, ...]:
    """The segments of a text that is not set beside another version. ``which`` names it in a refusal."""
    return _segments(outline, {word.lower() for word in _COMPOUND.findall(outline.text)}, which, language)


def _segments(outline: Outline, compounds: Set[str], which: str, language: Language) -> tuple[Segment, ...]:
    text, markers = outline.text, Markers(outline.text, language)
    references = References(outline, language)
    segments: list[Segment] = []
    for block in outline.blocks:
        pieces = _lines_of_code(text, block) if block.kind == "code" else _pieces(text, block, markers, language)
        for label, (start, end), is_exact in pieces:
            wording = None if is_exact else _cleaned(text[start:end], start, compounds, language)
            if wording and is_word(wording.text):
                words, cited = len(WORD.findall(wording.text)), references.of(block, start, end)
            else:
                wording, is_exact = _as_written(text, start, end, is_code=block.kind == "code"), True
                words, cited = len(wording.text.split()), ()
            if wording.text:
                segments.append(
                    Segment(
                        start=start,
                        end=end,
                        wording=wording,
                        words=max(1, words),
                        label=label,
                        block=block,
                        is_exact=is_exact,
                        references=cited,
                    )
                )
            check_sentences(len(segments), which)
    return tuple(segments)


def _lines_of_code(text: str, block: Block) -> Iterator[_Piece]:
    label = block.label
    for line in _CODE_LINE.finditer(text, block.start, block.end):
        if line[0].strip():
            yield _Piece(label, (line.start(), line.start() + len(line[0].rstrip())), is_exact=True)
            label = ""


def _pieces(text: str, block: Block, markers: Markers, language: Language) -> Iterator[_Piece]:
    """The sentences of a block, and its runs of data. A label goes only to the first piece after it."""
    label = block.label
    for stretch, is_data in _stretches(text, block):
        if is_data:
            yield _Piece(label, stretch, is_exact=True)
            label = ""
            continue
        for own_label, sentence in _sentences(text, stretch, label=label, markers=markers, language=language):
            label = own_label or label
            for start, end in _short_enough(text, *sentence):
                yield _Piece(label, (start, end), is_exact=_has_few_words(text[start:end]))
                label = ""


def _stretches(text: str, block: Block) -> Iterator[tuple[Span, bool]]:
    """The block's prose and the runs of data in it, each with whether it is data."""
    done = block.start
    for run in _DATA.finditer(text, block.start, block.end):
        longest_word = 3 * _LONGEST_WORD if _ADDRESS.search(run[0]) else _LONGEST_WORD
        if len(run[0]) >= longest_word:
            if prose := _trimmed(text, done, run.start()):
                yield prose, False
            yield run.span(), True
            done = run.end()
    if prose := _trimmed(text, done, block.end):
        yield prose, False


def _trimmed(text: str, start: int, end: int) -> Span | None:
    """The span without its outer spaces. None if it has nothing else."""
    content = text[start:end].lstrip()
    if not content:
        return None
    start = end - len(content)
    return start, start + len(content.rstrip())


def _has_few_words(text: str) -> bool:
    """As in a dump of hexadecimal bytes or of numbers."""
    parts = text.split()
    if len(parts) < _SHORTEST_DUMP:
        return False
    words = [part for part in parts if _LETTERS.fullmatch(part)]
    return 5 * len(words) < len(parts)


def _cleaned(typed: str, start: int, compounds: Set[str], language: Language) -> Cleaned:
    text, starts, ends = clean(typed, language, compounds)
    return Cleaned(text, array("i", [start + at for at in starts]), array("i", [start + at for at in ends]))


def _as_written(text: str, start: int, end: int, *, is_code: bool) -> Cleaned:
    """The wording of code or data. Outside code, it does not matter where the lines were broken."""
    if is_code:
        return Cleaned(text[start:end], range(start, end), range(start + 1, end + 1))
    is_wrapped_data = _DATA.fullmatch(text, start, end) is not None
    places = []
    for at in range(start, end):
        is_spare_space = text[at].isspace() and (is_wrapped_data or text[at - 1].isspace())
        is_invisible = unicodedata.category(text[at]) == "Cf"
        if not (is_spare_space or is_invisible):
            places.append(at)
    shown = "".join(" " if text[at].isspace() else text[at] for at in places)
    return Cleaned(shown, array("i", places), array("i", [at + 1 for at in places]))


def _sentences(
    text: str, span: Span, *, label: str, markers: Markers, language: Language
) -> Iterator[tuple[str, Span]]:
    """Each sentence with its label. A list that was run together on one line gives a label to each of its items."""
    start, end = span
    content = text[start:end]
    is_cased = not content.islower()
    lower_words = frozenset(filter(str.islower, WORD.findall(content)))
    if not label and (marker := markers.first_inside(start, end)):
        start, label = marker.end, marker.label
    last_label = label
    for stop in _END.finditer(text, start, end):
        if stop.start() < start:
            continue
        if stop["colon"]:
            marker = markers.first_inside(stop.end(), end)
            if not marker:
                continue
            yield label, (start, stop.end("colon"))
        else:
            marker = markers.inside(stop.end(), end, last_label) if last_label else None
            if not stop["stops"]:
                yield label, (start, stop.start("gap_after_wide_stop"))
            elif _ends_sentence(stop, language, is_cased=is_cased, lower_words=lower_words, before_marker=bool(marker)):
                yield label, (start, stop.start("gap"))
            else:
                continue
        start, label = (marker.end, marker.label) if marker else (stop.end(), "")
        last_label = label or last_label
    yield label, (start, end)


def _ends_sentence(
    stop: re.Match[str], language: Language, *, is_cased: bool, lower_words: Set[str], before_marker: bool
) -> bool:
    """Whether a stop ends its sentence, and not an abbreviation or the like.

    ``is_cased`` says that the block has capitals at all, and ``lower_words`` are its words in lower case.
    """
    text = stop.string
    earlier, last = _LAST_WORDS.findall(text, max(0, stop.start() - _LOOK_BACK), stop.start())[0]
    following = _NEXT_WORD.findall(text, stop.end(), stop.end() + _LOOK_BACK)[0]
    # Text that was split into tokens has a space before its stops.
    is_detached = text[stop.start() - 1 : stop.start()] == " " and len(stop["stops"]) == 1
    if following.islower() and is_cased and not (is_detached or before_marker):
        return False
    # Only a full stop that a space follows at once can belong to an abbreviation.
    if stop["stops"] != "." or stop.end("stops") != stop.start("gap"):
        return True
    word, bare = last.lower(), following.rstrip(".")
    known = layout_words(language)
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
    """The sentence, or its parts if it is too long. Cuts depend on the words alone, not on the spaces between them."""
    words = [word.span() for word in _RUN.finditer(text, start, end)]
    first = 0
    while first < len(words):
        sizes = accumulate(stop - begin + 1 for begin, stop in words[first : first + LONGEST])
        fitting = [size for size in sizes if size <= _LONGEST_CHARACTERS]
        last = first + len(fitting) - 1
        if last < len(words) - 1:
            last = _best_cut(text, words, first, last)
        yield words[first][0], words[last][1]
        first = last + 1


def _best_cut(text: str, words: Sequence[Span], first: int, last: int) -> int:
    """The latest word after the first third that ends in the best mark, or else ``last``."""
    first_third = (2 * first + last) // 3
    for marks in _CUTS:
        for word in range(last, first_third, -1):
            if text[words[word][1] - 1] in marks:
                return word
    return last
