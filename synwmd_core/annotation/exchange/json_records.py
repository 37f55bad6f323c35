"""The exchange records: one JSON object for the project, for each answer, and for each pair without one."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from synwmd_core.annotation.answer_json import (
    answer_to_dict,
    link_list,
    mark_list,
)
from synwmd_core.annotation.exchange.fingerprints import (
    AS_EXPORTED,
    SENTENCES,
    fingerprints_of,
)
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import GOLD, Entry, ProjectPair
from synwmd_core.annotation.review.gold import IN_EVERY_GOLD_TABLE
from synwmd_core.annotation.scales_and_orders import Scale
from synwmd_core.annotation.storage.project import current_entry

FORMAT = "synwmd-project"
VERSION = 3

Record = dict[str, Any]
REQUIRED = ("id", *SENTENCES)


def project_record(rules: ProjectSettings) -> Record:
    return {
        "kind": "project",
        "format": FORMAT,
        "version": VERSION,
        **rules.to_dict(),
    }


def pair_record(pair: ProjectPair, scale: Scale, history: Sequence[Entry] = ()) -> Record:
    """``history`` is all of one person's entries for the pair, oldest first."""
    record: Record = {"id": pair.id, "sentence1": pair.a.text, "sentence2": pair.b.text}
    current = current_entry(list(history))
    if not history:
        record["kind"] = "pair"
    elif current is None:
        record |= {"kind": "undone", "author": history[0].annotator or None}
    elif current.annotator == GOLD:
        record |= {**_entry_to_dict(current, scale), "kind": "gold"}
    else:
        record |= {"annotator": current.annotator, **_entry_to_dict(current, scale), "kind": "answer"}
    if others := [entry for entry in history if entry is not current]:
        record["history"] = [_entry_to_dict(entry, scale) | {"undone": entry.undone} for entry in others]
    for side, sentence in (("1", pair.a), ("2", pair.b)):
        record[f"tokens{side}"] = sentence.tokens
        record[f"offsets{side}"] = [list(span) for span in sentence.spans]
    optional = {
        "disagreement": pair.disagreement,
        "known": scale.written(pair.known),
        "columns": dict(pair.columns) or None,
    }
    record |= {key: value for key, value in optional.items() if value is not None}
    return record | {AS_EXPORTED: fingerprints_of(record)}


def _entry_to_dict(entry: Entry, scale: Scale) -> Record:
    content = answer_to_dict(entry.answer) | {
        "rating": scale.written(entry.answer.rating),
        "time": entry.time,
        "shown": sorted(entry.shown),
        "shown_later": sorted(entry.shown_later),
        "suggested": None if entry.suggested is None else link_list(entry.suggested.sure),
        "suggestions_changed": entry.suggestions_changed,
    }
    optional = {
        "adjudicator": entry.adjudicator or None,
        "links_asked": None if entry.links_asked else False,
        "suggested_marks": None if entry.suggested_marks is None else mark_list(entry.suggested_marks),
        "seconds": entry.seconds,
    }
    return content | {key: value for key, value in optional.items() if value is not None}


def is_project_record(record: Mapping[str, Any]) -> bool:
    return record.get("kind") == "project"


def is_gold_table(keys: Collection[str]) -> bool:
    """Whether these are the keys of an exported gold set. Its scores are nobody's answers, so it brings only pairs."""
    return all(key in keys for key in IN_EVERY_GOLD_TABLE) and "kind" not in keys and "annotator" not in keys
