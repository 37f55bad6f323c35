"""What a project asks of its annotators. Light enough for ``synwmd --help``."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from synwmd_core.annotation.fields import read_flag, read_number, read_text, refusal

MAX_GUIDELINES = 20_000
MAX_LEVEL = 300
MAX_ANNOTATORS = 100


@dataclass(frozen=True)
class Scale:
    title: str
    levels: tuple[str, ...]
    """What each rating means, from 0 up."""

    @property
    def top(self) -> int:
        return len(self.levels) - 1

    @property
    def is_binary(self) -> bool:
        return self.top == 1

    @property
    def tolerance(self) -> int:
        """Ratings further apart than this are in dispute."""
        return 0 if self.is_binary else 1

    def read(self, value: object) -> float | None:
        """Graded scales take fractions, which other tools and adjudicators give."""
        if value is None:
            return None
        if not self.is_binary:
            return read_number("rating", value, 0, self.top)
        if not isinstance(value, int | float) or value not in (0, 1):
            raise refusal("rating", value, "1 for a paraphrase and 0 otherwise")
        return float(value)

    def label(self, rating: float) -> str:
        return ("No", "Yes")[int(rating)] if self.is_binary else f"{rating:g}"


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
    "binary": Scale("Paraphrase, yes or no", ("Not a paraphrase", "A paraphrase: each says what the other says")),
}

ORDERS = {"file": "As in the file", "shuffled": "Shuffled", "informative": "Most informative first"}


@dataclass(frozen=True)
class ProjectSettings:
    guidelines: str = ""
    scale: str = "0-5"
    levels: tuple[str, ...] = ()
    """The project's own wording of the scale; the scale's if none is given."""
    links: bool = True
    suggestions: bool = True
    """Links start from the model's."""
    assistance: bool = False
    """The model's score and other people's ratings are shown before one has rated."""
    annotators: int = 2
    """How many ratings a pair needs."""
    order: str = "file"

    def __post_init__(self) -> None:
        read_text("guidelines", self.guidelines, MAX_GUIDELINES)
        for name, choices in (("scale", SCALES), ("order", ORDERS)):
            if not isinstance(value := getattr(self, name), str) or value not in choices:
                raise refusal(name, value, " or ".join(choices))
        for name in ("links", "suggestions", "assistance"):
            read_flag(name, getattr(self, name))
        if type(self.annotators) is not int or not 1 <= self.annotators <= MAX_ANNOTATORS:
            raise refusal("annotators", self.annotators, f"a whole number from 1 to {MAX_ANNOTATORS}")
        standard = SCALES[self.scale].levels
        levels = self.levels or standard
        if not isinstance(levels, list | tuple) or len(levels) != len(standard):
            raise refusal("levels", levels, f"{len(standard)} descriptions, one for each rating")
        object.__setattr__(self, "levels", tuple(read_text("levels", text, MAX_LEVEL) for text in levels))

    @property
    def rating_scale(self) -> Scale:
        return Scale(SCALES[self.scale].title, self.levels)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_dict(content: Mapping[str, Any]) -> "ProjectSettings":
        return ProjectSettings(
            **{field.name: content[field.name] for field in fields(ProjectSettings) if field.name in content}
        )
