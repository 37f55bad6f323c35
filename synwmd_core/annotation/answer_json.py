"""An answer as JSON, the same in exchange files and between browser and server."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, PlainValidator, Strict, StrictBool, StrictInt, StrictStr, ValidationInfo

from synwmd_core.annotation.fields import WholeNumber, rating_on
from synwmd_core.annotation.records import MAX_NOTE, Answer, Mark
from synwmd_core.annotation.scales_and_orders import Scale, plain_number
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.pairs.explanation import CHANGE_KINDS
from synwmd_core.support.validation import FieldError, Flag, Model, Text, max_characters, validated, wanted
from synwmd_core.text.links import IndexPair, LinkSet

_MARK_IN_CELL = re.compile(r"([ab])([0-9]{1,5}):(\w+)")
_MARKS_WANTED = f'marks such as ["a", 0, "negation"], on tokens of the pair, of the kinds {", ".join(CHANGE_KINDS)}'


class AnswerLimits(NamedTuple):
    """What an answer must fit. It is the ``context`` in which ratings, links and marks are validated."""

    scale: Scale
    lengths: tuple[int, int]
    """How many tokens each sentence has."""


def read_rating(written: object, scale: Scale) -> float | None:
    """Like ``rating_on``, but a number, or yes and no, may be text."""
    number = gold_value(written) if isinstance(written, str) and not scale.is_nominal else None
    return rating_on(scale, written if number is None else number)


def _limits(info: ValidationInfo) -> AnswerLimits:
    assert isinstance(info.context, AnswerLimits)
    return info.context


def _rating(written: object, info: ValidationInfo) -> float | None:
    return read_rating(written, _limits(info).scale)


@lru_cache(1 << 16)
def _shared(numbers: tuple[int, int]) -> tuple[int, int]:
    """Lets the millions of offsets in a large import share a few thousand tuples."""
    return numbers


def _links_on_tokens(links: list[IndexPair], info: ValidationInfo) -> list[IndexPair]:
    length_a, length_b = _limits(info).lengths
    for i, j in links:
        if not (0 <= i < length_a and 0 <= j < length_b):
            raise FieldError(
                f"has the link {str([i, j])[:40]}, but the sentences have {length_a} and {length_b} tokens. "
                "Count tokens from 0, as synwmd compare --json does."
            )
    return links


def _mark_on_token(mark: tuple[str, int, str], info: ValidationInfo) -> tuple[str, int, str]:
    side, word, kind = mark
    length_a, length_b = _limits(info).lengths
    length = length_a if side == "a" else length_b
    if kind not in CHANGE_KINDS or not 0 <= word < length:
        raise ValueError("an unknown kind or token")
    return mark


NumberPairs = Annotated[list[Annotated[tuple[WholeNumber, WholeNumber], AfterValidator(_shared)]], Strict()]
Links = Annotated[NumberPairs, wanted("a list of links such as [[0, 0], [1, 2]]"), AfterValidator(_links_on_tokens)]
_Mark = Annotated[
    tuple[Literal["a", "b"], StrictInt | StrictBool, StrictStr], AfterValidator(_mark_on_token), wanted(_MARKS_WANTED)
]
Marks = Annotated[list[_Mark], Strict(), wanted(_MARKS_WANTED)]


def mark_set(marks: Iterable[tuple[str, int, str]] | None) -> frozenset[Mark] | None:
    """A word has one kind: the last that is given."""
    if marks is None:
        return None
    by_word = {(side, word): Mark(side, word, kind) for side, word, kind in marks}
    return frozenset(by_word.values())


class AnswerRecord(Model):
    """A missing key and null both mean that nothing was said."""

    rating: Annotated[float | None, PlainValidator(_rating)] = None
    sure: Links | None = None
    possible: Links | None = None
    note: Annotated[Text, max_characters(MAX_NOTE)] | None = None
    flagged: Flag | None = None
    skipped: Flag | None = None
    marks: Marks | None = None

    def answer(self) -> Answer:
        sure = frozenset(self.sure or ())
        return Answer(
            rating=self.rating,
            links=LinkSet(sure, frozenset(self.possible or ()) - sure),
            note=self.note or "",
            flagged=bool(self.flagged),
            skipped=bool(self.skipped) and self.rating is None,
            marks=mark_set(self.marks),
        )


def read_answer(content: Mapping[str, Any], limits: AnswerLimits) -> Answer:
    return validated(AnswerRecord, content, context=limits).answer()


def read_link_list(field: str, value: object, limits: AnswerLimits) -> frozenset[IndexPair]:
    return frozenset(validated(Links, value, field, limits))


def read_marks(field: str, value: object, limits: AnswerLimits) -> frozenset[Mark] | None:
    return None if value is None else mark_set(validated(Marks, value, field, limits))


def answer_to_dict(answer: Answer) -> dict[str, Any]:
    content: dict[str, Any] = {
        "rating": plain_number(answer.rating),
        "sure": link_list(answer.links.sure),
        "possible": link_list(answer.links.possible),
        "note": answer.note,
        "flagged": answer.flagged,
        "skipped": answer.skipped,
    }
    if answer.marks is not None:
        content["marks"] = mark_list(answer.marks)
    return content


def link_list(links: Iterable[IndexPair]) -> list[list[int]]:
    return [list(link) for link in sorted(links)]


def mark_list(marks: Iterable[Mark]) -> list[list[str | int]]:
    return [list(mark) for mark in sorted(marks)]


def marks_cell(marks: Iterable[Any] | None) -> str | None:
    """Such as "a3:negation b4:negation"; "none" for an answer that marks nothing."""
    if marks is None:
        return None
    return " ".join(f"{side}{word}:{kind}" for side, word, kind in sorted(marks)) or "none"


def marks_of_cell(cell: str) -> list[object]:
    """Undoes ``marks_cell``. An item that is no mark stays text, so that validating it names it."""
    marks: list[object] = []
    for item in cell.split():
        if found := _MARK_IN_CELL.fullmatch(item):
            side, word, kind = found.groups()
            marks.append([side, int(word), kind])
        elif item != "none":
            marks.append(item)
    return marks
