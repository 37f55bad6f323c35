"""The calibration's file format: JSON."""

import json
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from synwmd_core.errors import InputError
from synwmd_core.explanation import FULL_MARKS
from synwmd_core.rating.curves import Calibration, Curve
from synwmd_core.settings import PARAMETERS
from synwmd_core.support.atomic import replacing

FORMAT_VERSION = 1
_FORMAT = "synwmd-calibration"
_MAX_BYTES = 1 << 20


def calibration_to_bytes(calibration: Calibration) -> bytes:
    """One curve a line."""
    opening = json.dumps({"format": _FORMAT, "version": FORMAT_VERSION, "source": calibration.source})
    curves = ",\n".join(json.dumps(asdict(curve), separators=(",", ":")) for curve in calibration.curves)
    return f'{opening[:-1]}, "curves": [\n{curves}\n]}}\n'.encode()


def calibration_from_bytes(content: bytes, name: str) -> Calibration:
    try:
        stored = json.loads(content) if len(content) <= _MAX_BYTES else {}
        if stored["format"] != _FORMAT:
            raise ValueError("another format")
        is_newer = stored["version"] > FORMAT_VERSION
        if not is_newer:
            curves = tuple(map(_curve, stored["curves"]))
            source = "".join(filter(str.isprintable, stored["source"][:200]))
            if not curves:
                raise ValueError("no curve")
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(
            f"{name} is not a calibration, or is damaged. Make one with: synwmd calibrate FILE --out FILE"
        ) from error
    if is_newer:
        raise InputError(f"{name} was written by a newer version of synwmd. Upgrade to read it.")
    return Calibration(curves, source)


def _numbers(stored: list[float], top: float) -> tuple[float, ...]:
    if len(stored) < 2 or not all(0 <= value <= top for value in stored):
        raise ValueError("values out of range")
    return tuple(map(float, stored))


def _curve(stored: dict[str, Any]) -> Curve:
    scope = {name: PARAMETERS[name].read(value) for name, value in stored["scope"].items()}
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
    try:
        with path.open("rb") as file:
            return calibration_from_bytes(file.read(_MAX_BYTES + 1), path.name)
    except OSError as error:
        raise InputError(f"The calibration {path} cannot be read ({error.strerror}). Check the path.") from error


def write_calibration(calibration: Calibration, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(calibration_to_bytes(calibration))
