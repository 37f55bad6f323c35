"""The types of single values that come from a file or a browser: ids, names, times, numbers and ratings."""

import unicodedata
from datetime import UTC, datetime
from functools import lru_cache, partial
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StrictFloat, StrictInt

from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.support.validation import (
    Between,
    FlagAsNumber,
    Text,
    Unicode,
    max_characters,
    satisfies,
    validated,
    wanted,
)

MAX_NAME = 100
MAX_ID = 200

_MAX_TIME_CHARACTERS = 40
_YEARS = range(1970, 9000)


def _is_whole(number: float) -> bool:
    """Beyond 2⁵³ a float has lost digits."""
    return number.is_integer() and abs(number) < 2**53


def _whole_float_as_int(value: object) -> object:
    return int(value) if type(value) is float and _is_whole(value) else value


def _int_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _normalised(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _has_control_characters(name: str) -> bool:
    return any(unicodedata.category(character) == "Cc" for character in name)


def _in_utc(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError as error:
        raise ValueError("before the year 1 or after 9999") from error


def write_time(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


WholeNumber = Annotated[StrictInt, BeforeValidator(_whole_float_as_int)]
"""Data frames write 3 as 3.0."""
PairId = Annotated[
    Text,
    BeforeValidator(lambda value: _int_as_text(_whole_float_as_int(value))),
    max_characters(MAX_ID),
    satisfies(lambda text: text.strip() and "\0" not in text),
    wanted("a name or a number for the pair"),
]
Name = Annotated[
    Text,
    BeforeValidator(_int_as_text),
    max_characters(MAX_NAME),
    AfterValidator(_normalised),
    satisfies(lambda name: name and not _has_control_characters(name)),
    wanted("a name"),
]
"""A person's name, the same however its spaces and accents were typed."""
Time = Annotated[
    Unicode,
    satisfies(lambda text: len(text) <= _MAX_TIME_CHARACTERS),
    AfterValidator(_in_utc),
    satisfies(lambda moment: moment.year in _YEARS),
    AfterValidator(write_time),
    wanted("a time such as 2025-03-01T14:30:00Z"),
]
"""In UTC and of fixed width, so that times sort as text."""
_YesOrNo = Annotated[
    StrictFloat | FlagAsNumber, satisfies(lambda rating: rating in (0, 1)), wanted("1 for a paraphrase and 0 otherwise")
]


def read_id(value: object) -> str:
    return validated(PairId, value, "id")


def read_name(value: object, field: str = "annotator") -> str:
    return validated(Name, value, field)


def read_time(value: object) -> str:
    return validated(Time, value, "time")


def rating_on(scale: Scale, value: object) -> float | None:
    """A number on the scale, or a label by its name or its place. A graded scale also takes fractions."""
    if value is None:
        return None
    rating: float = validated(_rating_type(scale), value, "rating")
    return rating


@lru_cache(64)
def _rating_type(scale: Scale) -> object:
    if scale.is_binary:
        return _YesOrNo
    if not scale.is_nominal:
        return Annotated[float, Between(scale.bottom, scale.top)]
    return Annotated[
        float,
        Field(strict=True, ge=0, lt=len(scale.names)),
        BeforeValidator(partial(_place_of_label, scale.names)),
        satisfies(_is_whole),
        wanted(f"one of the labels {', '.join(scale.names)}"),
    ]


def _place_of_label(labels: tuple[str, ...], value: object) -> object:
    """Any value that names no label is returned as it is."""
    names = [label.casefold() for label in labels]
    if isinstance(value, str) and value.strip().casefold() in names:
        return names.index(value.strip().casefold())
    return value
