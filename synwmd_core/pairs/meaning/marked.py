"""Cuts out the phrases that the inference model marks as changing the meaning."""

from collections.abc import Iterable, Sequence

from synwmd_core.pairs.differences.aligned_pair import AlignedPair, in_order
from synwmd_core.pairs.differences.findings import NOTHING, covering
from synwmd_core.pairs.differences.phrases import completed
from synwmd_core.pairs.differences.quoting import whole_words
from synwmd_core.pairs.differences.runs import Difference, paired, runs_of
from synwmd_core.pairs.differences.wording import Wording, linked_phrases
from synwmd_core.pairs.meaning.reading import Reading

MARKED_FROM = 0.5
_DETAIL = "detail"
_NEGATION = "negation"
_OF_THE_HIGHEST = 0.4
"""The share of the highest mark from which a token is a part of a change."""
_OF_A_COUNTERPART = 0.1
"""The share that is enough for the other side of the first change, where nothing else is marked there."""
_WIDEST_GAP = 3
"""Unmarked tokens that may stand inside one change."""
_MOST_SMALL_WORDS = 2
"""That a change takes in at each end."""


def marked_phrases(
    wording: Wording, reading: Reading, by_rule: Sequence[Difference], *, needs_one: bool
) -> list[Difference]:
    """The changes outside those that the rules found, the most strongly marked first.

    With ``needs_one``, the most strongly marked phrase counts however weak its mark is.
    """
    pair = wording.pair
    free = [set(range(len(pair.tokens[side]))).difference(*(own[side] for own in by_rule)) for side in (0, 1)]
    highest = max((reading.marks[side][word] for side in (0, 1) for word in free[side]), default=0.0)
    if not highest:
        return []

    def runs(side: int, share: float) -> list[range]:
        marked = [word for word in free[side] if reading.marks[side][word] >= share * highest]
        spread = {word for run in runs_of(marked, _WIDEST_GAP) for word in run}
        return runs_of(spread & free[side])

    found = paired(pair, runs(0, _OF_THE_HIGHEST), runs(1, _OF_THE_HIGHEST))
    found = [part for own in found for part in _parts(wording, own)]
    found = [trimmed for own in found if (trimmed := _trimmed(wording, own)).sides]
    found = _with_lone_runs_paired(sorted(found, key=lambda own: -reading.mark_of(own)), wording, reading)
    phrases: list[Difference] = []
    for difference in found:
        if reading.mark_of(difference) < MARKED_FROM and (phrases or not needs_one):
            break
        others = [*by_rule, *phrases, *(own for own in found if own != difference)]
        available = [free[side].difference(*(own[side] for own in others)) for side in (0, 1)]
        if len(difference.sides) == 1 and not _is_inserted_negation(difference, wording, reading):
            side = 1 - difference.sides[0]
            faint = [run for run in runs(side, _OF_A_COUNTERPART) if available[side].issuperset(run)]
            difference = _with_counterpart(difference, wording, faint, available[side])
        difference = _starting_alike(wording, difference, available)
        whole = Difference(*(_whole_phrase(wording, side, difference[side], available[side]) for side in (0, 1)))
        if not any(whole.overlaps(own) for own in (*by_rule, *phrases)):
            phrases.append(completed(pair, whole, others))
    return phrases


def _parts(wording: Wording, difference: Difference) -> list[Difference]:
    """Cut where many words in a row stand unchanged and in place. An addition holds no such content word."""
    moved = {link for phrase in wording.moves for link in phrase}
    in_place = [] if wording.pair.is_across else [link for link in wording.kept if link not in moved]
    edited = [wording.edited(side).intersection(difference[side]) for side in (0, 1)]
    for side in (0, 1):
        shared = [link[side] for link in in_place if link[side] in covering(list(edited[side]))]
        if not edited[1 - side] and any(map(wording.pair.cues[side].is_content, shared)):
            return [Difference(*in_order(side, run, NOTHING)) for run in runs_of(edited[side])]
    inside = [link for link in in_place if difference.covers([link[0]], [link[1]])]
    parts = []
    for unchanged in linked_phrases(inside):
        if len(unchanged) > _WIDEST_GAP:
            first, last = unchanged[0], unchanged[-1]
            parts.append(Difference(*(range(difference[side].start, first[side]) for side in (0, 1))))
            difference = Difference(*(range(last[side] + 1, difference[side].stop) for side in (0, 1)))
    return [*parts, difference]


