import numpy as np
import pytest

from synwmd_core.datasets.pairs import read_pairs
from synwmd_core.paths import asset


@pytest.fixture(scope="package")
def sample_pairs():
    return [(pair.a, pair.b) for pair in read_pairs(asset("samples/everyday-pairs.csv"))]


@pytest.fixture(scope="package")
def patchy_vectors(tmp_path_factory, sample_pairs):
    """A small static embedding that lacks every fourth word of the sample."""
    words = sorted({word.strip(".,").lower() for pair in sample_pairs for word in " ".join(pair).split()})
    known = [word for place, word in enumerate(words) if place % 4]
    rows = np.random.default_rng(0).normal(size=(len(known), 12))
    path = tmp_path_factory.mktemp("vectors") / "patchy.txt"
    lines = [f"{word} {' '.join(f'{value:.4f}' for value in row)}" for word, row in zip(known, rows, strict=True)]
    path.write_text("\n".join([f"{len(known)} 12", *lines]) + "\n")
    return str(path)
