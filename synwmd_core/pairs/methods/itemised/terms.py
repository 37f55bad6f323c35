"""From differences to terms. A term costs exp(weights · features) points, so that it can never be negative."""

import math
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.methods.itemised.features import Features, Prepared, WordMeasures, soft_log, word_class
from synwmd_core.pairs.methods.itemised.items import changed_words, price_kind, priced_findings
from synwmd_core.text.tokens import Token

_SAME = rel.SAME_LEMMA | rel.SAME_THING
_SYNONYM = _SAME | rel.SYNONYM | rel.PHRASE | rel.DERIVED | rel.SAME_START


class Term(NamedTuple):
    difference: int
    """Its place in the list of differences."""
    family: str
    """Each has its own weights."""
    features: Features
    a: tuple[int, ...]
    b: tuple[int, ...]
    """The words that share its points."""


def _is_grammar(token: Token) -> bool:
    """The words that only mark a construction: "was … by", "there is", "does", "the"."""
    is_auxiliary = token.pos == "AUX" and token.tag != "MD"
    return is_auxiliary or token.dep in ("agent", "expl") or token.lemma in ("be", "a", "an", "the")


class Terms:
    """``differences`` and the ``terms`` that price them. ``a`` and ``b`` are in the analysis's order.

    Each changed word has a term. Negation, numbers, opposites, names, logic, swaps and moves have one more.
    """

    def __init__(self, a: Prepared, b: Prepared, pair: PairAnalysis) -> None:
        self._pair = pair
        self._shallow = a.side.shallow.dot(b.side.shallow)
        self._measures = (
            WordMeasures(a, b, pair.cosines, self._shallow),
            WordMeasures(b, a, pair.cosines.T, self._shallow.T),
        )
        priced = list(priced_findings(pair))
        changes = [*(found for found in priced if price_kind(found) != "equal"), *changed_words(pair, priced)]
        gap = 1 - a.whole.dot(b.whole).item()
        changed = sum(a.flow[i] for item in changes for i in item.a) + sum(
            b.flow[j] for item in changes for j in item.b
        )
        self._gap = {"constant": 1.0, "gap": soft_log(gap), "gap, linear": gap}
        self._extent = {
            "constant": 1.0,
            "length": math.log((len(a.words) + len(b.words)) / 20),
            "changed": soft_log(changed / 2, 0.05),
        }
        self.differences = [*changes, *pair.shifts]
        self.terms = [term for place, item in enumerate(changes) for term in self._of_change(place, item)]
        self.terms += [self._of_shift(place, shift) for place, shift in enumerate(pair.shifts, len(changes))]

    def _of_change(self, place: int, change: Finding) -> Iterator[Term]:
        yield from self._of_words(place, change)
        kind, a, b = price_kind(change), change.a, change.b
        if kind in ("negation", "number", "opposite", "name", "logic"):
            features = self._gap | self._extent
            if kind == "number":
                features["on one side"] = not (a and b)
            if kind == "opposite":
                features["noun"] = word_class(self._pair.tokens[0][a[0]]) == "noun"
            yield Term(place, kind, features, a, b)

    def _of_words(self, place: int, change: Finding) -> Iterator[Term]:
        kind, a, b = price_kind(change), change.a, change.b
        cells = [(i, j) for i in a for j in b if kind != "negation"]
        bits = reduce(or_, (int(self._pair.relations[cell]) for cell in cells), 0)
        is_inflection = bits & rel.SAME_THING or (bits & rel.SAME_LEMMA and len(a) == len(b))
        is_form = kind == "agreeing" or (kind == "meaning" and is_inflection)
        link: Features = {}
        if cells:
            link = {
                "distance to partner": soft_log(1 - max(self._pair.cosines[cell] for cell in cells)),
                "phrase": len(cells) > 1,
                "synonym" if bits & _SYNONYM else "broader" if bits & rel.BROADER else "unrelated": 1,
            }
        for side, (words, measures) in enumerate(zip((a, b), self._measures, strict=True)):
            for word in words:
                token = measures.tokens[word]
                is_grammar = kind != "number" and _is_grammar(token)
                if kind == "negation" and (is_grammar or token.norm in self._pair.cues[side].vocabulary.negations):
                    continue
                if is_form or is_grammar:
                    # The training pairs have no numeral that changes only its form.
                    part = "grammar" if is_grammar else word_class(token).replace("numeral", "noun")
                    family, features = "form", self._extent | {part: 1}
                else:
                    family = "replaced word" if link else "lone word"
                    features = self._gap | measures.features(word) | link
                yield Term(place, family, features, () if side else (word,), (word,) if side else ())

    def _of_shift(self, place: int, shift: Finding) -> Term:
        kind, a, b, phrases = shift.kind, shift.a, shift.b, shift.phrases
        links = [link for phrase in phrases for link in phrase]
        features = self._gap | self._extent | dict(shift.signs)
        features["change of context"] = soft_log(1 - min(self._pair.cosines[link] for link in links))
        features["shallow change of context"] = soft_log(1 - min(self._shallow[link] for link in links))
        if len(phrases) == 2:
            features["likeness"] = max(self._shallow[i, j] for i, _ in phrases[0] for _, j in phrases[1])
        if kind == "roles":
            features["roles"] = 1
        # One word that took the opposite role is half a swap, and too rare to have weights of its own.
        return Term(place, "swap" if len(phrases) == 2 or kind == "roles" else "move", features, a, b)
