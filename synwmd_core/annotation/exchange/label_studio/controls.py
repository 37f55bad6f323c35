"""Which of a Label Studio file's controls holds the ratings, and on what scale."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple

from synwmd_core.annotation.exchange.label_studio.writing import META, RATING
from synwmd_core.annotation.scales_and_orders import Scale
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
    """Whether there are results that we have no place for, such as labels on a part of a text."""
    is_ours: bool = False
    """Whether the tasks came from an export of ours."""

    def add(self, task: Task) -> None:
        with understood():
            if META in meta_of(task):
                self.is_ours = True
            for annotation in annotations_of(task):
                for result in results_of(annotation):
                    self._add_result(result)

    def _add_result(self, result: Result) -> None:
        name, kind, value = result
        if kind == "textarea":
            self.has_notes = True
        elif kind not in _RATING_KINDS:
            self.has_regions = True
        else:
            values = value if kind == "choices" else [value]
            if not all(isinstance(one, str) or math.isfinite(one) for one in values):
                raise refusal(name, value, "a number or a choice")
            self.controls.setdefault(name, Control(name, kind)).values |= dict.fromkeys(values)

    def chosen(self, name: str | None) -> Control | None:
        """The control that rates the pair: the one that the user named, or else the only one."""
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
    """Whatever goes wrong in taking a task apart becomes one message."""
    try:
        yield
    except (TypeError, KeyError, AttributeError, IndexError, OverflowError) as error:
        raise InputError("It is not a task as Label Studio exports it. Export again, as JSON.") from error


def meta_of(task: Task) -> Mapping[str, Any]:
    meta = task.get("meta")
    return meta if isinstance(meta, dict) else {}


def annotations_of(task: Task) -> Iterable[Mapping[str, Any]]:
    return task.get("annotations") or task.get("completions") or ()


def person_of(annotation: Mapping[str, Any]) -> object:
    person = annotation.get("completed_by") or "unnamed"
    if isinstance(person, dict):
        person = person.get("email") or person["id"]
    return f"user {person:.0f}" if isinstance(person, int | float) else person


def results_of(annotation: Mapping[str, Any]) -> Iterator[Result]:
    """A result on a part of a text is of the kind "region", whatever its control."""
    for result in annotation.get("result") or ():
        value = result.get("value") or {}
        kind = result.get("type")
        name = str(result.get("from_name", kind))
        if "start" in value or kind not in (*_RATING_KINDS, "textarea"):
            yield Result(name, "region", None)
            continue
        given = value["text" if kind == "textarea" else kind]
        if given not in (None, []):
            yield Result(name, kind, given)


def range_of(control: Control, given: Range | None, is_ours: bool) -> Range | None:
    """The ends of the control's scale. None where nothing tells them, so that its values count as they are."""
    if given is not None:
        low, high = given
        if not math.isfinite(high - low) or low == high or control.numbers is None:
            raise InputError(
                f"The control “{control.name[:60]}” cannot run from {low:g} to {high:g}. A range is two "
                "different numbers, for a control that holds numbers."
            )
        return given
    if control.kind != "rating" or is_ours:
        return None
    most = max(control.numbers or [0])
    if most > max(USUAL_STARS):
        raise InputError(
            f"The control “{control.name[:60]}” has up to {most:g} stars, and the file does not say how many it "
            "offered. Give its two ends, such as --range 1 10."
        )
    return USUAL_STARS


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
    if result.kind == "rating" and value == 0 and min(ends) > 0:
        return None  # The stars were cleared.
    start, end = ends
    in_range = Annotated[float, Between(min(ends), max(ends))]
    given = validated(in_range, number(value) if isinstance(value, str) else value, result.control)
    return round(scale.bottom + (scale.top - scale.bottom) * (given - start) / (end - start), 4)
