"""The scripts and styles that draw charts: served once by the app, and inlined in reports."""

import importlib.util
import json
from functools import cache
from pathlib import Path

from synwmd_core.support.paths import asset

_CHART_SCRIPTS = [
    "base",
    "words",
    "lighting",
    "plot",
    "plan",
    "ribbon-layouts",
    "ribbon",
    "tree-layouts",
    "tree",
    "working",
    "save",
    "panel",
]


@cache
def web_text(name: str) -> str:
    return asset(f"web/{name}").read_text(encoding="utf-8")


def chart_script() -> str:
    """Our own chart code as one script. It finds the libraries beside itself; inlined, it has no origin."""
    body = "\n".join(web_text(f"charts/{name}.js") for name in _CHART_SCRIPTS)
    given = f"const ORIGIN = document.currentScript.src;\nconst THEME = {json.dumps(web_text('theme.css'))};"
    return f'(() => {{\n"use strict";\n{given}\n{body}\n}})();\n'


def tab_script() -> str:
    """What each of the app's tabs runs before Streamlit starts."""
    body = "\n".join(web_text(f"tab/{name}.js") for name in ("storage", "address", "boxes", "lists"))
    return f'(() => {{\n"use strict";\n{body}\n}})();\n'


def _package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


def plotly_script() -> Path:
    return _package_folder("plotly") / "package_data" / "plotly.min.js"


def vis_script() -> Path:
    return max(_package_folder("pyvis").glob("templates/lib/vis-*/vis-network.min.js"))
