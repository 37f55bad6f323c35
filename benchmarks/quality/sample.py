"""Records what this code says of a fixed sample of the pairs behind the README's figures.

python -m benchmarks.quality.sample [--data FOLDER]

The whole of those figures takes too long to measure in a test. So ``test_recorded_quality.py`` measures this sample
again, and compares it with ``sample.json``. Whenever the figures are measured anew, record the sample anew as well.
The file holds no text of any pair.
"""

import json
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from scipy.special import logit

from benchmarks.machine import describe_machine
from benchmarks.papers.data import STS, rated_pairs
from benchmarks.quality import meaning, meaning_data, rated_data
from benchmarks.quality.meaning import Checked
from synwmd_core import score_pairs
from synwmd_core.datasets.files.pairs import Pair
from synwmd_core.models.inference import registry as models
from synwmd_core.support.arrays import Floats

SAMPLE_FILE = Path(__file__).parent / "sample.json"
MODEL = "large"
MEANING_PAIRS = {"revisions": 40, "everyday": 20, "demetr": 30, "summedits": 20, "paws": 30, "arxivedits": 20}
"""For each row of the README's table. A set of longer texts has fewer."""
STS_PAIRS = 100
"""For each of the six sets."""
STS_SETTINGS: dict[str, dict[str, Any]] = {
    "synwmd, default flow table": {},
    "mean-vector": {"method": "mean-vector"},
    "synwmd": {"flow": "dataset"},
}
"""By the keys of the rows of the table "six-sets"."""
_NEAREST_TO_CERTAIN = 1e-6


class Recorded(NamedTuple):
    meaning: dict[str, list[Checked]]
    """For each key of ``MEANING_PAIRS``."""
    drift: float
    """The most that a pair's chance moved under ``last_digits_changed``, in log odds."""
    similarities: dict[str, list[float]]
    """For each key of ``STS_SETTINGS``, in the order of ``sts_sample``."""


def log_odds(chances: Sequence[float]) -> Floats:
    return np.asarray(logit(np.clip(chances, _NEAREST_TO_CERTAIN, 1 - _NEAREST_TO_CERTAIN)))


def check_sample(name: str, data: Path) -> list[Checked]:
    """Runs the model on every pair: the passes that other benchmarks keep on disk are not used."""
    pairs = meaning_data.sample(meaning.pairs_of(name, data), MEANING_PAIRS[name])
    return [meaning.checked(MODEL, pair) for pair in pairs]


def sts_sample(data: Path) -> list[list[Pair]]:
    return [random.Random(0).sample(rated_pairs(data / file), STS_PAIRS) for file in STS.values()]


def score_sample(sets: Sequence[Sequence[Pair]], row: str) -> list[float]:
    """Set by set, since a flow table can be built from the pairs that are scored together."""
    similarities = []
    for pairs in sets:
        for result in score_pairs([(pair.a, pair.b) for pair in pairs], **STS_SETTINGS[row]):
            assert result.similarity is not None, result.error
            similarities.append(result.similarity)
    return similarities


@contextmanager
def last_digits_changed() -> Iterator[None]:
    """Moves each number that enters the inference model to the next floating-point number, up or down at random.

    Another processor rounds differently by about as much. The model then rounds its values to eight bits in every
    layer, where some fall the other way, so that the difference grows far beyond the last digit.
    """
    model = models.load(MODEL)
    session = model._encoder._session
    run = session.run
    chance = np.random.default_rng(0)

    def run_with_changed_digits(outputs: Any, inputs: dict[str, Any]) -> Any:
        embedded = inputs["embedded"]
        directions = chance.choice(np.array([-np.inf, np.inf], embedded.dtype), embedded.shape)
        return run(outputs, inputs | {"embedded": np.nextafter(embedded, directions)})

    model.forget()
    with patch.object(session, "run", run_with_changed_digits):
        yield
    model.forget()


def shifts(before: Sequence[Checked], after: Sequence[Checked]) -> Floats:
    """How far each pair's chance rose, in log odds."""
    old, new = (log_odds([result.same for result in results]) for results in (before, after))
    return new - old


def record(data: Path) -> Recorded:
    results = {name: check_sample(name, data) for name in MEANING_PAIRS}
    with last_digits_changed():
        again = {name: check_sample(name, data) for name in MEANING_PAIRS}
    drift = max(float(np.abs(shifts(results[name], again[name])).max()) for name in MEANING_PAIRS)
    sets = sts_sample(data)
    return Recorded(results, drift, {row: score_sample(sets, row) for row in STS_SETTINGS})


def write_sample(recorded: Recorded) -> None:
    """Each pair of the meaning check has a line, so that a diff shows which moved."""

    def line(result: Checked) -> str:
        return json.dumps([round(value, 7) if isinstance(value, float) else value for value in result])

    sets = [f'"{name}": [\n' + ",\n".join(map(line, results)) + "\n]" for name, results in recorded.meaning.items()]
    similarities = [f'"{row}": {np.round(values, 5).tolist()}' for row, values in recorded.similarities.items()]
    entries = {
        "hardware": json.dumps(describe_machine()),
        "drift": json.dumps(round(recorded.drift, 3)),
        "columns": json.dumps(Checked._fields),
        "meaning": "{\n" + ",\n".join(sets) + "\n}",
        "similarities": "{\n" + ",\n".join(similarities) + "\n}",
    }
    lines = ",\n".join(f'"{key}": {text}' for key, text in entries.items())
    SAMPLE_FILE.write_text("{\n" + lines + "\n}\n", encoding="utf-8")


def read_sample() -> Recorded:
    stored = json.loads(SAMPLE_FILE.read_bytes())
    results = {name: [Checked(*row) for row in rows] for name, rows in stored["meaning"].items()}
    return Recorded(results, stored["drift"], stored["similarities"])


if __name__ == "__main__":
    write_sample(record(rated_data.data_folder(__doc__)))
