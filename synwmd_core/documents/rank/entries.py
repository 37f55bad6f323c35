"""What a reviewer goes through: the matches that matter, heaviest first, with the repeats of a replacement as one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from synwmd_core.documents.as_written import is_address
from synwmd_core.documents.judge import Judgement, combined
from synwmd_core.documents.records import MATERIAL, Document, Entry, Group, NotCompared, SentenceMatch, opening
from synwmd_core.documents.review.keys import Keys, match_keys
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

_OF_THEIR_CLAUSE = ("modal", "negation")
"""What these do depends on the sentence, so each needs its own decision."""
_REPEAT = 0.2
"""What is left of its weight."""
_UNREAD = {True: 0.9, None: 0.5}


def _overlap(one: Span | None, other: Span | None) -> bool:
    return bool(one and other and one[0] < other[1] and other[0] < one[1])


def _replacements(change: Change, match: SentenceMatch, context_change: str, texts: Sequence[str]) -> set[str]:
    """The edits behind a change, in words. Empty if any is no plain replacement."""
    if is_address(change):
        return {change.reason}
    edits = [edit for edit in match.edits if _overlap(edit.a, change.a) or _overlap(edit.b, change.b)]
    if not edits:
        return {context_change} - {""}
    if change.kind in _OF_THEIR_CLAUSE:
        return set()
    named = set()
    for a, b in edits:
        if not (a and b):
            return set()
        named.add(f"{opening(texts[0][slice(*a)], 1000)} becomes {opening(texts[1][slice(*b)], 1000)}")
    return named


def with_repeats(
    judged: Sequence[Judgement], texts: Sequence[str]
) -> tuple[list[SentenceMatch], dict[Group, frozenset[str]]]:
    """The matches, weighed by what they do not share with others; and the replacements of those that have no more."""
    judged = sorted(judged, key=lambda item: (-item.match.weight, item.match.b))
    found = [
        [_replacements(change, match, item.context_change, texts) for change in match.meaning.material]
        if (match := item.match).status == "changed" and match.meaning
        else []
        for item in judged
    ]
    counts = Counter(name for own in found for name in set().union(*own))
    matches, repeats, told = [], {}, set()
    for item, own in zip(judged, found, strict=True):
        match = item.match
        is_repeat = [bool(names) and all(counts[name] > 1 for name in names) for names in own]
        if own and all(is_repeat):
            key = frozenset(name for names in own for name in names)
            match = replace(match, weight=round(_REPEAT * match.weight, 4)) if key in told else match
            told.add(key)
            repeats[match.members] = key
        elif any(is_repeat) and match.meaning:
            changes = zip(match.meaning.material, item.weights, is_repeat, strict=True)
            rest = {change.reason: weight for change, weight, is_one in changes if not is_one}
            reason = ". ".join(filter(None, (item.context_change, "; ".join(list(rest)[:3]))))
            match = replace(match, weight=round(combined(list(rest.values())), 4), reason=reason)
        matches.append(match)
    return matches, repeats


def entries_of(
    documents: Sequence[Document],
    matches: Sequence[SentenceMatch],
    repeats: Mapping[Group, frozenset[str]],
    unread: Sequence[NotCompared],
) -> tuple[Entry, ...]:
    wanted = [place for place, match in enumerate(matches) if match.status in MATERIAL or match.moved]
    folded: dict[object, dict[int, str]] = defaultdict(dict)
    for place, key in zip(wanted, match_keys(documents, matches, wanted), strict=True):
        folded[repeats.get(matches[place].members, place)][place] = key
    entries = []
    for name, keys in folded.items():
        own = [matches[place] for place in keys]
        reason, places = own[0].reason, list(dict.fromkeys(match.place_b or match.place_a or "" for match in own))
        if own[1:] and isinstance(name, frozenset):
            reason = f"{'; '.join(sorted(name))}, in {len(own):,} sentences"
        where = ", ".join(places[:3]) + f" and {len(places) - 3:,} more" * bool(places[3:])
        status = own[0].status if own[0].status in MATERIAL else "moved"
        entries.append(Entry(status, reason, where, max(x.weight for x in own), tuple(keys.values()), tuple(keys)))
    digests = [part.digest or "" for own in documents for part in own.outline.unread]
    unread_keys = Keys()
    for members in _unread_pairs(unread):
        part, sides = unread[members[-1]], " and ".join(unread[place].side.upper() for place in members)
        what = f"{part.what.capitalize()} in {sides}"
        reason = f"{what}: {'not the same in both' if part.differs else 'perhaps different'}. Look at the files"
        key = unread_keys.next_for(what, part.place, *(digests[place] for place in members))
        entries.append(Entry("not compared", reason, part.place, _UNREAD[part.differs or None], (key,), (), members))
    return tuple(sorted(entries, key=lambda entry: (entry.status == "moved", -entry.weight)))


def _unread_pairs(unread: Sequence[NotCompared]) -> Iterator[tuple[int, ...]]:
    """What may differ, with whatever stands in the same place on the other side."""
    places: dict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for place, part in enumerate(unread):
        if part.differs is not False:
            places[part.what, part.place][part.side == "b"].append(place)
    for a, b in places.values():
        yield from (tuple(place for place in pair if place is not None) for pair in zip_longest(a, b))
