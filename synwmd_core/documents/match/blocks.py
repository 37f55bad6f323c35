"""A section, list, paragraph or row that was added, removed or moved whole becomes one match."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from synwmd_core.documents.context.parents import is_head, is_strong
from synwmd_core.documents.records import Segment, Segments, SentenceMatch, counted, opening

_SAID_ELSEWHERE = 0.5


def _units(segments: Sequence[Segment]) -> list[tuple[str, list[int]]]:
    """Each part of the document with its name and its sentences, the largest first."""
    units: dict[Hashable, tuple[str, list[int]]] = defaultdict(lambda: ("", []))
    for index, segment in enumerate(segments):
        block, place = segment.block, segment.block.place
        named: list[tuple[Hashable, str]] = [
            (own, "section" if own.kind == "heading" else "passage")
            for own in (*block.parents, block)
            if own is block or (not is_head(own, block) and (is_strong(own) or own.label))
        ]
        if place.table:
            named += [
                (place.table, "table"),
                ((place.table, place.row), "row"),
                ((place.table, -place.column), "column"),
            ]
        for key, name in named:
            units[key] = name, units[key][1]
            units[key][1].append(index)
    return sorted((unit for unit in units.values() if len(unit[1]) > 1), key=lambda unit: -len(unit[1]))


def with_wholes(
    matches: Sequence[SentenceMatch], segments: Segments, support: Sequence[Sequence[float]]
) -> list[SentenceMatch]:
    """Also gives additions and removals their reasons."""
    found = [match for match in matches if match.a and match.b]
    for side in (0, 1):
        left = {match.members[side][0]: match for match in matches if not match.members[1 - side]}
        wholes = _units(segments[side]) if left else []
        for name, members in (*wholes, *(("", [index]) for index in left)):
            if all(index in left for index in members):
                parts = [left.pop(index) for index in members]
                is_said = min(support[side][index] for index in members) >= _SAID_ELSEWHERE
                reason = _reason(side, name, [segments[side][index] for index in members], is_said)
                found.append(replace(_merged(parts), reason=reason))
    return list(_with_moved_runs(found, segments))


def _reason(side: int, name: str, segments: Sequence[Segment], is_said: bool) -> str:
    own, other = "AB"[side], "BA"[side]
    if name == "section":
        reason = (
            f"Only {own} has the section {opening(segments[0].wording.text)} ({counted(len(segments) - 1, 'sentence')})"
        )
    elif name in ("table", "row", "column"):
        reason = f"Only {own} has the {name} {opening(' | '.join(segment.wording.text for segment in segments[:20]))}"
    else:
        more = f" and {counted(len(segments) - 1, 'more sentence')}" if name else ""
        reason = f"Only {own} says {opening(segments[0].wording.text)}{more}"
    return f"{reason}, though {other} says as much elsewhere" if is_said else reason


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
    """Unchanged sentences that moved together."""
    runs: list[list[SentenceMatch]] = []
    for match in sorted(matches, key=lambda match: match.b):
        if not (match.moved and match.status == "identical"):
            yield match
        elif runs and (runs[-1][-1].a[-1] + 1, runs[-1][-1].b[-1] + 1) == (match.a[0], match.b[0]):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run in runs:
        first, whole = segments[1][run[0].b[0]], _merged(run)
        more = f" and {counted(len(whole.b) - 1, 'more sentence')}" if whole.b[1:] else ""
        yield replace(whole, reason=f"{opening(first.wording.text)}{more} moved")
