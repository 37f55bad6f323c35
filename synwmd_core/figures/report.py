"""A report: blocks of HTML and charts in one file that needs no network."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from synwmd_core.figures.chart import Chart, ChartTable
from synwmd_core.figures.markup import part, templates
from synwmd_core.figures.scripts import chart_script, plotly_script, vis_script, web_text
from synwmd_core.settings import Settings

Block = Markup | Sequence[Chart]
"""Markup from ``part``, or a panel of charts."""

_LIBRARIES = {"plotly": plotly_script, "plan": plotly_script, "tree": vis_script}


def settings_blocks(settings: Settings, extras: Sequence[tuple[str, str]] = ()) -> list[Block]:
    rows = [(name, str(value)) for name, value in settings.to_dict().items()] + list(extras)
    return [
        part("heading", "Settings", "All that is needed to get the same numbers again."),
        part("table", ChartTable(("Setting", "Value"), rows), "Settings"),
    ]


def styles_block(name: str) -> Markup:
    """A further style sheet from assets/web/."""
    return Markup("<style>{}</style>").format(Markup(web_text(name)))


def html_report(title: str, blocks: Sequence[Block], still_trees: bool = False) -> str:
    """With ``still_trees``, trees are drawn as still pictures, which spares the script of vis-network."""
    kinds = [chart.kind for block in blocks if not isinstance(block, str) for chart in block]
    return _page(title, blocks, [kind for kind in kinds if not (still_trees and kind == "tree")])


def scripts_page(charts: Sequence[Chart]) -> str:
    """An empty page that can draw these charts as still pictures."""
    return _page("", [], [chart.kind for chart in charts if chart.kind != "tree"])


def _page(title: str, blocks: Sequence[Block], kinds: Sequence[str]) -> str:
    """It has the libraries that charts of these ``kinds`` need."""
    panels = {
        index: [_for_paper(chart).to_dict() for chart in block]
        for index, block in enumerate(blocks)
        if not isinstance(block, str)
    }
    needed = dict.fromkeys(_LIBRARIES[kind] for kind in kinds if kind in _LIBRARIES)
    libraries = [path_of().read_text(encoding="utf-8") for path_of in needed]
    scripts = "\n;".join([*libraries, chart_script()]).replace("</script", r"<\/script")
    styles = web_text("theme.css") + web_text("report.css")
    template = templates().get_template("report.html")
    return template.render(title=title, blocks=blocks, panels=panels, scripts=Markup(scripts), styles=Markup(styles))


def _for_paper(chart: Chart) -> Chart:
    """Paper has neither tabs nor disclosures."""
    return replace(chart, tab="", folded="", title=" · ".join(filter(None, (chart.tab, chart.title))))
