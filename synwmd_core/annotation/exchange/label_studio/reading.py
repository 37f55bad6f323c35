"""Label Studio's tasks as our records."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from synwmd_core.annotation.exchange.fingerprints import AS_EXPORTED
from synwmd_core.annotation.exchange.json_records import Record
from synwmd_core.annotation.exchange.label_studio import controls
from synwmd_core.annotation.exchange.label_studio.controls import Control, Range, Survey, Task
from synwmd_core.annotation.exchange.label_studio.tasks import SpareIds
from synwmd_core.annotation.exchange.label_studio.writing import META, RESULT_PREFIX
from synwmd_core.annotation.records import MAX_SECONDS
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.errors import InputError
from synwmd_core.tables.cells import is_phrase
from synwmd_core.tables.column_names import paired_columns


def settings_in(task: Task) -> Record | None:
    """The project's settings, which our own export puts in its first task."""
    with controls.understood():
        found = controls.meta_of(task).get(META, {}).get("project")
        return None if found is None else {**found}


@dataclass(frozen=True)
class TaskReader:
    survey: Survey
    control: Control | None
    ends: Range | None
    scale: Scale
    columns: Sequence[str] | None
    spare_ids: SpareIds

    def notes(self) -> list[str]:
        notes = []
        scale = self.scale
        if others := [name for name, control in self.survey.controls.items() if control is not self.control]:
            notes.append(f"These controls were left out: {', '.join(others)[:200]}.")
        if self.survey.has_regions:
            notes.append("Of Label Studio's results only a rating, number or choice and the notes were taken.")
        if self.control is None or self.control.numbers is None or self.survey.is_ours or scale.is_nominal:
            return notes
        low, high = self.ends or (scale.bottom, scale.top)
        note = f"“{self.control.name[:60]}” was read as running from {low:g} to {high:g}"
        if (low, high) != (scale.bottom, scale.top):
            note += f", and stretched to the project's {scale.title}"
        return [*notes, f"{note}."]

    def records(self, task: Task) -> list[Record]:
        with controls.understood():
            return list(self._records(task))

    def _records(self, task: Task) -> Iterator[Record]:
        data = task["data"]
        ours = controls.meta_of(task).get(META, {})
        first, second = _sentence_keys(data, self.columns)
        others = {key: _as_text(value) for key, value in data.items() if key not in (first, second)}
        pair_id = ours.get("id", task.get("id"))
        if pair_id is None:
            pair_id = self.spare_ids.of((data[first], data[second]))
        pair = {"id": pair_id, "sentence1": data[first], "sentence2": data[second], AS_EXPORTED: ours.get(AS_EXPORTED)}
        if ours:
            pair["kind"] = "pair"
        yield pair | {"columns": others, "known": ours.get("known")}
        for annotation in controls.annotations_of(task):
            said = self._said(annotation)
            origin = _origin(annotation, ours.get("answers", {}))
            if origin is not None:
                yield _returned(pair | said, annotation, origin)
            elif said.get("rating") is not None or said.get("note") or said["skipped"]:
                time = annotation.get("updated_at") or annotation.get("created_at")
                record = pair | said | {"annotator": controls.person_of(annotation), "time": time}
                is_gold = annotation.get("ground_truth")
                if not (ours and is_gold):
                    yield record
                if is_gold:
                    yield record | {"kind": "gold", "adjudicator": record["annotator"]}

    def _said(self, annotation: Mapping[str, Any]) -> Record:
        """Only the fields that the file has, so that the others stay as the project has them."""
        results = list(controls.results_of(annotation))
        is_skipped = bool(annotation.get("was_cancelled"))
        said: Record = {"skipped": is_skipped}
        ratings = [result for result in results if self._is_rating(result)]
        if len(ratings) > 1:
            raise InputError(f"An annotation has two values for “{ratings[0].control[:60]}”. Remove one.")
        if ratings and not is_skipped:
            said["rating"] = controls.rating_of(self.scale, ratings[0], self.ends)
        elif is_skipped or self.survey.is_ours:
            said["rating"] = None
        if self.survey.has_notes or self.survey.is_ours:
            texts = (result.value for result in results if result.kind == "textarea")
            said["note"] = "\n".join(text if isinstance(text, str) else "\n".join(text) for text in texts)
        seconds = annotation.get("lead_time")
        if seconds is not None and 0 <= seconds <= MAX_SECONDS:
            said["seconds"] = seconds
        return said

    def _is_rating(self, result: controls.Result) -> bool:
        return self.control is not None and result.control == self.control.name and result.kind == self.control.kind


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _returned(record: Record, annotation: Mapping[str, Any], origin: Record) -> Record:
    """An annotation that we exported gets back its author and time, since Label Studio dates it by its import."""
    record = {**record, **origin["by"], "time": origin["time"]}
    if AS_EXPORTED in origin:
        record[AS_EXPORTED] = {**record[AS_EXPORTED], **origin[AS_EXPORTED]}
    if annotation.get("ground_truth") and record["kind"] != "gold":
        record |= {"kind": "gold", "adjudicator": controls.person_of(annotation)}
    return record


def _origin(annotation: Mapping[str, Any], exported: Mapping[str, Record]) -> Record | None:
    """What we noted of an annotation that we exported. Label Studio gives it another id and another author."""
    if "completed_by" not in annotation:
        return exported.get(str(annotation.get("id")))
    if "import_id" in annotation:
        return exported.get(str(annotation["import_id"]))
    for result in annotation.get("result") or ():
        result_id = str(result.get("id"))
        if result_id.startswith(RESULT_PREFIX):
            number, _, _ = result_id.removeprefix(RESULT_PREFIX).partition("-")
            return exported.get(number)
    return None


def _sentence_keys(data: Mapping[str, Any], columns: Sequence[str] | None) -> list[str]:
    keys = [key for key, value in data.items() if isinstance(value, str)]
    if columns:
        chosen = [name.removeprefix("data.") for name in columns]
    elif "sentence1" in keys and "sentence2" in keys:
        chosen = ["sentence1", "sentence2"]
    elif paired := paired_columns(keys):
        chosen = [keys[place] for place in paired[0]]
    else:
        chosen = keys
    if len(chosen) != 2:
        chosen = [key for key in chosen if is_phrase(data[key])]
    if len(chosen) != 2 or not set(chosen) <= set(keys):
        raise InputError(f"It is not clear which two texts to take. Name two with --columns: {', '.join(keys)[:200]}.")
    return chosen
