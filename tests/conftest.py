import os
import sys
from pathlib import Path

import pytest

from synwmd_core.cli.main import main

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(autouse=True)
def own_data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("SYNWMD_DATA", str(tmp_path / "user-data"))


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves its script behind as __main__, which every later worker process would then run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def public_data():
    """The folder of public benchmarks, which is not part of the project."""
    folder = Path(os.environ.get("SYNWMD_BENCHMARK_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public benchmark data is absent; name its folder in SYNWMD_BENCHMARK_DATA")
    return folder


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, so that models load once. Returns (status, output, errors)."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run
