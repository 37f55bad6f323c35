"""A project's settings: what it asks of its annotators."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainValidator, StrictStr

from synwmd_core.annotation.scales_and_orders import ORDERS, SCALES, Scale
from synwmd_core.settings import PARAMETERS
from synwmd_core.support.validation import Between, Flag, Text, max_characters, refusal, satisfies, validated, wanted

MAX_GUIDELINES = 20_000
MAX_LEVEL = 300
MAX_ANNOTATORS = 100
MAX_CHECK_EVERY = 1_000
MAX_LABELS = 9
"""Each is chosen with one of the keys 1 to 9."""

_ScaleName = Annotated[StrictStr, satisfies(lambda name: name in SCALES), wanted(" or ".join(SCALES))]
_OrderName = Annotated[StrictStr, satisfies(lambda name: name in ORDERS), wanted(" or ".join(ORDERS))]
_Texts = Annotated[tuple[Annotated[Text, max_characters(MAX_LEVEL)], ...], wanted("a list of texts")]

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
    if name == "scale":
        return SCALES[value].title
    if name == "order":
        return ORDERS[value]
    return str(value)


@dataclass(frozen=True)
class ProjectSettings:
    """Making one checks each field against its type, so an instance is always sound."""

    guidelines: Annotated[Text, max_characters(MAX_GUIDELINES)] = ""
    scale: _ScaleName = "0-5"
    levels: Annotated[_Texts, BeforeValidator(lambda levels: levels or ())] = ()
    """The project's own wording of the scale; the scale's if none is given. For "labels", their names."""
    links: Flag = True
    suggestions: Flag = True
    """Links and marks start from the model's."""
    assistance: Flag = False
    """The model's score and other people's ratings are shown before one has rated."""
    annotators: Annotated[int, Between(1, MAX_ANNOTATORS)] = 2
    """How many ratings a pair needs."""
    order: _OrderName = "file"
    marks: Flag = False
    """Annotators mark the words that differ, each with a kind of change."""
    shown_columns: _Texts = ()
    """Those of the file's other columns that annotators see."""
    check_every: Annotated[int, Between(1, MAX_CHECK_EVERY)] = 10
    """One check question comes with this many pairs."""
    language: Annotated[str, PlainValidator(PARAMETERS["language"].read)] = "en"
    """As the setting of that name. It decides the tokens of new pairs, and the suggestions."""

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, validated(field.type, getattr(self, field.name), field.name))
        object.__setattr__(self, "levels", _levels_of(SCALES[self.scale], self.levels))

    @property
    def rating_scale(self) -> Scale:
        usual = SCALES[self.scale]
        names = self.levels if self.scale == "labels" else usual.names
        return Scale(usual.title, self.levels, names, usual.bottom)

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


def _levels_of(scale: Scale, given: tuple[str, ...]) -> tuple[str, ...]:
    """One description for each of the scale's ratings. If it has none, the project's own labels."""
    if scale.levels:
        if given and len(given) != len(scale.levels):
            raise refusal("levels", given, f"{len(scale.levels)} descriptions, one for each rating")
        return given or scale.levels
    labels = [label.strip() for label in given]
    are_different = len({label.casefold() for label in labels}) == len(labels)
    if not (all(labels) and are_different and 2 <= len(labels) <= MAX_LABELS):
        raise refusal("labels", labels, f"2 to {MAX_LABELS} different names")
    return tuple(labels)
