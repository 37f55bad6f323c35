import os
import subprocess
import sys

import pytest

from synwmd_core.embeddings import minilm
from synwmd_core.errors import ModelError
from synwmd_core.support import downloads


def test_a_broken_download_leaves_nothing_and_names_the_remedy(tmp_path, monkeypatch):
    def break_off(package, version, work):
        (work / "half.conda").write_bytes(b"half")
        raise OSError("connection reset")

    monkeypatch.setenv("SYNWMD_CACHE", str(tmp_path))
    monkeypatch.setattr(downloads, "find_spacy", lambda name: None)
    monkeypatch.setattr(downloads, "_unpack_conda", break_off)
    with pytest.raises(ModelError, match=r"connection reset.*python -m spacy download en_core_web_sm"):
        downloads.fetch_spacy(downloads.PARSER)
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_damaged_models_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("SYNWMD_PARSER", str(tmp_path))
    with pytest.raises(ModelError, match=r"cannot be loaded .* delete it"):
        downloads.load_spacy(downloads.PARSER, [])
    (tmp_path / "model.onnx").write_bytes(b"cut short")
    tokenizer_file, _ = minilm.download()
    monkeypatch.setattr(minilm, "download", lambda: [tokenizer_file, tmp_path / "model.onnx"])
    with pytest.raises(ModelError, match=r"cannot be loaded .* delete it"):
        minilm.load()


def test_a_missing_model_when_offline(tmp_path):
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-m", "synwmd_core", "models", "download"], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "Check the connection" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_second_start_opens_no_connection():
    downloads.fetch_spacy(downloads.PARSER)
    minilm.download()
    script = """
import sys
attempts = []
sys.addaudithook(lambda event, _: attempts.append(event) if event in ("socket.connect", "socket.getaddrinfo") else None)
import synwmd_core
from synwmd_core.embeddings import downloads
downloads.fetch_conda = None
print(synwmd_core.compare("Rain", "Rain").similarity, attempts)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1.0 []\n"
