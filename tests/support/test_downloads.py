import errno
import hashlib
import io
import json
import os
import signal
import socket
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from synwmd_core.errors import ModelError
from synwmd_core.support import conda, downloads


class Channel(BaseHTTPRequestHandler):
    """A conda channel with a tiny parser. Each download takes the next of the server's ``faults``."""

    def do_GET(self):
        server, name = self.server, f"spacy-model-{downloads.PARSER}"
        record = {"name": name, "version": "3.8.0", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}
        record |= {"size": len(server.archive), "sha256": hashlib.sha256(server.archive).hexdigest()}
        body, fault = json.dumps({"packages": {f"{name}-3.8.0-0.tar.bz2": record}}).encode(), None
        if self.path.endswith(".tar.bz2"):
            body = server.archive
            fault = server.faults.pop(0) if server.faults else None
        elif not self.path.endswith("repodata.json"):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if fault == "garble":
            body = body[::-1]
        elif fault:
            body = body[:10]
        if self.command == "GET":
            self.wfile.write(body)
        if fault == "stall":
            server.stalled.set()
            server.ended.wait(60)
        return None

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(tmp_path, monkeypatch):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as archive:
        member = tarfile.TarInfo(f"site-packages/{downloads.PARSER}-3.8.0/config.cfg")
        member.size = 5
        archive.addfile(member, io.BytesIO(b"sound"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.archive, server.faults = packed.getvalue(), []
        server.stalled, server.ended = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("SYNWMD_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(conda, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        monkeypatch.setattr(conda, "STALL_SECONDS", 2)
        yield server
        server.ended.set()
        server.shutdown()


def test_a_stalled_or_broken_download_is_tried_again(channel):
    channel.faults = ["stall", "cut"]
    assert (downloads.fetch_spacy(downloads.PARSER) / "config.cfg").read_text() == "sound"
    assert not channel.faults


def test_a_download_that_keeps_failing_leaves_nothing_and_names_the_remedy(channel, tmp_path):
    channel.faults = ["garble"] * conda.ATTEMPTS
    with pytest.raises(ModelError, match=r"checksum.*python -m spacy download en_core_web_sm"):
        downloads.fetch_spacy(downloads.PARSER)
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_ctrl_c_ends_a_stalled_download(channel, tmp_path):
    channel.faults = ["stall"]
    script = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
from synwmd_core.cli.main import main
from synwmd_core.support import conda
conda.CHANNEL = {conda.CHANNEL!r}
sys.exit(main(["models", "download", "parser"]))
"""
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        assert channel.stalled.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_a_changed_parser_is_refused_and_repaired(channel, cli):
    config = downloads.fetch_spacy(downloads.PARSER) / "config.cfg"
    downloads.fetch_spacy(downloads.PARSER)
    config.write_text("wrong")
    with pytest.raises(ModelError, match="models download parser"):
        downloads.fetch_spacy(downloads.PARSER)
    assert cli("models", "download", "parser")[0] == 0
    assert config.read_text() == "sound"


def test_a_full_disk_is_named(channel, monkeypatch):
    def fill(*_):
        raise RuntimeError(f"an io error occurred: {os.strerror(errno.ENOSPC)} (os error 28)")

    monkeypatch.setattr(conda, "_unpack", fill)
    with pytest.raises(ModelError, match=r"disk is too full .* SYNWMD_CACHE"):
        downloads.fetch_spacy(downloads.PARSER)


def test_a_users_folder_that_is_no_parser(tmp_path, monkeypatch):
    monkeypatch.setenv("SYNWMD_PARSER", str(tmp_path))
    with pytest.raises(ModelError, match=r"cannot be loaded .* check the path"):
        downloads.load_spacy(downloads.PARSER, [])


def test_a_missing_model_when_offline(tmp_path):
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "synwmd_core", "models", "download"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "Check the connection" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.release
def test_a_second_start_sends_nothing_and_writes_no_device_id(tmp_path):
    """Native code is watched through a proxy on loopback, and Python's own sockets through an audit hook."""
    from huggingface_hub.constants import HF_HUB_CACHE

    script = """
import sys, time
attempts = []
sys.addaudithook(lambda event, _: attempts.append(event) if event in ("socket.connect", "socket.getaddrinfo") else None)
import synwmd_core
print(synwmd_core.compare("It rains", "It pours", meaning=True).similarity > 0, attempts)
time.sleep(10)
"""
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        environment = {"HOME": str(tmp_path), "HF_HUB_CACHE": HF_HUB_CACHE, "SYNWMD_CACHE": str(downloads.cache_dir())}
        environment |= dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), address)
        assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "True []\n"
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
    assert list(tmp_path.rglob("*")) == []
