"""Streamlit's private names. Each is imported where it is used, so that a change to one breaks only its own feature."""

import json
from collections.abc import Mapping


def is_history_navigation() -> bool:
    """Whether this run answers the browser's Back or Forward."""
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def forget_upload(file_id: str) -> None:
    """Streamlit would hold the file until the visitor leaves, even once its widget is gone."""
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)  # type: ignore[attr-defined]


def keep_own_address_private() -> None:
    """Streamlit would ask an outside service for this machine's address on a visitor's odd Origin."""
    from streamlit import net_util

    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def has_login() -> bool:
    from streamlit import auth_util

    return bool(auth_util.get_secrets_auth_section())


def can_log_in() -> bool:
    from streamlit import auth_util

    return auth_util.is_authlib_installed()


def check_login_settings() -> None:
    from streamlit import auth_util

    auth_util.validate_auth_credentials("default")


def login_url() -> str:
    from streamlit import user_info

    return user_info.generate_login_redirect_url("default")


def is_signed_in(cookies: Mapping[str, str]) -> bool:
    from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME
    from streamlit.web.server.starlette.starlette_websocket import _get_signed_cookie_with_chunks

    try:
        user = _get_signed_cookie_with_chunks(dict(cookies), USER_COOKIE_NAME)
        return user is not None and json.loads(user).get("is_logged_in") is True
    except ValueError:
        return False
