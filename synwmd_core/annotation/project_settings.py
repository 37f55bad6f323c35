"""What a project asks of its annotators. Light enough for ``synwmd --help``."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from synwmd_core.annotation.fields import plain_number, read_flag, read_number, read_text, refusal
from synwmd_core.settings import PARAMETERS

MAX_GUIDELINES = 20_000
MAX_LEVEL = 300
MAX_ANNOTATORS = 100
MAX_LABELS = 9
"""Each has a key."""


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

    def read(self, value: object) -> float | None:
        """Graded scales take fractions, which other tools and adjudicators give."""
        if value is None:
            return None
        if self.names:
            names = [name.casefold() for name in self.names]
            if isinstance(value, str) and value.strip().casefold() in names:
                return float(names.index(value.strip().casefold()))
            if type(value) not in (int, float) or value not in range(len(names)):
                raise refusal("rating", value, f"one of the labels {', '.join(self.names)}")
            return float(value)  # type: ignore[arg-type]
        if not self.is_binary:
            return read_number("rating", value, self.bottom, self.top)
        if not isinstance(value, int | float) or value not in (0, 1):
            raise refusal("rating", value, "1 for a paraphrase and 0 otherwise")
        return float(value)

    def label(self, rating: float) -> str:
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
        """What a method's similarity can be set against. None for a project's own labels."""
        if self.names == SCALES["relations"].names:
            return float(self.label(rating) == "same")
        return None if self.names else rating


def _stars(count: int) -> Scale:
    return Scale(f"1 to {count}", ("Unrelated", *[""] * (count - 2), "The same meaning"), bottom=1)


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
SETTING_TITLES = {
    "guidelines": "Guidelines",
    "scale": "Scale",
    "levels": "What each rating means",
    "links": "Collect word links",
    "suggestions": "Start from the model's",
    "assistance": "Assistance",
    "annotators": "Annotators for each pair",
    "order": "Queue order",
    "marks": "Mark the words that differ",
    "shown_columns": "Columns of the file that annotators see",
    "check_every": "Pairs for each check question",
    "language": "Language",
}


def setting_in_words(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return "; ".join(value) or "none"
    return SCALES[value].title if name == "scale" else ORDERS[value] if name == "order" else str(value)


@dataclass(frozen=True)
class ProjectSettings:
    guidelines: str = ""
    scale: str = "0-5"
    levels: tuple[str, ...] = ()
    """The project's own wording of the scale; the scale's if none is given. For "labels", their names."""
    links: bool = True
    suggestions: bool = True
    """Links and marks start from the model's."""
    assistance: bool = False
    """The model's score and other people's ratings are shown before one has rated."""
    annotators: int = 2
    """How many ratings a pair needs."""
    order: str = "file"
    marks: bool = False
    """Annotators mark the words that differ, each with a kind of change."""
    shown_columns: tuple[str, ...] = ()
    """Those of the file's other columns that annotators see."""
    check_every: int = 10
    """One check question comes with this many pairs."""
    language: str = "en"
    """As the setting of that name. It decides the tokens of new pairs, and the suggestions."""

    def __post_init__(self) -> None:
        read_text("guidelines", self.guidelines, MAX_GUIDELINES)
        for name, choices in (("scale", SCALES), ("order", ORDERS)):
            if not isinstance(value := getattr(self, name), str) or value not in choices:
                raise refusal(name, value, " or ".join(choices))
        for name in ("links", "suggestions", "assistance", "marks"):
            read_flag(name, getattr(self, name))
        if type(self.annotators) is not int or not 1 <= self.annotators <= MAX_ANNOTATORS:
            raise refusal("annotators", self.annotators, f"a whole number from 1 to {MAX_ANNOTATORS}")
        if type(self.check_every) is not int or not 1 <= self.check_every <= 1000:
            raise refusal("check_every", self.check_every, "a whole number from 1 to 1000")
        PARAMETERS["language"].read(self.language)
        standard = SCALES[self.scale].levels
        levels = _texts("levels", self.levels or standard)
        if standard and len(levels) != len(standard):
            raise refusal("levels", levels, f"{len(standard)} descriptions, one for each rating")
        if not standard:
            levels = tuple(name.strip() for name in levels)
            if not (all(levels) and 2 <= len({name.casefold() for name in levels}) == len(levels) <= MAX_LABELS):
                raise refusal("labels", list(levels), f"2 to {MAX_LABELS} different names")
        object.__setattr__(self, "levels", levels)
        object.__setattr__(self, "shown_columns", _texts("shown_columns", self.shown_columns))

    @property
    def rating_scale(self) -> Scale:
        usual = SCALES[self.scale]
        return Scale(usual.title, self.levels, usual.names if usual.levels else self.levels, usual.bottom)

    def keeps_ratings_of(self, earlier: "ProjectSettings") -> bool:
        """Whether answers under the earlier settings still mean what they did. Labels may be added at the end."""
        names = earlier.rating_scale.names
        return self.scale == earlier.scale and self.rating_scale.names[: len(names)] == names

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_dict(content: Mapping[str, Any]) -> "ProjectSettings":
        return ProjectSettings(
            **{field.name: content[field.name] for field in fields(ProjectSettings) if field.name in content}
        )


def _texts(field: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise refusal(field, value, "a list of texts")
    return tuple(read_text(field, text, MAX_LEVEL) for text in value)
