"""Keeps a reviewer's decisions in sight when the check no longer calls their sentences changed."""

from dataclasses import replace

from synwmd_core.documents.records import MATERIAL, DocumentComparison, Entry, SentenceMatch
from synwmd_core.documents.review.decisions import SharedReview, has_decision, placed
from synwmd_core.documents.review.keys import match_keys


def with_decided(comparison: DocumentComparison, review: SharedReview) -> DocumentComparison:
    """With a last entry for each unlisted match that was decided on, under other terms or an earlier model."""
    if not (review.decisions or review.by_words):
        return comparison
    matches = comparison.matches
    unlisted = [number for number, match in enumerate(matches) if _is_edited_but_unlisted(match)]
    entries = [
        Entry(
            matches[number].status,
            matches[number].reason,
            matches[number].place_b or "",
            0.0,
            keys=(key,),
            matches=(number,),
        )
        for number, key in zip(unlisted, match_keys((comparison.a, comparison.b), matches, unlisted), strict=True)
    ]
    decisions = {**placed(review.by_words, replace(comparison, entries=tuple(entries))), **review.decisions}
    decided = [entry for entry in entries if has_decision(decisions, entry.keys[0])]
    return replace(comparison, entries=(*comparison.entries, *decided))


def _is_edited_but_unlisted(match: SentenceMatch) -> bool:
    return match.status not in MATERIAL and not match.moved and (match.status == "reworded" or bool(match.edits))
