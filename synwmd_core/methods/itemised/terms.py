"""From differences to terms. A term costs exp(weights · features) points, so that it can never be negative."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from synwmd_core.analysis import Sentence
from synwmd_core.arrays import Floats, unit_rows
from synwmd_core.differences.contrasts import find_contrasts
from synwmd_core.differences.pairing import Difference, Pairing
from synwmd_core.differences.structure import Shift, find_shifts
from synwmd_core.differences.vocabulary import find_changed_words, is_name
from synwmd_core.lexicon import kinship as kin
from synwmd_core.methods.alignment.evidence import Side, side_of
from synwmd_core.methods.base import Context
from synwmd_core.methods.transport import word_flow
from synwmd_core.methods.vectors import Vectors, word_vectors

Features = dict[str, float]

_CLASSES = {
    "NOUN": "noun",
    "PROPN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "NUM": "numeral",
    "PRON": "pronoun",
}
_ROLES = {"nsubj": "subject", "nsubjpass": "subject", "ROOT": "root", "dobj": "object", "compound": "compound"}
_SAME = kin.SAME_LEMMA | kin.SAME_THING
_KINSHIPS = (
    ("synonym", _SAME | kin.SYNONYM | kin.PHRASE | kin.DERIVED | kin.SAME_START),
    ("broader", kin.BROADER),
)


class Reading(NamedTuple):
    """One sentence, prepared. Arrays have one row a token, and zero for those that take no part."""

    side: Side
    words: list[int]
    flow: Floats
    heft: Floats
    """The length of each vector, as a share of the sentence's."""
    whole: Vectors
    """(1, dimensions) The unit vector of the whole sentence."""
    model: str
    """Which coefficients apply."""


class Term(NamedTuple):
    difference: int
    """Its place in the list of differences."""
    family: str
    features: Features
    a: tuple[int, ...]
    b: tuple[int, ...]
    """The words that share its points."""


def read(sentence: Sentence, context: Context) -> Reading:
    tokens, words, settings = sentence.parse.tokens, context.words_of(sentence), context.settings
    side = side_of(sentence)
    flow, heft = np.zeros(len(tokens)), np.zeros(len(tokens))
    flow[words] = word_flow("syntax", [tokens[word].norm for word in words], context.table)
    pooled = sentence.encoded.pooled
    if settings.embedding == "minilm" and settings.whitening == "none" and pooled is not None:
        heft[words] = word_flow("length", [], context.table, word_vectors(sentence, words))
        return Reading(side, words, flow, heft, Vectors(unit_rows(pooled.astype(np.float64)[None])), "minilm")
    return Reading(side, words, flow, flow, side.deep.mixed(flow[None]).units(), "general")


def _log(value: float, floor: float = 0.02) -> float:
    return math.log(max(value, 0.0) + floor)


class _View:
    """One sentence's words, measured against the other sentence."""

    def __init__(self, own: Reading, other: Reading, cosines: Floats, shallow: Floats) -> None:
        self.tokens = own.side.sentence.parse.tokens
        self.flow, self.heft = own.flow.tolist(), own.heft.tolist()
        self.nearest = (1 - cosines[:, other.words].max(axis=1)).tolist()
        self.nearest_shallow = (1 - shallow[:, other.words].max(axis=1)).tolist()
        towards_own, towards_other = own.side.deep.dot(own.whole)[:, 0], own.side.deep.dot(other.whole)[:, 0]
        self.centrality = towards_own.tolist()
        self.pull = np.maximum(towards_own - towards_other, 0).tolist()
        self.length = len(own.words)
        self.other_length = len(other.words)

    def is_grammar(self, word: int) -> bool:
        """The words that only mark a construction: "was … by", "there is", "does", "the"."""
        token = self.tokens[word]
        return (
            token.dep in ("agent", "expl")
            or token.lemma in ("be", "a", "an", "the")
            or (token.pos == "AUX" and token.tag != "MD")
        )

    def features(self, word: int) -> Features:
        token = self.tokens[word]
        return {
            "flow": _log(self.flow[word] * self.length),
            "heft": _log(self.heft[word] * self.length),
            "length": math.log(self.length / 10),
            "other length": math.log(self.other_length / 10),
            "distance to nearest": _log(self.nearest[word]),
            "shallow distance to nearest": _log(self.nearest_shallow[word]),
            "centrality": self.centrality[word],
            "pull": _log(self.pull[word]),
            _CLASSES.get(token.pos, "function word"): 1,
            _ROLES.get(token.dep, "other role"): 1,
            "name": is_name(token),
        }


