"""Every place where two aligned texts differ, each as a run of tokens on either side."""

import unicodedata
from collections.abc import Iterator, Sequence

from spacy.matcher import levenshtein

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import NOTHING, Effect, Finding, covering
from synwmd_core.pairs.differences.order import out_of_order
from synwmd_core.pairs.differences.reasons import whole_words
from synwmd_core.pairs.differences.sides import in_order
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Token
from synwmd_core.text.words import zipf

_BREAKS = frozenset(",;:.!?()—")
_ONE_WORD = rel.SAME_LEMMA | rel.DERIVED
_COMMON_WORD = 2.5
_WORD_OF_ITS_OWN = 5.3
"""Both on the Zipf scale: once in three million words, and once in five thousand."""


def find_edits(pair: PairAnalysis, findings: Sequence[Finding]) -> list[Finding]:
    """The rules' findings, unless they are the same words on both sides, and one for all else that differs."""
    forms = [_forms(pair, side) for side in (0, 1)]
    # A value without a partner is a part of whatever was added round it.
    findings = [x for x in findings if x.kind not in ("quantity", "time") or (x.a and x.b)]
    findings = [x for x in findings if x.effect != "equal" or not _is_spelt_alike(x, forms)]
    ruled = {i for item in findings for i in item.a}, {j for item in findings for j in item.b}
    for side, tokens in enumerate(pair.tokens):
        # The tokenizer keeps the full stop of "1 g." with the letter.
        if tokens[-1].norm == "." != pair.tokens[1 - side][-1].norm and pair.cues[1 - side].parse.cleaned[-1] == ".":
            ruled[side].add(len(tokens) - 1)
    same = _same_words(pair, forms, ruled)
    runs_a = list(runs_outside(pair.tokens[0], ruled[0].union(same)))
    runs_b = list(runs_outside(pair.tokens[1], ruled[1].union(same.values())))
    edits = [*findings, *(_with_spelling(pair, edit) for edit in paired_runs(pair, runs_a, runs_b, same))]
    # The parts of a date may stand in any order.
    settled = {i for x in findings if x.effect != "equal" or _is_reordered(pair, x) for i in x.a}
    moves = [shift for shift in pair.shifts if settled.isdisjoint(shift.a)]
    placed = same | {x.a[0]: x.b[0] for x in findings if x.is_equal}
    moves = moves or _other_moves(pair, placed, not all(edit.is_equal for edit in edits))
    return [*edits, *moves, *_typed_otherwise(pair, same)]


def _is_spelt_alike(found: Finding, forms: Sequence[Sequence[set[str]]]) -> bool:
    return len(found.a) == len(found.b) and all(
        forms[0][i] & forms[1][j] for i, j in zip(found.a, found.b, strict=True)
    )


def _is_reordered(pair: PairAnalysis, found: Finding) -> bool:
    partners = [j for i, j in pair.anchors if i in found.a and j in found.b]
    return partners != sorted(partners)


def _norms(pair: PairAnalysis, side: int, words: Sequence[int]) -> list[str]:
    return [pair.tokens[side][word].norm for word in words]


def _forms(pair: PairAnalysis, side: int) -> list[set[str]]:
    """What each token may be spelt as. Case counts, but not that of the letter which opens a sentence."""
    parse, forms, opens = pair.cues[side].parse, [], True
    for token, (start, end) in zip(parse.tokens, parse.spans, strict=True):
        form = parse.cleaned[start:end]
        # The "ca" of "can't" is "can", but the "did" of "didn't" is not "do".
        is_contracted = form.lower() != token.norm and not (form.isalpha() and zipf(form.lower()) > _WORD_OF_ITS_OWN)
        forms.append({token.norm} if is_contracted else {form, form[:1].swapcase() + form[1:]} if opens else {form})
        opens = token.norm in ".!?:" or (opens and not token.is_word)
    return forms


def _same_words(
    pair: PairAnalysis, forms: Sequence[Sequence[set[str]]], ruled: tuple[set[int], set[int]]
) -> dict[int, int]:
    """The same word on both sides: linked, or next to such a pair."""
    a, b = forms
    same: dict[int, int] = {}
    taken = set(ruled[1])

    def join(i: int, j: int) -> bool:
        is_free = 0 <= i < len(a) and 0 <= j < len(b) and i not in same and i not in ruled[0] and j not in taken
        if not (is_free and a[i] & b[j]):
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


def runs_outside(tokens: Sequence[Token], kept: set[int]) -> Iterator[range]:
    """A mark that ends a phrase ends a run too."""
    words: list[int] = []
    for index, token in enumerate(tokens):
        words += [index] * (index not in kept)
        if words and (index in kept or token.norm in _BREAKS or index == len(tokens) - 1):
            yield covering(words)
            words = []


