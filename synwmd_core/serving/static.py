"""The routes of the chart scripts. Each is named here, so no request can name a file."""

import hashlib
from functools import cache

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from synwmd_core.figures.scripts import chart_script, plotly_script, vis_script

_FOREVER = {"Cache-Control": "private, max-age=31536000, immutable"}
_JAVASCRIPT = "text/javascript"


@cache
def script_path() -> str:
    """The path of the chart script. It changes with the scripts, so that browsers may keep them for good."""
    sizes = [script.stat().st_size for script in (plotly_script(), vis_script())]
    version = hashlib.sha256(f"{sizes}{chart_script()}".encode()).hexdigest()[:12]
    return f"/scripts/{version}/charts.js"


def _script(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "charts":
        return Response(chart_script(), media_type=_JAVASCRIPT, headers=_FOREVER)
    libraries = {"plotly": plotly_script, "vis-network": vis_script}
    if name not in libraries:
        return Response(status_code=404)
    return FileResponse(libraries[name](), media_type=_JAVASCRIPT, headers=_FOREVER)


def script_route(base: str) -> Route:
    return Route(f"{base}/scripts/{{version}}/{{name}}.js", _script)
