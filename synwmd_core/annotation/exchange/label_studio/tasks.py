"""The tasks in a file of Label Studio's, and which of a project's pairs they are."""

from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from synwmd_core.annotation.exchange.json_records import Record
from synwmd_core.annotation.exchange.label_studio import json_min
from synwmd_core.annotation.exchange.label_studio.controls import person_of, understood
from synwmd_core.annotation.exchange.reading import is_json, numbered_records
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.tables.sources import Source


class TaskFile(NamedTuple):
    tasks: list[Record]
    is_min: bool


def read_tasks(source: Source, notes: list[str]) -> TaskFile | None:
    """None unless the file is Label Studio's JSON or JSON-MIN."""
    if not is_json(source):
        return None
    records: list[Record] = []
    for _, record in numbered_records(source, notes):
        if not records and not (_is_task(record) or json_min.has_its_keys(record)):
            return None
        records.append(record)
    if not records:
        return None
    if _is_task(records[0]):
        return TaskFile(records, is_min=False)
    return TaskFile(list(json_min.as_tasks(records)), is_min=True)


def refuse_if_names_are_lost(file: TaskFile, tables: Tables, name: str) -> None:
    """JSON-MIN drops the ``meta`` of our own export, so its pairs and answers would come back as new ones."""
    ids = {texts: pair_id for pair_id, texts in tables.sentences().items()}
    with understood():
        people = {person_of(annotation) for task in file.tasks for annotation in task["annotations"]}
        for task in file.tasks:
            pair_id = ids.get((task["data"].get("sentence1"), task["data"].get("sentence2")))
            if pair_id and (pair_id != str(task["id"]) or not people.issuperset(tables.current(pair_id))):
                raise InputError(
                    f"{name} is Label Studio's JSON-MIN, which has lost the ids and the annotators' names of this "
                    "project's pairs. Export them from Label Studio as JSON, and import that."
                )


def _is_task(record: Mapping[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) and "sentence1" not in record


class SpareIds:
    """Gives ids to tasks without one. They are known by their sentences, so that a second import adds nothing."""

    def __init__(self, stored: Mapping[str, tuple[str, str]], file: TaskFile) -> None:
        self._ids = {texts: pair_id for pair_id, texts in stored.items()}
        taken = {*stored, *(str(task.get("id")) for task in file.tasks)}
        self._free = (str(number) for number in count(len(stored) + 1) if str(number) not in taken)

    def of(self, texts: tuple[str, str]) -> str:
        if texts not in self._ids:
            self._ids[texts] = next(self._free)
        return self._ids[texts]
