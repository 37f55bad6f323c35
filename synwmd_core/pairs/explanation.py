"""The frozen records from which every number on a page, in a file or in a terminal derives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any, NamedTuple

from synwmd_core.settings import Settings
from synwmd_core.support.arrays import Floats
from synwmd_core.text.links import link_groups
from synwmd_core.text.tokens import Parse, Span
from synwmd_core.text.trees import Subtree

SCHEMA = 1
FULL_MARKS = 5.0
"""The top of the rating scale."""

CHANGED_BELOW = 0.5
"""The chance of the same meaning from which the check is unsure, up to its threshold for "same"."""

RELATIONS = {
    "same": "The meaning is the same",
    "a_says_more": "A says more than B",
    "b_says_more": "B says more than A",
    "conflict": "They conflict",
    "different": "They say different things",
    "unsure": "Not sure whether the meaning changes",
}
CHANGE_KINDS = {
    "negation": "Negation",
    "opposite": "Opposite",
    "quantity": "Number or quantity",
    "bound": "Upper or lower limit",
    "time": "Date, time or frequency",
    "modal": "Obligation or possibility",
    "certainty": "Certainty",
    "causation": "Cause and effect",
    "quantifier": "How many or how often",
    "connective": "And or or",
    "condition": "Condition or exception",
    "list": "List",
    "roles": "Who does what",
    "name": "Name or person",
    "replaced": "Other words",
    "added": "Only in B",
    "removed": "Only in A",
    "order": "Word order",
    "untranslated": "Not translated",
}


class Flow(NamedTuple):
    """One entry of a transport plan. ``a`` and ``b`` are token indices, as in all these records."""

    a: int
    b: int
    mass: float
    cost: float
    """For each unit of mass, by Eq. 6."""
    paid: float
    """Its part of the corrected distance."""


class WordPair(NamedTuple):
    """Two words that a method paired, as the hybrid's Word Mover's Order does."""

    a: int
    b: int
    similarity: float
    order_distance: float
    """``relative`` or ``places``, whichever the score uses."""
    places: int
    relative: float
    discount: float
    """What the similarity is multiplied by for that distance."""
    leftover: bool
    """The partner was already taken, or did not choose this word in return."""


class Link(NamedTuple):
    """Two tokens that a person would link. Links come from the aligner, whichever method gave the score."""

    a: int
    b: int
    confidence: float


class Charge(NamedTuple):
    """One line of the itemised receipt."""

    reason: str
    points: float
    a: tuple[int, ...]
    b: tuple[int, ...]
    kind: str
    """meaning, unmatched, negation, number, opposite, logic, name, roles, order or untranslated."""


class GapShare(NamedTuple):
    """One difference, with its Shapley value: what undoing it adds to the score, on average over all orders."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    is_of_order: bool
    """Whether these words only stand elsewhere."""
    share: float
    undone: str
    """B with A's phrase put in, here alone."""
    score_undone: float


class Gap(NamedTuple):
    """How far a cross-encoder's score falls short of ``perfect``, which it gives A against its own copy."""

    perfect: float
    shares: tuple[GapShare, ...]
    """The largest first. They sum to ``perfect`` less the model's score."""
    passes: int
    is_exact: bool
    is_bounded: bool
    """Whether the model's scores lie between 0 and 1."""

    def to_dict(self) -> dict[str, Any]:
        differences = [own._asdict() | {"a": list(own.a), "b": list(own.b)} for own in self.shares]
        return {"perfect": self.perfect, "differences": differences, "passes": self.passes, "exact": self.is_exact}


class Discount(NamedTuple):
    """The part of its similarity that a translation loses, since that share of its words is untranslated."""

    reason: str
    share: float
    before: float
    """The method's own similarity."""
    a: tuple[int, ...]
    b: tuple[int, ...]

    @property
    def after(self) -> float:
        return self.before * (1 - self.share)

    @property
    def message(self) -> str:
        outcome = "the similarity is 0" if self.share == 1 else "the similarity loses that share"
        return f"{self.reason}, so {outcome}."


