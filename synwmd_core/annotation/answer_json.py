"""An answer as JSON, the same in exchange files and between browser and server."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from synwmd_core.annotation.fields import plain_number, read_flag, read_text, refusal, whole_number
from synwmd_core.annotation.project_settings import Scale
from synwmd_core.annotation.records import MAX_NOTE, Answer, Mark
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.errors import InputError
from synwmd_core.pairs.explanation import CHANGE_KINDS
from synwmd_core.text.links import IndexPair, LinkSet


def answer_to_dict(answer: Answer) -> dict[str, Any]:
    return {
        "rating": plain_number(answer.rating),
        "sure": link_list(answer.links.sure),
        "possible": link_list(answer.links.possible),
        "note": answer.note,
        "flagged": answer.flagged,
        "skipped": answer.skipped,
    } | ({} if answer.marks is None else {"marks": mark_list(answer.marks)})


def mark_list(marks: Iterable[Mark]) -> list[list[str | int]]:
    return [list(mark) for mark in sorted(marks)]


def marks_cell(marks: Iterable[Any] | None) -> str | None:
    """Such as "a3:negation b4:negation"; "none" for an answer that marks nothing."""
    return None if marks is None else " ".join("{}{}:{}".format(*mark) for mark in sorted(marks)) or "none"


def marks_of_cell(cell: str) -> list[object]:
    items = [(item, re.fullmatch(r"([ab])([0-9]{1,5}):(\w+)", item)) for item in cell.split() if item != "none"]
    return [[found[1], int(found[2]), found[3]] if found else item for item, found in items]


def read_marks(field: str, value: object, lengths: tuple[int, int]) -> frozenset[Mark] | None:
    """A word has one kind: the last that is given."""
    if value is None:
        return None
    kinds = {}
    for item in value if isinstance(value, list) else [None]:
        match item:
            case [("a" | "b") as side, int(word), str(kind)] if (
                kind in CHANGE_KINDS and 0 <= word < lengths[side == "b"]
            ):
                kinds[side, word] = kind
            case _:
                wanted = (
                    f'marks such as ["a", 0, "negation"], on tokens of the pair, of the kinds {", ".join(CHANGE_KINDS)}'
                )
                raise refusal(field, item or value, wanted)
    return frozenset(Mark(side, word, kind) for (side, word), kind in kinds.items())


def link_list(links: Iterable[IndexPair]) -> list[list[int]]:
    return [list(link) for link in sorted(links)]


def read_answer(content: Mapping[str, Any], scale: Scale, lengths: tuple[int, int]) -> Answer:
    """A missing key and null both mean that nothing was said."""
    given = {key: value for key, value in content.items() if value is not None}
    rating = read_rating(given.get("rating"), scale)
    sure, possible = (read_link_list(key, given.get(key, []), lengths) for key in ("sure", "possible"))
    return Answer(
        rating,
        LinkSet(sure, possible - sure),
        read_text("note", given.get("note", ""), MAX_NOTE),
        read_flag("flagged", given.get("flagged", False)),
        read_flag("skipped", given.get("skipped", False)) and rating is None,
        read_marks("marks", given.get("marks"), lengths),
    )


def read_rating(written: object, scale: Scale) -> float | None:
    number = gold_value(written) if isinstance(written, str) and not scale.is_nominal else None
    return scale.read(written if number is None else number)


def read_link_list(field: str, value: object, lengths: tuple[int, int]) -> frozenset[IndexPair]:
    links = read_number_pairs(field, value, "a list of links such as [[0, 0], [1, 2]]")
    for i, j in links:
        if not (0 <= i < lengths[0] and 0 <= j < lengths[1]):
            raise InputError(
                f"“{field}” has the link {str([i, j])[:40]}, but the sentences have {lengths[0]} and "
                f"{lengths[1]} tokens. Count tokens from 0, as synwmd compare --json does."
            )
    return frozenset(links)


def read_number_pairs(field: str, value: object, wanted: str) -> list[tuple[int, int]]:
    if not isinstance(value, list):
        raise refusal(field, value, wanted)
    try:
        return [_number_pair(*item) for item in value]
    except TypeError:
        raise refusal(field, value, wanted) from None


@lru_cache(1 << 16, typed=True)
def _number_pair(first: object, second: object) -> tuple[int, int]:
    """Cached, so that the millions of offsets in a large import share a few thousand tuples."""
    i, j = whole_number(first), whole_number(second)
    if i is None or j is None:
        raise TypeError("not two whole numbers")
    return i, j
