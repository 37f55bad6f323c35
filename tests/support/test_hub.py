"""Downloads from a model hub on loopback that fails in the ways that real ones do."""

import errno
import hashlib
import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import huggingface_hub
import pytest
from huggingface_hub import constants, file_download
from huggingface_hub.utils import _http

from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings import pooling
from synwmd_core.models.embeddings.library_models import LibraryModel
from synwmd_core.support import downloads, progress

NAME, COMMIT, WEIGHTS = "team/model", "a" * 40, bytes(range(250)) * 40
MODEL = downloads.PinnedModel("tiny", NAME, COMMIT, {"weights": (len(WEIGHTS), hashlib.sha256(WEIGHTS).hexdigest())})
MODULES = [{"type": "models.Transformer", "path": ""}, {"type": "models.Pooling", "path": "1_Pooling"}]
FILES = {"config.json": {}, "modules.json": MODULES, "1_Pooling/config.json": {"pooling_mode": "cls"}}


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        server, name = self.server, self.path.split("/", 5)[-1]
        body, status = server.files.get(name), server.statuses.get(name, server.statuses.get("*"))
        if status == "away":
            return
        if status or body is None:
            headers = {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": COMMIT}
            self.answer(status or 404, b"", {} if status or server.is_mirror else headers)
            return
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.takes_ranges else 0
        headers = {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha256(body).hexdigest()}
        if start:
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        server.starts.append(start)
        self.answer(206 if start else 200, body[start:], headers)

    do_HEAD = do_GET

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET" and self.server.breaks_after:
            self.server.statuses["*"] = "away"
            self.wfile.write(body[: self.server.breaks_after])
        elif self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {name: json.dumps(content).encode() for name, content in FILES.items()} | {"weights": WEIGHTS}
        server.statuses, server.starts = {}, []
        server.is_mirror, server.takes_ranges, server.breaks_after = False, True, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        for name, value in {
            "ENDPOINT": address,
            "HUGGINGFACE_CO_URL_TEMPLATE": address + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
            "DOWNLOAD_CHUNK_SIZE": 1000,
        }.items():
            monkeypatch.setattr(constants, name, value)
        for module in (file_download, _http):
            monkeypatch.setattr(module, "time", SimpleNamespace(**vars(module.time) | {"sleep": lambda _: None}))
        monkeypatch.setenv("SYNWMD_CACHE", str(tmp_path))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.setenv(name, "127.0.0.1")
        huggingface_hub.close_session()
        yield server
        server.shutdown()
    huggingface_hub.close_session()


@pytest.mark.parametrize("status", [429, 503, 403, "away"])
@pytest.mark.parametrize("file", ["modules.json", "sentence_bert_config.json"])
def test_a_file_that_the_hub_fails_to_give_is_not_absent(hub, file, status):
    hub.statuses[file] = status
    for load in (lambda: pooling.recipe_of(NAME, 512), lambda: LibraryModel.named(NAME)):
        with pytest.raises(ModelError, match=f"did not give its {file}.*try again"):
            load()
    hub.statuses.clear()
    assert pooling.recipe_of(NAME, 512).pooling == "cls"


@pytest.mark.parametrize("is_mirror", [False, True])
@pytest.mark.parametrize(("without", "expected"), [("weights", "cls"), ("modules.json", "mean")])
def test_what_is_not_found_is_absent_also_offline(hub, is_mirror, without, expected):
    hub.is_mirror = is_mirror
    del hub.files[without]
    huggingface_hub.hf_hub_download(NAME, "config.json")
    assert pooling.recipe_of(NAME, 512).pooling == expected
    hub.statuses["*"] = "away"
    assert pooling.recipe_of(NAME, 512).pooling == expected


def test_a_proxy_that_finds_nothing_at_all_is_not_believed(hub):
    hub.statuses["*"] = 404
    with pytest.raises(ModelError, match="404"):
        pooling.recipe_of(NAME, 512)


def interrupted(hub):
    hub.breaks_after = 4000
    with pytest.raises(ModelError, match="from where it stopped with: synwmd models download tiny"):
        MODEL.fetch()
    assert not MODEL.is_downloaded()
    hub.breaks_after, hub.statuses, hub.starts = 0, {}, []


@pytest.mark.parametrize(("takes_ranges", "start"), [(True, 4000), (False, 0)])
def test_a_download_goes_on_where_it_stopped(hub, takes_ranges, start):
    interrupted(hub)
    hub.takes_ranges, shown = takes_ranges, []
    with progress.listening(lambda _, fraction: shown.append(fraction)):
        [path] = MODEL.fetch()
    assert (path.read_bytes(), hub.starts) == (WEIGHTS, [start])
    assert shown[1:] == [tenths / 10 for tenths in range(start // 1000 or 1, 11)]
    assert huggingface_hub.hf_hub_download(NAME, "weights", revision=COMMIT, local_files_only=True) == str(path)


def test_a_damaged_start_is_fetched_again_and_a_wrong_file_is_never_kept(hub):
    hub.files["weights"] = WEIGHTS[::-1]
    with pytest.raises(ModelError, match="checksum"):
        MODEL.fetch()
    interrupted(hub)
    hub.files["weights"] = WEIGHTS
    assert (MODEL.fetch()[0].read_bytes(), hub.starts) == (WEIGHTS, [4000, 0])


def test_a_changed_file_is_refused_and_repaired(hub):
    huggingface_hub.hf_hub_download(NAME, "weights", revision=COMMIT)
    [path] = MODEL.fetch()
    path.write_bytes(WEIGHTS[1:])
    with pytest.raises(ModelError, match=r"checksum.*models download tiny"):
        MODEL.fetch()
    assert MODEL.fetch(repair=True) == MODEL.fetch() == [path]
    assert path.read_bytes() == WEIGHTS


def test_a_full_disk_is_named_before_and_during_a_download(hub, monkeypatch):
    def fill(_, fraction):
        if fraction > 0.5:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with progress.listening(fill), pytest.raises(ModelError, match=r"disk is too full .* HF_HOME .* download tiny"):
        MODEL.fetch()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4999))
    with pytest.raises(ModelError, match="disk is too full"):
        MODEL.fetch()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5000))
    assert (MODEL.fetch()[0].read_bytes(), hub.starts) == (WEIGHTS, [0, 5000])
