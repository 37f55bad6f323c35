"""The opposites that WordNet lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from synwmd_core.text.languages.english.phrases import pair_set, word_set
from synwmd_core.text.languages.records import NegatedForm
from synwmd_core.text.tokens import Token, norm_at

_SHORTEST_STEM = 3
_ADJECTIVE_PREFIXES = ("in", "im", "il", "ir")
_NOT_NEGATED = word_set(
    "inflammable invaluable infamous indifferent inhabitable ingenious intense impassive inborn incoming inland "
    "inward inside imminent impending inbound inbuilt priceless countless regardless unless "
    "until unravel unloosen unthaw discover disclose disease display discount discharge dismiss dissolve dispose "
    "displace discourse dispatch disposition dissolution distribute discard distress distill disband disannul "
    "shameless pitiless helpless"
)
_OPPOSED_PREFIXES = pair_set(
    "hyper/hypo over/under pre|ante/post in|im/ex in/out intra/inter|extra up/down pro/anti micro/macro en/dis|de "
    "in/de on/off endo/exo tachy/brady min/max"
)
_PREFIX_PAIRS = [(one, other) for pair in _OPPOSED_PREFIXES for one in pair for other in pair - {one}]
_SMALL_WORDS = pair_set(
    "above|over/below|under|beneath after/before against/for down/up in|into/out|outside inside|within/outside "
    "off/on|onto more/less|fewer most/least plus/minus towards|toward/away pre/post pro/anti hyper/hypo"
)
_CONTRARY = pair_set(
    "open/closed|shut|close alive|living/dead present/absent true/false right|correct/wrong on/off pass|succeed/fail "
    "include/exclude accept|approve/reject legal|lawful/illegal|unlawful valid/void|invalid guilty/innocent "
    "awake/asleep married/single mandatory|compulsory|obligatory/optional|voluntary permanent/temporary "
    "public/private same|identical/different odd/even occupied/vacant inside/outside online/offline remember/forget "
    "allow|permit/forbid|prohibit enable/disable enabled/disabled taxable/exempt stay|remain/leave "
    "safe/dangerous comply/violate|breach "
    "increase|raise|rise|grow/decrease|reduce|lower|fall|decline|drop start|begin|continue|resume/stop|discontinue "
    "grant|approve|confirm|admit/deny|refuse profit/loss credit/debit gross/net maximum/minimum support/oppose "
    "convict/acquit hire/fire|dismiss benign/malignant acute/chronic deposit/withdraw add/remove|delete"
)


class _Stem(NamedTuple):
    text: str
    exact: bool
    """As in ``NegatedForm``."""


def _stem(token: Token) -> _Stem | None:
    """The word without its negating prefix or suffix, if it has one."""
    word = token.norm.replace("-", "")
    if token.lemma in _NOT_NEGATED or word in _NOT_NEGATED:
        return None
    describes = token.pos in ("ADJ", "ADV") or token.tag == "VBN" or word.endswith(("able", "ible"))
    prefixes = ["non", "un", "dis", "contra", "anti"]
    if describes:
        prefixes += _ADJECTIVE_PREFIXES
    for prefix in prefixes:
        if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_STEM:
            exact = prefix == "non" or (describes and prefix not in ("contra", "anti"))
            return _Stem(word.removeprefix(prefix), exact)
    for suffix in ("less", "free"):
        if word.endswith(suffix) and len(word) - len(suffix) >= _SHORTEST_STEM:
            return _Stem(word.removesuffix(suffix), exact=True)
    return None


def negated_forms(tokens: Sequence[Token]) -> Iterator[NegatedForm]:
    """Candidates: "uncle" is among them, and is harmless since no sentence holds "cle"."""
    for index, token in enumerate(tokens):
        before, after = norm_at(tokens, index - 1), norm_at(tokens, index + 1)
        if token.norm in ("non", "non-") or (token.norm in ("un", "anti") and after == "-"):
            core = index + 2 if after == "-" else index + 1
            words = tuple(range(index, core + 1))
        elif token.norm == "free" and before == "-":
            core, words = index - 2, (index - 2, index - 1, index)
        elif token.norm == "free" and after in ("of", "from"):
            core, words = index + 2, (index, index + 1, index + 2)
        elif token.norm == "free" and index and tokens[index - 1].pos == "NOUN" and tokens[index - 1].head == index:
            core, words = index - 1, (index - 1, index)
        else:
            if stem := _stem(token):
                yield NegatedForm((index,), core=index, stem=stem.text, exact=stem.exact)
            continue
        if 0 <= core < len(tokens) and tokens[core].is_word:
            yield NegatedForm(words, core, stem=tokens[core].norm, exact=token.norm != "anti")


def _listed(one: Token, other: Token, pairs: frozenset[frozenset[str]]) -> bool:
    return frozenset((one.norm, other.norm)) in pairs or frozenset((one.lemma, other.lemma)) in pairs


def opposed_prefixes(one: str, other: str) -> bool:
    """As in "hypertension" and "hypotension"."""
    if one[-1:] != other[-1:]:
        return False
    for first, second in _PREFIX_PAIRS:
        if one.startswith(first) and other.startswith(second):
            stem = one.removeprefix(first)
            if len(stem) > _SHORTEST_STEM and stem == other.removeprefix(second):
                return True
    return False


def opposed_by_rule(one: Token, other: Token) -> bool:
    if frozenset((one.norm, other.norm)) in _SMALL_WORDS or _listed(one, other, _CONTRARY):
        return True
    if opposed_prefixes(one.norm, other.norm):
        return True
    short, long = sorted((one, other), key=lambda token: len(token.norm))
    stem = _stem(long)
    return stem is not None and short.norm in (stem.text, stem.text + "ful")
