"""B as a Word file, with the edits as tracked changes and a comment on each change of meaning."""

import io
from collections.abc import Iterator

from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review import NO_REVIEW, Review, decision_on, review_in_words
from synwmd_core.figures.documents.changes import entry_heading, entry_places, heading_of, places_of
from synwmd_core.figures.documents.redline.comments import Comments, Note
from synwmd_core.figures.documents.redline.lines import lines_of
from synwmd_core.figures.documents.redline.package import WordFile
from synwmd_core.figures.documents.redline.tracking import Tracker

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def word_redline(comparison: DocumentComparison, review: Review = NO_REVIEW) -> bytes:
    """The tracked changes are a plain redline, which no verdict alters: accepted they give B, and rejected A."""
    a, b = comparison.a.outline, comparison.b.outline
    file = WordFile(b)
    tracker = Tracker(a, b, file)
    tracker.track(lines_of(a), file.lines)
    comments = Comments(file, tracker.tracked)
    for note in (*_notes(comparison, review), *tracker.untracked):
        comments.add(note)
    content = io.BytesIO()
    file.save(content)
    return content.getvalue()


def _notes(comparison: DocumentComparison, review: Review) -> Iterator[Note]:
    reviewed = review_in_words(comparison, review)
    if comparison.not_compared or comparison.warnings or reviewed or not comparison.is_finished:
        yield Note((f"{comparison.summary}.", *comparison.warnings, reviewed))
    for entry in comparison.entries:
        decision = decision_on(entry, review).in_words
        if not entry.matches:
            yield Note(
                (f"{entry_heading(comparison, entry)} ({entry_places(comparison, entry)})", entry.reason, decision)
            )
        for place in entry.matches if decision or entry.status != "moved" else ():
            match = comparison.matches[place]
            a, b = (
                (own.sentences[members[0]].start, own.sentences[members[-1]].end) if members else None
                for own, members in zip((comparison.a, comparison.b), match.members, strict=True)
            )
            yield Note((f"{heading_of(match)} ({places_of(match)}): {match.reason}", decision), a, b)
