"""The scale for a new project whose file has ratings and no settings."""

from collections.abc import Sequence
from dataclasses import replace

from synwmd_core.annotation.exchange.label_studio.controls import Control, fitting_settings
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.scales_and_orders import SCALES
from synwmd_core.datasets.files.pair_columns import gold_value
from synwmd_core.tables.cells import number
from synwmd_core.tables.column_names import squeezed

_NO_VALUE = ("", "na", "nan", "null")


def settings_for(ratings: Sequence[object], rules: ProjectSettings) -> ProjectSettings:
    """A stray cell never turns a scale into labels. It does not fit the scale then, and reading it names it."""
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
    return fitting_settings(Control("rating", "choices", dict.fromkeys(spellings.values())), None, rules)
