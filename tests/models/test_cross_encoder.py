import json
from itertools import permutations
from math import factorial

import numpy as np
import pytest

from benchmarks.quality.meaning_data import revisions
from synwmd_core import SynWMDError, compare, score_pairs
from synwmd_core.models import cross_encoders
from synwmd_core.pairs.differences.undoing import Undoing
from synwmd_core.pairs.methods.cross_encoder import MOST_PASSES
from synwmd_core.pairs.methods.shapley import coalitions, shapley_values
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.long_pairs import PAIRS
from tests.optional import needs_torch

RERANKER = "hf:cross-encoder/ms-marco-MiniLM-L6-v2"
UNRELATED = ("Obama speaks to the media in Illinois.", "Bananas are rich in potassium.")


def undoing(a, b, most=16):
    scorer = Scorer(Settings())
    return Undoing(scorer.context.analysis(*scorer.analyse([a, b])), most)


@needs_torch
@pytest.mark.parametrize("model", [cross_encoders.EXAMPLE, RERANKER])
def test_it_agrees_with_sentence_transformers(model, sample_pairs):
    from sentence_transformers import CrossEncoder

    too_long = " ".join([PAIRS[60][0]] * 6), " ".join([PAIRS[60][1]] * 5)
    pairs = [*sample_pairs[:20], UNRELATED, too_long, ("  Café́ 😀 naïve\tend ", "CAFÉ naive end\n")]
    expected = CrossEncoder(model.removeprefix("hf:")).predict(pairs)
    scores = [score.similarity for score in score_pairs(pairs, "cross-encoder", model)]
    assert scores == pytest.approx(expected.tolist(), abs=1e-3)


@needs_torch
def test_a_saved_model_keeps_its_window_and_its_last_function(tmp_path):
    import torch
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(RERANKER.removeprefix("hf:"), activation_fn=torch.nn.Sigmoid())
    model.max_seq_length = 24
    model.save(str(tmp_path))
    result = compare(*PAIRS[25], "cross-encoder", f"hf:{tmp_path}")
    assert result.similarity == pytest.approx(model.predict([PAIRS[25]])[0], abs=1e-3)
    assert any("longer than this model's window" in warning for warning in result.warnings)


@pytest.mark.parametrize("method", ["synwmd", "model-cosine", "mean-vector"])
def test_it_is_refused_as_an_embedding(cli, method):
    status, output, errors = cli("compare", *UNRELATED, "--method", method, "--embedding", RERANKER)
    assert (status != 0, output) == (True, "") and "add --method cross-encoder" in errors


def test_the_method_refuses_an_embedding_and_a_model_with_classes(tmp_path):
    with pytest.raises(SynWMDError, match="--embedding hf:cross-encoder/stsb-roberta-base"):
        compare(*UNRELATED, "cross-encoder")
    config = {"architectures": ["BertForSequenceClassification"], "id2label": dict(enumerate("abc"))}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(SynWMDError, match="3 classes"):
        compare(*UNRELATED, "cross-encoder", f"hf:{tmp_path}")


@pytest.mark.parametrize(
    ("pair", "is_exact"),
    [(UNRELATED, True), (PAIRS[60], False), (("It rains.", "It rains."), True), (("It  rains.", "It rains."), True)],
)
def test_the_shares_add_up_within_the_passes(pair, is_exact):
    result = compare(*pair, "cross-encoder", RERANKER).to_dict()
    gap = result["gap"]
    [copy] = score_pairs([(pair[0], pair[0])], "cross-encoder", RERANKER)
    assert (gap["exact"], gap["perfect"]) == (is_exact, copy.similarity) and gap["passes"] <= MOST_PASSES
    of_words = [token["share"] for side in "ab" for token in result[side]["tokens"]]
    for shares in ([own["share"] for own in gap["differences"]], of_words):
        assert sum(shares) == pytest.approx(gap["perfect"] - result["similarity"], abs=1e-9)


def test_the_terminal_names_the_difference_that_costs_most(cli):
    pair = ("The flight to Paris leaves early.", "The flight to Tokyo departs early.")
    output = cli("compare", *pair, "--method", "cross-encoder", "--embedding", RERANKER)[1]
    assert "The difference that costs most is “Paris” ↔ “Tokyo”" in output and "“leaves” ↔ “departs”" in output


def test_the_terminal_shows_the_words_of_a_models_own_cosine(cli):
    output = cli("compare", "Obama speaks to the media.", "The president greets the press.", "--method", "model-cosine")
    assert "media ↔ press" in output[1] and "The words of B that add most" in output[1]


def game(players):
    random = np.random.default_rng(players)
    alone, together = random.normal(size=players), 0.2 * random.normal(size=(players, players))
    return lambda members: float(
        np.tanh(0.3 * (alone[list(members)].sum() + together[np.ix_(*[list(members)] * 2)].sum()))
    )


@pytest.mark.parametrize(("players", "tolerance"), [(1, 1e-12), (2, 1e-12), (6, 1e-12), (7, 0.02)])
def test_shapley_values_are_the_mean_gain_over_all_orders(players, tolerance):
    worth = {members: game(players)(members) for members in coalitions(players, 2**players)}
    expected = np.zeros(players)
    for order in permutations(range(players)):
        for place, player in enumerate(order):
            expected[player] += worth[frozenset(order[: place + 1])] - worth[frozenset(order[:place])]
    tried = {members: worth[members] for members in coalitions(players, MOST_PASSES)}
    assert shapley_values(players, tried) == pytest.approx(expected / factorial(players), abs=tolerance)


@pytest.mark.parametrize(
    ("a", "b", "undone"),
    [
        ("Alice paid Bob 5 euros.", "Bob paid Alice 6 euros.", {"Alice paid Bob 6 euros.", "Bob paid Alice 5 euros."}),
        (
            "Tom cooked dinner and Anna washed the car.",
            "Anna washed the bike and Tom cooked dinner.",
            {"Anna washed the car and Tom cooked dinner.", "Tom cooked dinner and Anna washed the bike."},
        ),
    ],
)
def test_an_edit_is_undone_apart_from_the_move_around_it(a, b, undone):
    found = undoing(a, b)
    assert {found.text({place}) for place in range(len(found.edits))} == undone


def test_the_edits_hold_all_that_differs():
    for pair in revisions("dev")[:60]:
        found = undoing(pair.a, pair.b, most=5)
        assert len(found.edits) <= 5
        # With one more edit that is left, the text is really put together, and not just taken from A.
        found.edits.append(found.edits[0])
        assembled = found.text(range(len(found.edits) - 1))
        assert "".join(assembled.lower().split()) == "".join(pair.a.lower().split())
