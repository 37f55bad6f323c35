"""Gives each browser a name for its work, and each tab the script that keeps what the tab alone knows."""

import re
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from synwmd_core.figures.scripts import tab_script
from synwmd_core.serving.access import set_cookie
from synwmd_core.serving.work_records import name_of

MEMORY_HEADER = "x-synwmd-tab"
"""Has what ``tab_memory`` packed. A page can read the headers of its WebSocket, but not its address."""
_COOKIE = "synwmd_visitor"
_COOKIE_SECONDS = 400 * 24 * 3600
_SECRET = re.compile(r"[\w-]{32}", re.ASCII)
# The page is changed on its way out, so it must come whole and unpacked.
_DROPPED_HEADERS = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


def _secret_in(cookies: Mapping[str, str]) -> str:
    secret = cookies.get(_COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else secrets.token_urlsafe(24)


def owner_in(cookies: Mapping[str, str]) -> str:
    """The name under which this browser's work is listed; a new one if it keeps no cookies."""
    return name_of(_secret_in(cookies))


class Tabs:
    """ASGI middleware that puts the tab's script into each page, and sets the cookie that names the browser.

    As part of the page, the script is there before the first box and the first change of address.
    """

    def __init__(self, app: ASGIApp, base: str) -> None:
        self._app = app
        self._base = base
        self._page = re.compile(re.escape(base) + r"(/\w*)?")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            memory = HTTPConnection(scope).query_params.get("tab", "")
            MutableHeaders(scope=scope)[MEMORY_HEADER] = re.sub(r"[^\w-]", "", memory, flags=re.ASCII)
        if scope["type"] == "http" and scope["method"] == "GET" and self._page.fullmatch(scope["path"]):
            await self._send_page(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _send_page(self, scope: Scope, receive: Receive, send: Send) -> None:
        messages: list[Message] = []

        async def hold(message: Message) -> None:
            messages.append(message)

        headers = [(name, value) for name, value in scope["headers"] if name not in _DROPPED_HEADERS]
        await self._app({**scope, "headers": headers, "extensions": {}}, receive, hold)
        start = messages[0]
        if start["status"] != 200 or "text/html" not in MutableHeaders(scope=start).get("content-type", ""):
            for message in messages:
                await send(message)
            return
        page = b"".join(message.get("body", b"") for message in messages[1:]).decode()
        page = page.replace("</head>", f"<script>{tab_script()}</script></head>", 1)
        response = HTMLResponse(page, headers={"Cache-Control": "no-store"})
        request = Request(scope)
        secret = _secret_in(request.cookies)
        set_cookie(response, request, base=self._base, name=_COOKIE, value=secret, seconds=_COOKIE_SECONDS)
        await response(scope, receive, send)
