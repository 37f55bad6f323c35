"""The heading and the places of a match or an entry, as every view and the redline word them."""

from synwmd_core.documents.records import DocumentComparison, Entry, SentenceMatch


def heading_of(match: SentenceMatch) -> str:
    if match.status == "changed" and not match.is_judged:
        return "Edited"
    if match.status == "changed" and match.meaning and match.meaning.relation == "unsure":
        return "Perhaps changed"
    if match.status == "identical" and (match.moved or match.edits or match.layout):
        return "Moved" if match.moved else "Same words"
    return match.status.capitalize()


def entry_heading(comparison: DocumentComparison, entry: Entry) -> str:
    """That of its matches if they agree, and else its status."""
    headings = {heading_of(comparison.matches[place]) for place in entry.matches}
    if len(headings) == 1 and entry.status != "moved":
        return headings.pop()
    return entry.status.capitalize()


def places_of(match: SentenceMatch) -> str:
    if match.place_a and match.place_b and match.place_a != match.place_b:
        return f"A {match.place_a}, B {match.place_b}"
    return match.place_b or match.place_a or ""


def entry_places(comparison: DocumentComparison, entry: Entry) -> str:
    return places_of(comparison.matches[entry.matches[0]]) if len(entry.matches) == 1 else entry.place


def is_one_passage(entry: Entry) -> bool:
    """Whether its matches follow each other, and so are all shown. Otherwise they repeat the first."""
    return entry.status in ("added", "removed")


def is_told_by_its_text(comparison: DocumentComparison, entry: Entry) -> bool:
    """Whether its reason only quotes the one sentence that it adds or removes."""
    sentences = sum(len(comparison.matches[place].a + comparison.matches[place].b) for place in entry.matches)
    return is_one_passage(entry) and sentences == 1 and entry.reason.endswith("”")
