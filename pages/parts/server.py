"""Joins the core's routes and gate to Streamlit's server."""

import gc
import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from pages.parts import internals, runs, show
from synwmd_core.errors import SynWMDError
from synwmd_core.figures.scripts import web_text
from synwmd_core.serving.access import AccessRules, Gate, Login
from synwmd_core.serving.api import api_routes
from synwmd_core.serving.policy import TOKEN_VARIABLE, is_loopback
from synwmd_core.serving.reviews import remove_unfinished_reviews
from synwmd_core.serving.static import script_route
from synwmd_core.serving.stored_files import protect_stored
from synwmd_core.serving.tabs import Tabs


def _login() -> Login | None:
    if not internals.has_login():
        return None
    if not internals.can_log_in():
        sys.exit('synwmd: secrets.toml sets up a login, which needs an extra. Run: pip install "streamlit[auth]"')
    try:
        internals.check_login_settings()
    except st.errors.StreamlitAPIException as error:
        sys.exit(f"synwmd: the [auth] section of secrets.toml is incomplete. {' '.join(str(error).split())}")
    return Login(internals.login_url, internals.is_signed_in)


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
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    port = st.get_option("server.port")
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
    from synwmd_core.models.inference.fetching import fetch_of
    from synwmd_core.pairs.meaning.options import model_named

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
    remove_unfinished_reviews()
    _greet(_rules())
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def watch_sign_in() -> None:
    if _rules().token or _rules().login:
        watch = st.components.v2.component("signed-out", js=web_text("signed-out.js"))
        with st.container(key="signed-out"):
            watch(data={"health": f"{show.base_path()}/_stcore/health"})


def options() -> dict[str, Any]:
    """The keywords of ``st.App``."""
    internals.keep_own_address_private()
    rules = _rules()
    return {
        "routes": [script_route(rules.base), *api_routes(rules.base)],
        "middleware": [Middleware(Gate, rules=rules), Middleware(Tabs, base=rules.base)],
        "lifespan": _lifespan,
        "on_script_error": runs.explain_error,
    }
