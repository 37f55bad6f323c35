"""Joins the core's routes and gate to Streamlit's server. Streamlit's internals are used here."""

import gc
import json
import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import auth_util, net_util, user_info
from streamlit.errors import FragmentHandledException
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

from pages.parts import show
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.access import AccessRules, Gate, Login
from synwmd_core.serving.api import api_routes
from synwmd_core.serving.policy import TOKEN_VARIABLE, is_loopback
from synwmd_core.serving.static import script_route
from synwmd_core.serving.stored_files import protect_stored


def _is_signed_in(cookies: Mapping[str, str]) -> bool:
    try:
        user = _get_signed_cookie_with_chunks(dict(cookies), USER_COOKIE_NAME)
        return user is not None and json.loads(user).get("is_logged_in") is True
    except ValueError:
        return False


def _login() -> Login | None:
    if not auth_util.get_secrets_auth_section():
        return None
    if not auth_util.is_authlib_installed():
        sys.exit('synwmd: secrets.toml sets up a login, which needs an extra. Run: pip install "streamlit[auth]"')
    try:
        auth_util.validate_auth_credentials("default")
    except st.errors.StreamlitAPIException as error:
        sys.exit(f"synwmd: the [auth] section of secrets.toml is incomplete. {' '.join(str(error).split())}")
    return Login(lambda: user_info.generate_login_redirect_url("default"), _is_signed_in)


def _address() -> str:
    return st.get_option("server.address") or "0.0.0.0"


@cache
def _rules() -> AccessRules:
    return AccessRules.from_environment(show.base_path(), _address(), _login())


def _greet(rules: AccessRules) -> None:
    address = _address()
    hosts = [f"[{address}]" if ":" in address else address]
    if address in ("0.0.0.0", "::"):
        hosts = ["localhost", *sorted(rules.hosts or [socket.gethostname()])]
    scheme, port = "https" if st.get_option("server.sslCertFile") else "http", st.get_option("server.port")
    ending = f"/?token={rules.token}" if rules.made_token else ""
    print("SynWMD is running.")
    for host in dict.fromkeys(hosts):
        print(f"  URL: {scheme}://{host}:{port}{rules.base}{ending}", flush=True)
    if rules.made_token:
        print(f"The link's token lasts until the server stops. Set {TOKEN_VARIABLE} to keep one.", flush=True)
    elif not (rules.token or rules.login) and (rules.hosts or not is_loopback(address)):
        print(
            f"warning: anyone who can reach {' or '.join(sorted(rules.hosts or [address]))} can use this server, and "
            f"read and change its open projects. Set {TOKEN_VARIABLE}, or set up an OIDC login.",
            file=sys.stderr,
        )


def _warm_up() -> None:
    from synwmd_core import compare
    from synwmd_core.meaning.fetching import fetch_of
    from synwmd_core.meaning.options import model_named

    fetch_of(model_named()).start()
    try:
        compare("The first visitor does not wait.", "All models load at once.")
    except SynWMDError as error:
        logging.getLogger(__name__).warning("%s", error)
    # The models' objects live for good, and each full collection would stall every visitor to walk them.
    gc.collect()
    gc.freeze()


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    protect_stored()
    _greet(_rules())
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def _explain_error(error: Exception) -> bool:
    """The traceback is in the log; the visitor gets a sentence."""
    known = isinstance(error, SynWMDError)
    show.message(
        str(error) if known else "Something went wrong. Reload the page; the server's log has the cause.", "error"
    )
    return True


def run_to_the_end(draw: Callable[[], None]) -> None:
    """Call ``draw``, and return even if its page stops early or fails.

    Only after a run that returns does Streamlit forget the fragments that were not drawn again. Otherwise a timer or
    click that is already on its way reruns one, which draws into a place that is gone and blanks the browser's page.
    """
    try:
        draw()
    except (show.PageEnd, FragmentHandledException):
        pass
    except Exception as error:
        logging.getLogger(__name__).exception("A page failed")
        _explain_error(error)


def forget_uploads(file_ids: Iterable[str]) -> None:
    """Streamlit would hold this visitor's files until their session ends, even once their widget is gone."""
    if context := get_script_run_ctx():
        for file_id in file_ids:
            context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def watch_sign_in() -> None:
    if _rules().token or _rules().login:
        watch = st.components.v2.component("signed-out", js=web_text("signed-out.js"))
        with st.container(key="signed-out"):
            watch(data={"health": f"{show.base_path()}/_stcore/health"})


def options() -> dict[str, Any]:
    """The keywords of ``st.App``."""
    # Streamlit would ask an outside service for this machine's address on a visitor's odd Origin.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    rules = _rules()
    return {
        "routes": [script_route(rules.base), *api_routes(rules.base)],
        "middleware": [Middleware(Gate, rules=rules)],
        "lifespan": _lifespan,
        "on_script_error": _explain_error,
    }
