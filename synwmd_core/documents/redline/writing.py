"""B as a Word file, with the edits as tracked changes and a comment on each change of meaning."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from synwmd_core.documents.headings import entry_heading, heading_of, is_one_passage
from synwmd_core.documents.readers.archive import Element
from synwmd_core.documents.readers.outline import Leftover, Unread
from synwmd_core.documents.records import DocumentComparison, Entry, SentenceMatch
from synwmd_core.documents.redline.checking import Version, only_in_word
from synwmd_core.documents.redline.comments import Comments
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.runs import xml_text
from synwmd_core.documents.redline.tracking import Tracker
from synwmd_core.documents.redline.wording import VERSIONS, for_redline
from synwmd_core.documents.review.decisions import NO_REVIEW, Review, decision_on, review_in_words
from synwmd_core.errors import InputError
from synwmd_core.text.tokens import Span

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
COMMENT_CHOICES = {
    "none": "No comments",
    "changes": "A comment on each change of meaning",
    "review": "Those comments, and my decisions and notes",
}
DEFAULT_AUTHOR = "synwmd"


class _Comment(NamedTuple):
    paragraphs: tuple[str, ...]
    a: Span | None = None
    b: Span | None = None
    """What it is about. With neither, it stands at the start."""


def word_redline(
    comparison: DocumentComparison, review: Review = NO_REVIEW, comments: str = "changes", author: str = DEFAULT_AUTHOR
) -> bytes:
    """The tracked changes are a plain redline, which no verdict alters: accepted they give B, and rejected A.

    The file goes to the other side, so the review has no effect on it unless ``comments`` is "review".
    """
    if comments not in COMMENT_CHOICES:
        raise InputError(f"A redline's comments cannot be {comments!r}. Use one of: {', '.join(COMMENT_CHOICES)}.")
    author = xml_text(" ".join(author.split())) or DEFAULT_AUTHOR
    b = WordFile(comparison.b.outline, is_original=bool(comparison.b.outline.word_file))
    a = WordFile(comparison.a.outline, is_original=bool(comparison.a.outline.word_file) and b.is_original)
    versions = Version(a, side=0), Version(b, side=1)
    tracker = Tracker(a, b, author)
    tracker.track()
    tracked = b.content()
    writer = Comments(b, tracker.marks)

    def in_redline(side: int, paragraph: Element) -> Element:
        return paragraph if side else tracker.places.get(paragraph)

    if comments != "none":
        for comment in _comments(comparison, review if comments == "review" else NO_REVIEW):
            about = [*writer.changes(1, comment.b), *writer.changes(0, comment.a)]
            for side, file, span in ((1, b, comment.b), (0, a, comment.a)):
                if span:
                    about.append(in_redline(side, file.paragraph_at(span[0])))
            writer.add(comment.paragraphs, about)
    for side, version in enumerate(versions):
        for paragraph, text in version.untracked(tracked, other=versions[1 - side]):
            writer.add([text], [in_redline(side, paragraph)])
    for paragraph, text in only_in_word(b.body):
        writer.add([text], [paragraph])
    return b.content()


def _warnings(comparison: DocumentComparison) -> list[str]:
    """With A and B for the files' names, which may say more than their texts do."""
    a, b = comparison.a.outline, comparison.b.outline
    renamed = {}
    # If both files have one name, it means the one that the note is about.
    for note in a.notes:
        renamed[note] = _with_sides(note, {b.name: "B", a.name: "A"})
    for note in b.notes:
        renamed[note] = _with_sides(note, {a.name: "A", b.name: "B"})
    return [renamed.get(warning, warning) for warning in comparison.warnings]


def _with_sides(note: str, sides: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(sides, key=len, reverse=True)))
    return re.sub(rf"(?<!\S)(?:{names})(?= )", lambda found: sides[found[0]], note)


def _comments(comparison: DocumentComparison, review: Review) -> Iterator[_Comment]:
    """One for the whole, if there is anything to warn of, and one for each change. A move needs a decision for one."""
    documents = [" ".join(document.text.split()) for document in (comparison.a, comparison.b)]
    reviewed = review_in_words(comparison, review)
    if comparison.not_compared or comparison.warnings or reviewed or not comparison.is_finished:
        said = (for_redline(text, documents) for text in (f"{comparison.summary}.", *_warnings(comparison)))
        yield _Comment((*said, reviewed))
    for entry in comparison.entries:
        decision = decision_on(entry, review).in_words
        matches = [comparison.matches[place] for place in entry.matches]
        if not matches:
            yield _on_unread(comparison, entry, decision)
        elif len(matches) > 1 and is_one_passage(entry):
            heading = f"{entry_heading(comparison, entry)} ({entry.place})"
            yield _on_matches(comparison, matches, f"{heading}: {_reason(entry.reason, matches, documents)}", decision)
        elif decision or entry.status != "moved":
            for match in matches:
                said_of_match = f"{heading_of(match)} ({_places(match)}): {_reason(match.reason, [match], documents)}"
                yield _on_matches(comparison, [match], said_of_match, decision)


def _reason(reason: str, matches: Sequence[SentenceMatch], documents: Sequence[str]) -> str:
    places = {place for match in matches for place in (match.place_a, match.place_b) if place}
    return for_redline(reason, documents, places)


def _places(match: SentenceMatch) -> str:
    if match.place_a and match.place_b and match.place_a != match.place_b:
        return f"{match.place_b}; in {VERSIONS[0]}, {match.place_a}"
    return match.place_b or match.place_a or ""


def _on_matches(comparison: DocumentComparison, matches: Sequence[SentenceMatch], *paragraphs: str) -> _Comment:
    a, b = (sorted(index for match in matches for index in match.members[side]) for side in (0, 1))
    return _Comment(paragraphs, comparison.a.span_of(a), comparison.b.span_of(b))


def _on_unread(comparison: DocumentComparison, entry: Entry, decision: str) -> _Comment:
    """Never with the entry's reason, which may quote what no page shows."""
    parts = [comparison.not_compared[number] for number in entry.not_compared]
    kinds = " and ".join(dict.fromkeys(part.what for part in parts))
    sides = {part.side for part in parts}
    if not all(part.differs for part in parts):
        finding = "perhaps different in the two versions"
    elif len(sides) > 1:
        finding = "not the same in both versions"
    else:
        finding = f"only in {VERSIONS['ab'.index(parts[0].side)]}"
    spans: dict[str, Span] = {}
    for part in parts:
        outline = (comparison.a if part.side == "a" else comparison.b).outline
        things: list[Unread | Leftover] = [*outline.unread, *outline.leftovers]
        for own in things:
            if (own.what, own.where) == (part.what, part.place) and own.at is not None:
                spans.setdefault(part.side, (own.at, own.at))
    said = f"{entry_heading(comparison, entry)} ({entry.place}): {kinds}, {finding}."
    return _Comment((said, decision), spans.get("a"), spans.get("b"))