def paired_runs(
    pair: PairAnalysis, runs_a: list[range], runs_b: list[range], same: dict[int, int]
) -> Iterator[Finding]:
    """Runs go together where they are linked or stand between the same neighbours."""
    beside = {**{link.a: link.b for link in pair.all_links}, **same}
    beside |= {-1: -1, len(pair.tokens[0]): len(pair.tokens[1])}
    links = [(i, j) for i, j, _ in pair.all_links if pair.tokens[0][i].is_word and pair.tokens[1][j].is_word]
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
            other = covering(sorted(linked.difference(same if side else same.values())))
            other = other if len(other) <= len(linked) + 1 else NOTHING
            yield Finding("replaced", "different", *in_order(side, tuple(run), ()), shown=other)


def _phrases(links: Sequence[IndexPair]) -> list[tuple[IndexPair, ...]]:
    """Links that follow one another on both sides."""
    found: list[tuple[IndexPair, ...]] = []
    for i, j in sorted(links):
        found[-1:] = [(*found[-1], (i, j))] if found and found[-1][-1] == (i - 1, j - 1) else [*found[-1:], ((i, j),)]
    return found


def _other_moves(pair: PairAnalysis, same: dict[int, int], differs_otherwise: bool) -> list[Finding]:
    """Those that the rules of order let pass, as in a passive. Amid other edits, an article's place is not news."""
    moves = []
    for phrase in out_of_order(_phrases(list(same.items()))):
        a, b = zip(*phrase, strict=True)
        words = {pair.tokens[0][i].norm for i in a if pair.tokens[0][i].is_word}
        if not (differs_otherwise and words <= pair.cues[0].vocabulary.articles):
            reason = f"{pair.quotes(a, b)[0]} moves to another place in B"
            moves.append(Finding("order", "different", a, b, reason, phrases=(phrase,)))
    return moves


def _typed_otherwise(pair: PairAnalysis, same: dict[int, int]) -> Iterator[Finding]:
    """One word that was typed with other letters: a contraction, or with a footnote's number."""

    def letters(token: Token) -> str:
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", token.text))).casefold()

    back, parses = {j: i for i, j in same.items()}, [cues.parse for cues in pair.cues]
    differing = [i for i, j in same.items() if letters(pair.tokens[0][i]) != letters(pair.tokens[1][j])]
    whole = {*whole_words(parses[0], differing), *map(back.get, whole_words(parses[1], [same[i] for i in differing]))}
    for phrase in _phrases([(i, j) for i, j in same.items() if i in whole]):
        a, b = zip(*phrase, strict=True)
        yield Finding("replaced", "equal", a, b, "{} and {} say the same".format(*pair.quotes(a, b)), "exact")


def _with_spelling(pair: PairAnalysis, edit: Finding) -> Finding:
    """The model forgives whatever looks like a typo, so a true one must be told from two words that look alike."""
    words = [["".join(_norms(pair, side, run)).replace("-", "")] for side, run in enumerate((edit.a, edit.b))]
    is_lone = bool(edit.a and edit.b) and all(x[0].isalpha() for x in words) and min(len(edit.a), len(edit.b)) == 1
    candidates = [(i, j) for i, j, _ in pair.all_links if i in edit.a and j in edit.b]
    for i, j in [(edit.a[0], edit.b[0])] if len(edit.a) == len(edit.b) == 1 else candidates:
        one, other = pair.tokens[0][i], pair.tokens[1][j]
        if sign := "" if pair.relations[i, j] & _ONE_WORD else _likeness(pair, one, other):
            reason = "{} and {} " + ("differ by a typo" if sign == "typo" else "look alike, but are two words")
            edit = edit._replace(signs=((sign, 1.0),))
            if len(edit.a) == len(edit.b) == 1:
                effect: Effect = "equal" if sign == "typo" else "different"
                return edit._replace(effect=effect, strength="hint", reason=reason.format(*pair.quotes(edit.a, edit.b)))
    if is_lone and words[0] == words[1] and "-" in "".join(_norms(pair, 0, edit.a) + _norms(pair, 1, edit.b)):
        # The spelling rule has passed over this hyphen, since it may set two words apart.
        return edit._replace(signs=(("look-alike", 1.0),))
    return edit


def _likeness(pair: PairAnalysis, one: Token, other: Token) -> str:
    x, y = sorted((one.norm, other.norm), key=zipf)
    apart = levenshtein(x, y) - (sorted(x) == sorted(y))
    if not (x + y).isalpha() or len(y) < 3 or x == y or apart > (1 if len(y) < 6 else 2 if len(y) < 10 else 3):
        return ""
    if one.pos == other.pos == "PROPN" and not (one.text.islower() or other.text.islower()):
        return "name spelt otherwise"
    is_typo = zipf(y) >= max(_COMMON_WORD, zipf(x) + 1) and not pair.cues[0].vocabulary.is_in_dictionary(x)
    return "typo" if is_typo else "look-alike" if len(y) > 3 else ""
