"""A model's error in each group of pairs, the clearest weakness first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.stats import rankdata

from synwmd_core.datasets.evaluation.metrics import are_distances
from synwmd_core.datasets.evaluation.summary import is_binary
from synwmd_core.datasets.weaknesses.groups import Group
from synwmd_core.datasets.weaknesses.significance import comparable_pairs, contrasts, strata_of
from synwmd_core.support.arrays import Flags, Floats, Ints
from synwmd_core.support.wording import counted, first_of

FEWEST_PAIRS = 5
_FEWEST_COMPARABLE = 3
_EXAMPLES = 10
_ALONE_FROM = 0.7
"""A sentence gives the bias alone if the group's own mean error is at least this share of it."""
_BOTH_FROM = 0.25
"""A weakness goes both ways if the lesser direction has more than this share of the greater."""
_USUAL_TOPS = (1, 2, 3, 4, 5, 6, 7, 10, 100)

Direction = Literal["high", "low", "both"]


class GroupError(NamedTuple):
    """Errors are on the scale of the gold value. For labels, they are shares of the pairs."""

    name: str
    kind: str
    """As in ``Group``."""
    pairs: int
    bias: float
    """How much higher the model rates these pairs than others with the same gold value.

    With labels: the further share of them that it wrongly calls yes, less that which it wrongly calls no.
    """
    interval: tuple[float, float]
    """Of ``bias``. All groups' intervals hold together, 99 times in 100."""
    error: float
    """The mean size of its errors here."""
    error_elsewhere: float
    """The same, for other pairs with such gold values."""
    weakness: Direction | None
    """None unless the group stands out. With "both", its errors are larger in both directions."""
    worst: tuple[int, ...]
    """Places among the analysed pairs."""
    members: Flags


@dataclass(frozen=True, eq=False)
class ErrorAnalysis:
    groups: Sequence[GroupError]
    errors: Floats
    """(pairs,) Above 0 where the score is too high."""
    gold: Floats
    is_of_labels: bool
    top: float | None
    """Of the ratings' scale, if it is a usual one."""
    notes: Sequence[str]
    is_constant: bool = False

    @property
    def weaknesses(self) -> list[GroupError]:
        return [group for group in self.groups if group.weakness]

    @property
    def unit(self) -> str:
        """Of ratings."""
        return f"points of {self.top:g}" if self.top else "points of the gold value"

    @property
    def headline(self) -> str:
        """It follows the system's name and a colon."""
        tried = counted(len(self.groups), "group")
        if self.is_constant:
            return "all its scores are equal, so there is nothing to analyse."
        if not self.errors.any():
            return "it puts all pairs in the order of their gold values, and so makes no error."
        if not self.groups:
            return "there are too few pairs to compare any group with the rest."
        if not self.weaknesses:
            return f"none of {tried} stands out: the errors there could be chance."
        return f"{len(self.weaknesses)} of {tried} {'stands' if len(self.weaknesses) == 1 else 'stand'} out."

    def amount(self, value: float, sign: Literal["+", ""] = "") -> str:
        if self.is_of_labels:
            return f"{value:{sign}.0%}".replace("-", "−")
        digits = 1 if self.top and self.top > 1 and abs(value) >= 0.095 else 2
        return (f"{value:{sign}.{digits}f}" if self.top else f"{value:{sign}.3g}").replace("-", "−")

    def sentence(self, group: GroupError) -> str:
        pairs = counted(group.pairs, "pair")
        of_top = f" of {self.top:g}" if self.top else ""
        error, elsewhere = self.amount(group.error), self.amount(group.error_elsewhere)
        if self.is_of_labels and group.weakness in ("high", "low"):
            figures = self._wrong_answers(group)
        elif self.is_of_labels:
            figures = f"wrong in {error} of {pairs}, against {elsewhere} of others with such labels"
        elif group.weakness in ("high", "low"):
            figures = f"{self.amount(group.bias, '+')}{of_top}, in {pairs}"
            own = float(self.errors[group.members].mean())
            # The bias is against other pairs, which may themselves be wrong the other way.
            if own / group.bias < _ALONE_FROM:
                figures += f" ({self.amount(own, '+')} against their own gold values)"
        else:
            figures = f"off by {error}{of_top} in {pairs}, against {elsewhere} elsewhere"
        opening = {
            "high": "Rates pairs too high",
            "low": "Rates pairs too low",
            "both": "Errs more, in both directions,",
            None: "Shows no clear weakness",
        }
        return f"{opening[group.weakness]} where {group.name}: {figures}."

    def _wrong_answers(self, group: GroupError) -> str:
        """Only a pair labelled no can be rated too high, and only one labelled yes too low."""
        label, answer, value = ("no", "yes", 0) if group.weakness == "high" else ("yes", "no", 1)
        inside, outside = (np.abs(self.errors[own & (self.gold == value)]) for own in (group.members, ~group.members))
        pairs = counted(len(inside), f"“{label}” pair")
        return f"says {answer} to {inside.mean():.0%} of {pairs}, against {outside.mean():.0%} of the others"

    def to_list(self, rows: Sequence[int]) -> list[dict[str, Any]]:
        """``rows`` has each analysed pair's number in its file."""
        return [
            {
                "name": group.name,
                "pairs": group.pairs,
                "bias": group.bias,
                "error": group.error,
                "error_elsewhere": group.error_elsewhere,
                "interval": list(group.interval),
                "stands_out": group.weakness is not None,
                "examples": [rows[place] for place in group.worst],
                "sentence": self.sentence(group),
            }
            for group in self.groups
        ]