class Notice(NamedTuple):
    """A warning: about the input, or about words that matter to people and that the score barely feels."""

    message: str
    a: tuple[int, ...] = ()
    b: tuple[int, ...] = ()
    kind: str = "input"
    """input, negation, number, opposite, logic or roles."""


class Correction(NamedTuple):
    """A user's change to a tree: ``word`` hangs from ``head`` in sentence "a" or "b"."""

    side: str
    word: int
    head: int


class Rating(NamedTuple):
    """The expected human rating from 0 to 5, with its 80% interval."""

    value: float
    low: float
    high: float
    label: str
    percentile: float
    """The fraction of typical pairs that score lower."""


class Change(NamedTuple):
    """One difference between two texts, as the meaning check sees it."""

    kind: str
    """A key of ``CHANGE_KINDS``."""
    material: bool
    """False for mere rewording."""
    weight: float
    """From 0 to 1: how surely it changes the meaning. The first difference has all of the pair's doubt."""
    a: Span | None
    b: Span | None
    reason: str
    decided_by: str = ""
    """Either "rule" or "model"; empty where neither could."""
    tested: str = ""
    """In a long text, the sentence in which the model read it. Empty where it read the whole texts."""
    brief: str = ""
    """Only the words, as in "repair → fix"."""

    @classmethod
    def certain(cls, kind: str, a: Span | None, b: Span | None, *, reason: str) -> "Change":
        """A change of meaning that a rule found, so that no model was asked."""
        return cls(kind, material=True, weight=1.0, a=a, b=b, reason=reason, decided_by="rule")

    @property
    def is_certain(self) -> bool:
        return self.material and self.decided_by == "rule"

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "material": self.material,
            "weight": self.weight,
            "a": list(self.a) if self.a else None,
            "b": list(self.b) if self.b else None,
            "reason": self.reason,
            "decided_by": self.decided_by,
            "tested": self.tested,
        }


@dataclass(frozen=True)
class Meaning:
    """Whether the meaning changes, and where."""

    relation: str
    """A key of ``RELATIONS``. ``meaning/verdict.py`` lists the causes of "unsure"."""
    same: float
    """The probability that the meaning is the same."""
    changes: tuple[Change, ...] = ()
    """Heaviest first."""
    note: str = ""
    """Why the check could not judge, or what it had to assume."""
    a_follows: float | None = None
    """The inference model's chance that A follows from B. None where it was not asked."""
    b_follows: float | None = None
    is_foreign: bool = False
    """Whether a text is in a language that the check cannot judge."""
    calibration: str = ""
    """The id of the team's own check, if that gave this answer."""
    standard: str = ""
    """The file or project that it learned from."""
    same_from: float = 1.0
    """The least chance that is called "same"."""
    before_rules: float | None = None
    """What ``same`` was before the exact rules had their say. None where the model was not asked."""

    @property
    def material(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.material)

    @property
    def is_changed(self) -> bool:
        return self.relation not in ("same", "unsure")

    @property
    def headline(self) -> str:
        return RELATIONS[self.relation] + self._by_standard

    @property
    def _by_standard(self) -> str:
        return f", by the standard of “{self.standard}”" if self.calibration else ""

    @property
    def chance_in_words(self) -> str:
        """``same`` as a percentage, never rounded to a certainty that the check does not have."""
        if self.same < 0.01:
            return "under 1%"
        if 0.99 < self.same < 1:
            return "over 99%"
        return f"{self.same:.0%}"

    @property
    def reason(self) -> str:
        """One line, for a table."""
        reason = "; ".join(change.reason for change in self.material[:3]) or self.note
        if reason:
            return f"{reason} (standard: {self.standard})" if self.calibration else reason
        return f"{self.headline}. {self.rewordings}" if self.rewordings else self.headline

    @property
    def rewordings(self) -> str:
        """Every difference that is not material, in reading order."""
        reworded = [change for change in self.changes if not change.material]
        if not reworded:
            return ""
        reworded.sort(key=lambda change: change.a or change.b or (0, 0))
        return "Reworded: " + "; ".join(change.brief or change.reason for change in reworded)

    def to_dict(self) -> dict[str, Any]:
        changes = [change.to_dict() for change in self.changes]
        return {
            "relation": self.relation,
            "same": self.same,
            "changes": changes,
            "note": self.note,
            "a_follows": self.a_follows,
            "b_follows": self.b_follows,
            "calibration": self.calibration or None,
        }


