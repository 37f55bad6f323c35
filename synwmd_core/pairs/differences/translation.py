"""Every place where a text and its translation may differ. All their words differ, so links take spelling's place."""

from collections.abc import Iterator, Sequence

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import PARTNERED, Finding
from synwmd_core.pairs.differences.runs import differing_runs, tokens_in
from synwmd_core.text.links import IndexPair, link_groups

_POOR = 0.5
"""The cosine under which a link is no sign of a translation."""


def find_translation_edits(pair: AlignedPair, findings: Sequence[Finding]) -> list[Finding]:
    """The rules' findings, then each phrase that has no partner or a poor one, then all other words with theirs."""
    findings = [found for found in findings if found.strength == "exact" or (found.a and found.b)]
    settled = tokens_in(findings)
    for side in (0, 1):
        settled[side].update(_ignored_marks(pair, side))
    translated = [
        (i, j)
        for i, j, _ in pair.all_links
        if i not in settled[0] and j not in settled[1] and pair.cosines[i, j] >= _POOR
    ]
    return [*findings, *differing_runs(pair, settled, translated), *_partnered(pair, translated)]


def _ignored_marks(pair: AlignedPair, side: int) -> Iterator[int]:
    """Punctuation follows each language's own rules, but a question must stay a question."""
    other_asks = any(token.norm == "?" and not token.is_word for token in pair.tokens[1 - side])
    for index, token in enumerate(pair.tokens[side]):
        if not token.is_word and (token.norm != "?" or other_asks):
            yield index


def _partnered(pair: AlignedPair, translated: Sequence[IndexPair]) -> Iterator[Finding]:
    for a, b in link_groups(translated):
        if [pair.tokens[0][i].norm for i in a] != [pair.tokens[1][j].norm for j in b]:
            yield Finding("replaced", "different", a, b, signs=((PARTNERED, 1.0),))
