"""What a public result offers a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def _notebook() -> Any:
    # Figures are made from the records, so the records can only find them by name.
    return import_module("synwmd_core.figures.notebook")


class Drawable:
    def figures(self) -> dict[str, "Figure"]:
        """Its Plotly figures, by name."""
        return dict(_notebook().figures_of(self))

    def to_html(self) -> str:
        """A report with every chart, as one page that needs no network."""
        return str(_notebook().report_of(self))

    def _repr_html_(self) -> str:
        return str(_notebook().frame_of(self))
