"""The scale for a new project whose file has ratings and no settings."""

from collections.abc import Sequence
from dataclasses import replace

from synwmd_core.annotation.exchange.label_studio.controls import Control, Range
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.scales_and_orders import SCALES
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.tables.cells import number
from synwmd_core.tables.column_names import squeezed

_NO_VALUE = ("", "na", "nan", "null")


def settings_for_control(control: Control, ends: Range | None, rules: ProjectSettings) -> ProjectSettings:
    """``rules``, with the scale that a control of Label Studio's calls for."""
    if control.numbers is None:
        return _settings_for_choices([str(value) for value in control.values], rules)
    if ends is None:
        return rules
    low, high = ends
    name = f"{low:g}-{high:g}"
    if name == "0-1":
        name = "binary"
    return replace(rules, scale=name, levels=()) if name in SCALES else rules


def settings_for_ratings(ratings: Sequence[object], rules: ProjectSettings) -> ProjectSettings:
    """``rules``, with the scale that most of a column's cells fit.

    A stray cell never turns a scale into labels. It does not fit the scale then, and reading it names it.
    """
    cells = [str(rating).strip() for rating in ratings if isinstance(rating, str | int | float)]
    cells = [cell for cell in cells if squeezed(cell) not in _NO_VALUE]
    words = [cell for cell in cells if number(cell) is None]
    if not words:
        return rules
    yes_or_no = [cell for cell in cells if gold_value(cell) in (0, 1)]
    relations = [cell for cell in cells if cell.casefold() in SCALES["relations"].names]
    if 2 * len(relations) > len(cells):
        return replace(rules, scale="relations", levels=())
    numbers = [cell for cell in cells if number(cell) is not None]
    if 2 * len(yes_or_no) > len(cells) and set(numbers) < set(yes_or_no):
        return replace(rules, scale="binary", levels=())
    if numbers:
        return rules
    spellings: dict[str, str] = {}
    for word in words:
        spellings.setdefault(word.casefold(), word)
    return _settings_for_choices(list(spellings.values()), rules)


def _settings_for_choices(choices: list[str], rules: ProjectSettings) -> ProjectSettings:
    if set(choices) <= set(SCALES["relations"].names):
        return replace(rules, scale="relations", levels=())
    if all(gold_value(choice) in (0, 1) for choice in choices):
        return replace(rules, scale="binary", levels=())
    if len(choices) == 1:
        # A project needs two labels.
        choices = [*choices, "Other"]
    return replace(rules, scale="labels", levels=tuple(choices))
