"""The places where two aligned texts differ, each as a run of tokens on either side."""

from collections.abc import Iterator, Sequence

from spacy.matcher import levenshtein

from synwmd_core.differences.analysis import PairAnalysis
from synwmd_core.differences.exact.sides import in_order
from synwmd_core.differences.findings import NOTHING, Finding, covering
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import zipf

_BREAKS = frozenset(",;:.!?()—")
_COMMON_WORD, _NO_WORD = 3.0, 1.3
"""On the Zipf scale: once in a million words, and once in fifty million."""


def find_edits(pair: PairAnalysis, findings: Sequence[Finding]) -> list[Finding]:
    """The rules' findings, unless they are the same words on both sides, and one for every other changed run."""
    tokens = pair.tokens
    # A value without a partner is a part of whatever was added round it.
    findings = [item for item in findings if item.kind not in ("quantity", "time") or (item.a and item.b)]
    ruled = {i for item in findings for i in item.a}, {j for item in findings for j in item.b}
    same = _same_words(pair, ruled)
    runs_a = list(_runs(tokens[0], ruled[0].union(same)))
    runs_b = list(_runs(tokens[1], ruled[1].union(same.values())))
    edits = [
        item
        for item in findings
        if item.effect != "equal" or [tokens[0][i].norm for i in item.a] != [tokens[1][j].norm for j in item.b]
    ]
    return edits + [_with_typo(pair, edit) for edit in _paired(pair, runs_a, runs_b, same)]


def _same_words(pair: PairAnalysis, ruled: tuple[set[int], set[int]]) -> dict[int, int]:
    """The same word on both sides: linked, or next to such a pair."""
    a, b = pair.tokens
    same: dict[int, int] = {}
    taken = set(ruled[1])

    def join(i: int, j: int) -> bool:
        is_free = 0 <= i < len(a) and 0 <= j < len(b) and i not in same and i not in ruled[0] and j not in taken
        if not (is_free and a[i].norm == b[j].norm):
            return False
        same[i] = j
        taken.add(j)
        return True

    for link in sorted(pair.all_links, key=lambda link: -link.confidence):
        join(link.a, link.b)
    for i, j in [(-1, -1), *same.items(), (len(a), len(b))]:
        for step in (-1, 1):
            distance = step
            while join(i + distance, j + distance):
                distance += step
    return same


def _runs(tokens: Sequence[Token], kept: set[int]) -> Iterator[range]:
    words: list[int] = []
    for index, token in enumerate(tokens):
        if index in kept or token.norm in _BREAKS:
            if words:
                yield covering(words)
            words = []
        elif token.is_word:
            words.append(index)
    if words:
        yield covering(words)


def _paired(pair: PairAnalysis, runs_a: list[range], runs_b: list[range], same: dict[int, int]) -> Iterator[Finding]:
    """Runs go together where they are linked or stand between the same neighbours."""
    beside = {**{link.a: link.b for link in pair.all_links}, **same}
    beside |= {-1: -1, len(pair.tokens[0]): len(pair.tokens[1])}
    links = [(link.a, link.b) for link in pair.all_links]
    run_of_a, run_of_b = ({index: run for run in runs for index in run} for runs in (runs_a, runs_b))
    votes = [(i, j, 1.0) for i, j in links]
    for run in runs_a:
        if run.start - 1 in beside:
            votes.append((run.start, beside[run.start - 1] + 1, 0.9))
        if run.stop in beside:
            votes.append((run.start, beside[run.stop] - 1, 0.9))
    strength: dict[tuple[range, range], float] = {}
    for i, j, vote in votes:
        if i in run_of_a and j in run_of_b:
            runs = run_of_a[i], run_of_b[j]
            strength[runs] = strength.get(runs, 0.0) + vote
    free = list(runs_a), list(runs_b)
    for in_a, in_b in sorted(strength, key=lambda runs: -strength[runs]):
        if in_a in free[0] and in_b in free[1]:
            free[0].remove(in_a)
            free[1].remove(in_b)
            yield Finding("replaced", "different", tuple(in_a), tuple(in_b))
    for side in (0, 1):
        for run in free[side]:
            linked = {link[1 - side] for link in links if link[side] in run}
            other = covering(sorted(linked))
            other = other if len(other) <= len(linked) + 1 else NOTHING
            yield Finding("replaced", "different", *in_order(side, tuple(run), ()), shown=other)


def misspelt_side(pair: PairAnalysis, edit: Finding) -> int | None:
    """That of a word which is one letter from a common one, and itself no word. Names are too rare to count."""
    if not len(edit.a) == len(edit.b) == 1:
        return None
    tokens = pair.tokens[0][edit.a[0]], pair.tokens[1][edit.b[0]]
    for side in (0, 1):
        typo, word = tokens[side].norm, tokens[1 - side].norm
        if typo.isalpha() and len(word) > 4 and tokens[1 - side].pos != "PROPN":
            apart, known = levenshtein(typo, word), zipf(word)
            is_near = apart == 1 or (apart == 2 and sorted(typo) == sorted(word))
            if is_near and known >= _COMMON_WORD and zipf(typo) <= max(_NO_WORD, known - 2.5) <= 2.5:
                return side
    return None


def _with_typo(pair: PairAnalysis, edit: Finding) -> Finding:
    if misspelt_side(pair, edit) is None:
        return edit
    in_a, in_b = pair.quotes(edit.a, edit.b)
    return edit._replace(effect="equal", strength="exact", reason=f"{in_a} and {in_b} differ by a typo")
