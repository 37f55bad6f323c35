"""A section, list, paragraph or row that was added, removed or moved whole becomes one match."""

from collections.abc import Hashable, Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from synwmd_core.documents.context.parents import is_head, is_strong
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Group, Segment, Segments, SentenceMatch, opening
from synwmd_core.support.wording import counted


class _Whole(NamedTuple):
    name: str
    """section, passage, table, row or column; empty for a single sentence."""
    members: list[int]


def _wholes_with(block: Block) -> Iterator[tuple[Hashable, str]]:
    """A key and a name for each whole that the block belongs to."""
    governing = [
        parent for parent in block.parents if not is_head(parent, block) and (is_strong(parent) or parent.label)
    ]
    for own in (*governing, block):
        yield own, "section" if own.kind == "heading" else "passage"
    place = block.place
    if place.table:
        yield ("table", place.table), "table"
        yield ("row", place.table, place.row), "row"
        yield ("column", place.table, place.column), "column"


def _wholes(segments: Sequence[Segment]) -> list[_Whole]:
    """Each part of the document that has several sentences, the largest first."""
    wholes: dict[Hashable, _Whole] = {}
    for index, segment in enumerate(segments):
        for key, name in _wholes_with(segment.block):
            wholes.setdefault(key, _Whole(name, [])).members.append(index)
    several = [whole for whole in wholes.values() if len(whole.members) > 1]
    return sorted(several, key=lambda whole: -len(whole.members))


def with_wholes(
    matches: Sequence[SentenceMatch], segments: Segments, said_elsewhere: Set[Group]
) -> list[SentenceMatch]:
    """The matches with each whole merged into one, and with a reason for every addition, removal and move."""
    found = [match for match in matches if match.a and match.b]
    for side in (0, 1):
        unmatched = {match.members[side][0]: match for match in matches if not match.members[1 - side]}
        if not unmatched:
            continue
        singles = [_Whole("", [index]) for index in unmatched]
        for name, members in (*_wholes(segments[side]), *singles):
            if all(index in unmatched for index in members):
                parts = [unmatched.pop(index) for index in members]
                reason = unmatched_reason(side, name, [segments[side][index] for index in members])
                if all(part.members in said_elsewhere for part in parts):
                    reason += f", though {'AB'[1 - side]} says as much elsewhere"
                found.append(replace(_merged(parts), reason=reason))
    return list(_with_moved_runs(found, segments))


def unmatched_reason(side: int, name: str, segments: Sequence[Segment]) -> str:
    """``name`` is that of the whole that the sentences make, if any."""
    only, first = f"Only {'AB'[side]}", opening(segments[0].wording.text)
    if name == "section":
        return f"{only} has the section {first} ({counted(len(segments) - 1, 'sentence')})"
    if name in ("table", "row", "column", "cells"):
        cells = " | ".join(segment.wording.text for segment in segments[:20])
        return f"{only} has the {name} {opening(cells)}"
    return f"{only} says {first}{_and_more(len(segments) - 1)}"


def _and_more(count: int) -> str:
    return f" and {counted(count, 'more sentence')}" if count else ""


def _merged(parts: Sequence[SentenceMatch]) -> SentenceMatch:
    return replace(
        parts[0],
        a=tuple(index for part in parts for index in part.a),
        b=tuple(index for part in parts for index in part.b),
        weight=max(part.weight for part in parts),
        mass=sum(part.mass for part in parts),
        edits=tuple(edit for part in parts for edit in part.edits),
        layout="; ".join(dict.fromkeys(part.layout for part in parts if part.layout)),
        is_judged=all(part.is_judged for part in parts),
    )


def _with_moved_runs(matches: Sequence[SentenceMatch], segments: Segments) -> Iterator[SentenceMatch]:
    """The matches with each run of unchanged sentences that moved together as one."""
    runs: list[list[SentenceMatch]] = []
    for match in sorted(matches, key=lambda match: match.b):
        if not (match.moved and match.status == "identical"):
            yield match
        elif runs and _follows_on_both_sides(match, runs[-1][-1]):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run in runs:
        whole = _merged(run)
        first = opening(segments[1][whole.b[0]].wording.text)
        yield replace(whole, reason=f"{first}{_and_more(len(whole.b) - 1)} moved")


def _follows_on_both_sides(match: SentenceMatch, previous: SentenceMatch) -> bool:
    return match.a[0] == previous.a[-1] + 1 and match.b[0] == previous.b[-1] + 1
