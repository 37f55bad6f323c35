"""Results in a notebook: a frame that needs no network, Plotly figures and the report."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from markupsafe import Markup

from synwmd_core.documents.answers.records import AnswerCheck
from synwmd_core.documents.records import DocumentComparison
from synwmd_core.figures.chart import Chart
from synwmd_core.figures.documents.flow import flow_chart
from synwmd_core.figures.documents.views import documents_report
from synwmd_core.figures.pair.answers import answers_card
from synwmd_core.figures.pair.links import alignment_chart
from synwmd_core.figures.pair.sankey import plan_figure
from synwmd_core.figures.pair.steps import pair_report, receipt_blocks, step_blocks, working_blocks
from synwmd_core.figures.pair.trees import tree_charts
from synwmd_core.figures.report import html_report
from synwmd_core.figures.scripts import web_text
from synwmd_core.pairs.explanation import Explanation
from synwmd_core.pairs.scoring.comparison import Explanations

Shown = Explanation | DocumentComparison
_NAMES = ("Text A", "Text B")
_FITTING = """<style>body { margin: 0.6rem 0; max-width: 70rem; }</style><script>
new ResizeObserver(() => {
  if (frameElement) frameElement.style.height = `${Math.min(1400, document.body.offsetHeight + 24)}px`;
}).observe(document.body);
</script>"""


def report_of(result: Shown) -> str:
    return pair_report(Explanations((result,))) if isinstance(result, Explanation) else documents_report(result, _NAMES)


def frame_of(result: Shown) -> str:
    """An iframe for a cell's output. It leaves out Plotly's and pyvis's scripts, which would add 5 MB to each."""
    if isinstance(result, Explanation):
        blocks = [answers_card(result), *working_blocks(result), [alignment_chart(result)], tree_charts(result)]
        page = html_report("", blocks, still_trees=True)
    else:
        page = documents_report(result, _NAMES, in_brief=True)
    frame = Markup(
        '<iframe title="Two texts compared" style="width: 100%; height: 480px; border: 0" srcdoc="{}"></iframe>'
    )
    return str(frame.format(page.removesuffix("\n").removesuffix("</html>") + _FITTING))


def figures_of(result: Shown) -> dict[str, Any]:
    from plotly.graph_objects import Figure

    figures = {}
    for chart in _charts(result):
        content = _with_colours(chart.content)
        figures[chart.name] = Figure(content["data"], content["layout"]).update_layout(
            template="plotly_white", width=chart.max_width or None, xaxis_automargin=True, yaxis_automargin=True
        )
    return figures


def _charts(result: Shown) -> Iterable[Chart]:
    if isinstance(result, DocumentComparison):
        return [] if isinstance(result, AnswerCheck) else [flow_chart(result)]
    one = Explanations((result,))
    blocks = [*receipt_blocks(one), *(block for _, step in step_blocks(one) for block in step)]
    charts = [chart for block in blocks if not isinstance(block, str) for chart in block]
    return [
        replace(chart, content=plan_figure(result)) if chart.kind == "plan" else chart
        for chart in charts
        if chart.kind in ("plotly", "plan")
    ]


@cache
def _light_theme() -> dict[str, str]:
    return dict(re.findall(r"--sw-([\w-]+): light-dark\((#\w+)", web_text("theme.css")))


def _colour(name: str) -> str:
    from plotly.colors import hex_to_rgb, sample_colorscale

    if name.startswith("cost-"):
        stops = [f"rgb{hex_to_rgb(_light_theme()[stop])}" for stop in ("cheap", "middling", "costly")]
        return str(sample_colorscale(stops, int(name.removeprefix("cost-")) / 100)[0])
    # Without its transparency.
    return _light_theme()[name][: len("#rrggbb")]


def _with_colours(value: Any, is_colour: bool = False) -> Any:
    """Replaces CSS variables by plain colours, but only under a colour's key: a user's word may read like one."""
    if isinstance(value, dict):
        return {
            key: _with_colours(item, is_colour=key.endswith(("color", "colorscale"))) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_with_colours(item, is_colour) for item in value]
    if is_colour and isinstance(value, str) and (variable := re.fullmatch(r"var\(--sw-([\w-]+)\)", value)):
        return _colour(variable[1])
    return value
