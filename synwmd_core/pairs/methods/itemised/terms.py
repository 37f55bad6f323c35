"""From differences to terms. A term costs exp(weights · features) points, so that it can never be negative."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.pairs.differences.analysis import PairAnalysis
from synwmd_core.pairs.differences.findings import Finding
from synwmd_core.pairs.methods.itemised.features import Features, Prepared, WordMeasures, soft_log, word_class
from synwmd_core.pairs.methods.itemised.items import price_kind, priced_findings
from synwmd_core.text.links import IndexPair
from synwmd_core.text.tokens import Token

_SAME = rel.SAME_LEMMA | rel.SAME_THING
_SYNONYM = _SAME | rel.SYNONYM | rel.PHRASE | rel.DERIVED | rel.SAME_START


class Term(NamedTuple):
    """One part of the price of a difference."""

    difference: int
    """The place of its difference in ``Terms.differences``."""
    family: str
    """The sort of term, such as "negation" or "replaced word". Each family has its own weights."""
    features: Features
    a: tuple[int, ...]
    b: tuple[int, ...]
    """The words that share its points."""


def _is_grammar(token: Token) -> bool:
    """The words that only mark a construction: "was … by", "there is", "does", "the"."""
    is_auxiliary = token.pos == "AUX" and token.tag != "MD"
    return is_auxiliary or token.dep in ("agent", "expl") or token.lemma in ("be", "a", "an", "the")


class Terms:
    """The ``differences`` of a pair and the ``terms`` that price them, with sides as in the analysis.

    Each changed word has a term. Negation, numbers, opposites, names, logic, swaps and moves have one more.
    """

    def __init__(self, a: Prepared, b: Prepared, pair: PairAnalysis) -> None:
        """``a`` and ``b`` are in the user's order."""
        a, b = pair.as_given(a, b)
        self.pair = pair
        self._shallow = a.side.shallow.dot(b.side.shallow)
        self._measures = (
            WordMeasures(a, b, pair.cosines, self._shallow),
            WordMeasures(b, a, pair.cosines.T, self._shallow.T),
        )
        priced = list(priced_findings(pair))
        changes = [found for found in priced if price_kind(found) != "equal"] + pair.changed_words(priced)
        gap = 1 - a.whole.dot(b.whole).item()
        changed_flow_a = sum(a.flow[i] for change in changes for i in change.a)
        changed_flow_b = sum(b.flow[j] for change in changes for j in change.b)
        # The features that terms share: how far apart the whole sentences are, and how much of them changed.
        self._gap = {"constant": 1.0, "gap": soft_log(gap), "gap, linear": gap}
        self._extent = {
            "constant": 1.0,
            "length": math.log((len(a.words) + len(b.words)) / 20),
            "changed": soft_log((changed_flow_a + changed_flow_b) / 2, floor=0.05),
        }
        self.differences = [*changes, *pair.shifts]
        self.terms = [term for place, change in enumerate(changes) for term in self._of_change(place, change)]
        self.terms += [self._of_shift(place, shift) for place, shift in enumerate(pair.shifts, start=len(changes))]

    def _of_change(self, place: int, change: Finding) -> Iterator[Term]:
        yield from self._of_words(place, change)
        kind = price_kind(change)
        if kind in ("negation", "number", "opposite", "name", "logic"):
            features = self._gap | self._extent
            if kind == "number":
                features["on one side"] = len(change.sides) < 2
            if kind == "opposite":
                features["noun"] = word_class(self.pair.tokens[0][change.a[0]]) == "noun"
            yield Term(place, family=kind, features=features, a=change.a, b=change.b)

    def _of_words(self, place: int, change: Finding) -> Iterator[Term]:
        """One term for each word of a change."""
        kind = price_kind(change)
        # The words of a negation are no partners of each other.
        cells = [] if kind == "negation" else list(product(change.a, change.b))
        relations = 0
        for cell in cells:
            relations |= int(self.pair.relations[cell])
        is_inflection = relations & rel.SAME_THING or (relations & rel.SAME_LEMMA and len(change.a) == len(change.b))
        is_form = kind == "agreeing" or (kind == "meaning" and is_inflection)
        of_partner = self._of_partner(cells, relations)
        for side, measures in enumerate(self._measures):
            for word in change.words(side):
                token = measures.tokens[word]
                is_grammar = kind != "number" and _is_grammar(token)
                if kind == "negation" and (is_grammar or token.norm in self.pair.cues[side].vocabulary.negations):
                    continue
                if is_form or is_grammar:
                    family = "form"
                    # The training pairs have no numeral that changes only its form.
                    part = "grammar" if is_grammar else word_class(token).replace("numeral", "noun")
                    features = self._extent | {part: 1}
                else:
                    family = "replaced word" if of_partner else "lone word"
                    features = self._gap | measures.features(word) | of_partner
                a, b = ((word,), ()) if side == 0 else ((), (word,))
                yield Term(place, family=family, features=features, a=a, b=b)

    def _of_partner(self, cells: Sequence[IndexPair], relations: int) -> Features:
        """How near the words of a change are to those that replace them. Empty if none do."""
        if not cells:
            return {}
        if relations & _SYNONYM:
            relation = "synonym"
        elif relations & rel.BROADER:
            relation = "broader"
        else:
            relation = "unrelated"
        nearest = max(self.pair.cosines[cell] for cell in cells)
        return {"distance to partner": soft_log(1 - nearest), "phrase": len(cells) > 1, relation: 1}

    def _of_shift(self, place: int, shift: Finding) -> Term:
        kind, phrases = shift.kind, shift.phrases
        links = [link for phrase in phrases for link in phrase]
        features = self._gap | self._extent | dict(shift.signs)
        features["change of context"] = soft_log(1 - min(self.pair.cosines[link] for link in links))
        features["shallow change of context"] = soft_log(1 - min(self._shallow[link] for link in links))
        if len(phrases) == 2:
            features["likeness"] = max(self._shallow[i, j] for i, _ in phrases[0] for _, j in phrases[1])
        if kind == "roles":
            features["roles"] = 1
        # One word that took the opposite role is half a swap, and too rare to have weights of its own.
        family = "swap" if len(phrases) == 2 or kind == "roles" else "move"
        return Term(place, family=family, features=features, a=shift.a, b=shift.b)
