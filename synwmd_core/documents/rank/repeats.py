"""Finds replacements that recur, such as a renamed party, so that they do not crowd out other changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from synwmd_core.documents.context.as_written import is_address
from synwmd_core.documents.rank import weights
from synwmd_core.documents.rank.actors import OTHER_ACTOR
from synwmd_core.documents.records import Group, Judgement, SentenceMatch, opening
from synwmd_core.documents.word_diff import overlap
from synwmd_core.pairs.explanation import Change

Repeats = dict[Group, frozenset[str]]
"""For each match that has only recurring changes, its replacements in words. Equal sets make one entry."""

_NEVER_REPEATS = ("modal", "certainty", "negation")
"""What these kinds do depends on the sentence, so each needs its own decision."""
_MOST_REASONS = 3


def with_repeats(judgements: Sequence[Judgement], texts: Sequence[str]) -> tuple[list[SentenceMatch], Repeats]:
    """The matches, with less weight for changes that recur, and the ``Repeats`` among them."""
    heaviest_first = sorted(judgements, key=lambda judgement: (-judgement.match.weight, judgement.match.b))
    replacements = [_replacements_by_change(judgement, texts) for judgement in heaviest_first]
    matches_with: Counter[str] = Counter()
    for by_change in replacements:
        matches_with.update(set[str]().union(*by_change))

    recurring = [
        [bool(names) and all(matches_with[name] > 1 for name in names) for names in by_change]
        for by_change in replacements
    ]
    repeats: Repeats = {
        judgement.match.members: frozenset[str]().union(*by_change)
        for judgement, by_change, recurs in zip(heaviest_first, replacements, recurring, strict=True)
        if recurs and all(recurs)
    }
    matches = []
    seen = set()
    # A replacement that has no entry of its own counts in the heaviest match that has it.
    weighed = set[str]().union(*repeats.values())
    for judgement, by_change, recurs in zip(heaviest_first, replacements, recurring, strict=True):
        match = judgement.match
        if match.members in repeats:
            if repeats[match.members] in seen:
                match = replace(match, weight=weights.of_repeat(match.weight))
            seen.add(repeats[match.members])
        elif any(recurs):
            is_weighed = [is_repeat and names <= weighed for names, is_repeat in zip(by_change, recurs, strict=True)]
            match = _by_its_own_changes(judgement, is_weighed)
            weighed.update(*by_change)
        matches.append(match)
    return matches, repeats


def _material_changes(match: SentenceMatch) -> Sequence[Change]:
    return match.meaning.material if match.status == "changed" and match.meaning else ()


def _by_its_own_changes(judgement: Judgement, is_weighed_elsewhere: Sequence[bool]) -> SentenceMatch:
    """The match with the weight and the reason of its other changes. Who acts is named in any case."""
    own_weights, reasons = [], []
    changes = _material_changes(judgement.match)
    for change, weight, is_repeat in zip(changes, judgement.weights, is_weighed_elsewhere, strict=True):
        if not is_repeat:
            own_weights.append(weight)
        if not is_repeat or change.reason.startswith(OTHER_ACTOR):
            reasons.append(change.reason)
    return replace(
        judgement.match,
        weight=weights.combined(own_weights),
        reason=". ".join(filter(None, (judgement.context_change, "; ".join(reasons[:_MOST_REASONS])))),
    )


def _replacements_by_change(judgement: Judgement, texts: Sequence[str]) -> list[set[str]]:
    return [_replacements(change, judgement, texts) for change in _material_changes(judgement.match)]


def _replacements(change: Change, judgement: Judgement, texts: Sequence[str]) -> set[str]:
    """The edits behind a change, in words. Empty if one of them is not a plain replacement."""
    if is_address(change):
        return {change.reason}
    edits = [edit for edit in judgement.match.edits if overlap(edit.a, change.a) or overlap(edit.b, change.b)]
    if not edits:
        return {judgement.context_change} if judgement.context_change else set()
    if change.kind in _NEVER_REPEATS:
        return set()
    named = set()
    for a, b in edits:
        if not (a and b):
            return set()
        old, new = texts[0][slice(*a)], texts[1][slice(*b)]
        named.add(f"{opening(old, 1000)} becomes {opening(new, 1000)}")
    return named
