"""The findings as the itemised method charges them, and as the other methods warn of them."""

from collections.abc import Iterator, Sequence

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.explanation import Charge
from synwmd_core.text.links import link_groups
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import is_name

_OF_RULES = {"negation": "negation", "opposite": "opposite", "quantity": "number", "time": "number"}
_OF_RULES |= dict.fromkeys(("modal", "quantifier", "connective", "condition"), "logic")
_OF_WORDING = {"replaced": "meaning", "added": "unmatched", "removed": "unmatched"}
_NOTES = {"negation": "negation", "opposite": "opposites", "name": "another name", "number": "another number"}


def price_kind(found: Finding) -> str:
    """A charge's kind, "equal", or "agreeing" for two ways to say one thing. Empty: priced like any other words."""
    if found.strength == "wording":
        return _OF_WORDING.get(found.kind, found.kind)
    if found.effect == "equal":
        return "equal" if found.is_clear else "agreeing" if found.kind == "negation" else ""
    kind = _OF_RULES.get(found.kind, "")
    # A whole added clause is priced by its words.
    return "" if kind == "logic" and (not found.is_clear or len(found.a + found.b) > 8) else kind


def charge_for(pair: PairAnalysis, found: Finding, points: float = 0.0) -> Charge:
    """In the user's order."""
    kind, (a, b) = price_kind(found), pair.as_given(found.a, found.b)
    in_a, in_b = pair.quotes(found.a, found.b)
    if found.phrases or kind == "logic":
        reason = found.reason
    elif a and b:
        reason = f"{in_a} ↔ {in_b}" + (f" ({_NOTES[kind]})" if kind in _NOTES else "")
    else:
        words, label, other = (in_a, "A", "B") if a else (in_b, "B", "A")
        reason = f"{words} has no partner in {other}" if kind == "unmatched" else f"{words} appears only in {label}"
    return Charge(reason, points, a, b, "meaning" if kind == "agreeing" else kind)


def priced_findings(pair: PairAnalysis) -> Iterator[Finding]:
    """The rules' findings that have a price, cut to the words that take part. "15 euros" and "50 euros" share one."""
    words_a, words_b = pair.a.sentence.words, pair.b.sentence.words
    for found in pair.findings:
        kind = price_kind(found)
        a, b = [i for i in found.a if i in pair.words_a], [j for j in found.b if j in pair.words_b]
        for end in (0, -1) if kind == "number" else ():
            while len(a) > 1 and len(b) > 1 and words_a[a[end]] == words_b[b[end]]:
                yield Finding(found.kind, "equal", (a.pop(end),), (b.pop(end),), strength="exact")
        if kind and (a or b) and not (kind == "opposite" and not (a and b)):
            yield found._replace(a=tuple(a), b=tuple(b))


def changed_words(pair: PairAnalysis, priced: Sequence[Finding]) -> Iterator[Finding]:
    """Every word that is in none of ``priced``, and is not linked to the same word."""
    (tokens_a, tokens_b), words_a, words_b = pair.tokens, pair.a.sentence.words, pair.b.sentence.words
    free_a = set(pair.words_a).difference(*(found.a for found in priced))
    free_b = set(pair.words_b).difference(*(found.b for found in priced))
    for i, j in pair.links:
        is_same = words_a[i] == words_b[j] or {words_a[i], words_b[j]} <= pair.cues[0].vocabulary.indefinite
        if i in free_a and j in free_b and is_same:
            free_a.remove(i)
            free_b.remove(j)
    for a, b in link_groups([(i, j) for i, j in pair.links if i in free_a and j in free_b]):
        free_a.difference_update(a)
        free_b.difference_update(b)
        names = any(is_name(tokens_a[i]) for i in a) and any(is_name(tokens_b[j]) for j in b)
        # Headlines capitalise ordinary words, which WordNet then gives away.
        related = any(pair.links.get((i, j), 0) & ~(rel.SAME_START | rel.BROADER) for i in a for j in b)
        yield Finding("name" if names and not related else "replaced", "different", a, b)
    # An article that went along with its noun is not missing.
    for i in sorted(free_a):
        same = next((j for j in sorted(free_b) if words_b[j] == words_a[i]), None)
        if same is not None and tokens_a[i].pos in ("DET", "AUX"):
            free_a.remove(i)
            free_b.remove(same)
    yield from (Finding("removed", "different", run, ()) for run in _runs(sorted(free_a), tokens_a))
    yield from (Finding("added", "different", (), run) for run in _runs(sorted(free_b), tokens_b))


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
