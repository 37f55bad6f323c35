"""From Parquet to Parquet, the columns that we did not add come back as they were."""

import io
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.scored.exports import dataset_bytes
from synwmd_core.datasets.scored.scoring import score_dataset
from synwmd_core.settings import Settings

ADDED = ["similarity", "distance", "rating", "error"]
TEXTS = {"sentence1": ["A cat sleeps", None, "It rains", ""], "sentence2": ["A cat naps", None, "It rains", "We go"]}
NANOSECONDS = 1_700_000_000_123_456_789
CATEGORY = pa.dictionary(pa.int32(), pa.string())
COLUMNS = {
    " padded ": (pa.large_string(), ["", "007"]),
    "score": (pa.string(), ["4", "5"]),
    "small": (pa.int8(), [1, -1]),
    "huge": (pa.uint64(), [2**64 - 1, 0]),
    "single": (pa.float32(), [0.1, float("inf")]),
    "money": (pa.decimal128(20, 4), [Decimal("1.50"), Decimal(2)]),
    "moment": (pa.timestamp("ns", "Europe/Paris"), [NANOSECONDS, 1]),
    "far": (pa.timestamp("ms"), [2**60, -(2**60)]),
    "time": (pa.time64("ns"), [1, 86_399_999_999_999]),
    "span": (pa.duration("ns"), [1, 2]),
    "bytes": (pa.binary(), [b"\xff\0", b""]),
    "nothing": (pa.int16(), [None, None]),
    "vector": (pa.list_(pa.float32()), [[0.1, None], []]),
    "map": (pa.map_(pa.string(), pa.int32()), [[("a", 1)], []]),
    "object": (pa.struct([("at", pa.timestamp("ns")), ("kind", CATEGORY)]), [{"at": NANOSECONDS, "kind": "a"}, {}]),
}


@pytest.fixture
def rescored(cli, tmp_path):
    def run():
        status, _, errors = cli("score", tmp_path / "in.parquet", "--out", tmp_path / "out.parquet")
        assert status == 0, errors
        return tmp_path / "out.parquet"

    return run


def test_every_type_null_and_row(rescored, tmp_path):
    typed = {name: pa.array([first, None, second, first], kind) for name, (kind, (first, second)) in COLUMNS.items()}
    pq.write_table(pa.table(TEXTS | typed, metadata={"owner": "us"}), tmp_path / "in.parquet", row_group_size=3)
    dataset = score_dataset(read_pairs(tmp_path / "in.parquet"), Settings(), "hybrid", InProcess())
    before = pq.ParquetFile(tmp_path / "in.parquet")
    for after in map(pq.ParquetFile, (rescored(), io.BytesIO(dataset_bytes(dataset, "parquet")))):
        for group in range(2):
            assert after.read_row_group(group).select(before.schema_arrow.names).equals(before.read_row_group(group))
        assert after.schema_arrow.metadata == {b"owner": b"us"}
        assert after.read(["similarity"])[0].to_pylist()[1:] == [None, 1, None]


def test_pandas_reads_back_its_own_frame(rescored, tmp_path):
    frame = pd.DataFrame(TEXTS, index=pd.Index([9, 7, 5, 30], name="order"))
    frame["id"] = pd.array([2**60 + 1, None, 3, 4], "Int64")
    frame["rating"] = pd.array([5, None, 3, 4], "Int8")
    frame["size"] = pd.Categorical(["big", None, "small", "big"], ["small", "unused", "big"], ordered=True)
    frame["month"] = pd.period_range("2024-01", periods=4, freq="M")
    frame.to_parquet(tmp_path / "in.parquet")
    after = pd.read_parquet(rescored())
    pd.testing.assert_frame_equal(after.drop(columns=ADDED), frame.rename(columns={"rating": "input_rating"}))


def test_a_frame_whose_columns_are_numbered(rescored, tmp_path):
    pd.DataFrame([["A cat sleeps", "A cat naps"]]).to_parquet(tmp_path / "in.parquet")
    assert list(pd.read_parquet(rescored())) == ["0", "1", *ADDED]


def test_sentences_inside_an_object(rescored, tmp_path):
    table = pa.table({"data": [{"text1": "A cat sleeps", "text2": "A cat naps"}]})
    pq.write_table(table, tmp_path / "in.parquet")
    after = pq.read_table(rescored())
    assert after.column_names == ["data", "data.text1", "data.text2", *ADDED] and after["data"] == table["data"]
