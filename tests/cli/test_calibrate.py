import csv
import io
import itertools
import json

import pytest

from synwmd_core.errors import SolverError
from synwmd_core.pairs.scoring.scorer import Scorer

WORDS = ["red", "green", "blue", "cats", "dogs", "birds", "run", "sing", "today", "here"]


def rated_file(folder, rating_of):
    """Pairs whose Jaccard similarity is exactly shared / 10."""
    rows = [f"{' '.join(WORDS)},{' '.join(WORDS[:shared])},{rating_of(shared)}" for shared in range(2, 10)] * 5
    path = folder / "rated.csv"
    path.write_text("\n".join(["sentence1,sentence2,score", *rows]))
    return path


def test_own_ratings_are_used_by_compare_and_by_workers(cli, tmp_path):
    path, out = rated_file(tmp_path, lambda shared: 1 + 0.3 * shared), tmp_path / "mine.json"
    status, output, _ = cli("calibrate", path, "--out", out, "--scale", 1, 7, "--method", "jaccard")
    assert status == 0 and "jaccard with minilm on 40 pairs" in output
    flags = ["--method", "jaccard", "--calibration", out]
    content = json.loads(cli("compare", " ".join(WORDS), " ".join(WORDS[:5]), "--json", *flags)[1])
    assert content["rating"] == pytest.approx(1.25)
    assert content["settings"]["calibration"] in output
    scored = list(csv.DictReader(io.StringIO(cli("score", path, "--workers", 2, *flags)[1])))
    assert float(scored[3]["rating"]) == pytest.approx(1.25)
    assert json.loads(cli("compare", "Rain", "Snow", "--json", "--calibration", out)[1])["rating"] is None


def test_itemised_stays_five_less_its_charges(cli, tmp_path):
    path, out = rated_file(tmp_path, lambda shared: 0.3 * shared), tmp_path / "mine.json"
    flags = ["--method", "itemised", "--stem"]
    assert "Only its interval" in cli("calibrate", path, "--out", out, *flags)[2]
    content = json.loads(cli("compare", "It is open", "It is shut", "--json", "--calibration", out, *flags)[1])
    assert content["rating"] == pytest.approx(5 - sum(charge["points"] for charge in content["charges"]))


@pytest.mark.parametrize(
    ("rating_of", "flags", "message"),
    [
        (lambda shared: shared, [], "Row 6 of rated.csv has the rating 6, outside 0 to 5"),
        (lambda shared: shared / 10, [], "--scale 0 1"),
        (lambda shared: 5 - shared / 2, [], "do not rise"),
        (lambda shared: 3, [], "same rating"),
        (lambda shared: 3 if shared < 4 else "", [], "at least 20 rated pairs, and rated.csv has 10"),
        (lambda shared: 3, ["--scale", 2, 2], "two different numbers"),
        (lambda shared: 3, ["--scale", 0, "nan"], "two different numbers"),
        (lambda shared: 3, ["--flow", "dataset"], "synwmd flow"),
    ],
)
def test_bad_ratings_get_one_message_and_no_file(cli, tmp_path, rating_of, flags, message):
    out = tmp_path / "mine.json"
    status, output, errors = cli(
        "calibrate", rated_file(tmp_path, rating_of), "--out", out, "--method", "jaccard", *flags
    )
    assert (status, output, out.exists()) == (2, "", False)
    assert message in errors


def test_every_row_that_is_left_out_is_reported(cli, tmp_path, monkeypatch):
    calls, score = itertools.count(), Scorer.score

    def fails_once(scorer, a, b):
        if next(calls) == 0:
            raise SolverError("No plan was found.")
        return score(scorer, a, b)

    monkeypatch.setattr(Scorer, "score", fails_once)
    path = rated_file(tmp_path, lambda shared: shared / 2)
    path.write_text(f"{path.read_text()}\nred cats,blue dogs,")
    status, output, errors = cli("calibrate", path, "--out", tmp_path / "mine.json", "--method", "jaccard")
    assert status == 0 and "on 39 pairs" in output
    assert "Row 42: It has no rating." in errors
    assert "Row 2: No plan was found." in errors


def test_the_rated_pairs_are_never_overwritten(cli, tmp_path):
    path = rated_file(tmp_path, lambda shared: shared / 2)
    assert cli("calibrate", path, "--out", path)[0] == 2
    assert path.read_text().startswith("sentence1")