def on_gold_scale(scores: Floats, gold: Floats) -> Floats:
    """Gives the n-th lowest score the n-th lowest gold value, and equal scores the mean of theirs.

    So only the order of the scores counts. With labels, the model says yes as often as the labels do.
    """
    _, ties = np.unique(scores, return_inverse=True)
    means = np.bincount(np.sort(ties), np.sort(gold)) / np.bincount(ties)
    return np.asarray(means[ties])


def analyse_errors(scores: Floats, gold: Floats, groups: Sequence[Group]) -> ErrorAnalysis:
    """``scores`` may be on any scale."""
    notes = []
    is_of_labels = is_binary(gold)
    if scores.min() == scores.max():
        return ErrorAnalysis([], np.zeros(len(gold)), gold, is_of_labels, top=None, notes=[], is_constant=True)
    if is_of_labels:
        gold = (gold > 0).astype(float)
        notes.append("Here a model says yes to as many pairs as the labels do, whatever the threshold.")
    if are_distances(scores, gold):
        scores = -scores
        notes.append("The scores fall as the gold value rises, so the groups read them as distances.")
    errors = on_gold_scale(scores, gold) - gold
    # Rounding in the means of equal values must not pass for an error.
    errors[np.abs(errors) <= 1e-9 * np.abs(gold).max()] = 0
    strata = strata_of(gold)
    tried, too_few = [], []
    for group in groups:
        [comparable] = comparable_pairs(group.members[:, None], strata)
        if group.members.sum() >= FEWEST_PAIRS and comparable >= _FEWEST_COMPARABLE:
            tried.append(group)
        else:
            too_few.append(group.name)
    if too_few:
        notes.append(f"Not tried, with too few pairs in them or like them: where {first_of(too_few, most=6)}.")
    # Among equal errors, as with labels, the pair whose score ranks furthest from its gold value is the worst.
    misranking = rankdata(scores) - rankdata(gold)
    found = _measured(tried, errors, strata, misranking, is_of_labels) if tried else []
    top = next((top for top in _USUAL_TOPS if top / 2 < gold.max() <= top and gold.min() >= 0), None)
    return ErrorAnalysis(found, errors, gold, is_of_labels, None if is_of_labels else top, notes)


def _measured(
    groups: Sequence[Group], errors: Floats, strata: Ints, misranking: Floats, is_of_labels: bool
) -> list[GroupError]:
    effects = contrasts(errors, np.column_stack([group.members for group in groups]), strata)
    found = []
    for place in np.argsort(-effects.clearness, kind="stable"):
        group = groups[place]
        overshoot, undershoot, clearness, margin, one_way_margin = (float(part[place]) for part in effects)
        weakness = _direction(overshoot, undershoot) if clearness > 1 else None
        bias, error = overshoot - undershoot, float(np.abs(errors[group.members]).mean())
        interval = bias - margin, bias + margin
        if is_of_labels:
            # Saying yes more often to pairs that are labelled yes is not too high. So only further errors count.
            bias = max(0.0, overshoot) - max(0.0, undershoot)
            interval = max(-1.0, bias - one_way_margin), min(1.0, bias + one_way_margin)
        measured = GroupError(
            name=group.name,
            kind=group.kind,
            pairs=int(group.members.sum()),
            bias=bias,
            interval=interval,
            error=error,
            error_elsewhere=max(0.0, error - overshoot - undershoot),
            weakness=weakness,
            worst=_worst(group, errors, misranking, weakness),
            members=group.members,
        )
        found.append(measured)
    return found


def _direction(overshoot: float, undershoot: float) -> Direction:
    if min(overshoot, undershoot) > _BOTH_FROM * max(overshoot, undershoot):
        return "both"
    return "high" if overshoot > undershoot else "low"


def _worst(group: Group, errors: Floats, misranking: Floats, weakness: Direction | None) -> tuple[int, ...]:
    """The largest errors, in the direction of the weakness if it has one."""
    sizes = {"high": errors, "low": -errors}.get(weakness or "", np.abs(errors))
    places = np.flatnonzero(group.members & (sizes > 0))
    order = np.lexsort((-np.abs(misranking[places]), -sizes[places]))
    return tuple(places[order][:_EXAMPLES].tolist())
