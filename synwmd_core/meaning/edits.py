"""The places where two aligned texts differ, each as a run of tokens on either side."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.matcher import levenshtein
from wordfreq import zipf_frequency

from synwmd_core.alignment.pairing import Pairing
from synwmd_core.differences.findings import Finding
from synwmd_core.text.tokens import Token

Runs = tuple[range, range]
NOTHING = range(0)

_BREAKS = frozenset(",;:.!?()—")
_COMMON_WORD, _NO_WORD = 3.0, 1.3
"""On the Zipf scale: once in a million words, and once in fifty million."""


class TextEdit(NamedTuple):
    """In the pairing's order."""

    runs: Runs
    finding: Finding | None = None
    borrowed: int | None = None
    """The side whose run belongs to another edit, and only shows what the other side's words are linked to."""
    misspelt: int | None = None
    """The side whose word is a slip for the other's."""

    @property
    def sides(self) -> list[int]:
        """Those that have words of their own here."""
        return [side for side in (0, 1) if self.runs[side] and side != self.borrowed]

    @property
    def is_equal(self) -> bool:
        return self.misspelt is not None or (
            self._is_certain and self.finding is not None and self.finding.effect == "equal"
        )

    @property
    def is_change(self) -> bool:
        """Whether a rule is certain that the meaning cannot be called the same."""
        return self._is_certain and not self.is_equal

    @property
    def _is_certain(self) -> bool:
        return self.finding is not None and self.finding.is_certain


def covering(indices: Sequence[int]) -> range:
    return range(min(indices), max(indices) + 1) if indices else NOTHING


def find_edits(pairing: Pairing, findings: Sequence[Finding]) -> list[TextEdit]:
    """Each finding is an edit unless it is the same words on both sides."""
    tokens = pairing.tokens_a, pairing.tokens_b
    # A value without a partner is a part of whatever was added round it.
    findings = [item for item in findings if not item.is_lone_value]
    ruled = {i for item in findings for i in item.a}, {j for item in findings for j in item.b}
    twins = _twins(pairing, ruled)
    runs_a = list(_runs(tokens[0], ruled[0].union(twins)))
    runs_b = list(_runs(tokens[1], ruled[1].union(twins.values())))
    edits = [
        TextEdit((covering(item.a), covering(item.b)), item)
        for item in findings
        if item.effect != "equal" or [tokens[0][i].norm for i in item.a] != [tokens[1][j].norm for j in item.b]
    ]
    return edits + [_with_slip(edit, tokens) for edit in _paired(pairing, runs_a, runs_b, twins)]


def _twins(pairing: Pairing, ruled: tuple[set[int], set[int]]) -> dict[int, int]:
    """The same word on both sides: linked, or next to such a pair."""
    a, b = pairing.tokens_a, pairing.tokens_b
    twins: dict[int, int] = {}
    taken = set(ruled[1])

    def join(i: int, j: int) -> bool:
        is_free = 0 <= i < len(a) and 0 <= j < len(b) and i not in twins and i not in ruled[0] and j not in taken
        if not (is_free and a[i].norm == b[j].norm):
            return False
        twins[i] = j
        taken.add(j)
        return True

    for link in sorted(pairing.all_links, key=lambda link: -link.confidence):
        join(link.a, link.b)
    for i, j in [(-1, -1), *twins.items(), (len(a), len(b))]:
        for step in (-1, 1):
            distance = step
            while join(i + distance, j + distance):
                distance += step
    return twins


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


def _paired(pairing: Pairing, runs_a: list[range], runs_b: list[range], twins: dict[int, int]) -> Iterator[TextEdit]:
    """Runs go together where they are linked or stand between the same neighbours."""
    beside = {**{link.a: link.b for link in pairing.all_links}, **twins}
    beside |= {-1: -1, len(pairing.tokens_a): len(pairing.tokens_b)}
    links = [(link.a, link.b) for link in pairing.all_links]
    run_of_a, run_of_b = ({index: run for run in runs for index in run} for runs in (runs_a, runs_b))
    votes = [(i, j, 1.0) for i, j in links]
    for run in runs_a:
        if run.start - 1 in beside:
            votes.append((run.start, beside[run.start - 1] + 1, 0.9))
        if run.stop in beside:
            votes.append((run.start, beside[run.stop] - 1, 0.9))
    strength: dict[Runs, float] = {}
    for i, j, vote in votes:
        if i in run_of_a and j in run_of_b:
            runs = run_of_a[i], run_of_b[j]
            strength[runs] = strength.get(runs, 0.0) + vote
    free = list(runs_a), list(runs_b)
    for in_a, in_b in sorted(strength, key=lambda runs: -strength[runs]):
        if in_a in free[0] and in_b in free[1]:
            free[0].remove(in_a)
            free[1].remove(in_b)
            yield TextEdit((in_a, in_b))
    for side in (0, 1):
        for run in free[side]:
            linked = {link[1 - side] for link in links if link[side] in run}
            other = covering(sorted(linked))
            other = other if len(other) <= len(linked) + 1 else NOTHING
            yield TextEdit((other, run) if side else (run, other), borrowed=1 - side)


def _with_slip(edit: TextEdit, tokens: tuple[Sequence[Token], Sequence[Token]]) -> TextEdit:
    """One letter from a common word, and itself no word. Names and technical terms are too rare to count."""
    if edit.borrowed is not None or not len(edit.runs[0]) == len(edit.runs[1]) == 1:
        return edit
    pair = [tokens[side][edit.runs[side].start] for side in (0, 1)]
    for side in (0, 1):
        slip, word = pair[side].norm, pair[1 - side].norm
        if slip.isalpha() and len(word) > 4 and pair[1 - side].pos != "PROPN":
            apart = levenshtein(slip, word)
            is_near = apart == 1 or (apart == 2 and sorted(slip) == sorted(word))
            known = zipf_frequency(word, "en")
            if is_near and known >= _COMMON_WORD and zipf_frequency(slip, "en") <= max(_NO_WORD, known - 2.5) <= 2.5:
                return edit._replace(misspelt=side)
    return edit
