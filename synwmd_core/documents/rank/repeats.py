"""Finds replacements that recur, such as a renamed party, so that they do not crowd out other changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from synwmd_core.documents.context.as_written import is_address
from synwmd_core.documents.rank import weights
from synwmd_core.documents.records import Group, Judgement, SentenceMatch, opening
from synwmd_core.pairs.explanation import Change
from synwmd_core.text.tokens import Span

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

    matches = []
    repeats: Repeats = {}
    seen = set()
    for judgement, by_change in zip(heaviest_first, replacements, strict=True):
        match = judgement.match
        recurs = [bool(names) and all(matches_with[name] > 1 for name in names) for names in by_change]
        if recurs and all(recurs):
            all_names = frozenset[str]().union(*by_change)
            if all_names in seen:
                match = replace(match, weight=weights.of_repeat(match.weight))
            seen.add(all_names)
            repeats[match.members] = all_names
        elif any(recurs):
            match = _by_its_own_changes(judgement, recurs)
        matches.append(match)
    return matches, repeats


def _material_changes(match: SentenceMatch) -> Sequence[Change]:
    return match.meaning.material if match.status == "changed" and match.meaning else ()


def _by_its_own_changes(judgement: Judgement, recurs: Sequence[bool]) -> SentenceMatch:
    """The match with the weight and the reason of those changes that do not recur."""
    weight_by_reason = {}
    for change, weight, is_repeat in zip(_material_changes(judgement.match), judgement.weights, recurs, strict=True):
        if not is_repeat:
            weight_by_reason[change.reason] = weight
    reasons = "; ".join(list(weight_by_reason)[:_MOST_REASONS])
    return replace(
        judgement.match,
        weight=weights.combined(list(weight_by_reason.values())),
        reason=". ".join(filter(None, (judgement.context_change, reasons))),
    )


def _replacements_by_change(judgement: Judgement, texts: Sequence[str]) -> list[set[str]]:
    return [_replacements(change, judgement, texts) for change in _material_changes(judgement.match)]


def _replacements(change: Change, judgement: Judgement, texts: Sequence[str]) -> set[str]:
    """The edits behind a change, in words. Empty if one of them is not a plain replacement."""
    if is_address(change):
        return {change.reason}
    edits = [edit for edit in judgement.match.edits if _overlap(edit.a, change.a) or _overlap(edit.b, change.b)]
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


def _overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]
