import json
import math
import random
from itertools import pairwise

import numpy as np
import pytest

from synwmd_core import compare
from synwmd_core.pairs.methods.itemised.method import saturation, terms_of
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support.coefficients import shipped_models
from synwmd_core.text.limits import check_sentence
from synwmd_core.text.parser import parse_texts

KINDS = {"meaning", "unmatched", "negation", "number", "opposite", "name", "roles", "order"}
SEEDS = [
    "The old dog didn't chase three cats in the garden.",
    "Ann paid Bob 15 euros, but nobody thanked her.",
    "A white horse is being ridden by a young woman",
    "Prices in New York rose by 2.5 million, officials said on Monday.",
    "It rained. We stayed in.\nNobody minded.",
    "3 < 5 & <b>bold</b> href </script>",
    "🎉 We won",
    "go go go",
    "猫が庭で寝ている。",
]
EXTRA_WORDS = ["not", "never", "no", "one", "two", "fell", "black", "Paris", "by", "was", "and", ",", "without", "-"]


def itemised(a, b, **settings):
    return compare(a, b, method="itemised", **settings)


def kinds(a, b):
    return {charge.kind for charge in itemised(a, b).match.charges}


def charge_of(kind, a, b):
    (charge,) = (charge for charge in itemised(a, b).match.charges if charge.kind == kind)
    return charge


def edited_pairs(count):
    """Each seed against a copy with words dropped, added and exchanged, or against another seed."""
    chance = random.Random(5)
    for _ in range(count):
        seed = chance.choice(SEEDS)
        words = (chance.choice(SEEDS) if chance.random() < 0.15 else seed).split()
        for _ in range(chance.randint(1, 4)):
            i, j = chance.randrange(len(words)), chance.randrange(len(words))
            words[i], words[j] = words[j], words[i]
            fewest_added = 1 if len(words) < 2 else 0
            added = chance.sample(EXTRA_WORDS, chance.randrange(fewest_added, 2))
            words[j : j + chance.randrange(2)] = added
        text = " ".join([*words, "today"] if not any(map(str.isalnum, "".join(words))) else words)
        check_sentence(text)
        yield seed, text


@pytest.fixture(scope="module")
def vector_file(tmp_path_factory):
    words = ["the", "door", "is", "locked", "not", "dog", "cats", "paid", "a", "in", "we", "go"]
    rows = np.random.default_rng(0).normal(size=(len(words), 16))
    path = tmp_path_factory.mktemp("vectors") / "tiny.txt"
    path.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, rows, strict=True)))
    return str(path)


@pytest.mark.parametrize(
    ("count", "settings"),
    [
        (120, {}),
        (30, {"drop_stop_words": True}),
        (30, {"drop_punctuation": False, "lowercase": False, "stem": True}),
        (30, {"embedding": None}),
    ],
)
def test_properties_of_the_receipt(count, settings, vector_file):
    scorer = Scorer(
        Settings(method="itemised").updated({"embedding": vector_file} if "embedding" in settings else settings)
    )
    for texts in edited_pairs(count):
        a, b = scorer.analyse(texts)
        forth, back = scorer.explain(a, b), scorer.explain(b, a)
        match, charges = forth.match, forth.match.charges
        total = math.fsum(charge.points for charge in charges)
        assert 0 <= total < 5
        assert 5 * forth.similarity == pytest.approx(5 - total, abs=1e-12)
        assert forth.rating == (None if settings else pytest.approx(5 - total, abs=1e-12))
        assert sum(match.a.shares + match.b.shares) == pytest.approx(total, abs=1e-12)
        assert scorer.score(scorer.prepare(a), scorer.prepare(b)).similarity == forth.similarity == back.similarity
        assert sorted((c.points, c.a, c.b) for c in charges) == sorted((c.points, c.b, c.a) for c in back.match.charges)
        for charge in charges:
            assert charge.points > 0 and charge.kind in KINDS and (charge.a or charge.b)
            assert set(charge.a) <= set(match.a.words) and set(charge.b) <= set(match.b.words)
            assert "“”" not in charge.reason
        same = scorer.explain(b, b)
        assert (same.similarity, same.match.charges) == (1, ())


def test_saturation_rises_strictly_and_stays_under_five():
    totals = [total * saturation(total) for total in np.geomspace(1e-3, 1e4, 200)]
    assert all(left < right < 5 for left, right in pairwise(totals))
    assert saturation(0.2) == pytest.approx(1, abs=0.01)


def test_every_feature_has_a_fitted_coefficient():
    scorer = Scorer(Settings(method="itemised"))
    for texts in edited_pairs(120):
        a, b = (scorer.prepare(sentence).form for sentence in scorer.analyse(texts))
        for term in terms_of(a, b, scorer.context).terms:
            for model in shipped_models("itemised").values():
                assert term.features.keys() <= model[term.family].keys()


def test_negation_ranks_below_a_rewording():
    negated = itemised("The door is locked", "The door is not locked")
    assert [charge._replace(points=0) for charge in negated.match.charges] == [
        ("“not” appears only in B", 0, (), (3,), "negation")
    ]
    assert negated.rating < itemised("The door is locked", "Someone has locked the door").rating


