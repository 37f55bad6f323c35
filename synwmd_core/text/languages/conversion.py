"""From one unit to another, by pint."""

import threading
from functools import cache
from typing import Any

_OWN_UNITS = (
    "one = 1",
    "b = bit",
    "Bps = byte / second",
    "pounds = pound",
    "business_day = [business_day]",
    "quarter = 3 * month",
    "ten_years = 10 * year",
    "percentage_point = [percentage_point]",
    "basis_point = percentage_point / 100",
    "international_unit = [activity_of_a_drug]",
)
_lock = threading.Lock()


@cache
def _registry() -> Any:
    """Making it takes half a second, so that waits until two different units meet."""
    import pint

    registry: Any = pint.UnitRegistry(on_redefinition="ignore")
    for definition in _OWN_UNITS:
        registry.define(definition)
    return registry


def converted(amount: float, unit: str, wanted: str) -> float | None:
    """None if the two measure different things. Currencies are never converted."""
    if unit == wanted:
        return amount
    if not (unit and wanted) or unit.isupper() or wanted.isupper():
        return None
    import pint

    # pint's own decade is a ratio of ten, and cannot be redefined.
    unit, wanted = (name.replace("decade", "ten_years") for name in (unit, wanted))
    with _lock:
        try:
            return float(_registry().Quantity(amount, unit).to(wanted).magnitude)
        except (pint.PintError, ArithmeticError):
            return None
