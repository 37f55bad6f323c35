import os
import sys
from pathlib import Path

import numpy as np
import pytest
from plotly.graph_objects import Figure

from synwmd_core.cli.main import main
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.figures.chart import Chart
from synwmd_core.pairs.meaning.options import MODEL_VARIABLE
from synwmd_core.support.paths import asset
from tests.optional import needs_torch

ROOT = Path(__file__).resolve().parent.parent
# Only the tests of the check itself need the large model. Servers and workers inherit this.
os.environ[MODEL_VARIABLE] = "fast"
# Each of several workers has a core, and further threads would only wait for one another.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update(dict.fromkeys(("SYNWMD_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"))


def pytest_collection_modifyitems(items):
    """`make test-quick` leaves out what needs a browser, the public data, PyTorch or the large model."""
    for item in items:
        is_heavy = {"browser", "public_data", "large_model"}.intersection(getattr(item, "fixturenames", ()))
        if is_heavy or needs_torch.mark in item.iter_markers():
            item.add_marker(pytest.mark.release)


@pytest.fixture
def large_model(monkeypatch):
    monkeypatch.delenv(MODEL_VARIABLE)


@pytest.fixture(autouse=True)
def own_data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("SYNWMD_DATA", str(tmp_path / "user-data"))


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves its script behind as __main__, which every later worker process would then run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(autouse=True)
def valid_figures(monkeypatch):
    """Every figure that any test makes must be one that plotly.graph_objects accepts."""
    make = Chart.__init__

    def make_and_validate(chart, *arguments, **options):
        make(chart, *arguments, **options)
        if chart.kind == "plotly":
            Figure(chart.content["data"], chart.content["layout"])

    monkeypatch.setattr(Chart, "__init__", make_and_validate)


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


@pytest.fixture(scope="session")
def sample_pairs():
    return [(pair.a, pair.b) for pair in read_pairs(asset("samples/everyday-pairs.csv"))]


@pytest.fixture(scope="session")
def patchy_vectors(tmp_path_factory, sample_pairs):
    """A small static embedding that lacks every fourth word of the sample."""
    words = sorted({word.strip(".,").lower() for pair in sample_pairs for word in " ".join(pair).split()})
    known = [word for place, word in enumerate(words) if place % 4]
    rows = np.random.default_rng(0).normal(size=(len(known), 12))
    path = tmp_path_factory.mktemp("vectors") / "patchy.txt"
    lines = [f"{word} {' '.join(f'{value:.4f}' for value in row)}" for word, row in zip(known, rows, strict=True)]
    path.write_text("\n".join([f"{len(known)} 12", *lines]) + "\n")
    return str(path)
