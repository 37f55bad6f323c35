"""The matches in words, and as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence

from synwmd_core.documents.records import Document, DocumentComparison, SentenceMatch
from synwmd_core.files.tables.writing import Value

COLUMNS = ("status", "relation", "kinds", "reason", "text_a", "text_b", "place_a", "place_b", "moved", "weight")


def heading_of(match: SentenceMatch) -> str:
    if match.status == "changed" and match.meaning and match.meaning.relation == "unsure":
        return "Perhaps changed"
    return "Moved" if match.status == "identical" and match.moved else match.status.capitalize()


def place_of(document: Document, members: Sequence[int]) -> str:
    """The clause's own number if it has one, and else the sentence's, with the last number before it."""
    if not members:
        return ""
    is_own = True
    for segment in reversed(document.sentences[: members[0] + 1]):
        if segment.label not in ("", "•"):
            return segment.label if is_own else f"sentence {members[0] + 1}, after {segment.label}"
        is_own &= segment.start != segment.block.start
    return f"sentence {members[0] + 1}"


def text_of(document: Document, members: Sequence[int]) -> str:
    return " ".join(" ".join(document.text[slice(*document.sentences[index].span)].split()) for index in members)


def change_rows(comparison: DocumentComparison) -> Iterator[list[Value]]:
    """All but what stayed as and where it was, in reading order."""
    for match in comparison.matches:
        if match.status != "identical" or match.moved:
            meaning, sides = match.meaning, ((comparison.a, match.a), (comparison.b, match.b))
            kinds = ", ".join(dict.fromkeys(change.kind for change in meaning.material)) if meaning else None
            texts = [text_of(*side) for side in sides] + [place_of(*side) for side in sides]
            relation = meaning.relation if meaning else None
            yield [match.status, relation, kinds, match.reason, *texts, "yes" if match.moved else "no", match.weight]
