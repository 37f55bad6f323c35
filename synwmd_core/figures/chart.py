"""The record that every figure becomes. The browser draws it, with its table and its downloads."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Cell = str | int | float | None

MAX_LABEL = 22


def colour(name: str) -> str:
    """A colour of assets/web/theme.css, such as "a", "b", "accent" or "muted". It follows the reader's theme."""
    return f"var(--sw-{name})"


def cost_colour(level: float) -> str:
    """The one scale for cost, from 0 (a perfect match) to 1 (unrelated)."""
    return colour(f"cost-{round(100 * min(1.0, max(0.0, level)))}")


COST_SCALE = [[level, cost_colour(level)] for level in (0, 0.5, 1)]


def signed(value: float, digits: int) -> str:
    # Adding 0.0 turns a negative zero into zero.
    return f"{round(value, digits) + 0.0:+.{digits}f}".replace("-", "−")


def shortened(text: str, limit: int = MAX_LABEL) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def plot_text(text: str, limit: int = MAX_LABEL) -> str:
    """Users' text for a Plotly label or hover, which would otherwise interpret tags."""
    return html.escape(shortened(text, limit), quote=False)


def text_width(text: str, size: float) -> float:
    """A generous estimate, in pixels, for type of this size."""
    return size * sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if ord(character) > 0x2000:  # Symbols, emoji and East Asian scripts.
        return 1.2
    if character in "mwMW%@&":
        return 0.85
    return 0.64 if character.isupper() else 0.53


@dataclass(frozen=True)
class ChartTable:
    """The numbers behind a chart, for its table view and its download."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], int | float) for row in self.rows)


@dataclass(frozen=True)
class Chart:
    name: str
    """For its downloads; unique on a page."""
    description: str
    """What it shows, for screen readers."""
    content: Mapping[str, Any]
    """For Plotly, ``data`` and ``layout`` (with a height) as plain lists and dicts. A click reports the point's
    ``customdata``, or the first item of it."""
    table: ChartTable
    kind: Literal["plotly", "tree", "ribbon", "plan", "working"] = "plotly"
    title: str = ""
    side: str = ""
    """"a" or "b", to give the title that sentence's colour."""
    note: str = ""
    tab: str = ""
    """Charts of one panel with different tabs take turns."""
    half: bool = False
    """Whether it may share its row."""
    max_width: int = 0
    folded: str = ""
    """If the first chart of a panel has this, the panel waits behind a disclosure with these words."""

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "table": vars(self.table)}
