"""The calibration's file formats, both JSON: rating curves, or a team's head for the meaning check."""

import json
import math
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.pairs.explanation import FULL_MARKS
from synwmd_core.pairs.methods.registry import method_entry
from synwmd_core.pairs.rating.curves import ANY_ONE, ANY_TWO, Calibration, Curve
from synwmd_core.pairs.rating.team_head import TeamHead
from synwmd_core.settings import PARAMETERS
from synwmd_core.support.atomic import replacing
from synwmd_core.support.versioned import StoredFormat

_FILE = StoredFormat("synwmd-calibration", 1, "calibration", "Make one with: synwmd calibrate FILE --out FILE")
_HEAD_FILE = StoredFormat("synwmd-team-check", 1, _FILE.noun, _FILE.remedy)


def calibration_to_bytes(calibration: Calibration) -> bytes:
    """One curve a line."""
    if calibration.head:
        content = _HEAD_FILE.heading | {"source": calibration.source} | asdict(calibration.head)
        return f"{json.dumps(content, separators=(',', ':'))}\n".encode()
    opening = json.dumps(_FILE.heading | {"source": calibration.source})
    curves = ",\n".join(json.dumps(asdict(curve), separators=(",", ":")) for curve in calibration.curves)
    return f'{opening[:-1]}, "curves": [\n{curves}\n]}}\n'.encode()


def calibration_from_bytes(content: bytes, name: str) -> Calibration:
    with _FILE.reading(name):
        _FILE.check_size(len(content), name)
        if json.loads(content)["format"] == _HEAD_FILE.tag:
            stored = _HEAD_FILE.decoded(content, name)
            return Calibration((), _printable(stored["source"]), _head(stored))
        stored = _FILE.decoded(content, name)
        if not (curves := tuple(map(_curve, stored["curves"]))):
            raise ValueError("no curve")
        return Calibration(curves, _printable(stored["source"]))


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text[:200]))


def _head(stored: dict[str, Any]) -> TeamHead:
    features = {name: _weight(weight) for name, weight in stored["features"].items()}
    model = _printable(stored["model"]), _printable(stored["fingerprint"])
    return TeamHead(
        *model, int(stored["labels"]), _weight(stored["bias"]), features, tuple(map(_weight, stored["state"]))
    )


def _weight(value: float) -> float:
    if not math.fabs(value) < 1e12:
        raise ValueError("not a weight")
    return float(value)


def _numbers(stored: list[float], top: float) -> tuple[float, ...]:
    if len(stored) < 2 or not all(0 <= value <= top for value in stored):
        raise ValueError("values out of range")
    return tuple(map(float, stored))


def _setting(name: str, value: object) -> object:
    if name == "language" and value in (ANY_ONE, ANY_TWO):
        return value
    try:
        return method_entry(str(value)).name if name == "method" else PARAMETERS[name].read(value)
    except InputError as error:
        raise ValueError("not a setting") from error


def _curve(stored: dict[str, Any]) -> Curve:
    scope = {name: _setting(name, value) for name, value in stored["scope"].items()}
    knots, quantiles = _numbers(stored["similarities"], 1), _numbers(stored["quantiles"], 1)
    ratings, lows, highs = (_numbers(stored[key], FULL_MARKS) for key in ("ratings", "lows", "highs"))
    counts = tuple(map(int, _numbers(stored["counts"], 1e12)))
    if not (
        "method" in scope
        and len(knots) == len(ratings) == len(lows) == len(highs)
        and all(left < right for left, right in pairwise(knots))
        and all(left <= right for values in (ratings, quantiles) for left, right in pairwise(values))
        and any(counts)
        and len(counts) <= 100
    ):
        raise ValueError("not a curve")
    return Curve(scope, knots, ratings, lows, highs, quantiles, counts)


def read_calibration(path: Path) -> Calibration:
    return calibration_from_bytes(_FILE.bytes_at(path), path.name)


def write_calibration(calibration: Calibration, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(calibration_to_bytes(calibration))