class Mix(NamedTuple):
    """The two scores that a method mixed, and the weight of the first."""

    semantic: float
    order: float
    semantic_weight: float


@dataclass(frozen=True)
class WordValues:
    """One sentence's words that take part, with a weight and a share for each."""

    words: tuple[int, ...]
    flows: tuple[float, ...]
    """They sum to 1."""
    shares: tuple[float, ...]
    """Those of both sentences sum to the corrected distance, the charges, the gap, or else the unclipped similarity."""

    @staticmethod
    def of(words: Sequence[int], flows: Floats, shares: Floats) -> "WordValues":
        return WordValues(tuple(words), tuple(flows.tolist()), tuple(shares.tolist()))

    def plus(self, words: Sequence[int], amounts: Sequence[float]) -> "WordValues":
        """With these amounts added to the shares of these words."""
        shares = dict(zip(self.words, self.shares, strict=True))
        for word, amount in zip(words, amounts, strict=True):
            shares[word] += amount
        return replace(self, shares=tuple(shares.values()))

    def flow_of(self, word: int) -> float:
        return self.flows[self.words.index(word)] if word in self.words else 0.0

    def share_of(self, word: int) -> float:
        return self.shares[self.words.index(word)] if word in self.words else 0.0


@dataclass(frozen=True, eq=False)
class Transport:
    """The working of a transport method."""

    word_cost: Floats
    """(A's words that take part, B's)"""
    subtree_cost: Floats
    """The same shape, already multiplied by the paper's a."""
    plan: tuple[Flow, ...]
    distance: float
    """The cost of the plan, as in the paper."""
    corrected: float
    """The distance less what Eq. 6 charges each sentence against itself."""
    subtrees_a: tuple[Subtree, ...]
    subtrees_b: tuple[Subtree, ...]

    def __post_init__(self) -> None:
        self.word_cost.setflags(write=False)
        self.subtree_cost.setflags(write=False)

    @property
    def cost(self) -> Floats:
        return self.word_cost + self.subtree_cost


