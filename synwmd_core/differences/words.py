"""The words that one sentence has and the other lacks or replaces."""

from collections.abc import Iterator, Sequence

from synwmd_core.alignment import relations as rel
from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.records import Difference
from synwmd_core.languages.english.persons import is_name
from synwmd_core.text.links import link_groups
from synwmd_core.text.tokens import Token


def find_changed_words(pairing: Pairing, contrasts: Sequence[Difference]) -> Iterator[Difference]:
    """Every word that has no twin and is in none of ``contrasts``, as "meaning", "name" or "unmatched"."""
    words_a, words_b = pairing.a.sentence.words, pairing.b.sentence.words
    free_a = set(pairing.words_a).difference(*(contrast.a for contrast in contrasts))
    free_b = set(pairing.words_b).difference(*(contrast.b for contrast in contrasts))
    for i, j in pairing.links:
        if i in free_a and j in free_b and (words_a[i] == words_b[j] or {words_a[i], words_b[j]} == {"a", "an"}):
            free_a.remove(i)
            free_b.remove(j)
    for a, b in link_groups([(i, j) for i, j in pairing.links if i in free_a and j in free_b]):
        free_a.difference_update(a)
        free_b.difference_update(b)
        names = any(is_name(pairing.tokens_a[i]) for i in a) and any(is_name(pairing.tokens_b[j]) for j in b)
        # Headlines capitalise ordinary words, which WordNet then gives away.
        related = any(pairing.links.get((i, j), 0) & ~(rel.SAME_START | rel.BROADER) for i in a for j in b)
        yield Difference("name" if names and not related else "meaning", a, b)
    # An article that went along with its noun is not missing.
    for i in sorted(free_a):
        twin = next((j for j in sorted(free_b) if words_b[j] == words_a[i]), None)
        if twin is not None and pairing.tokens_a[i].pos in ("DET", "AUX"):
            free_a.remove(i)
            free_b.remove(twin)
    yield from (Difference("unmatched", run, ()) for run in _runs(sorted(free_a), pairing.tokens_a))
    yield from (Difference("unmatched", (), run) for run in _runs(sorted(free_b), pairing.tokens_b))


def _runs(words: Sequence[int], tokens: Sequence[Token]) -> list[tuple[int, ...]]:
    """Each word on its own, except the parts of a name or a hyphenated word, and a row of function words."""
    runs: list[tuple[int, ...]] = []
    for word in words:
        last = runs[-1][-1] if runs else -3
        both = tokens[max(last, 0)], tokens[word]
        is_hyphenated = word == last + 2 and tokens[word - 1].norm == "-" and both[0].end + 1 == both[1].start
        is_name_part = all(map(is_name, both)) and both[0].dep == "compound" and len(runs) > 0 and len(runs[-1]) < 3
        are_small = all(token.pos in rel.FUNCTION_PARTS and token.pos != "PRON" for token in both)
        if is_hyphenated or (word == last + 1 and (is_name_part or are_small)):
            runs[-1] += (word,)
        else:
            runs.append((word,))
    return runs
