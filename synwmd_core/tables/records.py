"""Rows from records, as JSON and Parquet hold them. The keys inside an object become columns with dotted names."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.tables.cells import Row, Typed, typed
from synwmd_core.tables.sources import MAX_COLUMNS, Source

_SURROGATE = re.compile("[\ud800-\udfff]")
_DEEPEST = 8

Records = Callable[[], Iterator[tuple[int, object]]]


class Unreadable(str):
    """A line that is not JSON."""

    __slots__ = ()


class RecordRows:
    """Records may be objects, lists or bare strings. Making this reads them once, to learn their keys.

    An item of a list, as in ``messages.0.content``, is a column only if it is ``wanted``.
    """

    def __init__(self, source: Source, records: Records, wanted: Sequence[str] = ()) -> None:
        self._records = records
        self._wanted = wanted
        keys: dict[str, None] = {}
        nested: dict[str, str] = {}
        for count, (_, record) in enumerate(records()):
            if count > source.limits.rows:
                raise source.too_many_rows()
            if not isinstance(record, dict):
                continue
            for key, value in record.items():
                keys[key] = None
                if len(nested) < MAX_COLUMNS:
                    nested.update((name, key) for name, _ in self._inside(key, value))
            if len(keys) > MAX_COLUMNS:
                raise InputError(
                    f"{source.name} has over {MAX_COLUMNS:,} different keys. Give a list of records that share "
                    "their keys."
                )
        self._keys = list(keys)
        fitting = list(nested.items())[: MAX_COLUMNS - len(keys)]
        self.nested = {name: key for name, key in fitting if name not in keys}
        """Each dotted name, and the key that holds it. They come last, so that the others keep their numbers."""
        self.names = tuple(map(cell_of, (*keys, *self.nested)))

    def rows(self, with_empty: bool = False) -> Iterator[Row]:
        """The first is the names, if there are any."""
        if self.names:
            yield Row(0, self.names)
        for line, record in self._records():
            problem = ""
            if isinstance(record, dict):
                inside: dict[str, object] = {}
                if self.nested:
                    for key, value in record.items():
                        inside.update(self._inside(key, value))
                values = [*map(record.get, self._keys), *map(inside.get, self.nested)]
            else:
                values = record if isinstance(record, list) else [record]
                if isinstance(record, Unreadable):
                    problem = f"Line {line} is not valid JSON. Put one whole record on each line."
                elif self.names:
                    problem = f"Record {line} has no names, unlike the others. Write it as an object."
            cells = tuple(map(cell_of, values))
            if with_empty or any(map(str.strip, cells)):
                yield Row(line, cells, problem)

    def _inside(self, name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, object]]:
        """The dotted name and the value of everything inside ``value``."""
        is_asked_for = isinstance(value, list) and any(wanted.startswith(f"{name}.") for wanted in self._wanted)
        if depth < _DEEPEST and (isinstance(value, dict) or is_asked_for):
            members = enumerate(value) if is_asked_for else value.items()
            for key, item in members:
                yield from self._inside(f"{name}.{key}", item, depth + 1)
        elif depth:
            yield name, value


def cell_of(value: object) -> str:
    is_nan = value != value
    if value is None or is_nan:
        return ""
    if isinstance(value, str):
        return value if value.isascii() else type(value)(_SURROGATE.sub("\ufffd", value))
    if not isinstance(value, list | dict):
        return typed(value)
    try:
        return Typed(_SURROGATE.sub("\ufffd", _json(value)))
    except RecursionError:
        return Typed('{"error": "nested too deeply"}')


def _json(value: object) -> str:
    """Like ``json.dumps``, but a number keeps the digits that it was written with."""
    if isinstance(value, list):
        return "[" + ", ".join(map(_json, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_json(key)}: {_json(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, Typed) else json.dumps(value, ensure_ascii=False, default=str)
