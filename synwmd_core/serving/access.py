"""Who may use the server. One gate stands before every page, route and WebSocket."""

import hashlib
import hmac
import ipaddress
import os
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import parse_qs, quote, unquote_plus, urlsplit

from cachetools import TTLCache
from markupsafe import Markup
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from synwmd_core.figures.markup import templates
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving import personal_links
from synwmd_core.serving.bodies import read_body
from synwmd_core.serving.policy import HOSTS_VARIABLE, NO_TOKEN_VARIABLE, TOKEN_VARIABLE, is_loopback

_COOKIE = "synwmd_access"
_COOKIE_SECONDS = 30 * 24 * 3600
_MAX_FORM_BYTES = 4096
_LOGIN_PATHS = ("/auth/login", "/auth/logout", "/oauth2callback")
_SIGN_IN_PATH = "/auth/start"
_SECRETS = ("token", "key")
_POLICY_VIOLATION = 1008
WRONG_TOKENS = 5
"""An address that has sent this many wrong tokens must wait before it may try again."""
WAIT_SECONDS = 60
_WAIT = f"Too many wrong tokens came from your address. Wait {WAIT_SECONDS} seconds, and try again."


@dataclass(frozen=True)
class Login:
    """An OIDC login, which Streamlit carries out."""

    start_url: Callable[[], str]
    """Makes the address at which a login starts. That address expires after two minutes."""
    is_signed_in: Callable[[Mapping[str, str]], bool]
    """Takes the request's cookies."""


@dataclass(frozen=True)
class AccessRules:
    base: str = ""
    token: str = ""
    login: Login | None = None
    hosts: frozenset[str] | None = frozenset()
    """The names that the server answers to besides localhost and plain addresses; None for any."""
    made_token: bool = False
    """The token was made for this run, so its owner has yet to be told."""
    loopback_only: bool = False
    """Refuse other machines, since another ASGI server may listen more widely than the app's settings say."""

    @staticmethod
    def from_environment(base: str, address: str, login: Login | None) -> "AccessRules":
        """For a server under the path ``base`` that listens on ``address``, with an OIDC ``login`` or none."""
        names = frozenset(os.environ.get(HOSTS_VARIABLE, "").lower().split())
        token = os.environ.get(TOKEN_VARIABLE, "").strip()
        is_local = is_loopback(address)
        is_unguarded = not (token or login or os.environ.get(NO_TOKEN_VARIABLE) == "1")
        made_token = is_unguarded and not is_local
        return AccessRules(
            base=base,
            token=secrets.token_urlsafe(24) if made_token else token,
            login=login,
            hosts=names if names or is_local else None,
            made_token=made_token,
            loopback_only=is_unguarded and is_local,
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


def _is_plain_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _came_by_network(connection: HTTPConnection) -> bool:
    own = (connection.scope.get("server") or [""])[0].removeprefix("::ffff:")
    return _is_plain_address(own) and not is_loopback(own)


def _without_secrets(request: Request) -> list[str]:
    parts = request.scope["query_string"].decode("latin-1").split("&")
    return [part for part in parts if part and unquote_plus(part.partition("=")[0]) not in _SECRETS]


def _same_page(request: Request, query: str) -> Response:
    # Relative, so that the browser stays on the page that it asked for and cannot be sent elsewhere.
    page = quote(request.scope["path"].rpartition("/")[2])
    target = f"./{page}?{query}" if query else f"./{page}"
    return RedirectResponse(target, 303, {"Cache-Control": "no-store"})


def set_cookie(response: Response, request: Request, *, base: str, name: str, value: str, seconds: int) -> None:
    """Sets a cookie for the app under the path ``base``, out of the reach of scripts."""
    secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, max_age=seconds, path=base or "/", secure=secure, httponly=True)


