"""The groups of pairs that error analysis tries. They depend on the texts and the columns, and on no score."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from synwmd_core.datasets.weaknesses.traits import Traits
from synwmd_core.pairs.differences.kinds import DIFFERENCE_KINDS
from synwmd_core.support.arrays import Flags, Floats
from synwmd_core.tables.cells import excerpt, number

MOST_VALUES = 40
"""Of one column. With more, the commonest are tried."""
_FEW_NUMBERS = 10
"""A column with more different numbers is cut into quarters."""
_QUARTER = 0.25
_LONGEST_VALUE = 80


class Group(NamedTuple):
    name: str
    """It completes "The model is wrong where …"."""
    members: Flags
    """(pairs,)"""
    kind: str = ""
    """The key of its words in ``Traits.marks``, if it has such words."""


class _Measure(NamedTuple):
    """Its two groups are about the lowest and the highest quarter of the pairs. A name has a place for the limit."""

    of: Callable[[Traits], float | None]
    if_low: str
    if_high: str


_MEASURES = (
    _Measure(
        lambda traits: round(sum(traits.lengths) / 2),
        "the texts are short (up to {:.0f} words)",
        "the texts are long (from {:.0f} words)",
    ),
    _Measure(
        lambda traits: round(max(traits.lengths) / max(1, min(traits.lengths)), 1),
        "",
        "the lengths differ (by a factor from {:.1f})",
    ),
    _Measure(
        lambda traits: None if traits.shared is None else round(traits.shared, 2),
        "few words are shared (up to {:.0%})",
        "many words are shared (from {:.0%})",
    ),
    _Measure(
        lambda traits: traits.depth,
        "the trees are flat (up to {:.0f} levels)",
        "a tree is deep (from {:.0f} levels)",
    ),
)


def groups_of(traits: Sequence[Traits], columns: Mapping[str, Sequence[str]]) -> tuple[list[Group], list[str]]:
    """The groups that have a member, and notes for the user. ``columns`` has each pair's cell by a column's name."""
    groups = [
        Group(name, np.array([kind in own.marks for own in traits]), kind) for kind, name in DIFFERENCE_KINDS.items()
    ]
    for measure in _MEASURES:
        groups += _ends(measure, np.array([measure.of(own) for own in traits], float))
    notes = []
    for column, cells in columns.items():
        own = list(_by_column(column, [cell.strip() for cell in cells]))
        groups += own[:MOST_VALUES]
        if len(own) > MOST_VALUES:
            notes.append(f"Of the column {excerpt(column)}, only the {MOST_VALUES} commonest values were tried.")
    return [group for group in groups if group.members.any()], notes


def _ends(measure: _Measure, values: Floats) -> Iterator[Group]:
    limits = np.unique(values[~np.isnan(values)])
    for name, is_within in ((measure.if_low, np.less_equal), (measure.if_high, np.greater_equal)):
        if name and len(limits) > 1:
            shares = np.array([is_within(values, limit).mean() for limit in limits])
            limit = limits[np.abs(shares - _QUARTER).argmin()]
            yield Group(name.format(limit), is_within(values, limit))


def _by_column(column: str, cells: Sequence[str]) -> Iterator[Group]:
    """The commonest value first. Case, spacing and a full stop do not count: people type a label in many ways."""
    values = np.array([number(cell) for cell in cells], float)
    is_blank = np.array([not cell for cell in cells])
    if not np.isnan(values[~is_blank]).any() and len(np.unique(values[~is_blank])) > _FEW_NUMBERS:
        yield from _quarters(column, values)
        yield Group(f"{column} is blank", is_blank)
        return
    keys = [" ".join(unicodedata.normalize("NFKC", cell).casefold().split()).removesuffix(".") for cell in cells]
    spellings = dict(pair for pair, _ in reversed(Counter(zip(keys, cells, strict=True)).most_common()))
    codes = {key: code for code, key in enumerate(spellings)}
    coded = np.array([codes[key] for key in keys])
    for key, _ in Counter(keys).most_common(MOST_VALUES + 1):
        yield Group(
            f"{column} is {excerpt(spellings[key], _LONGEST_VALUE)}" if key else f"{column} is blank",
            coded == codes[key],
        )


def _quarters(column: str, values: Floats) -> Iterator[Group]:
    is_given = ~np.isnan(values)
    quarter_of = np.searchsorted(np.quantile(values[is_given], [0.25, 0.5, 0.75]), values)
    for quarter in np.unique(quarter_of[is_given]):
        members = is_given & (quarter_of == quarter)
        yield Group(f"{column} is {values[members].min():.10g} to {values[members].max():.10g}", members)
