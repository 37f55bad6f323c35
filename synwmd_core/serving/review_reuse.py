"""A review's decisions beyond its own documents: carried over to a new version, or sent to an annotation project."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from synwmd_core.annotation.exchange.sending import SentPair
from synwmd_core.documents.headings import places_of
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.documents.review.decisions import Review, decision_on, taken_over
from synwmd_core.errors import InputError
from synwmd_core.serving import kept_work, reviews
from synwmd_core.serving.document_work import DocumentWork

_MOST_VERSIONS = 20
_IS_SAME = {"confirmed": False, "dismissed": True}
"""By a reviewer's verdict on a change."""


class OtherReview(NamedTuple):
    address: str
    title: str
    decisions: Review


def reviews_to_take_over(
    work: DocumentWork, comparison: DocumentComparison, owner: str
) -> list[tuple[OtherReview, int]]:
    """The other reviews whose decisions fit some of these entries, each with the number of those entries.

    They are only offered. Two clients' contracts can have the same entries, so only the reviewer knows which
    documents are a new version of which.
    """
    offers = []
    for other in _other_reviews(work, owner):
        fitting = taken_over(other.decisions, work.decisions, comparison)
        entries = [entry for entry in comparison.entries if any(key in fitting for key in entry.keys)]
        if entries:
            offers.append((other, len(entries)))
    return offers


def _other_reviews(work: DocumentWork, owner: str) -> Iterator[OtherReview]:
    """The one that the page showed before, which may be a colleague's, and this visitor's own."""
    if earlier := kept_work.find(work.earlier, DocumentWork):
        yield OtherReview(work.earlier, earlier.record.title, earlier.decisions)
    own = [holding.record for holding in kept_work.holdings_of(owner) if holding.has_review]
    for record in own[:_MOST_VERSIONS]:
        if record.address not in (work.earlier, work.record.address):
            with suppress(InputError):
                yield OtherReview(record.address, record.title, reviews.decisions_at(record.address))


def judged_pairs(comparison: DocumentComparison, review: Review) -> list[SentPair]:
    """The matches that the meaning check judged, with the reviewer's decisions as labels.

    Their texts are as the check read them, with their context, so that a label holds for the two texts alone.
    """
    verdicts = {place: decision_on(entry, review).verdict for entry in comparison.entries for place in entry.matches}
    return [
        SentPair(
            match.explanation.a.text,
            match.explanation.b.text,
            columns={"Place": places_of(match)},
            is_same=_IS_SAME.get(verdicts.get(place, "")) if match.status == "changed" else None,
        )
        for place, match in enumerate(comparison.matches)
        if match.explanation
    ]
