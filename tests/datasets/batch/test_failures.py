"""A fault is planted in each step in turn, for the one text that has a certain word."""

import csv
import io
import json

import pandas as pd
import pytest

from synwmd_core import score_frame, score_pairs
from synwmd_core.datasets.batch import corpus
from synwmd_core.datasets.batch import pairs as batch_pairs
from synwmd_core.datasets.batch.jobs import Job
from synwmd_core.datasets.batch.pairs import Wanted
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.scored.scoring import score_dataset
from synwmd_core.errors import ModelError
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings

SOUND = [("The bus is late.", "The bus is delayed."), ("It rains.", "It pours.")]
PAIRS = [SOUND[0], ("A walrus sleeps.", "A seal sleeps."), SOUND[1]]
FAILED = "unexpected error (ZeroDivisionError: planted)"


@pytest.fixture
def plant(monkeypatch):
    def plant(owner, name, error=ZeroDivisionError):
        real = getattr(owner, name)

        def failing(*arguments, **options):
            if "walrus" in repr(arguments):
                raise error("planted")
            return real(*arguments, **options)

        monkeypatch.setattr(owner, name, failing)

    return plant


def only_the_second_failed(errors):
    first, second, third = errors
    return not first and FAILED in second and not third


@pytest.mark.parametrize(
    ("owner", "name", "options"),
    [
        (corpus, "parse_trees", {}),
        (corpus, "parses_of", {"flow": "dataset"}),
        (Scorer, "analyse_parses", {}),
        (Scorer, "prepare", {"method": "hybrid"}),
        (Scorer, "check_meaning", {"meaning": True}),
    ],
)
def test_the_other_pairs_score_as_without_it(plant, owner, name, options):
    expected = [score.similarity for score in score_pairs(SOUND, **options)]
    plant(owner, name)
    scores = score_pairs(PAIRS, **options)
    assert only_the_second_failed(score.error for score in scores)
    assert [score.similarity for score in scores[::2]] == pytest.approx(expected, abs=1e-5)
    assert scores[1].similarity is scores[1].relation is None


def test_a_whitening_is_fitted_without_it(plant, patchy_vectors, sample_pairs):
    plant(corpus, "parses_of")
    scores = score_pairs([*PAIRS, *sample_pairs[:10]], embedding=patchy_vectors, whitening="dataset")
    assert [place for place, score in enumerate(scores) if score.error] == [1]


def test_documents_in_a_frame(plant):
    plant(batch_pairs, "compare_texts")
    assert only_the_second_failed(score_frame(pd.DataFrame(PAIRS), documents=True)["error"])


def test_the_command_reports_it_also_where_it_is_one_of_several_references(plant, cli, tmp_path):
    plant(Scorer, "check_meaning")
    records = [{"answer": b, "references": [a, "Taxes rose."]} for a, b in PAIRS]
    (tmp_path / "in.json").write_text(json.dumps(records))
    status, out, errors = cli("score", tmp_path / "in.json", "--meaning")
    assert status == 0 and "1 row of in.json was kept without a score" in errors
    assert only_the_second_failed(row["error"] for row in csv.DictReader(io.StringIO(out)))


def test_the_dataset_page(plant, tmp_path):
    plant(Scorer, "check_meaning")
    pd.DataFrame(PAIRS, columns=["sentence1", "sentence2"]).to_csv(tmp_path / "in.csv", index=False)
    file, wanted = read_pairs(tmp_path / "in.csv"), Wanted(meaning=MeaningOptions())
    job = Job(lambda runner: score_dataset(file, Settings(), "hybrid", runner, wanted))
    job.status.ended.wait()
    assert only_the_second_failed(row.score.error for row in job.status.result.rows)


def test_cancelling_is_no_failure_of_a_pair(monkeypatch):
    def work(runner):
        return batch_pairs.score_documents(Scorer(Settings()), *SOUND[0], options=None, mapper=runner.map)

    def compare_for_ever(scorer, a, b, options, mapper):
        while True:
            list(mapper(lambda *_: None, None, [0]))

    monkeypatch.setattr(batch_pairs, "compare_texts", compare_for_ever)
    job = Job(work)
    job.cancel()
    job.status.ended.wait()
    assert (job.status.result, job.status.error) == (None, "")


def test_a_missing_model_still_stops_the_run(plant):
    plant(Scorer, "analyse_parses", ModelError)
    with pytest.raises(ModelError):
        score_pairs(PAIRS)
