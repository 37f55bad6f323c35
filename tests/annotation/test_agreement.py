import json
import random

import krippendorff
import numpy as np
import pytest

from synwmd_core.annotation.records import GOLD
from synwmd_core.annotation.review.agreement import agreement
from synwmd_core.annotation.review.alpha import alpha
from synwmd_core.annotation.review.gold import gold_set
from synwmd_core.annotation.review.pair_answers import most_disputed, read_pair_answers
from synwmd_core.text.links import read_links
from tests.annotation.helpers import history, make_project, rate

N = np.nan
# Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, gaps.
PUBLISHED = [
    [1, 2, 3, 3, 2, 1, 4, 1, 2, N, N, N],
    [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, N, 3],
    [N, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, N],
    [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, N],
]


def units(matrix):
    return [[value for value in column if not np.isnan(value)] for column in np.array(matrix).T.tolist()]


def measured(project):
    with project.reading() as tables:
        return agreement(read_pair_answers(tables), tables.rules, tables.count_pairs())


def test_alpha_of_the_published_example(tmp_path, cli):
    project = make_project(tmp_path / "p.sqlite", 12)
    for name, row in zip("ABCD", PUBLISHED, strict=True):
        for number, rating in enumerate(row, start=1):
            rate(project, f"p{number}", name, None if np.isnan(rating) else rating, skipped=np.isnan(rating))
    found = json.loads(cli("project", "agreement", project.path, "--json")[1])
    assert found["rating_alpha"] == pytest.approx(0.849, abs=5e-4)
    assert found["rating_alpha"] == pytest.approx(krippendorff.alpha(PUBLISHED, level_of_measurement="interval"))
    assert found["rating_alpha_pairs"] == 11
    assert found["rating_alpha_interval"][0] < found["rating_alpha"] < found["rating_alpha_interval"][1] <= 1
    assert found["link_f1"] is None


@pytest.mark.parametrize(("top", "level"), [(5, "interval"), (4, "interval"), (1, "nominal")])
def test_alpha_equals_the_library_with_missing_ratings(top, level):
    chance = np.random.default_rng(top)
    for _ in range(20):
        matrix = np.clip(chance.integers(top + 1, size=40) + chance.integers(-1, 2, size=(5, 40)), 0, top) * 1.0
        matrix[chance.random(matrix.shape) < 0.45] = np.nan
        expected = krippendorff.alpha(matrix, level_of_measurement=level)
        assert alpha(units(matrix), resamples=0).value == pytest.approx(expected, abs=1e-12)


def test_alpha_is_undefined_when_all_ratings_are_equal_as_in_the_library(project):
    for pair in ("p1", "p2"):
        for name in "AB":
            rate(project, pair, name, 3)
    with pytest.raises(ValueError, match="more than one value"):
        krippendorff.alpha([[3, 3], [3, 3]])
    found = measured(project).to_dict()
    assert found["rating_alpha"] is None
    assert "All ratings are equal" in found["rating_alpha_note"]


def test_alpha_at_its_edges():
    assert alpha([]) == (None, None, 0)
    assert alpha([[1], [5]]) == (None, None, 0)
    assert alpha([[0.1, 0.1, 0.1]] * 7 + [[4]]).value is None
    assert alpha([[1, 1], [4, 4]]) == (1, None, 2)


def test_the_interval_covers_the_true_alpha_about_as_often_as_it_claims():
    chance = random.Random(0)

    def sample(count):
        truths = (chance.randint(1, 4) for _ in range(count))
        return [[truth + chance.randint(-1, 1) for _ in range(2)] for truth in truths]

    true = 1.25 / (1.25 + 2 / 3)
    intervals = [alpha(sample(100), resamples=400).interval for _ in range(200)]
    assert 180 <= sum(low <= true <= high for low, high in intervals) <= 198


def test_link_f1_and_each_against_the_others_on_paper(project):
    rate(project, "p1", "Ann", 5, "0-0 1-1 2p2")
    rate(project, "p1", "Bob", 3, "0-0 2-2")
    rate(project, "p1", "Cy", None, "3-3", skipped=True)
    rate(project, "p2", "Ann", 1, "0-0", suggested=read_links("0-0"), shown=["suggestions"])
    rate(project, "p2", "Bob", 0, "0-0 1-1", shown=["score"])
    rate(project, "p3", "Ann", 2, "0-0 1-1 2-2")
    rate(project, "p1", GOLD, 0, "4-3")
    found = measured(project)
    assert found.link_f1 == pytest.approx(2 * 2 / (3 + 4))
    assert found.link_f1_with_possible == pytest.approx(2 * 3 / (4 + 4))
    ann, bob, cy = found.annotators
    assert (ann.rated, ann.shared, ann.bias, ann.suggestions_kept, ann.assisted) == (3, 2, 1.5, 1, 0)
    assert (bob.bias, bob.mean_gap, bob.assisted) == (-1.5, 1.5, 1)
    assert (cy.rated, cy.skipped, cy.link_f1) == (0, 1, None)
    assert [(couple.first, couple.second, couple.shared) for couple in found.couples] == [("Ann", "Bob", 2)]


def test_the_most_disputed_come_first(project):
    for pair, first, second, links in (("p1", 3, 3, "0-0"), ("p2", 0, 5, "0-0"), ("p3", 3, 3, "1-1"), ("p4", 2, 3, "")):
        rate(project, pair, "Ann", first, "0-0")
        rate(project, pair, "Bob", second, links)
    with project.reading() as tables:
        assert [answered.pair for answered in most_disputed(read_pair_answers(tables))] == ["p2", "p4", "p3", "p1"]


def test_gold_is_adjudicated_or_agreed_on_0_to_5_and_keeps_the_originals(tmp_path):
    project = make_project(tmp_path / "p.sqlite", 5, scale="0-4")
    for pair, first, second in (("p1", 4, 3), ("p2", 0, 4), ("p3", 0, 4), ("p4", 2, None), ("p5", 2, 2)):
        rate(project, pair, "Ann", first, "0-0 1-1", flagged=pair == "p5")
        rate(project, pair, "Bob", second, "0-0")
    rate(project, "p3", GOLD, 4, "2-2", adjudicator="Cy")
    with project.reading() as tables:
        found = [(gold.pair.id, gold.score, gold.links, gold.source) for gold in gold_set(tables)]
    assert found == [("p1", 4.375, read_links("0-0 1p1"), "agreed"), ("p3", 5, read_links("2-2"), "adjudicated")]
    assert {entry.annotator: entry.answer.rating for entry in history(project, "p3")} == {GOLD: 4, "Ann": 0, "Bob": 4}
    assert (measured(project).disputed, measured(project).gold) == (2, 2)
