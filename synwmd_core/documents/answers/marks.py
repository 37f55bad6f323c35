"""The words of an unbacked sentence that are at fault."""

import re

from synwmd_core.documents.support.reading import Reading
from synwmd_core.text.tokens import Span
from synwmd_core.text.words import is_word

_LEAST_MARK = 0.1
_OF_THE_STRONGEST_MARK = 0.4
_WORD = re.compile(r"[^\W\u3040-\u9fff]+(?:['’.,:][^\W\u3040-\u9fff]+)*|[^\s,;]")


def marked_words(text: str, reading: Reading, sentence: Span) -> Span:
    """From the first whole word at fault to the last, or the whole sentence if none stands out."""
    marks = reading.marks(sentence)
    least = _OF_THE_STRONGEST_MARK * max((mark for _, mark in marks), default=0.0)
    if least < _OF_THE_STRONGEST_MARK * _LEAST_MARK:
        return sentence
    marked = [span for span, mark in marks if mark >= least]
    start, end = marked[0][0], marked[-1][1]
    words = [word.span() for word in _WORD.finditer(text, *sentence) if word.start() < end and start < word.end()]
    if not words:
        return sentence
    start, end = words[0][0], words[-1][1]
    is_partial = is_word(text[sentence[0] : start] + text[end : sentence[1]])
    return (start, end) if is_partial else sentence
