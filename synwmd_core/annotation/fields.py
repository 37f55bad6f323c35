"""Checks on single values that come from a file or a browser."""

import math
import re
import unicodedata
from datetime import UTC, datetime

from synwmd_core.errors import InputError

MAX_NAME = 100
MAX_ID = 200

_SURROGATE = re.compile("[\ud800-\udfff]")


def refusal(field: str, value: object, wanted: str) -> InputError:
    shown = repr(value).encode(errors="backslashreplace").decode()
    return InputError(f"“{field}” cannot be {shown[:60]}. Use {wanted}.")


def read_text(field: str, value: object, limit: int) -> str:
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise refusal(field, value, "text")
    if len(value) > limit:
        raise InputError(f"“{field}” has {len(value):,} characters. Shorten it to {limit:,}.")
    return value


def read_flag(field: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise refusal(field, value, "true or false")
    return value


def read_number(field: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise refusal(field, value, f"a number from {low:g} to {high:g}")
    return float(value)


def whole_number(value: object) -> int | None:
    """Data frames write 3 as 3.0."""
    if type(value) is int:
        return value
    return int(value) if type(value) is float and value.is_integer() and abs(value) < 2**53 else None


def read_id(value: object) -> str:
    whole = whole_number(value)
    text = read_text("id", value if whole is None else str(whole), MAX_ID)
    if not text.strip() or "\0" in text:
        raise refusal("id", value, "a name or a number for the pair")
    return text


def read_name(value: object, field: str = "annotator") -> str:
    """A person's name, the same however its spaces and accents were typed."""
    text = read_text(field, str(value) if type(value) is int else value, MAX_NAME)
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name or any(unicodedata.category(character) == "Cc" for character in name):
        raise refusal(field, value, "a name")
    return name


def read_time(value: object) -> str:
    """In UTC and of fixed width, so that times sort as text."""
    try:
        moment = datetime.fromisoformat(read_text("time", value, 40))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or not 1970 <= moment.year < 9000:
        raise refusal("time", value, "a time such as 2025-03-01T14:30:00Z")
    return write_time(moment)


def write_time(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def plain_number(number: float | None) -> int | float | None:
    """4 rather than 4.0, and None for NaN, as JSON needs."""
    if number is None or math.isnan(number):
        return None
    return int(number) if number == int(number) else number
