"""The rating scales and queue orders that a project can choose from. Light enough for ``synwmd --help``."""

import math
from dataclasses import dataclass


def plain_number(number: float | None) -> int | float | None:
    """4 rather than 4.0, and None for NaN, as JSON needs."""
    if number is None or math.isnan(number):
        return None
    return int(number) if number == int(number) else number


@dataclass(frozen=True)
class Scale:
    title: str
    levels: tuple[str, ...]
    """What each rating means, from the lowest up."""
    names: tuple[str, ...] = ()
    """For labels, which have no order. A rating is then a label's place."""
    bottom: int = 0

    @property
    def is_nominal(self) -> bool:
        return bool(self.names)

    @property
    def top(self) -> int:
        return self.bottom + len(self.levels) - 1

    @property
    def ratings(self) -> range:
        return range(self.bottom, self.top + 1)

    @property
    def is_binary(self) -> bool:
        return self.top == 1 and not self.names

    @property
    def tolerance(self) -> int:
        """Ratings further apart than this are in dispute."""
        return 0 if self.is_binary or self.names else 1

    def label(self, rating: float) -> str:
        """As files hold it."""
        names = ("No", "Yes") if self.is_binary else self.names
        return names[int(rating)] if names else f"{rating:g}"

    def in_words(self, rating: float) -> str:
        """As people see it. ``label`` is what files hold."""
        return self.levels[int(rating)] if self.names else self.label(rating)

    def nearest(self, rating: float) -> int:
        """The level that a mean or a fraction counts towards."""
        return int(rating + 0.5)

    def written(self, rating: float | None) -> str | int | float | None:
        """As files hold it: a label by its name."""
        return self.label(rating) if self.names and rating is not None else plain_number(rating)

    def as_score(self, rating: float) -> float | None:
        """The number to compare with a method's similarity. None for a project's own labels."""
        if self.names == SCALES["relations"].names:
            return float(self.label(rating) == "same")
        return None if self.names else rating


def _stars(count: int) -> Scale:
    undescribed = [""] * (count - 2)
    return Scale(f"1 to {count}", ("Unrelated", *undescribed, "The same meaning"), bottom=1)


SCALES = {
    "0-5": Scale(
        "0 to 5",
        (
            "Unrelated",
            "Same topic, but they say different things",
            "Different, with some details in common",
            "Roughly the same, but something important differs",
            "The same, apart from minor details",
            "The same meaning",
        ),
    ),
    "0-4": Scale(
        "0 to 4",
        (
            "Unrelated",
            "A faint likeness in meaning",
            "Clearly alike, and clearly different",
            "Close in meaning",
            "The same meaning",
        ),
    ),
    **{f"1-{count}": _stars(count) for count in (5, 7, 10)},
    "binary": Scale("Paraphrase, yes or no", ("Not a paraphrase", "A paraphrase: each says what the other says")),
    "relations": Scale(
        "Relations of meaning",
        (
            "The meaning is the same",
            "A says more than B",
            "B says more than A",
            "They conflict",
            "Neither follows from the other",
        ),
        ("same", "a_says_more", "b_says_more", "conflict", "different"),
    ),
    "labels": Scale("Your own labels", ()),
}

ORDERS = {
    "file": "As in the file",
    "shuffled": "Shuffled",
    "informative": "Most informative first",
    "useful": "Most useful first",
}