def _naming_no_referrer(send: Send) -> Send:
    """A page's address holds its sentences, and would go along with each request that the page makes."""

    async def send_with_policy(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Referrer-Policy"] = "strict-origin"
        await send(message)

    return send_with_policy


class Gate:
    """ASGI middleware that lets in only those whom the rules admit, and shows the others how to sign in."""

    def __init__(self, app: ASGIApp, rules: AccessRules) -> None:
        self._app = app
        self._rules = rules
        # The cookie proves knowledge of the token without holding it.
        self._pass = hmac.new(rules.token.encode(errors="replace"), _COOKIE.encode(), hashlib.sha256).hexdigest()
        self._wrong: TTLCache[str, int] = TTLCache(maxsize=10_000, ttl=WAIT_SECONDS)

    def _must_wait(self, connection: HTTPConnection) -> bool:
        return bool(self._wrong.get(_address(connection), 0) >= WRONG_TOKENS)

    def _is_token(self, offered: str, connection: HTTPConnection) -> bool:
        """While an address must wait even the right token fails, or guessing could go on."""
        if self._must_wait(connection) or not offered.strip():
            return False
        is_right = _same(offered.strip(), self._rules.token)
        if not is_right:
            self._wrong[_address(connection)] = self._wrong.get(_address(connection), 0) + 1
        return is_right

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            own_reply = await self._reply(Request(scope, receive))
            responder = own_reply or self._app
            await responder(scope, receive, _naming_no_referrer(send))
        elif scope["type"] == "lifespan" or self._admits_socket(HTTPConnection(scope)):
            await self._app(scope, receive, send)
        else:
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})

    def _admits_socket(self, socket: HTTPConnection) -> bool:
        return self._refusal(socket) is None and self._admits(socket)

    async def _reply(self, request: Request) -> Response | None:
        """None for a request that may go on to the app."""
        rules = self._rules
        path = request.scope["path"].removeprefix(rules.base)
        if refusal := self._refusal(request):
            return refusal
        is_for_a_program = path.startswith(("/api/", "/_stcore/"))
        if request.method == "GET" and not is_for_a_program and any(name in request.query_params for name in _SECRETS):
            return self._take_from_address(request)
        if rules.login and path == _SIGN_IN_PATH:
            return RedirectResponse(rules.login.start_url(), 303, {"Cache-Control": "no-store"})
        if not self._admits(request):
            if is_for_a_program and "text/html" not in request.headers.get("accept", ""):
                return self._challenge_program(request)
            return await self._challenge_browser(request)
        if request.method == "POST" and path == personal_links.KEEPING_PATH:
            key = (await read_body(request, _MAX_FORM_BYTES) or b"").decode(errors="replace")
            return self._keep_key(key, request, Response(status_code=204))
        return None

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        # Another site could point its own name at this machine, and its scripts would then reach a local server.
        name = _host_name(connection.headers.get("host", ""))
        hosts = self._rules.hosts
        if not (hosts is None or name in hosts or name == "localhost" or _is_plain_address(name)):
            advice = "This server does not answer to that name. Start it with --allow-host NAME."
            return JSONResponse({"error": advice}, 421)
        if self._rules.loopback_only and _came_by_network(connection):
            advice = f"This server answers only its own machine. Start it with {TOKEN_VARIABLE} set."
            return JSONResponse({"error": advice}, 403)
        return None

    def _admits(self, connection: HTTPConnection) -> bool:
        rules = self._rules
        if rules.token:
            scheme, _, offered = connection.headers.get("authorization", "").partition(" ")
            if scheme.lower() == "bearer" and self._is_token(offered, connection):
                return True
        if rules.login:
            is_login_step = connection.scope["path"] in (rules.base + path for path in _LOGIN_PATHS)
            return is_login_step or rules.login.is_signed_in(connection.cookies)
        return not rules.token or _same(connection.cookies.get(_COOKIE, ""), self._pass)

    def _take_from_address(self, request: Request) -> Response:
        """A token or key moves into a cookie, and so stays out of the history and of every link copied from here."""
        query = _without_secrets(request)
        key = request.query_params.get("key", "").strip()
        if key:
            query = [part for part in query if not part.startswith("link=")] + [f"link={personal_links.name_of(key)}"]
        response = _same_page(request, "&".join(query))
        if "token" in request.query_params and not self._rules.login and not self._admits(request):
            response = self._sign_in(request.query_params["token"], request, response)
        return self._keep_key(key, request, response)

    def _keep_key(self, key: str, request: Request, response: Response) -> Response:
        if key:
            name, value = personal_links.cookie_for(key)
            set_cookie(
                response, request, base=self._rules.base, name=name, value=value, seconds=personal_links.KEPT_SECONDS
            )
        return response

    def _challenge_program(self, request: Request) -> Response:
        if self._must_wait(request) and "authorization" in request.headers:
            return JSONResponse({"error": _WAIT}, 429, {"Retry-After": str(WAIT_SECONDS)})
        advice = "This server needs a login, or its access token in the header Authorization: Bearer TOKEN."
        return JSONResponse({"error": advice}, 401, {"WWW-Authenticate": "Bearer"})

    async def _challenge_browser(self, request: Request) -> Response:
        if self._rules.login:
            return self._page(login_url=self._rules.base + _SIGN_IN_PATH)
        if request.method != "POST":
            return self._page()
        form = parse_qs((await read_body(request, _MAX_FORM_BYTES) or b"").decode(errors="replace"))
        onward = _same_page(request, request.scope["query_string"].decode("latin-1"))
        return self._sign_in(form.get("token", [""])[0], request, onward)

    def _sign_in(self, offered: str, request: Request, onward: Response) -> Response:
        if self._must_wait(request):
            return self._page(problem=_WAIT, status=429)
        if not self._is_token(offered, request):
            return self._page(problem="That is not this server's token. Check it and try again.")
        set_cookie(onward, request, base=self._rules.base, name=_COOKIE, value=self._pass, seconds=_COOKIE_SECONDS)
        return onward

    def _page(self, login_url: str = "", problem: str = "", status: int = 401) -> Response:
        styles, logo = Markup(web_text("theme.css")), Markup(web_text("logo.svg"))
        page = (
            templates()
            .get_template("login.html")
            .render(styles=styles, logo=logo, login_url=login_url, problem=problem)
        )
        return HTMLResponse(page, status, {"Cache-Control": "no-store"})