def _trimmed(wording: Wording, difference: Difference) -> Difference:
    """Without the unchanged words at its ends, unless both sides have them and an edit. Empty if it holds no edit."""
    edited = [wording.edited(side).intersection(difference[side]) for side in (0, 1)]
    shared = [link for link in wording.kept if all(edited) and difference.covers([link[0]], [link[1]])]
    return Difference(*(covering([*edited[side], *(link[side] for link in shared)]) for side in (0, 1)))


def _is_inserted_negation(lone: Difference, wording: Wording, reading: Reading) -> bool:
    """Whether a negation was only put between two unchanged words. Nothing elsewhere then stands for it."""
    if len(lone.sides) != 1 or wording.pair.is_across or reading.kind_of(lone) != _NEGATION:
        return False
    [side] = lone.sides
    partner = {link[side]: link[1 - side] for link in wording.kept}
    before, after = partner.get(lone[side].start - 1), partner.get(lone[side].stop)
    return before is not None and after == before + 1


def _with_lone_runs_paired(found: list[Difference], wording: Wording, reading: Reading) -> list[Difference]:
    """A run on each side that no link joins is one change, unless the model calls just one an added detail.

    An inserted negation is joined only to another such, as where a "not" moved.
    """
    result: list[Difference] = []
    for difference in found:
        for place, earlier in enumerate(result):
            are_on_either_side = sorted(earlier.sides + difference.sides) == [0, 1]
            both = earlier, difference
            details = sum(reading.kind_of(own) == _DETAIL for own in both)
            negations = sum(_is_inserted_negation(own, wording, reading) for own in both)
            if are_on_either_side and details != 1 and negations != 1:
                result[place] = earlier.joined(difference)
                break
        else:
            result.append(difference)
    return result


def _with_counterpart(lone: Difference, wording: Wording, faint: Sequence[range], available: set[int]) -> Difference:
    """What stands for a marked run on the other side: a faintly marked run, or else the edit that it is linked to."""
    [side] = lone.sides
    pair = wording.pair
    edited = wording.edited(1 - side) & available
    links = [(link.a, link.b) for link in pair.all_links]
    linked = {link[1 - side] for link in links if link[side] in lone[side]} & edited
    candidates = [run for run in faint if edited.intersection(run)] or runs_of(linked)
    if not candidates and not pair.is_across:
        # One word that simply replaces another need not be linked to it.
        candidates = [run for run in runs_of(wording.differing[1 - side] & available) if len(run) <= len(lone[side])]
        if not wording.differing[side].isdisjoint((lone[side].start - 1, lone[side].stop)):
            candidates = []
    runs_a, runs_b = in_order(side, [lone[side]], candidates)
    return next(difference for difference in paired(pair, runs_a, runs_b) if difference[side])


def _starting_alike(wording: Wording, difference: Difference, available: Sequence[set[int]]) -> Difference:
    """With the unchanged words before one side that the other holds: "the town" against "near the station"."""
    runs = list(difference)
    for side in difference.sides:
        partners = available[side].intersection(link[side] for link in wording.kept if link[1 - side] in runs[1 - side])
        while runs[side].start - 1 in partners:
            runs[side] = range(runs[side].start - 1, runs[side].stop)
    return Difference(*runs)


def _whole_phrase(wording: Wording, side: int, run: range, available: set[int]) -> range:
    """With whole words, and with the edited marks, small words and nouns that the tree attaches to them."""
    if not run:
        return NOTHING
    pair = wording.pair
    words = set(run) | available.intersection(whole_words(pair.cues[side].parse, run))
    joinable = wording.differing[side] & available
    for step in (-1, 1):
        for _ in range(_MOST_SMALL_WORDS):
            neighbour = (min(words) if step < 0 else max(words)) + step
            if neighbour in joinable and _belongs_to(pair, side, neighbour, words):
                words.add(neighbour)
    return covering(list(words))


def _belongs_to(pair: AlignedPair, side: int, word: int, phrase: Iterable[int]) -> bool:
    tokens = pair.tokens[side]
    if pair.cues[side].is_content(word):
        return any(tokens[own].head == word == own + 1 for own in phrase)
    return not tokens[word].is_word or any(
        tokens[word].head in (own, tokens[own].head) or tokens[own].head == word for own in phrase
    )
