"""Who may use the server. One gate stands before every page, route and WebSocket."""

import hashlib
import hmac
import ipaddress
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from cachetools import TTLCache
from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from synwmd_core.figures.markup import templates
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.bodies import read_body
from synwmd_core.serving.policy import HOSTS_VARIABLE, TOKEN_VARIABLE, is_loopback

_COOKIE = "synwmd_access"
_COOKIE_SECONDS = 30 * 24 * 3600
_MAX_FORM_BYTES = 4096
_LOGIN_PATHS = ("/auth/login", "/auth/logout", "/oauth2callback")
_POLICY_VIOLATION = 1008
WRONG_TOKENS, WAIT_SECONDS = 5, 60
"""An address that has sent this many wrong tokens must wait before it may try again."""


@dataclass(frozen=True)
class Login:
    """An OIDC login, which Streamlit carries out."""

    start_url: Callable[[], str]
    is_signed_in: Callable[[Mapping[str, str]], bool]
    """Takes the request's cookies."""


@dataclass(frozen=True)
class AccessRules:
    base: str = ""
    token: str = ""
    login: Login | None = None
    hosts: frozenset[str] | None = frozenset()
    """The names that the server answers to besides localhost and plain addresses; None for any."""

    @staticmethod
    def from_environment(base: str, address: str, login: Login | None) -> "AccessRules":
        names = frozenset(os.environ.get(HOSTS_VARIABLE, "").lower().split())
        return AccessRules(
            base, os.environ.get(TOKEN_VARIABLE, "").strip(), login, names if names or is_loopback(address) else None
        )


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


class Gate:
    def __init__(self, app: ASGIApp, rules: AccessRules) -> None:
        self._app = app
        self._rules = rules
        # The cookie proves knowledge of the token without holding it.
        self._pass = hmac.new(rules.token.encode(errors="replace"), _COOKIE.encode(), hashlib.sha256).hexdigest()
        self._wrong: TTLCache[str, int] = TTLCache(10_000, WAIT_SECONDS)

    def _must_wait(self, connection: HTTPConnection) -> bool:
        return bool(self._wrong.get(_address(connection), 0) >= WRONG_TOKENS)

    def _is_token(self, offered: str, connection: HTTPConnection) -> bool:
        """While an address must wait even the right token fails, or guessing could go on."""
        if self._must_wait(connection) or not offered.strip():
            return False
        if not (is_right := _same(offered.strip(), self._rules.token)):
            self._wrong[_address(connection)] = self._wrong.get(_address(connection), 0) + 1
        return is_right

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._admits(connection := HTTPConnection(scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        elif not self._knows_host(connection):
            advice = "This server does not answer to that name. Start it with --allow-host NAME."
            await JSONResponse({"error": advice}, 421)(scope, receive, send)
        else:
            await (await self._challenge(Request(scope, receive)))(scope, receive, send)

    def _knows_host(self, connection: HTTPConnection) -> bool:
        """Another site could point its own name at this machine, and its scripts would then reach a local server."""
        name = _host_name(connection.headers.get("host", ""))
        if self._rules.hosts is None or name in self._rules.hosts or name == "localhost":
            return True
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return False
        return True

    def _admits(self, connection: HTTPConnection) -> bool:
        rules = self._rules
        if not self._knows_host(connection):
            return False
        if rules.token:
            scheme, _, offered = connection.headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and self._is_token(offered, connection):
                return True
        if rules.login:
            is_login_step = connection.scope["path"] in (rules.base + path for path in _LOGIN_PATHS)
            return is_login_step or rules.login.is_signed_in(connection.cookies)
        return not rules.token or _same(connection.cookies.get(_COOKIE, ""), self._pass)

    async def _challenge(self, request: Request) -> Response:
        path = request.scope["path"].removeprefix(self._rules.base)
        wait = f"Too many wrong tokens came from your address. Wait {WAIT_SECONDS} seconds, and try again."
        if path.startswith(("/api/", "/_stcore/")) and "text/html" not in request.headers.get("accept", ""):
            if self._must_wait(request) and "authorization" in request.headers:
                return JSONResponse({"error": wait}, 429, {"Retry-After": str(WAIT_SECONDS)})
            advice = "This server needs a login, or its access token in the header Authorization: Bearer TOKEN."
            return JSONResponse({"error": advice}, 401, {"WWW-Authenticate": "Bearer"})
        if self._rules.login:
            return self._page(login_url=self._rules.login.start_url())
        if request.method != "POST":
            return self._page()
        form = parse_qs((await read_body(request, _MAX_FORM_BYTES) or b"").decode(errors="replace"))
        if self._must_wait(request):
            return self._page(problem=wait, status=429)
        if not self._is_token(form.get("token", [""])[0], request):
            return self._page(problem="That is not this server's token. Check it and try again.")
        # Only a query, so that the browser stays on the page that it asked for and cannot be sent elsewhere.
        response = RedirectResponse(f"?{request.scope['query_string'].decode('latin-1')}", 303)
        secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
        response.set_cookie(
            _COOKIE, self._pass, _COOKIE_SECONDS, path=self._rules.base or "/", secure=secure, httponly=True
        )
        return response

    def _page(self, login_url: str = "", problem: str = "", status: int = 401) -> Response:
        styles, logo = Markup(web_text("theme.css")), Markup(web_text("logo.svg"))
        page = (
            templates()
            .get_template("login.html")
            .render(styles=styles, logo=logo, login_url=login_url, problem=problem)
        )
        return HTMLResponse(page, status, {"Cache-Control": "no-store"})
