"""Whatever a reader is given, it returns something usable or raises our own error."""

import gzip
import json
import random
from collections import Counter

import pytest

from synwmd_core.errors import SynWMDError
from synwmd_core.models.embeddings.whitening import read_whitening
from synwmd_core.pairs.methods.flow_files import flow_table_from_bytes, flow_table_to_bytes
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving.api import read_request
from synwmd_core.serving.permalinks import View, read_link, write_link
from synwmd_core.serving.policy import check_visitor_settings
from synwmd_core.settings import Settings, settings_from_json
from tests.paths import STORED

ODD = [
    None,
    True,
    -1,
    0,
    2,
    0.5,
    1e308,
    10**400,
    float("nan"),
    float("inf"),
    "",
    "x",
    "\ud800",
    "\0",
    "../x",
    "٣",
    [],
    [[]],
    {},
]
ROUNDS = 1500


def changed(value, rng):
    """A copy of a JSON value with one part replaced or removed."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD)
    copy, key = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del copy[key]
    else:
        copy[key] = changed(value[key], rng)
    return copy


def damaged(content, rng):
    place = rng.randrange(len(content))
    return content[:place] + rng.randbytes(rng.randrange(3)) + content[place + rng.choice([0, 1, 9, 9999]) :]


def fuzz(use, content, pack=bytes):
    rng, outcomes = random.Random(0), Counter()
    for _ in range(ROUNDS):
        by_structure = content.startswith(b"{") and rng.random() < 0.7
        sample = (
            pack(json.dumps(changed(json.loads(content), rng)).encode())
            if by_structure
            else damaged(pack(content), rng)
        )
        try:
            use(sample)
            outcomes["result"] += 1
        except SynWMDError as error:
            str(error).encode()
            outcomes["error"] += 1
    assert outcomes["result"] > 0 < outcomes["error"]


def test_settings():
    content = (STORED / "settings-1.json").read_bytes()
    fuzz(lambda sample: Scorer(check_visitor_settings(settings_from_json(sample, "file"))), content)


def test_flow_tables():
    def use(sample):
        table = flow_table_from_bytes(sample, "file")
        assert flow_table_from_bytes(flow_table_to_bytes(table), "copy").id == table.id
        assert (table.syntax_weights(["dogs", "new"]) > 0).all()
        assert (table.idf_weights(["dogs", "new"]) > 0).all()

    fuzz(use, gzip.decompress((STORED / "flow-table-1.json.gz").read_bytes()), gzip.compress)


def test_whitenings(tmp_path):
    def use(sample):
        (tmp_path / "file").write_bytes(sample)
        read_whitening(tmp_path / "file")

    fuzz(use, (STORED / "whitening-1.npz").read_bytes())


def test_requests():
    fuzz(read_request, json.dumps({"a": "one", "b": "two", "settings": Settings().to_dict()}).encode())


def test_links():
    view = View(
        "one & two", "three", Settings(method="hybrid", kappa=0.25, stem=True), "a1", (("a", 0, 2), ("b", 0, 0))
    )
    query, rng = write_link(view), random.Random(0)
    assert read_link(query, View("", "")) == (view, [])
    for _ in range(ROUNDS):
        odd = query | {name: str(rng.choice(ODD)) for name in rng.sample(list(query), 2)}
        read, _ = read_link(odd, view)
        assert read_link(write_link(read), view) == (read, [])


@pytest.mark.parametrize("version", [{}, {"v": "1"}])
def test_a_link_of_version_1_opens_whole(version):
    query = {
        "a": "x",
        "b": "y",
        "method": "wmo",
        "stem": "true",
        "subtree_weight": "0.5",
        "word": "b0",
        "heads": "a1-0",
    }
    expected = View("x", "y", Settings(method="wmo", stem=True, subtree_weight=0.5), "b0", (("a", 1, 0),))
    assert read_link(query | version, View("", "")) == (expected, [])
