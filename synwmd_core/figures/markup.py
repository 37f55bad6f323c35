"""HTML from the templates in assets/, with every value escaped."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from synwmd_core.support.paths import asset


@dataclass(frozen=True)
class Card:
    """A headline number, perhaps with the sum that leads to it."""

    label: str
    figure: str
    note: str = ""
    lines: Sequence[tuple[str, str]] = ()
    leading: bool = False


def _keep_line_breaks(value: object) -> object:
    # Streamlit removes the indentation of the HTML that it is given, which would change a user's lines.
    if isinstance(value, str) and not isinstance(value, Markup):
        return escape(value).replace("\n", Markup("&#10;"))
    return value


@cache
def templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(asset("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_keep_line_breaks,
    )


def part(name: str, *arguments: object, **named: object) -> Markup:
    """Calls the macro of this name in assets/templates/parts.html."""
    macro = getattr(templates().get_template("parts.html").module, name)
    return Markup(macro(*arguments, **named))
