"""Starts the app."""

import argparse
import os
import runpy
import socket
import sys
from typing import Any

from synwmd_core.cli.meaning_options import add_inference_model
from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.serving.policy import HOSTS_VARIABLE, NO_TOKEN_VARIABLE, TOKEN_VARIABLE, allow_embeddings
from synwmd_core.support.paths import app_root

_DEFAULT_PORT = 8501


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help=f"default: the first free one from {_DEFAULT_PORT}")
    parser.add_argument("--host", metavar="H", default="127.0.0.1", help="address to listen on (default: loopback)")
    repeated: dict[str, Any] = {"action": "append", "default": [], "metavar": "NAME"}
    parser.add_argument("--allow-host", help="a name that visitors reach the server by, as behind a proxy", **repeated)
    parser.add_argument("--allow-embedding", help="also offer this vector file or hf: model in the app", **repeated)
    parser.add_argument("--no-token", action="store_true", help="beyond loopback, let in anyone who can reach it")
    parser.add_argument("--no-browser", action="store_true", help="do not open the app in a browser")
    add_inference_model(parser)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.cli.commands.models import download_defaults

    if arguments.no_token:
        if os.environ.get(TOKEN_VARIABLE, "").strip():
            raise InputError(f"--no-token was given, but {TOKEN_VARIABLE} holds a token. Leave out one of the two.")
        os.environ[NO_TOKEN_VARIABLE] = "1"
    port = _free_port(arguments.host, arguments.port)
    if arguments.allow_embedding:
        allow_embeddings([describe(name).name for name in arguments.allow_embedding])
    if arguments.allow_host:
        os.environ[HOSTS_VARIABLE] = " ".join(arguments.allow_host)
    download_defaults()
    if arguments.inference_model:
        from synwmd_core.pairs.meaning.options import MODEL_VARIABLE

        os.environ[MODEL_VARIABLE] = arguments.inference_model
    has_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    sys.argv[1:] = [
        "run",
        str(app_root() / "app.py"),
        f"--server.address={arguments.host}",
        f"--server.port={port}",
        f"--server.headless={arguments.no_browser or not has_screen}",
    ]
    runpy.run_module("streamlit", run_name="__main__")


def _free_port(host: str, wanted: int | None) -> int:
    reason = ""
    for port in range(_DEFAULT_PORT, _DEFAULT_PORT + 100) if wanted is None else [wanted]:
        try:
            with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
                return int(probe.getsockname()[1])
        except (OSError, OverflowError) as error:
            reason = str(getattr(error, "strerror", None) or error).split(" (while")[0]
    raise InputError(
        f"Cannot listen on {host}, port {wanted or _DEFAULT_PORT} ({reason}). Choose another --port or --host."
    )
