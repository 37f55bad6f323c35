"""A project as Label Studio's tasks, and the labelling config that they fit."""

from collections.abc import Iterator, Mapping
from itertools import count
from xml.etree import ElementTree

from synwmd_core.annotation.exchange.fingerprints import AS_EXPORTED, fingerprints_of
from synwmd_core.annotation.exchange.json_records import Record, project_record
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Answer, Entry
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.queries import Tables

META = "synwmd"
"""Our key in a task's ``meta``, which Label Studio keeps as it is."""
RATING = "rating"
NOTE = "note"
RESULT_PREFIX = "synwmd-"


def tasks_of(tables: Tables, annotator: str | None) -> Iterator[Record]:
    """Everyone's current rating and note. Links, marks, flags and history have no place in it.

    Label Studio refuses a ``completed_by`` that is none of its users, and drops times. So both are in ``meta``,
    under the annotation's id, which comes back as its ``import_id``.
    """
    scale = tables.rules.rating_scale
    numbers = count(1)
    for place, pair in enumerate(tables.pairs(), start=1):
        annotations = []
        origins = {}
        for name, entry in tables.current(pair.id).items():
            answer = entry.answer
            has_content = answer.rating is not None or answer.skipped or answer.note
            if has_content and annotator in (None, name):
                number = next(numbers)
                annotations.append(_annotation(entry, scale, number))
                origins[str(number)] = _origin(entry, scale)
        sentences = {"sentence1": pair.a.text, "sentence2": pair.b.text}
        ours: Record = {"id": pair.id, "known": scale.written(pair.known)}
        ours |= {AS_EXPORTED: fingerprints_of(ours | sentences | {"columns": dict(pair.columns)}), "answers": origins}
        if place == 1:
            ours["project"] = project_record(tables.rules)
        others = {name: cell for name, cell in pair.columns if name not in sentences}
        yield {"id": place, "data": sentences | others, "meta": {META: ours}, "annotations": annotations}


def _annotation(entry: Entry, scale: Scale, number: int) -> Record:
    return {
        "id": number,
        "result": list(_results(entry.answer, scale, number)),
        "was_cancelled": entry.answer.skipped,
        "ground_truth": entry.annotator == GOLD,
        "lead_time": entry.seconds,
    }


def _origin(entry: Entry, scale: Scale) -> Record:
    """What an import needs in order to recognise the annotation: its author, its time and its fingerprints."""
    by: Record
    if entry.annotator == GOLD:
        by = {"kind": "gold", "adjudicator": entry.adjudicator, "seconds": entry.seconds}
    else:
        by = {"kind": "answer", "annotator": entry.annotator, "seconds": entry.seconds}
    answer = entry.answer
    said = {"rating": scale.written(answer.rating), "note": answer.note, "skipped": answer.skipped, "time": entry.time}
    return {"by": by, "time": entry.time, AS_EXPORTED: fingerprints_of(by | said)}


def _results(answer: Answer, scale: Scale, number: int) -> Iterator[Record]:
    def result(control: str, kind: str, value: Mapping[str, object]) -> Record:
        own_id = f"{RESULT_PREFIX}{number}-{control}"
        return {"id": own_id, "from_name": control, "to_name": "sentence1", "type": kind, "value": value}

    if answer.rating is not None and _has_choices(scale):
        yield result(RATING, "choices", {"choices": [scale.label(answer.rating)]})
    elif answer.rating is not None:
        # Label Studio's stars have neither a zero nor fractions.
        yield result(RATING, "number", {"number": scale.written(answer.rating)})
    if answer.note:
        yield result(NOTE, "textarea", {"text": [answer.note]})


def _has_choices(scale: Scale) -> bool:
    return scale.is_binary or scale.is_nominal


def labelling_config(rules: ProjectSettings) -> str:
    scale = rules.rating_scale
    view = ElementTree.Element("View")
    for side, key in (("A", "sentence1"), ("B", "sentence2")):
        ElementTree.SubElement(view, "Header", value=side)
        ElementTree.SubElement(view, "Text", name=key, value=f"${key}")
    if _has_choices(scale):
        choices = ElementTree.SubElement(view, "Choices", name=RATING, toName="sentence1", choice="single")
        for rating in scale.ratings:
            choice = ElementTree.SubElement(choices, "Choice", value=_literal(scale.in_words(rating)))
            if choice.get("value") != scale.label(rating):
                # A result holds the alias, where there is one.
                choice.set("alias", scale.label(rating))
    else:
        for rating, text in zip(scale.ratings, scale.levels, strict=True):
            if text:
                ElementTree.SubElement(view, "Header", value=_literal(f"{rating}: {text}"), size="5")
        ElementTree.SubElement(
            view, "Number", name=RATING, toName="sentence1", min=f"{scale.bottom}", max=f"{scale.top}"
        )
    ElementTree.SubElement(view, "TextArea", name=NOTE, toName="sentence1", placeholder="Note", editable="true")
    ElementTree.indent(view)
    return ElementTree.tostring(view, encoding="unicode") + "\n"


def _literal(text: str) -> str:
    """A dollar sign would name a field of the task, and XML cannot hold control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in text).replace("$", "\N{SMALL DOLLAR SIGN}")