@dataclass(frozen=True)
class Match:
    """What a method found. Parts that it does not have are None."""

    similarity: float
    a: WordValues
    b: WordValues
    transport: Transport | None = None
    mix: Mix | None = None
    pairs: tuple[WordPair, ...] | None = None
    charges: tuple[Charge, ...] | None = None
    terms: tuple[tuple[float, ...], ...] | None = None
    """For each token of A, what it adds to the similarity with each token of B."""
    gap: Gap | None = None
    is_estimate: bool = False
    """Whether the shares come from leaving words out."""
    discount: Discount | None = None
    """``similarity`` and ``charges`` allow for it. The other parts are the method's own."""

    @property
    def shares_are_losses(self) -> bool:
        """Whether a word's share is what it takes from a perfect score, and not what it adds to the similarity."""
        return self.transport is not None or self.charges is not None or self.gap is not None


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why two sentences got their score. The manual lists what of it is public."""

    settings: Settings
    a: Parse
    b: Parse
    match: Match
    links: tuple[Link, ...]
    notices: tuple[Notice, ...]
    rated: Rating | None = None
    """None where the settings were not calibrated."""
    corrections: tuple[Correction, ...] = ()
    meaning: Meaning | None = None
    """None unless the meaning check was asked for."""

    def __repr__(self) -> str:
        a, b = (shorten(parse.text, 50, placeholder="…") for parse in (self.a, self.b))
        relation = f", {self.meaning.relation}" if self.meaning else ""
        return f"<Explanation: {self.method} {self.similarity:.3f}{relation}, {a!r} and {b!r}>"

    @property
    def charges(self) -> tuple[Charge, ...]:
        """Empty unless the method is itemised."""
        return self.match.charges or ()

    @property
    def changes(self) -> tuple[Change, ...]:
        """Empty unless the meaning was checked."""
        return self.meaning.changes if self.meaning else ()

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(notice.message for notice in self.notices)

    @property
    def contrasts(self) -> tuple[Notice, ...]:
        """The warnings that point at words."""
        return tuple(notice for notice in self.notices if notice.kind != "input")

    @property
    def method(self) -> str:
        return self.settings.method

    @property
    def similarity(self) -> float:
        return self.match.similarity

    @property
    def distance(self) -> float | None:
        return self.match.transport.distance if self.match.transport else None

    @property
    def rating(self) -> float | None:
        return self.rated.value if self.rated else None

    @property
    def alignment(self) -> list[tuple[int, int]]:
        return [(link.a, link.b) for link in self.links]

    def to_dict(self) -> dict[str, Any]:
        """What ``synwmd compare --json`` prints."""
        match = self.match
        content: dict[str, Any] = {
            "schema": SCHEMA,
            "method": self.method,
            "settings": self.settings.to_dict(),
            "similarity": self.similarity,
            "distance": self.distance,
            "rating": self.rating,
            "rating_interval": [self.rated.low, self.rated.high] if self.rated else None,
            "rating_label": self.rated.label if self.rated else None,
            "rating_percentile": self.rated.percentile if self.rated else None,
            "a": _sentence_dict(self.a, match.a),
            "b": _sentence_dict(self.b, match.b),
        }
        if match.transport:
            content["corrected_distance"] = match.transport.corrected
            content["cost"] = self._cost_by_token(match.transport)
            content["plan"] = [{"a": flow.a, "b": flow.b, "mass": flow.mass} for flow in match.transport.plan]
        if match.mix:
            content |= {"semantic": match.mix.semantic, "order": match.mix.order}
        if match.pairs is not None:
            keys = ("a", "b", "similarity", "order_distance", "discount", "leftover")
            content["pairs"] = [{key: getattr(pair, key) for key in keys} for pair in match.pairs]
        if match.terms is not None:
            content["terms"] = [list(row) for row in match.terms]
        if match.gap:
            content["gap"] = match.gap.to_dict()
        if match.discount:
            content["untranslated"] = {"share": match.discount.share, "similarity_before": match.discount.before}
        if match.is_estimate:
            content["shares_estimated"] = True
        content["alignment"] = [list(link) for link in self.alignment]
        content["alignment_confidence"] = [link.confidence for link in self.links]
        content["phrases"] = [
            {"a": list(a), "b": list(b)} for a, b in link_groups(self.alignment) if len(a) + len(b) > 2
        ]
        if match.charges is not None:
            content["charges"] = [
                charge._asdict() | {"a": list(charge.a), "b": list(charge.b)} for charge in match.charges
            ]
        content["warnings"] = list(self.warnings)
        if self.corrections:
            content["corrections"] = [correction._asdict() for correction in self.corrections]
        if self.meaning:
            content["meaning"] = self.meaning.to_dict()
        return content

    def _cost_by_token(self, transport: Transport) -> list[list[float | None]]:
        cells: list[list[float | None]] = [[None] * len(self.b.tokens) for _ in self.a.tokens]
        for i, row in zip(self.match.a.words, transport.cost.tolist(), strict=True):
            for j, cost in zip(self.match.b.words, row, strict=True):
                cells[i][j] = cost
        return cells


def _sentence_dict(parse: Parse, values: WordValues) -> dict[str, Any]:
    flows = dict(zip(values.words, values.flows, strict=True))
    shares = dict(zip(values.words, values.shares, strict=True))
    tokens = [
        {
            "text": token.text,
            "start": token.start,
            "end": token.end,
            "head": token.head,
            "dep": token.dep,
            "flow": flows.get(index, 0.0),
            "share": shares.get(index, 0.0),
        }
        for index, token in enumerate(parse.tokens)
    ]
    return {"text": parse.text, "tokens": tokens}
