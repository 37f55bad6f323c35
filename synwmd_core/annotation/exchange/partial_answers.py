"""Answers from a format that lacks some fields. What it does not say stays as it was."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from synwmd_core.annotation.records import Entry
from synwmd_core.text.links import LinkSet

_OF_ANSWER = ("note", "flagged", "skipped", "marks")
_CIRCUMSTANCES = ("shown", "shown_later", "suggested", "suggested_marks", "adjudicator", "seconds", "links_asked")


def fields_lacking(record: Mapping[str, Any]) -> frozenset[str]:
    """The fields that are missing or null. A rating of null is not lacking: it says that there is no rating."""
    # Only our own exports have "shown_later", and they leave out a circumstance that was never recorded.
    circumstances = ("shown",) if "shown_later" in record else _CIRCUMSTANCES
    lacking = {key for key in ("sure", "possible", *_OF_ANSWER, *circumstances) if record.get(key) is None}
    if "rating" not in record:
        lacking.add("rating")
    return frozenset(lacking)


def completed(entry: Entry, lacking: frozenset[str], earlier: Entry | None) -> Entry:
    """The entry, with the earlier one's value for each field that it lacks."""
    has_links = "sure" not in lacking or "possible" not in lacking
    if earlier is None:
        return entry if has_links else replace(entry, links_asked=False)
    new, old = entry.answer, earlier.answer
    sure = old.links.sure - new.links.possible if "sure" in lacking else new.links.sure
    possible = old.links.possible if "possible" in lacking else new.links.possible
    kept = {key: getattr(old, key) for key in ("rating", *_OF_ANSWER) if key in lacking}
    if new.skipped:
        kept.pop("rating", None)
    answer = replace(new, links=LinkSet(sure, possible - sure), **kept)
    answer = replace(answer, skipped=answer.skipped and answer.rating is None)
    entry = replace(entry, answer=answer, **{key: getattr(earlier, key) for key in _CIRCUMSTANCES if key in lacking})
    is_new_links = answer.links != old.links
    return replace(entry, links_asked=entry.links_asked or is_new_links, shown_later=entry.shown_later - entry.shown)
