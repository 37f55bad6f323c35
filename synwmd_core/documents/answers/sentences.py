"""An answer's sentences, each of which gets a verdict. The model reads the answer as typed, and not these."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from synwmd_core.documents.readers.outline import Outline, TextOrOutline
from synwmd_core.documents.readers.text import plain_blocks
from synwmd_core.documents.records import Segment
from synwmd_core.documents.sentences.splitting import segments_of
from synwmd_core.text.language import Language
from synwmd_core.text.tokens import Span

_MARKUP = re.compile(
    r"(?<=[.!?。])(?: ?(?:\[[^\[\]\n]{0,20}\d\](?:\([^()\s]{1,500}\))?|【[^【】\n]{1,40}】))++"
    r"|^ {0,8}```\w{0,20}|\*\*|^>",
    re.MULTILINE,
)
"""What would hide the end of a sentence, or be taken for one."""
_FENCED = re.compile(r"^ {0,8}```.*?(?:^ {0,8}```|\Z)", re.MULTILINE | re.DOTALL)
_REST_OF_LINE = re.compile(r"[^\r\n]*")


class AnswerSentence(NamedTuple):
    """A sentence, a list item, a heading, a table's row or a block of code."""

    span: Span
    segments: range
    wording: str
    """Without markup."""
    is_code: bool


class SplitAnswer(NamedTuple):
    outline: Outline
    segments: tuple[Segment, ...]
    sentences: list[AnswerSentence]


def split_answer(answer: TextOrOutline, language: Language) -> SplitAnswer:
    given = answer if isinstance(answer, Outline) else Outline("Text B", answer)
    # Blanks of the same length keep the offsets.
    bare = given._replace(text=_MARKUP.sub(lambda found: " " * len(found[0]), given.text))
    if not bare.blocks:
        fences = [range(*found.span()) for found in _FENCED.finditer(given.text)]
        blocks = []
        for block in plain_blocks(bare.text, language, given.name):
            is_code = any(block.start in fence for fence in fences)
            blocks.append(replace(block, kind="code") if is_code else block)
        bare = bare._replace(blocks=tuple(blocks))
    segments = segments_of(bare, language, "The answer")
    return SplitAnswer(bare._replace(text=given.text), segments, _sentences(given.text, segments))


def _whole_of(index: int, segment: Segment) -> Hashable:
    """Equal for neighbouring segments that say something only together."""
    if segment.block.kind == "code":
        return "code"
    place = segment.block.place
    return (place.table, place.row) if place.table else index


def _sentences(text: str, segments: Sequence[Segment]) -> list[AnswerSentence]:
    sentences = []
    for whole, members in groupby(range(len(segments)), lambda index: _whole_of(index, segments[index])):
        indices = list(members)
        first, stop = indices[0], indices[-1] + 1
        start, end = segments[first].start, segments[stop - 1].end
        if text.endswith("**", 0, start):
            start -= 2
        # What was blanked after its end, such as a citation, belongs to it.
        following = segments[stop].start if stop < len(segments) else len(text)
        if rest := _REST_OF_LINE.match(text, end, max(end, following)):
            end += len(rest[0].removesuffix(" **").rstrip(" \t|"))
        wording = " ".join(segments[index].wording.text for index in indices)
        sentences.append(AnswerSentence((start, end), range(first, stop), wording, is_code=whole == "code"))
    return sentences
