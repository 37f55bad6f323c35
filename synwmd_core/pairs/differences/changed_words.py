"""The words that differ, one by one or in small groups. Unlike an edit, each is small enough to have a price."""

from collections.abc import Iterator, Sequence

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import Finding, tokens_in
from synwmd_core.text.links import link_groups
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import is_name

_LONGEST_NAME = 3
"""In tokens."""


def find_changed_words(pair: AlignedPair, priced: Sequence[Finding]) -> Iterator[Finding]:
    """Every word that takes part, is in none of ``priced``, and is not linked to the same word."""
    tokens_a, tokens_b = pair.tokens
    spellings_a, spellings_b = pair.a.sentence.words, pair.b.sentence.words
    priced_a, priced_b = tokens_in(priced)
    free_a, free_b = set(pair.words_a) - priced_a, set(pair.words_b) - priced_b
    indefinite = pair.cues[0].vocabulary.indefinite
    for i, j in pair.links:
        is_same = spellings_a[i] == spellings_b[j] or {spellings_a[i], spellings_b[j]} <= indefinite
        if i in free_a and j in free_b and is_same:
            free_a.remove(i)
            free_b.remove(j)
    for a, b in link_groups([(i, j) for i, j in pair.links if i in free_a and j in free_b]):
        free_a.difference_update(a)
        free_b.difference_update(b)
        yield Finding("name" if _is_another_name(pair, a, b) else "replaced", "different", a, b)
    # An article that went along with its noun is not missing.
    for i in sorted(free_a):
        same = next((j for j in sorted(free_b) if spellings_b[j] == spellings_a[i]), None)
        if same is not None and tokens_a[i].pos in ("DET", "AUX"):
            free_a.remove(i)
            free_b.remove(same)
    for group in _groups(sorted(free_a), tokens_a):
        yield Finding("removed", "different", a=group, b=())
    for group in _groups(sorted(free_b), tokens_b):
        yield Finding("added", "different", a=(), b=group)


def _is_another_name(pair: AlignedPair, a: Sequence[int], b: Sequence[int]) -> bool:
    are_names = any(is_name(pair.tokens[0][i]) for i in a) and any(is_name(pair.tokens[1][j]) for j in b)
    # Headlines capitalise ordinary words, which WordNet then gives away.
    are_related = any(pair.links.get((i, j), 0) & ~(rel.SAME_START | rel.BROADER) for i in a for j in b)
    return are_names and not are_related


def _groups(words: Sequence[int], tokens: Sequence[Token]) -> list[tuple[int, ...]]:
    """Each word on its own, except the parts of a name or a hyphenated word, and a row of function words."""
    groups: list[tuple[int, ...]] = []
    for word in words:
        if groups and _continues(groups[-1], word, tokens):
            groups[-1] += (word,)
        else:
            groups.append((word,))
    return groups


def _continues(group: Sequence[int], word: int, tokens: Sequence[Token]) -> bool:
    previous, token = tokens[group[-1]], tokens[word]
    if word == group[-1] + 2:
        return tokens[word - 1].norm == "-" and previous.end + 1 == token.start
    if word != group[-1] + 1:
        return False
    is_part_of_a_name = (
        is_name(previous) and is_name(token) and previous.dep == "compound" and len(group) < _LONGEST_NAME
    )
    are_function_words = all(own.pos in rel.FUNCTION_PARTS and own.pos != "PRON" for own in (previous, token))
    return is_part_of_a_name or are_function_words
