"""B as a Word file, with the edits as tracked changes and a comment on each change of meaning."""

import io
import re
from collections.abc import Iterator

from synwmd_core.documents.headings import entry_heading, entry_places, heading_of, places_of
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.redline.comments import Comments, CommentText
from synwmd_core.documents.redline.package import WordFile
from synwmd_core.documents.redline.paragraphs import paragraphs_of
from synwmd_core.documents.redline.runs import xml_text
from synwmd_core.documents.redline.tracking import Tracker
from synwmd_core.documents.review.decisions import NO_REVIEW, Review, decision_on, review_in_words
from synwmd_core.errors import InputError

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
COMMENT_CHOICES = {
    "none": "No comments",
    "changes": "A comment on each change of meaning",
    "review": "Those comments, and my decisions and notes",
}
DEFAULT_AUTHOR = "synwmd"


def word_redline(
    comparison: DocumentComparison, review: Review = NO_REVIEW, comments: str = "changes", author: str = DEFAULT_AUTHOR
) -> bytes:
    """The tracked changes are a plain redline, which no verdict alters: accepted they give B, and rejected A.

    The file goes to the other side, so the review has no effect on it unless ``comments`` is "review".
    """
    if comments not in COMMENT_CHOICES:
        raise InputError(f"A redline's comments cannot be {comments!r}. Use one of: {', '.join(COMMENT_CHOICES)}.")
    author = xml_text(" ".join(author.split())) or DEFAULT_AUTHOR
    a, b = comparison.a.outline, comparison.b.outline
    file = WordFile(b)
    tracker = Tracker(a, b, file, author)
    tracker.track(paragraphs_of(a), file.paragraphs)
    if comments != "none":
        shown_review = review if comments == "review" else NO_REVIEW
        writer = Comments(file, tracker.tracked, author)
        for comment in (*_comments(comparison, shown_review), *tracker.untracked):
            writer.add(comment)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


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


def _comments(comparison: DocumentComparison, review: Review) -> Iterator[CommentText]:
    """One for the whole, if there is anything to warn of, and one for each change. A move needs a decision for one."""
    reviewed = review_in_words(comparison, review)
    if comparison.not_compared or comparison.warnings or reviewed or not comparison.is_finished:
        yield CommentText((f"{comparison.summary}.", *_warnings(comparison), reviewed))
    for entry in comparison.entries:
        decision = decision_on(entry, review).in_words
        if not entry.matches:
            heading = f"{entry_heading(comparison, entry)} ({entry_places(comparison, entry)})"
            yield CommentText((heading, entry.reason, decision))
        elif decision or entry.status != "moved":
            for place in entry.matches:
                match = comparison.matches[place]
                said = f"{heading_of(match)} ({places_of(match)}): {match.reason}"
                yield CommentText((said, decision), a=comparison.a.span_of(match.a), b=comparison.b.span_of(match.b))
