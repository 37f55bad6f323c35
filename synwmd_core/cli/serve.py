"""What ``synwmd`` does with no command: it starts the app."""

import argparse
import os
import runpy
import socket
import sys

from synwmd_core.cli.meaning_options import add_inference_model
from synwmd_core.errors import InputError
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.serving.policy import HOSTS_VARIABLE, NO_TOKEN_VARIABLE, TOKEN_VARIABLE, allow_embeddings
from synwmd_core.support.paths import app_root

_DEFAULT_PORT = 8501


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("starting the app (with no command)")
    group.add_argument(
        "--port", type=int, metavar="N", help=f"Listen on this port. Default: the first free one from {_DEFAULT_PORT}."
    )
    group.add_argument(
        "--host",
        metavar="H",
        default="127.0.0.1",
        help="Listen on this address. Default: 127.0.0.1, which only this machine can reach.",
    )
    group.add_argument("--no-browser", action="store_true", help="Do not open the app in a browser.")
    group.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="Accept visitors who reach the server by this name, as behind a proxy. Repeat it for more names.",
    )
    group.add_argument(
        "--no-token",
        action="store_true",
        help="Let in anyone who can reach the server. Without this, a server that other machines can reach asks "
        "for a token or a login.",
    )
    group.add_argument(
        "--allow-embedding",
        action="append",
        default=[],
        metavar="NAME",
        help="Also offer this file of word vectors, or this hf: model, in the app. Repeat it for more.",
    )
    add_inference_model(group)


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
    ports = range(_DEFAULT_PORT, _DEFAULT_PORT + 100) if wanted is None else [wanted]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return int(probe.getsockname()[1])
        except (OSError, OverflowError) as error:
            reason = str(getattr(error, "strerror", None) or error).split(" (while")[0]
    raise InputError(
        f"Cannot listen on {host}, port {wanted or _DEFAULT_PORT} ({reason}). Choose another --port or --host."
    )
