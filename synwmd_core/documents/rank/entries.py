"""The entries that a reviewer goes through, in their order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from synwmd_core.documents.rank import weights
from synwmd_core.documents.rank.repeats import Repeats
from synwmd_core.documents.rank.wholes import unmatched_reason
from synwmd_core.documents.records import MATERIAL, Document, Entry, NotCompared, SentenceMatch, opening
from synwmd_core.documents.review.keys import Keys, match_keys
from synwmd_core.support.wording import first_of

_VALUES = ("quantity", "bound", "time")


def ranked_entries(
    documents: Sequence[Document], matches: Sequence[SentenceMatch], repeats: Repeats, unread: Sequence[NotCompared]
) -> tuple[Entry, ...]:
    """Heaviest first, and what only moved last. Equal weights keep the order of ``matches``, and then of ``unread``."""
    entries = list(_entries_of_matches(documents, matches, repeats))
    of_values = (entry.weight for entry in entries if any(_changes_value(matches[place]) for place in entry.matches))
    # A notice only says that something may have changed, so it stands below every value that has.
    most = min(of_values, default=1.0)
    notices = [*_entries_of_unread(documents, unread), *_entries_of_leftovers(unread)]
    entries += [notice._replace(weight=min(notice.weight, most)) for notice in notices]
    return tuple(sorted(entries, key=lambda entry: (entry.status == "moved", -entry.weight)))


def _changes_value(match: SentenceMatch) -> bool:
    return match.meaning is not None and any(change.kind in _VALUES for change in match.meaning.material)


def _entries_of_matches(
    documents: Sequence[Document], matches: Sequence[SentenceMatch], repeats: Repeats
) -> Iterator[Entry]:
    """One for each match that changed or moved. Repeats of a replacement share one, and so do neighbours that go."""
    listed = [number for number, match in enumerate(matches) if match.status in MATERIAL or match.moved]
    keys = dict(zip(listed, match_keys(documents, matches, listed), strict=True))
    runs = _runs_of_unmatched(documents, matches)
    together: dict[frozenset[str] | int, list[int]] = defaultdict(list)
    for number in listed:
        together[repeats.get(matches[number].members, runs.get(number, number))].append(number)
    for numbers in together.values():
        own = [matches[number] for number in numbers]
        first = own[0]
        if len(own) == 1:
            reason = first.reason
        elif first.members in repeats:
            reason = f"{'; '.join(sorted(repeats[first.members]))}, in {len(own):,} sentences"
        else:
            side = 0 if first.a else 1
            sentences = [documents[side].sentences[index] for match in own for index in match.members[side]]
            reason = unmatched_reason(side, "cells" if sentences[0].block.place.table else "", sentences)
        yield Entry(
            status=first.status if first.status in MATERIAL else "moved",
            reason=reason,
            place=_places_in_words(own),
            weight=max(match.weight for match in own),
            keys=tuple(keys[number] for number in numbers),
            matches=tuple(numbers),
        )


def _runs_of_unmatched(documents: Sequence[Document], matches: Sequence[SentenceMatch]) -> dict[int, int]:
    """For each addition and removal, the first of those that follow each other in one section."""
    firsts: dict[int, int] = {}
    for side, document in enumerate(documents):
        unmatched = sorted(
            (match.members[side], number) for number, match in enumerate(matches) if not match.members[1 - side]
        )
        for (before, previous), (members, number) in pairwise(unmatched):
            last, first = document.sentences[before[-1]].block, document.sentences[members[0]].block
            is_beside = (last.place.part, last.place.table) == (first.place.part, first.place.table)
            if members[0] == before[-1] + 1 and is_beside and first.kind != "heading":
                firsts[number] = firsts.get(previous, previous)
    return firsts


def _places_in_words(matches: Sequence[SentenceMatch]) -> str:
    return first_of(list(dict.fromkeys(match.place_b or match.place_a or "" for match in matches)))


def _entries_of_leftovers(unread: Sequence[NotCompared]) -> Iterator[Entry]:
    """One for each place at which the files differ in something that was not read."""
    by_place: dict[str, list[int]] = defaultdict(list)
    for number, part in enumerate(unread):
        if part.content:
            by_place[part.place].append(number)
    keys = Keys()
    for place, numbers in by_place.items():
        parts = [unread[number] for number in numbers]
        sides = []
        for side in "ab":
            if contents := list(dict.fromkeys(part.content for part in parts if part.side == side)):
                sides.append(f"{side.upper()} has {first_of([opening(content, 130) for content in contents])}")
        what = " and ".join(dict.fromkeys(part.what for part in parts))
        yield Entry(
            status="not compared",
            reason=f"{what[0].upper()}{what[1:]}: {'; '.join(sides) if sides[1:] else f'only {sides[0]}'}",
            place=place,
            weight=weights.of_unread(parts[0]),
            keys=(keys.next_for(place, *(f"{part.side} {part.content}" for part in parts)),),
            not_compared=tuple(numbers),
        )


def _entries_of_unread(documents: Sequence[Document], unread: Sequence[NotCompared]) -> Iterator[Entry]:
    digests = [part.digest or "" for document in documents for part in document.outline.unread]
    keys = Keys()
    for numbers in _unread_pairs(unread):
        part = unread[numbers[-1]]
        sides = " and ".join(unread[number].side.upper() for number in numbers)
        what = f"{part.what.capitalize()} in {sides}"
        finding = "not the same in both" if part.differs else "perhaps different"
        key = keys.next_for(what, part.place, *(digests[number] for number in numbers))
        yield Entry(
            status="not compared",
            reason=f"{what}: {finding}. Look at the files",
            place=part.place,
            weight=weights.of_unread(part),
            keys=(key,),
            not_compared=numbers,
        )


def _unread_pairs(unread: Sequence[NotCompared]) -> Iterator[tuple[int, ...]]:
    """Each part that may differ, together with the one that stands in the same place on the other side, if any."""
    by_place: dict[tuple[str, str], dict[str, list[int]]] = defaultdict(lambda: {"a": [], "b": []})
    for number, part in enumerate(unread):
        if part.differs is not False and not part.content:
            by_place[part.what, part.place][part.side].append(number)
    for sides in by_place.values():
        for pair in zip_longest(sides["a"], sides["b"]):
            yield tuple(number for number in pair if number is not None)
