"""Label Studio's JSON: tasks with their ratings or choices, as our records and back."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from synwmd_core.annotation.exchange.json_records import Record, project_record
from synwmd_core.annotation.fields import refusal
from synwmd_core.annotation.project_settings import SCALES, ProjectSettings
from synwmd_core.annotation.records import GOLD, MAX_SECONDS
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.files.pair_columns import gold_value
from synwmd_core.files.tables.cells import is_phrase, number
from synwmd_core.files.tables.column_names import paired_columns

_LEFT_OUT = "Of Label Studio's results only a rating, number or choice and a text area's note were taken."


def is_task(record: Mapping[str, Any]) -> bool:
    return isinstance(record.get("data"), dict) and "sentence1" not in record


def _sentence_keys(data: Mapping[str, Any], columns: Sequence[str] | None) -> list[str]:
    keys = [key for key, value in data.items() if isinstance(value, str)]
    paired = [[keys[i], keys[j]] for i, j in paired_columns(keys)]
    chosen = [name.removeprefix("data.") for name in columns or ()] or (paired[0] if paired else keys)
    chosen = chosen if len(chosen) == 2 else [key for key in chosen if is_phrase(data[key])]
    if len(chosen) != 2 or not set(chosen) <= set(keys):
        raise InputError(f"It is not clear which two texts to take. Name two with --columns: {', '.join(keys)[:200]}.")
    return chosen


def records_of(task: Mapping[str, Any], columns: Sequence[str] | None, line: int, notes: list[str]) -> Iterator[Record]:
    try:
        yield from _records(task, columns, line, notes)
    except (TypeError, KeyError, AttributeError, IndexError) as error:
        raise InputError("It is not a task as Label Studio exports it. Export again, as JSON.") from error


def _records(task: Mapping[str, Any], columns: Sequence[str] | None, line: int, notes: list[str]) -> Iterator[Record]:
    data, ours = task["data"], (task.get("meta") or {}).get("synwmd", {})
    if "project" in ours:
        yield ours["project"]
    first, second = _sentence_keys(data, columns)
    others = {key: x if isinstance(x, str) else json.dumps(x) for key, x in data.items() if key not in (first, second)}
    pair = {"id": ours.get("id", task.get("id", f"line-{line}")), "sentence1": data[first], "sentence2": data[second]}
    yield (pair := pair | {"columns": others, "known": ours.get("known")})
    for annotation in task.get("annotations") or task.get("completions") or ():
        person = annotation.get("completed_by", "unnamed")
        person = person.get("email") or person["id"] if isinstance(person, dict) else person
        seconds = annotation.get("lead_time")
        record = pair | {
            "annotator": f"user {person:.0f}" if isinstance(person, int | float) else person,
            "time": annotation.get("updated_at") or annotation.get("created_at"),
            "skipped": bool(annotation.get("was_cancelled")),
            "seconds": seconds if seconds is not None and 0 <= seconds <= MAX_SECONDS else None,
        }
        for result in annotation.get("result") or ():
            value, kind = result.get("value") or {}, result.get("type")
            if kind in ("rating", "number", "choices") and "rating" not in record and not record["skipped"]:
                if kind == "choices" and len(value[kind]) > 1:
                    raise refusal("choices", value[kind], "one choice for a pair")
                record["rating"] = next(iter(value[kind]), None) if kind == "choices" else value[kind]
            elif kind == "textarea":
                record["note"] = "\n".join(value["text"])
            elif _LEFT_OUT not in notes:
                notes.append(_LEFT_OUT)
        # In our own export, the gold answer stands beside its adjudicator's own.
        if not (ours and annotation.get("ground_truth")):
            yield record
        if annotation.get("ground_truth"):
            yield record | {"kind": "gold", "adjudicator": record["annotator"]}


def fitting_settings(records: Iterable[Mapping[str, Any]], rules: ProjectSettings) -> ProjectSettings:
    """The scale that the file's choices call for."""
    choices = list(dict.fromkeys(x for record in records if isinstance(x := record.get("rating"), str)))
    if rules.scale != ProjectSettings.scale or all(number(choice) is not None for choice in choices):
        return rules
    if set(choices) <= set(SCALES["relations"].names):
        return replace(rules, scale="relations", levels=())
    if all(gold_value(choice) in (0, 1) for choice in choices):
        return replace(rules, scale="binary", levels=())
    return replace(rules, scale="labels", levels=(*choices, *["Other"] * (len(choices) == 1)))


def tasks_of(tables: Tables, annotator: str | None) -> Iterator[Record]:
    """Everyone's current rating and note. Links, marks and history have no place in it."""
    scale = tables.rules.rating_scale
    for place, pair in enumerate(tables.pairs(), start=1):
        annotations = []
        current = tables.current(pair.id)
        for name, entry in current.items():
            answer, results = entry.answer, []
            if annotator not in (None, name) or (answer.rating is None and not (answer.skipped or answer.note)):
                continue
            if answer.rating is not None:
                is_choice = scale.is_binary or scale.is_nominal
                kind, value = (
                    ("choices", [scale.label(answer.rating)]) if is_choice else ("rating", scale.written(answer.rating))
                )
                results.append(_result("rating", kind, {kind: value}))
            if answer.note:
                results.append(_result("note", "textarea", {"text": [answer.note]}))
            person = {"email": entry.adjudicator or "gold" if name == GOLD else name}
            facts = {"was_cancelled": answer.skipped, "ground_truth": name == GOLD, "lead_time": entry.seconds}
            annotations.append({"completed_by": person, "result": results, "created_at": entry.time} | facts)
        ours = {"id": pair.id, "known": scale.written(pair.known)} | (
            {"project": project_record(tables.rules)} if place == 1 else {}
        )
        data = {"sentence1": pair.a.text, "sentence2": pair.b.text}
        yield {
            "id": place,
            "data": data | dict(pair.columns) | data,
            "meta": {"synwmd": ours},
            "annotations": annotations,
        }


def _result(control: str, kind: str, value: Mapping[str, object]) -> Record:
    return {"from_name": control, "to_name": "sentence1", "type": kind, "value": value}
