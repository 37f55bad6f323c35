"""Label Studio's JSON-MIN, which has one flat record for each annotation, as the tasks of its full JSON."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from synwmd_core.annotation.exchange.json_records import Record
from synwmd_core.annotation.project_settings import MAX_LABELS
from synwmd_core.tables.cells import is_phrase
from synwmd_core.tables.column_names import paired_columns, words_of

_FACTS = ("created_at", "updated_at", "lead_time", "was_cancelled", "ground_truth")
_OWN = ("id", "annotator", "annotation_id", "agreement", *_FACTS)
_NOTE_WORDS = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "reason", "explanation"})


def has_its_keys(keys: Collection[str]) -> bool:
    return "annotation_id" in keys and "annotator" in keys


def as_tasks(records: Sequence[Mapping[str, Any]]) -> Iterator[Record]:
    """A task with several annotations comes once for each."""
    kinds = _kinds_of_results(records)
    for record in records:
        data = {key: value for key, value in record.items() if key not in (*_OWN, *kinds)}
        results = [result for key, kind in kinds.items() for result in _results(key, kind, record.get(key))]
        facts = {key: record[key] for key in _FACTS if record.get(key) not in (None, "")}
        annotation = {"completed_by": record.get("annotator"), "result": results} | facts
        yield {"id": record.get("id"), "data": data, "annotations": [annotation]}


def _kinds_of_results(records: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    """The format does not say which keys are results. They follow the id, and the task's data come before it."""
    values: dict[str, list[Any]] = {}
    data: set[str] = set()
    for record in records:
        if "id" in record:
            keys = list(record)
            data.update(keys[: keys.index("id")])
        for key, value in record.items():
            if key not in _OWN and value not in (None, "", []):
                values.setdefault(key, []).append(value)
    data.update(_texts(values, data))
    kinds = {}
    for key, given in values.items():
        if kind := _stated_kind(given[0]):
            kinds[key] = kind
        elif key not in data and any(isinstance(value, str | list) for value in given):
            is_note = bool(_NOTE_WORDS & set(words_of(key))) or len(set(map(str, given))) > MAX_LABELS
            kinds[key] = "textarea" if is_note else "choices"
    return kinds


def _texts(values: Mapping[str, list[Any]], data: Collection[str]) -> list[str]:
    """The keys of the two texts. Where the tasks had ids of their own, even these can follow the id."""
    keys = [key for key, given in values.items() if isinstance(given[0], str)]
    if paired := paired_columns(keys):
        return [keys[place] for place in paired[0]]
    if sum(key in data for key in keys) >= 2:
        return []
    return [key for key in keys if any(is_phrase(str(value)) for value in values[key])][:2]


def _stated_kind(value: object) -> str | None:
    """The kind of result, if the value tells it. A single choice or note is a bare text, and does not."""
    first = value[0] if isinstance(value, list) else value
    if not isinstance(first, dict):
        return None
    if "start" in first:
        return "labels"
    return next((kind for kind in ("rating", "number", "choices") if kind in first), None)


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _results(control: str, kind: str, given: object) -> Iterator[Record]:
    if given in (None, ""):
        return
    for item in _as_list(given):
        if isinstance(item, dict):
            value = item
        elif kind in ("rating", "number"):
            value = {kind: item}
        elif kind == "textarea":
            value = {"text": _as_list(item)}
        else:
            value = {kind: _as_list(item)}
        yield {"from_name": control, "type": kind, "value": value}
