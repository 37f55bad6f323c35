import numpy as np
import pytest

from benchmarks.quality import error_analysis
from benchmarks.quality.meaning_data import CASES
from synwmd_core.datasets.batch.runner import InProcess
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.weaknesses.analysis import analyse_errors, on_gold_scale
from synwmd_core.datasets.weaknesses.groups import MOST_VALUES, Group, groups_of
from synwmd_core.datasets.weaknesses.traits import Traits, traits_of_pairs
from synwmd_core.settings import Settings
from synwmd_core.support.paths import app_root, asset

RANDOM = np.random.default_rng(0)
GOLD = RANDOM.integers(0, 26, 600) / 5
NOISE = RANDOM.normal(0, 0.5, 600)
GROUPS = [Group(f"it is {number}", RANDOM.random(600) < 0.15) for number in range(20)]
SPOILED = GROUPS[7].members


def test_scores_take_the_gold_values_in_their_own_order():
    assert on_gold_scale(np.array([90, -3, 7, 7.0]), np.array([1, 2, 4, 0.0])).tolist() == [4, 0, 1.5, 1.5]


@pytest.mark.parametrize(("shift", "way"), [(1, "high"), (-1, "low")])
def test_a_shifted_group_comes_first_with_its_size_and_its_worst_pairs(shift, way):
    analysis = analyse_errors(GOLD + NOISE + shift * SPOILED, GOLD, GROUPS)
    [first] = analysis.weaknesses
    assert first is analysis.groups[0] and (first.name, first.weakness) == ("it is 7", way)
    assert first.interval[0] < first.bias < first.interval[1] and first.bias == pytest.approx(shift, abs=0.25)
    amount = f"{first.bias:+.1f}".replace("-", "−")
    assert analysis.sentence(first) == f"Rates pairs too {way} where it is 7: {amount} of 5, in {SPOILED.sum()} pairs."
    assert shift * analysis.errors[first.worst[0]] == (shift * analysis.errors[SPOILED]).max()


def test_a_noisier_group_errs_in_both_directions():
    [first] = analyse_errors(GOLD + NOISE * np.where(SPOILED, 4, 1), GOLD, GROUPS).weaknesses
    assert (first.name, first.weakness) == ("it is 7", "both") and first.error > 2 * first.error_elsewhere


@pytest.mark.parametrize("scaled", [lambda x: 100 * x - 7, np.exp, np.negative])
def test_the_scale_of_the_scores_does_not_count(scaled):
    scores = GOLD + NOISE + SPOILED
    plain, other = (analyse_errors(own, GOLD, GROUPS).to_list(range(600)) for own in (scores, scaled(scores)))
    assert plain == other


def test_low_gold_values_are_no_weakness_of_a_noisy_model():
    groups = [Group("gold is low", GOLD + NOISE[::-1] < 1), Group("gold is high", GOLD + NOISE[::-1] > 4)]
    analysis = analyse_errors(GOLD + 4 * NOISE, GOLD, groups)
    assert analysis.errors[groups[0].members].mean() > 0.5
    assert len(analysis.groups) == 2 and analysis.weaknesses == []


def test_with_labels_a_group_on_which_the_model_is_right_has_no_bias():
    labels = (GOLD > 2.5).astype(float)
    is_right = GROUPS[3].members & ~SPOILED
    scores = np.where(is_right, 9 * labels - 4, labels + NOISE + 3 * SPOILED)
    analysis = analyse_errors(scores, 2 * labels - 1, [Group("it is right", is_right), GROUPS[7]])
    spoiled, right = analysis.groups
    assert (right.bias, right.error, right.weakness, right.worst) == (0, 0, None, ())
    assert f"says yes to 100% of {(SPOILED & (labels == 0)).sum()} “no” pairs" in analysis.sentence(spoiled)


@pytest.mark.parametrize(
    ("scores", "gold"), [(GOLD, GOLD), (np.ones(600), GOLD), (GOLD, np.full(600, 3.0)), (NOISE, np.zeros(600))]
)
def test_perfect_or_constant_values_give_finite_figures_and_no_finding(scores, gold):
    analysis = analyse_errors(scores, gold, GROUPS)
    assert analysis.weaknesses == [] and np.isfinite([group.interval for group in analysis.groups]).all()


def test_a_group_that_cannot_be_compared_is_named():
    analysis = analyse_errors(GOLD + NOISE, GOLD, [Group("it is rare", np.arange(600) < 4), Group("all", GOLD >= 0)])
    assert analysis.groups == [] and "where it is rare, all" in analysis.notes[0]


def test_columns_give_groups_by_value_or_by_quarter():
    columns = {
        "site": ["ｎews. ", "News", "", "Blog", *["News", "News", "", "Blog"] * 24],
        "age": [*map(str, range(99)), ""],
        "id": [f"x{n}" for n in range(100)],
    }
    groups, notes = groups_of([Traits((5, 5))] * 100, columns)
    sizes = {group.name: group.members.sum() for group in groups}
    assert (sizes["site is “News”"], sizes["site is blank"], sizes["age is 0 to 24"], sizes["age is blank"]) == (
        50,
        25,
        25,
        1,
    )
    assert sum(name.startswith("id") for name in sizes) == MOST_VALUES and "only the 40 commonest" in notes[0]


@pytest.mark.parametrize(
    ("a", "b", "kind", "words"),
    [
        ("It costs 5 euros.", "It costs 7 euros.", "number", {"5", "7"}),
        ("The door is open.", "The door is not open.", "negation", {"not"}),
        ("She moved to Paris.", "She moved to Tokyo.", "name", {"Paris", "Tokyo"}),
        ("The dog bit the man.", "The man bit the dog.", "roles", {"dog", "man"}),
        ("You must pay.", "You may pay.", "modal", {"must", "may"}),
        ("A man sings.", "A man sings a ballad.", "added", {"ballad"}),
        ("A man sings.", "A man sinxgs.", "unknown", {"sinxgs"}),
    ],
)
def test_a_pair_is_described_by_what_differs_in_either_order(a, b, kind, words):
    for pair, traits in zip([(a, b), (b, a)], traits_of_pairs([(a, b), (b, a)], Settings(), InProcess()), strict=True):
        marked = {text[start:end] for text, spans in zip(pair, traits.marks[kind], strict=True) for start, end in spans}
        assert words <= marked


def test_an_equal_value_is_no_difference():
    assert traits_of_pairs([("It takes two days.", "It takes 2 days.")], Settings(), InProcess())[0].marks == {}


def test_on_sts_b_a_spoiled_kind_comes_first_and_noise_alone_shows_nothing(public_data):
    described = error_analysis.described(public_data / "sts" / "stsb" / "sts-test.csv")
    for kind in list(error_analysis.KINDS)[:5]:
        assert error_analysis.times_first(*described, kind, shift=1) >= 9, kind
    assert error_analysis.false_alarms(*described, seeds=10) <= 1


def test_no_sentence_of_the_sample_is_in_the_training_data():
    files = [*(app_root() / "benchmarks" / "training" / "data").rglob("*.jsonl"), *CASES.glob("*.jsonl")]
    trained_on = "\n".join(path.read_text(encoding="utf-8") for path in files).casefold()
    pairs = list(read_pairs(asset("samples/revisions.csv")))
    assert len(pairs) == 360
    assert [text for pair in pairs for text in (pair.a, pair.b) if text.casefold() in trained_on] == []
