"""A comparison of two documents as the rows of a spreadsheet."""

from collections.abc import Iterator

from synwmd_core.documents.records import DocumentComparison, SentenceMatch
from synwmd_core.documents.review.decisions import NO_REVIEW, Decision, Review, decision_on
from synwmd_core.tables.writing import Value

COLUMNS = (
    "status",
    "relation",
    "kinds",
    "reason",
    "text_a",
    "text_b",
    "place_a",
    "place_b",
    "moved",
    "weight",
    "entry",
    "decision",
    "comment",
)
_DIFFERS = {True: "not the same in both", None: "perhaps different", False: "the same in both"}

_Cells = dict[str, Value]
"""By column. A column that is missing stays empty."""


def change_rows(comparison: DocumentComparison, review: Review = NO_REVIEW) -> Iterator[list[Value]]:
    """First the parts that were not compared, then each match that changed or moved, and last the formatting."""
    review_of_match: dict[int, _Cells] = {}
    review_of_part: dict[int, _Cells] = {}
    for number, entry in enumerate(comparison.entries, start=1):
        decided = _review_cells(number, decision_on(entry, review))
        review_of_match |= dict.fromkeys(entry.matches, decided)
        review_of_part |= dict.fromkeys(entry.not_compared, decided)
    undecided = _review_cells(None, Decision())

    for place, part in enumerate(comparison.not_compared):
        cells: _Cells = {
            "status": "not compared",
            "reason": f"{part.what.capitalize()}: {_DIFFERS[part.differs]}",
            "text_a": part.content if part.side == "a" else "",
            "text_b": part.content if part.side == "b" else "",
            f"place_{part.side}": part.place,
            "moved": "no",
        }
        yield _row(cells | review_of_part.get(place, undecided))
    for place, match in enumerate(comparison.matches):
        if match.status != "identical" or match.moved:
            yield _row(_match_cells(comparison, match) | review_of_match.get(place, undecided))
    for change in comparison.formatting:
        cells = {"status": "formatting", "reason": change.what, "text_a": "", "text_b": "", "place_b": change.place}
        yield _row(cells | {"moved": "no"} | undecided)


def _review_cells(entry_number: int | None, decision: Decision) -> _Cells:
    return {"entry": entry_number, "decision": decision.verdict, "comment": decision.comment}


def _match_cells(comparison: DocumentComparison, match: SentenceMatch) -> _Cells:
    cells: _Cells = {
        "status": match.status,
        "reason": match.reason,
        "text_a": comparison.a.text_of(match.a),
        "text_b": comparison.b.text_of(match.b),
        "place_a": match.place_a,
        "place_b": match.place_b,
        "moved": "yes" if match.moved else "no",
        "weight": match.weight,
    }
    if match.meaning:
        cells["relation"] = match.meaning.relation
        cells["kinds"] = ", ".join(dict.fromkeys(change.kind for change in match.meaning.material))
    return cells


def _row(cells: _Cells) -> list[Value]:
    return [cells.get(column) for column in COLUMNS]