@pytest.mark.parametrize(
    "negated",
    [
        "No man is singing",
        "Nobody is singing",
        "A man is never singing",
        "A man isn’t singing",
        "There is no man singing",
    ],
)
def test_every_way_of_saying_no_is_charged_and_two_agree(negated):
    assert charge_of("negation", "A man is singing", negated).points > 0.5
    assert "negation" not in kinds("A man is not singing", negated)


def test_a_negation_that_moves_to_another_verb_is_charged():
    assert "negation" in kinds("He did not say that she left", "He said that she did not leave")


def test_a_denied_opposite_agrees():
    assert charge_of("opposite", "The shop is open", "The shop is closed").reason == "“open” ↔ “closed” (opposites)"
    assert kinds("The shop is not open", "The shop is closed") == {"meaning"}
    assert itemised("The shop is not open", "The shop is closed").rating > 4
    assert "negation" not in kinds("He failed to come", "He did not come")


def test_swapped_roles_rank_below_the_passive():
    charge = charge_of("roles", "Ann paid Bob", "Bob paid Ann")
    assert (charge.reason, charge.a, charge.b) == ("“Ann” and “Bob” swap roles", (0, 2), (0, 2))
    passive = itemised("Ann paid Bob", "Bob was paid by Ann")
    assert not {"roles", "order"} & {charge.kind for charge in passive.match.charges}
    assert itemised("Ann paid Bob", "Bob paid Ann").rating < 4 < passive.rating


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("the cat saw the dog", "the dog saw the cat"),
        ("The police followed the thief", "The police were followed by the thief"),
        ("Flights from Paris to London", "Flights from London to Paris"),
        ("Alice gave Tom a book", "Tom gave Alice a book"),
    ],
)
def test_other_swaps_of_roles(a, b):
    assert charge_of("roles", a, b).points > 0.5


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("I like tea and coffee", "I like coffee and tea"),
        ("Yesterday we met in Rome", "We met in Rome yesterday"),
        ("Flights from Paris to London", "Flights to London from Paris"),
    ],
)
def test_harmless_changes_of_order_cost_little(a, b):
    assert kinds(a, b) == {"order"}
    assert 4.5 < itemised(a, b).rating < 5


def test_one_word_can_take_the_opposite_role():
    charge = charge_of("roles", "The dog chased a cat", "The dog was chased")
    assert (charge.reason, charge.a, charge.b) == ("“dog” has the opposite role in B", (1,), (1,))


def test_numbers_are_compared_by_value():
    charge = charge_of("number", "The fee is 15 euros", "The fee is 50 euros")
    assert (charge.reason, charge.a, charge.b) == ("“15” ↔ “50” (another number)", (3,), (3,))
    assert charge_of("number", "Two dogs are running", "A dog is running").b == (0,)
    assert kinds("I have 3 cats", "I have three cats") == set()
    assert kinds("It drew 2.5 million fans", "It drew 2,500,000 fans") == set()


def test_names_synonyms_and_lone_words():
    assert charge_of("name", "Maria lives in Paris", "Maria lives in Berlin").reason.startswith("“Paris” ↔ “Berlin”")
    charges = itemised("Yesterday he sat on the Sofa", "He sat on the couch").match.charges
    assert {charge.reason for charge in charges} == {"“Sofa” ↔ “couch”", "“Yesterday” has no partner in B"}
    assert (
        itemised("He sat on the sofa", "He sat on the couch").rating
        > itemised("He sat on the sofa", "He sat on the horse").rating
    )


def test_typography_costs_nothing_and_unrelated_sentences_nearly_all():
    assert itemised("I can’t come", "I can't come").rating == itemised("Rain", "Rain").rating == 5
    assert itemised("She plays cello", "Diesel prices rose").rated.label == "not similar"


def test_static_vectors_charge_for_the_same_things(vector_file):
    negated = itemised("The door is locked", "The door is not locked", embedding=vector_file)
    assert [charge.kind for charge in negated.match.charges] == ["negation"]
    assert itemised("Zorblatt", "Zorblatt", embedding=vector_file).similarity == 1
    assert itemised("Zorblatt", "Quimvex", embedding=vector_file).similarity < 0.3


def test_a_corrected_head_changes_the_charge():
    scorer = Scorer(Settings(method="itemised"))
    a, b = parse_texts(["Flights from Paris to London", "Flights to London from Paris"])
    before, after = (
        scorer.explain(*scorer.analyse_parses([parse, b])) for parse in (a, a.with_head(2, 3).with_head(4, 1))
    )
    assert after.rating < before.rating
    assert scorer.explain(*scorer.analyse_parses([a.with_head(2, 3), a])).similarity == 1


def test_json_has_the_charges():
    content = json.loads(json.dumps(itemised("Ann paid Bob 15 euros", "Bob never paid Ann 50 euros").to_dict()))
    assert {charge["kind"] for charge in content["charges"]} == {"negation", "number", "roles"}
    assert content["rating"] == pytest.approx(5 - sum(charge["points"] for charge in content["charges"]), abs=1e-12)
    assert (content["distance"], content["warnings"]) == (None, [])
    assert itemised("Rain", "Rain").to_dict()["charges"] == []
    assert "charges" not in compare("Rain", "Rain").to_dict()


def test_the_longest_input_is_scored():
    words = [word for seed in SEEDS[:4] for word in seed.split()] * 9
    result = itemised(" ".join(words), " ".join(reversed(words)))
    assert 0 < result.rating < 5
    assert result.rating == pytest.approx(5 - sum(charge.points for charge in result.match.charges))
