"""Edits to an exported answer, merged cell by cell with what its annotator has done since."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from synwmd_core.annotation.exchange.cell_report import CHANGED_SINCE
from synwmd_core.annotation.exchange.fingerprints import fingerprint
from synwmd_core.annotation.records import Answer
from synwmd_core.text.links import LinkSet

RATED = "a pair with a rating cannot be skipped; empty the rating too"
_CONTRADICTIONS = {"skipped": RATED, "possible": "one of its links is also sure; remove that from “sure”"}
_TAKEN_BACK = "the project had this value after the export, and it was taken back; export again, and edit that"


def cells_of(answer: Answer) -> dict[str, Any]:
    return {
        "rating": answer.rating,
        "skipped": answer.skipped,
        "sure": answer.links.sure,
        "possible": answer.links.possible,
        "marks": answer.marks,
        "note": answer.note,
        "flagged": answer.flagged,
    }


def differing(one: Mapping[str, Any], other: Mapping[str, Any], keys: Iterable[str]) -> list[str]:
    """Those of the keys whose cells differ."""
    return [key for key in keys if not _is_same(one[key], other[key])]


def _is_same(one: object, other: object) -> bool:
    return fingerprint(one) == fingerprint(other) if isinstance(one, str) else one == other


def merged(
    exported: Answer, edits: Mapping[str, Any], current: Answer, since: Sequence[Answer]
) -> tuple[Answer, dict[str, str]]:
    """The current answer with the edits that overwrite nobody's work, and the reason for each that is left out.

    ``since`` are the answers that were saved after the export, the undone ones included.
    """
    answer = current
    refused = {}
    now = cells_of(current)
    changed_since = differing(cells_of(exported), now, keys=now)
    for key in differing(edits, now, keys=edits):
        edited = _with(answer, key, edits[key])
        # A rating ends a skip, and a sure link is no longer a possible one.
        affected = differing(cells_of(answer), cells_of(edited), keys=now)
        if any(name in changed_since for name in (key, *affected)):
            refused[key] = CHANGED_SINCE
        elif differing(edits, cells_of(edited), keys=[key]):
            refused[key] = _CONTRADICTIONS[key]
        elif any(_is_same(edits[key], cells_of(later)[key]) for later in since):
            refused[key] = _TAKEN_BACK
        else:
            answer = edited
    return answer, refused


def _with(answer: Answer, key: str, value: Any) -> Answer:
    cells = cells_of(answer) | {key: value}
    links = LinkSet(cells["sure"], cells["possible"] - cells["sure"])
    is_skipped = cells["skipped"] and cells["rating"] is None
    return Answer(
        rating=cells["rating"],
        links=links,
        note=cells["note"],
        flagged=cells["flagged"],
        skipped=is_skipped,
        marks=cells["marks"],
    )
