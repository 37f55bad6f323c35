"""Which of a Label Studio file's controls holds the ratings, and on what scale."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, NamedTuple

from synwmd_core.annotation.exchange.label_studio.writing import META, RATING
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.scales_and_orders import SCALES, Scale
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.errors import InputError
from synwmd_core.support.validation import Between, refusal, validated
from synwmd_core.tables.cells import number

Task = Mapping[str, Any]
Range = tuple[float, float]

_RATING_KINDS = ("rating", "number", "choices")
USUAL_STARS = (1, 5)


class Result(NamedTuple):
    control: str
    kind: str
    value: Any


@dataclass
class Control:
    name: str
    kind: str
    values: dict[Any, None] = field(default_factory=dict)
    """In the order in which they first appear."""

    @property
    def numbers(self) -> list[float] | None:
        """None if a choice is a word."""
        found = [number(value) if isinstance(value, str) else value for value in self.values]
        return None if None in found else [float(value) for value in found if value is not None]


@dataclass
class Survey:
    """What a whole file's annotations use."""

    controls: dict[str, Control] = field(default_factory=dict)
    has_notes: bool = False
    has_regions: bool = False
    is_ours: bool = False

    def add(self, task: Task) -> None:
        with understood():
            self.is_ours |= META in meta_of(task)
            for annotation in annotations_of(task):
                for name, kind, value in results_of(annotation):
                    self.has_notes |= kind == "textarea"
                    self.has_regions |= kind not in (*_RATING_KINDS, "textarea")
                    if kind in _RATING_KINDS:
                        values = value if kind == "choices" else [value]
                        if not all(isinstance(x, str) or math.isfinite(x) for x in values):
                            raise refusal(name, value, "a number or a choice")
                        self.controls.setdefault(name, Control(name, kind)).values |= dict.fromkeys(values)

    def chosen(self, name: str | None) -> Control | None:
        listed = ", ".join(self.controls)[:200]
        if name is not None and name not in self.controls:
            raise InputError(f"The file has no control “{name[:60]}”. Name one of: {listed or 'it has none'}.")
        if name is None and self.is_ours and RATING in self.controls:
            return self.controls[RATING]
        if name is None and len(self.controls) > 1:
            raise InputError(
                f"The file's annotations use several controls: {listed}. Name the one that rates the pair, "
                "with --control."
            )
        return self.controls[name] if name is not None else next(iter(self.controls.values()), None)


@contextmanager
def understood() -> Iterator[None]:
    try:
        yield
    except (TypeError, KeyError, AttributeError, IndexError, OverflowError) as error:
        raise InputError("It is not a task as Label Studio exports it. Export again, as JSON.") from error


def meta_of(task: Task) -> Mapping[str, Any]:
    return meta if isinstance(meta := task.get("meta"), dict) else {}


def annotations_of(task: Task) -> Iterable[Mapping[str, Any]]:
    return task.get("annotations") or task.get("completions") or ()


def person_of(annotation: Mapping[str, Any]) -> object:
    person = annotation.get("completed_by") or "unnamed"
    person = person.get("email") or person["id"] if isinstance(person, dict) else person
    return f"user {person:.0f}" if isinstance(person, int | float) else person


def results_of(annotation: Mapping[str, Any]) -> Iterator[Result]:
    """A result on a part of a text is of the kind "region", whatever its control."""
    for result in annotation.get("result") or ():
        value, kind = result.get("value") or {}, result.get("type")
        name = str(result.get("from_name", kind))
        if "start" in value or kind not in (*_RATING_KINDS, "textarea"):
            yield Result(name, "region", None)
        elif (given := value["text" if kind == "textarea" else kind]) not in (None, []):
            yield Result(name, kind, given)


def range_of(control: Control, given: Range | None, is_ours: bool) -> Range | None:
    """The ends of the control's scale. None where nothing tells them, so that its values count as they are."""
    if given is not None:
        if not (math.isfinite(given[1] - given[0]) and given[0] != given[1]) or control.numbers is None:
            raise InputError(
                f"The control “{control.name[:60]}” cannot run from {given[0]:g} to {given[1]:g}. A range is two "
                "different numbers, for a control that holds numbers."
            )
        return given
    if control.kind != "rating" or is_ours:
        return None
    if (most := max(control.numbers or [0])) > USUAL_STARS[1]:
        raise InputError(
            f"The control “{control.name[:60]}” has up to {most:g} stars, and the file does not say how many it "
            "offered. Give its two ends, such as --range 1 10."
        )
    return USUAL_STARS


def fitting_settings(control: Control, ends: Range | None, rules: ProjectSettings) -> ProjectSettings:
    """For a new project: the scale that the control calls for."""
    if control.numbers is not None:
        name = "{:g}-{:g}".format(*ends).replace("0-1", "binary") if ends else ""
        return replace(rules, scale=name, levels=()) if name in SCALES else rules
    choices = list(map(str, control.values))
    if set(choices) <= set(SCALES["relations"].names):
        return replace(rules, scale="relations", levels=())
    if all(gold_value(choice) in (0, 1) for choice in choices):
        return replace(rules, scale="binary", levels=())
    return replace(rules, scale="labels", levels=(*choices, *["Other"] * (len(choices) == 1)))


def rating_of(scale: Scale, result: Result, ends: Range | None) -> object:
    """The result as a record's rating."""
    if result.kind == "choices" and len(result.value) > 1:
        raise refusal(result.control, result.value, "one choice for a pair")
    value = result.value[0] if result.kind == "choices" else result.value
    if scale.is_nominal:
        # As text, or a number would be taken for a label's place.
        return value if isinstance(value, str) else f"{value:g}"
    if ends is None:
        return value
    if result.kind == "rating" and value == 0 < min(ends):
        return None  # The stars were cleared.
    start, end = ends
    in_range = Annotated[float, Between(min(ends), max(ends))]
    given = validated(in_range, number(value) if isinstance(value, str) else value, result.control)
    return round(scale.bottom + (scale.top - scale.bottom) * (given - start) / (end - start), 4)
