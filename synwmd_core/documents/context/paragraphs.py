"""The paragraph around a match. A rewrite often leaves a name or a fact to the sentence next door."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from synwmd_core.documents.context.parents import Contexts
from synwmd_core.documents.limits import MAX_SENTENCES_OF_A_MATCH
from synwmd_core.documents.readers.outline import Block
from synwmd_core.documents.records import Group

_MOST_WORDS = 220
"""Of a paragraph that is read with a match, so that both fit the inference model together."""


def paragraph_around(contexts: Contexts, side: int, members: Sequence[int]) -> str:
    """The sentences with the nearest others of their paragraphs. Empty if those have no others."""
    segments = contexts.segments[side]
    others = {other for index in members for other in contexts.members[segments[index].block]} - set(members)
    chosen = list(members)
    words = sum(segments[index].words for index in members)
    for other in sorted(others, key=lambda other: (min(abs(other - index) for index in members), other)):
        words += segments[other].words
        if words > _MOST_WORDS:
            break
        chosen.append(other)
    if len(chosen) == len(members):
        return ""
    return " ".join(segments[index].wording.text for index in sorted(chosen))


def regroupings(contexts: Contexts, unmatched: Group, doubtful: Sequence[Group]) -> Iterator[list[Group]]:
    """Sets of matches that may say together what none says alone, since a paragraph's sentences were cut anew.

    Each has the sentences that only one version of a paragraph has. If those are all on one side, it also has the
    ``doubtful`` matches there, without which they are a plain addition or removal.
    """
    segments = contexts.segments
    left: list[dict[Block, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side in (0, 1):
        for index in sorted(unmatched[side]):
            if not segments[side][index].is_exact:
                left[side][segments[side][index].block].append(index)
    doubtful_in: dict[Block, list[Group]] = defaultdict(list)
    for group in doubtful:
        doubtful_in[segments[0][group[0][0]].block].append(group)
    for a in dict.fromkeys(segment.block for segment in segments[0]):
        partners = contexts.partners_of(0, a)
        if len(partners) != 1 or len(contexts.partners_of(1, partners[0])) != 1:
            continue
        in_a, in_b = left[0][a], left[1][partners[0]]
        parts: list[Group] = [((i,), ()) for i in in_a] + [((), (j,)) for j in in_b]
        candidates = [parts] if in_a and in_b else []
        if parts and doubtful_in[a]:
            candidates.append([*parts, *doubtful_in[a]])
        yield from (own for own in candidates if max(map(len, merged(own))) <= MAX_SENTENCES_OF_A_MATCH)


def merged(groups: Sequence[Group]) -> Group:
    a, b = (tuple(sorted(index for group in groups for index in group[side])) for side in (0, 1))
    return a, b