class Terms:
    """``differences`` and the ``terms`` that price them. ``a`` and ``b`` are in the pairing's order."""

    def __init__(self, a: Reading, b: Reading, pairing: Pairing) -> None:
        self._a, self._b, self._pairing = a, b, pairing
        self._shallow = a.side.shallow.dot(b.side.shallow)
        self._views = _View(a, b, pairing.cosines, self._shallow), _View(b, a, pairing.cosines.T, self._shallow.T)
        contrasts = find_contrasts(pairing)
        changes = [item for item in contrasts if not self._is_equal(item)]
        changes += find_changed_words(pairing, contrasts)
        shifts = list(find_shifts(pairing))
        changed_a = sum(self._views[0].flow[i] for item in changes for i in item.a)
        changed_b = sum(self._views[1].flow[j] for item in changes for j in item.b)
        gap = 1 - a.whole.dot(b.whole).item()
        self._overall = {
            "constant": 1.0,
            "gap": _log(gap),
            "gap, linear": gap,
            "changed": _log((changed_a + changed_b) / 2, 0.05),
        }
        self._length = math.log((len(a.words) + len(b.words)) / 20)
        self._changed = _log(changed_a, 0.05), _log(changed_b, 0.05)
        self.differences = [*changes, *(shift.difference for shift in shifts)]
        self.terms = [term for place, item in enumerate(changes) for term in self._of_change(place, item)]
        self.terms += [self._of_shift(place, shift) for place, shift in enumerate(shifts, len(changes))]

    def _is_equal(self, contrast: Difference) -> bool:
        """Equal numbers and identical negations cost nothing."""
        if contrast.kind != "agreeing":
            return False
        spelt_a = [self._pairing.a.sentence.words[i] for i in contrast.a]
        spelt_b = [self._pairing.b.sentence.words[j] for j in contrast.b]
        numbers_a, numbers_b = self._a.side.spellings.numbers, self._b.side.spellings.numbers
        is_number = any(contrast.a[0] in n.words for n in numbers_a) or any(contrast.b[0] in n.words for n in numbers_b)
        return is_number or spelt_a == spelt_b

    def _of_change(self, place: int, change: Difference) -> Iterator[Term]:
        kind, a, b, _ = change
        link: Features = {}
        bits = 0
        if a and b:
            cells = [(i, j) for i in a for j in b]
            for cell in cells:
                bits |= int(self._pairing.kinship[cell])
            link = {
                "distance to partner": _log(1 - max(self._pairing.cosines[cell] for cell in cells)),
                "phrase": len(cells) > 1,
                next((name for name, wanted in _KINSHIPS if bits & wanted), "unrelated"): 1,
            }
        for side, words in enumerate((a, b) if kind != "negation" else ()):
            view = self._views[side]
            for word in words:
                is_grammar = view.is_grammar(word) and kind != "number"
                if (
                    is_grammar
                    or kind == "agreeing"
                    or (kind == "meaning" and bits & _SAME and (len(a) == len(b) or bits & kin.SAME_THING))
                ):
                    family = "form"
                    features = {
                        "constant": 1.0,
                        "length": self._length,
                        "changed": self._overall["changed"],
                        "grammar" if is_grammar else _CLASSES.get(view.tokens[word].pos, "function word"): 1,
                    }
                else:
                    family = "replaced word" if link else "lone word"
                    features = self._overall | view.features(word) | link
                    features["changed on the other side"] = self._changed[1 - side]
                yield Term(place, family, features, *(((), (word,)) if side else ((word,), ())))
        if kind in ("negation", "number", "opposite", "name"):
            features = self._overall | {"length": self._length}
            if kind == "number":
                features["on one side"] = not (a and b)
            if kind == "opposite":
                features["noun"] = self._pairing.tokens_a[a[0]].pos in ("NOUN", "PROPN")
            yield Term(place, kind, features, a, b)

    def _of_shift(self, place: int, shift: Shift) -> Term:
        _, a, b, phrases = shift.difference
        links = [link for phrase in phrases for link in phrase]
        features = self._overall | shift.signs
        features["length"] = self._length
        features["change of context"] = _log(1 - min(self._pairing.cosines[link] for link in links))
        features["shallow change of context"] = _log(1 - min(self._shallow[link] for link in links))
        if len(phrases) == 2:
            features["likeness"] = max(self._shallow[i, j] for i, _ in phrases[0] for _, j in phrases[1])
            features["roles"] = shift.difference.kind == "roles"
        return Term(place, "swap" if len(phrases) == 2 else "move", features, a, b)
