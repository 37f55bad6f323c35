"""The matches as the rows of a spreadsheet."""

from collections.abc import Iterator

from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decisions import NO_REVIEW, Decision, Review, decision_on
from synwmd_core.tables.writing import Value

COLUMNS = (
    *("status", "relation", "kinds", "reason", "text_a", "text_b", "place_a", "place_b", "moved", "weight"),
    *("entry", "decision", "comment"),
)
_DIFFERS = {True: "not the same in both", None: "perhaps different", False: "the same in both"}


def change_rows(comparison: DocumentComparison, review: Review = NO_REVIEW) -> Iterator[list[Value]]:
    """First what was not compared, then all but what stayed as and where it was, in reading order."""
    of_match: dict[int, list[Value]] = {}
    of_part: dict[int, list[Value]] = {}
    for number, entry in enumerate(comparison.entries, 1):
        decided: list[Value] = [number, *decision_on(entry, review)]
        of_match |= dict.fromkeys(entry.matches, decided)
        of_part |= dict.fromkeys(entry.not_compared, decided)
    undecided: list[Value] = [None, *Decision()]
    for place, part in enumerate(comparison.not_compared):
        reason = f"{part.what.capitalize()}: {_DIFFERS[part.differs]}"
        places = [part.place if part.side == side else None for side in "ab"]
        yield ["not compared", None, None, reason, "", "", *places, "no", None, *of_part.get(place, undecided)]
    for place, match in enumerate(comparison.matches):
        if match.status != "identical" or match.moved:
            meaning = match.meaning
            kinds = ", ".join(dict.fromkeys(change.kind for change in meaning.material)) if meaning else None
            texts = comparison.a.text_of(match.a), comparison.b.text_of(match.b), match.place_a, match.place_b
            verdict = match.status, meaning.relation if meaning else None, kinds, match.reason
            yield [*verdict, *texts, "yes" if match.moved else "no", match.weight, *of_match.get(place, undecided)]
