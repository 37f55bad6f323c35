"""The calibration's file formats, both JSON: rating curves, or a team's head for the meaning check."""

import json
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, StrictStr, model_validator

from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.rating.curves import ANY_ONE, ANY_TWO, Calibration, Curve
from synwmd_core.pairs.rating.team_head import FirstTeamHead, TeamHead
from synwmd_core.settings import PARAMETERS
from synwmd_core.support.atomic import replacing
from synwmd_core.support.validation import FlagAsNumber, Model, satisfies
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat("synwmd-calibration", 1, "calibration", "Make one with: synwmd calibrate FILE --out FILE")
_HEAD_FILE = StoredFormat("synwmd-team-check", 2, _FILE.noun, _FILE.remedy)

_MAX_TEXT = 200
_MAX_BANDS = 100
_MAX_SIZE = 1e12
"""Of a weight or a count."""


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:_MAX_TEXT]))


def _setting(name: str, value: object) -> object:
    if name == "method":
        return method_entry(str(value)).name
    if name == "language" and value in (ANY_ONE, ANY_TWO):
        return value
    return PARAMETERS[name].read(value)


def _settings(scope: dict[str, object]) -> dict[str, object]:
    return {name: _setting(name, value) for name, value in scope.items()}


def _never_falls(values: tuple[float, ...]) -> bool:
    return all(left <= right for left, right in pairwise(values))


def _always_rises(values: tuple[float, ...]) -> bool:
    return all(left < right for left, right in pairwise(values))


_Printable = Annotated[str, PlainValidator(_printable)]
_Weight = Annotated[float, Field(strict=True, gt=-_MAX_SIZE, lt=_MAX_SIZE)] | FlagAsNumber
_Similarity = Annotated[float, Field(strict=True, ge=0, le=1)] | FlagAsNumber
_Rating = Annotated[float, Field(strict=True, ge=0, le=FULL_MARKS)] | FlagAsNumber
_Count = Annotated[Annotated[float, Field(strict=True, ge=0, le=_MAX_SIZE)] | FlagAsNumber, AfterValidator(int)]
_Similarities = Annotated[tuple[_Similarity, ...], Field(min_length=2)]
_Ratings = Annotated[tuple[_Rating, ...], Field(min_length=2)]


class _StoredCurve(Model):
    """The fields of ``Curve``."""

    scope: Annotated[dict[StrictStr, Any], AfterValidator(_settings), satisfies(lambda scope: "method" in scope)]
    similarities: Annotated[_Similarities, satisfies(_always_rises)]
    ratings: Annotated[_Ratings, satisfies(_never_falls)]
    lows: _Ratings
    highs: _Ratings
    quantiles: Annotated[_Similarities, satisfies(_never_falls)]
    counts: Annotated[tuple[_Count, ...], Field(min_length=2, max_length=_MAX_BANDS), satisfies(any)]

    @model_validator(mode="after")
    def _has_one_value_a_knot(self) -> Self:
        if not len(self.similarities) == len(self.ratings) == len(self.lows) == len(self.highs):
            raise ValueError("the lengths differ")
        return self


class _StoredCurves(Model):
    source: _Printable
    curves: Annotated[tuple[_StoredCurve, ...], Field(min_length=1)]

    def calibration(self) -> Calibration:
        return Calibration(tuple(Curve(**dict(curve)) for curve in self.curves), self.source)


class _StoredFirstHead(Model):
    """The source, and the fields of ``FirstTeamHead``."""

    source: _Printable
    model: _Printable
    fingerprint: _Printable
    labels: Annotated[int, PlainValidator(int)]
    bias: _Weight
    features: dict[StrictStr, _Weight]
    state: Annotated[tuple[_Weight, ...], BeforeValidator(tuple)]

    def calibration(self) -> Calibration:
        return Calibration((), self.source, FirstTeamHead(**self._of_the_head()))

    def _of_the_head(self) -> dict[str, Any]:
        return {name: value for name, value in self if name != "source"}


class _StoredHead(_StoredFirstHead):
    """The source, and the fields of ``TeamHead``."""

    languages: Annotated[tuple[_Printable, ...], BeforeValidator(tuple)]

    def calibration(self) -> Calibration:
        return Calibration((), self.source, TeamHead(**self._of_the_head()))


def calibration_to_bytes(calibration: Calibration) -> bytes:
    """One curve a line."""
    if calibration.head:
        content = _HEAD_FILE.heading | {"source": calibration.source} | asdict(calibration.head)
        if isinstance(calibration.head, FirstTeamHead):
            content["version"] = 1
        return f"{json.dumps(content, separators=(',', ':'))}\n".encode()
    opening = json.dumps(_FILE.heading | {"source": calibration.source})
    curves = ",\n".join(json.dumps(asdict(curve), separators=(",", ":")) for curve in calibration.curves)
    return f'{opening[:-1]}, "curves": [\n{curves}\n]}}\n'.encode()


def calibration_from_bytes(content: bytes, name: str) -> Calibration:
    with _FILE.reading(name):
        _FILE.check_size(len(content), name)
        stored = json.loads(content)
        if stored["format"] == _HEAD_FILE.tag:
            _HEAD_FILE.check_heading(stored, name)
            model = _StoredFirstHead if stored["version"] == 1 else _StoredHead
            return _HEAD_FILE.validated(model, stored, name).calibration()
        _FILE.check_heading(stored, name)
        return _FILE.validated(_StoredCurves, stored, name).calibration()


def read_calibration(path: Path) -> Calibration:
    return calibration_from_bytes(_FILE.bytes_at(path), path.name)


def write_calibration(calibration: Calibration, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(calibration_to_bytes(calibration))
