"""Every place where two texts in one language differ, each as a run of tokens on either side."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from synwmd_core.pairs.differences.aligned_pair import AlignedPair
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.differences.order import Phrase, out_of_order, shift_finding
from synwmd_core.pairs.differences.quoting import whole_words
from synwmd_core.pairs.differences.runs import differing_runs, tokens_in
from synwmd_core.pairs.differences.typos import with_spelling_signs
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Parse, Token
from synwmd_core.text.words import zipf

_Forms = Sequence[set[str]]
"""For each token of a side, the spellings that count as the same word."""

_WORD_OF_ITS_OWN = 5.3
"""On the Zipf scale: once in five thousand words."""


def find_edits(pair: AlignedPair, findings: Sequence[Finding], shifts: Sequence[Finding]) -> list[Finding]:
    """The rules' findings, then other changes of wording, then moves, then words that are merely typed otherwise."""
    forms_a, forms_b = _forms(pair.cues[0].parse), _forms(pair.cues[1].parse)
    findings = [found for found in findings if _is_an_edit(found, forms_a, forms_b)]
    settled = tokens_in(findings)
    for side in (0, 1):
        if _has_lone_full_stop(pair, side):
            settled[side].add(len(pair.tokens[side]) - 1)
    same = _same_words(pair, forms_a, forms_b, settled)
    reworded = [with_spelling_signs(pair, edit) for edit in differing_runs(pair, settled, list(same.items()))]
    edits = [*findings, *reworded]
    moves = _shifts_outside(pair, findings, shifts)
    if not moves:
        unchanged = same | {found.a[0]: found.b[0] for found in findings if found.is_equal}
        moves = _other_moves(pair, unchanged, differs_otherwise=not all(edit.is_equal for edit in edits))
    return [*edits, *moves, *_typed_otherwise(pair, same)]


def _forms(parse: Parse) -> _Forms:
    """Case counts, but not that of the letter which opens a sentence."""
    forms = []
    opens_a_sentence = True
    for token, (start, end) in zip(parse.tokens, parse.spans, strict=True):
        form = parse.cleaned[start:end]
        # The "ca" of "can't" is "can", but the "did" of "didn't" is not "do".
        is_contracted = form.lower() != token.norm and not (form.isalpha() and zipf(form.lower()) > _WORD_OF_ITS_OWN)
        if is_contracted:
            forms.append({token.norm})
        elif opens_a_sentence:
            forms.append({form, form[:1].swapcase() + form[1:]})
        else:
            forms.append({form})
        opens_a_sentence = token.norm in ".!?:" or (opens_a_sentence and not token.is_word)
    return forms


def _is_an_edit(found: Finding, forms_a: _Forms, forms_b: _Forms) -> bool:
    """Whether a rule's finding is listed as it is."""
    if found.kind in ("quantity", "time") and not (found.a and found.b):
        # A value without a partner is a part of whatever was added round it.
        return False
    if found.effect != "equal" or len(found.a) != len(found.b):
        return True
    is_spelt_alike = all(forms_a[i] & forms_b[j] for i, j in zip(found.a, found.b, strict=True))
    return not is_spelt_alike


def _has_lone_full_stop(pair: AlignedPair, side: int) -> bool:
    """Whether both texts end in a full stop, but only on this side is it a token: that of "1 g." stays with the g."""
    own_last, other_last = pair.tokens[side][-1], pair.tokens[1 - side][-1]
    return own_last.norm == "." and other_last.norm != "." and pair.cues[1 - side].parse.cleaned[-1] == "."


def _same_words(
    pair: AlignedPair, forms_a: _Forms, forms_b: _Forms, settled: tuple[set[int], set[int]]
) -> dict[int, int]:
    """From side 0 to side 1, the tokens that are spelt the same, and are linked or stand next to two such tokens."""
    same: dict[int, int] = {}
    taken_a, taken_b = set(settled[0]), set(settled[1])

    def join(i: int, j: int) -> bool:
        exist = 0 <= i < len(forms_a) and 0 <= j < len(forms_b)
        if not exist or i in taken_a or j in taken_b or forms_a[i].isdisjoint(forms_b[j]):
            return False
        same[i] = j
        taken_a.add(i)
        taken_b.add(j)
        return True

    for link in sorted(pair.all_links, key=lambda link: -link.confidence):
        join(link.a, link.b)
    before_the_starts, after_the_ends = (-1, -1), (len(forms_a), len(forms_b))
    for i, j in [before_the_starts, *same.items(), after_the_ends]:
        for step in (-1, 1):
            distance = step
            while join(i + distance, j + distance):
                distance += step
    return same


def _shifts_outside(pair: AlignedPair, findings: Sequence[Finding], shifts: Sequence[Finding]) -> list[Finding]:
    """The shifts that no finding accounts for. One that equates two dates accounts for the order of their parts."""
    accounted_for: set[int] = set()
    for found in findings:
        if found.effect != "equal" or _is_reordered(pair, found):
            accounted_for.update(found.a)
    return [shift for shift in shifts if accounted_for.isdisjoint(shift.a)]


def _is_reordered(pair: AlignedPair, found: Finding) -> bool:
    partners = [j for i, j in pair.anchors if i in found.a and j in found.b]
    return partners != sorted(partners)


def _phrases(links: Iterable[IndexPair]) -> list[Phrase]:
    """Groups of links whose tokens follow one another on both sides."""
    phrases: list[Phrase] = []
    for i, j in sorted(links):
        if phrases and phrases[-1][-1] == (i - 1, j - 1):
            phrases[-1] += ((i, j),)
        else:
            phrases.append(((i, j),))
    return phrases


def _other_moves(pair: AlignedPair, unchanged: dict[int, int], *, differs_otherwise: bool) -> list[Finding]:
    """The moves that ``find_shifts`` lets pass, as in a passive. Amid other edits, an article's move is left out."""
    tokens, articles = pair.tokens[0], pair.cues[0].vocabulary.articles
    moves = []
    for phrase in out_of_order(_phrases(unchanged.items())):
        words = {tokens[i].norm for i, _ in phrase if tokens[i].is_word}
        if not (differs_otherwise and words <= articles):
            moves.append(shift_finding(pair, "order", [phrase], signs={}))
    return moves


def _typed_otherwise(pair: AlignedPair, same: dict[int, int]) -> Iterator[Finding]:
    """One word that was typed with other letters: a contraction, or with a footnote's number."""
    differing = [(i, j) for i, j in same.items() if _letters(pair.tokens[0][i]) != _letters(pair.tokens[1][j])]
    whole_a = whole_words(pair.cues[0].parse, [i for i, _ in differing])
    whole_b = whole_words(pair.cues[1].parse, [j for _, j in differing])
    for phrase in _phrases((i, j) for i, j in same.items() if i in whole_a or j in whole_b):
        a, b = zip(*phrase, strict=True)
        in_a, in_b = pair.quotes(a, b)
        yield Finding("replaced", "equal", a, b, reason=f"{in_a} and {in_b} say the same", strength="exact")


def _letters(token: Token) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", token.text))).casefold()
