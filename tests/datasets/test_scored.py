import re
import threading

import pytest

from synwmd_core import compare
from synwmd_core.datasets.batch.jobs import Job
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.scored import nearest as search
from synwmd_core.datasets.scored.filtering import browse, orders
from synwmd_core.datasets.scored.scoring import score_dataset
from synwmd_core.errors import InputError
from synwmd_core.figures.dataset.summary import dataset_report
from synwmd_core.settings import Settings
from synwmd_core.support.paths import asset
from synwmd_core.tables.sources import Source

MARKUP = "3 < 5 & <b>bold</b> href </script>"
PAIRS = [
    ("Rain", "Rain"),
    ("The bus is late", "The bus is delayed"),
    ("?!", "The bus is late"),
    ("A dog runs", "A dog sleeps"),
    (MARKUP, "Diesel prices rose"),
]


def scored_with(gold, **settings):
    rows = "".join(f"{a},{b},{value}\n" for (a, b), value in zip(PAIRS, gold, strict=True))
    file = read_pairs(Source.uploaded("<i>.csv", f"sentence1,sentence2,score\n{rows}".encode()))
    return score_dataset(file, Settings(**settings), "jaccard", InProcess())


def test_rows_and_word_totals_agree_with_compare():
    dataset = scored_with([5, 4, 1, 2, 0])
    alone = [compare(*pair) for pair in PAIRS if pair[0] != "?!"]
    assert [row.score.similarity for row in dataset.scored] == pytest.approx([one.similarity for one in alone])
    assert [row.rival for row in dataset.rows] == [1, 0.6, None, 0.5, 0]
    assert sum(word.distance for word in dataset.words) == pytest.approx(
        sum(e.match.transport.corrected for e in alone)
    )
    assert "Row 4: The first sentence has no words" in dataset.notes[0]


def test_the_worst_disagreement_with_ratings_comes_first():
    dataset = scored_with([0, 4, 1, 3, 2])
    assert dataset.widest(dataset.gold_gaps, 1)[0].pair.a == "Rain"
    assert dataset.gold_gaps[0] == 100


def test_with_labels_only_wrong_decisions_disagree():
    dataset = scored_with([0, 1, 1, "", 1], threshold=0.4)
    assert [row.place for row in dataset.widest(dataset.gold_gaps, 5)] == [0, 4]
    lenient = dataset.at_threshold(0)
    assert (list(lenient.gold_gaps), lenient.evaluation.decisions.recall) == ([0], 1)


def test_browsing():
    dataset = scored_with([5, 4, 1, 2, 0])
    ways = orders(dataset)
    assert [row.place for row in browse(dataset, ways["Least similar first"])] == [4, 3, 1, 0, 2]
    assert [row.place for row in browse(dataset, ways["File order"], "BUS")] == [1, 2]
    assert [row.place for row in browse(dataset, ways["File order"], span=(0.99, 1))] == [0]
    assert browse(dataset, ways["Rows without a score first"])[0].place == 2


def test_a_file_too_large_to_index_gives_the_same_neighbours(monkeypatch):
    finder = search.Lookup.of(
        scored_with([5, 4, 1, 2, 0]).scorer, enumerate(text for pair in PAIRS[:2] + PAIRS[3:] for text in pair)
    )
    indexed = finder.nearest("The train is late", 3, InProcess())
    assert indexed[0].text == "The bus is late"
    monkeypatch.setattr(search, "INDEXED_WORDS", 1)
    assert finder.nearest("The train is late", 3, InProcess()) == indexed


def test_where_two_models_disagree_the_words_are_named(patchy_vectors):
    file = read_pairs(asset("samples/everyday-pairs.csv"))
    dataset = score_dataset(file, Settings(), "synwmd", InProcess(), rival_embedding=patchy_vectors)
    [worst] = dataset.widest(dataset.rival_gaps, 1)
    gap = abs(worst.score.similarity - worst.rival)
    assert re.search(
        rf"scores it {gap:.3f} \w+ than patchy.txt, most of all for “\w+” in [AB]", dataset_report(dataset)
    )


def test_the_report_shows_text_as_typed():
    report = dataset_report(scored_with([0, 1, 1, 0, 1], method="hybrid"))
    assert "3 &lt; 5 &amp; &lt;b&gt;bold&lt;/b&gt; href &lt;/script&gt;" in report
    assert "<b>bold" not in report and "<i>.csv" not in report


@pytest.mark.parametrize("leave", [False, True])
def test_a_job_stops_when_cancelled_or_abandoned(leave):
    started, go_on, done = threading.Event(), threading.Event(), []

    def step(_, chunk):
        started.set()
        go_on.wait(60)
        done.append(chunk)

    job = Job(lambda runner: list(runner.map(step, None, range(100))))
    status = job.status
    assert started.wait(60)
    if leave:
        del job
    else:
        job.cancel()
    go_on.set()
    assert status.ended.wait(60)
    assert (done, status.result, status.error) == ([0], None, "")


@pytest.mark.parametrize(("error", "shown"), [(InputError("Ours."), "Ours."), (KeyError("secret"), "The work stopped")])
def test_a_job_shows_only_our_own_errors(error, shown):
    def fail(_):
        raise error

    job = Job(fail)
    assert job.status.ended.wait(60) and job.status.error.startswith(shown)
