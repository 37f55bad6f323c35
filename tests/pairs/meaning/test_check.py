import json
import subprocess
import sys

import pytest

from benchmarks.quality.meaning_data import clauses
from synwmd_core import SynWMDError, compare, score_pairs
from synwmd_core.models.inference import registry as models
from tests.paths import CASES

MIRRORED = {"a_says_more": "b_says_more", "b_says_more": "a_says_more"}


def meaning(a, b, **options):
    return compare(a, b, meaning=True, **options).meaning


def either(frame, a, b):
    return frame.format(a), frame.format(b)


@pytest.mark.parametrize(
    ("frame", "a", "b", "kind"),
    [
        ("The Supplier shall deliver 20 units {} Friday.", "by", "after", "time"),
        ("The deposit is refunded {} the Tenant leaves early.", "if", "unless", "condition"),
        ("The Tenant {} not repaint the walls.", "must", "need", "modal"),
        ("The Licensee {} keep a backup.", "shall", "may", "modal"),
        ("Take 10 mg of methotrexate once {}.", "weekly", "daily", "time"),
        ("{} THE BUTTON.", "DON'T PRESS", "PRESS", "negation"),
        ("Give 5 {} at bedtime.", "mg", "g", "quantity"),
        ("The fee is {}200.", "$", "€", "quantity"),
        ("Store the vaccine at {} °C.", "-20", "20", "quantity"),
        ("Guests must be {} 18 years old.", "at least", "at most", "bound"),
        ("The course lasts {} weeks.", "4 to 6", "4 to 8", "quantity"),
        ("The gate opens at 9 {}.", "am", "pm", "time"),
        ("{} employees receive the bonus.", "All", "Some", "quantifier"),
        ("Bring a passport {} a visa.", "and", "or", "connective"),
        ("The licence is {}.", "revocable", "irrevocable", "opposite"),
        ("{} for any loss.", "The Buyer indemnifies the Seller", "The Seller indemnifies the Buyer", "roles"),
    ],
)
def test_the_words_that_change_the_meaning_are_named_first(frame, a, b, kind):
    texts = either(frame, a, b)
    found = meaning(*texts)
    assert found.relation not in ("same", "unsure")
    first = found.changes[0]
    assert (first.material, first.kind) == (True, kind)
    start = frame.index("{}")
    assert first.a[0] < start + len(a) and start < first.a[1]


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Take {} with food.", "1 g", "1000 mg"),
        ("The deposit is {}.", "not refundable", "non-refundable"),
        ("The warranty lasts {}.", "two years", "24 months"),
        ("Take one tablet {}.", "twice a day", "two times daily"),
        ("The lease ends on {}.", "3 March 2027", "March 3rd, 2027"),
        ("The gate closes at {}.", "5 pm", "17:00"),
        ("The Tenant {} pay the rent.", "shall", "must"),
        ("Order {} 10 units.", "at least", "no fewer than"),
        ("The {} issued the advice.", "World Health Organization", "WHO"),
        pytest.param(
            "{} in Rome.",
            "Ann met Bob",
            "Bob met Ann",
            marks=pytest.mark.xfail(reason="The model takes this for swapped roles", strict=True),
        ),
        ("{} last week.", "The court fined the company", "The company was fined by the court"),
    ],
)
def test_one_thing_said_two_ways_is_the_same(frame, a, b, large_model):
    found = meaning(*either(frame, a, b))
    assert (found.relation, found.material) == ("same", ())


def test_reasons_are_plain():
    weakened = meaning(*either("The Buyer {} pay.", "shall", "may"))
    assert weakened.reason == "B is less firm about what must or may happen: “shall pay” → “may pay”"
    added = meaning(*either("The Buyer may cancel{}.", "", " if the Supplier agrees"))
    assert added.reason == "B adds a condition: “if the Supplier agrees”"


def test_a_date_with_two_readings_is_reported_as_such():
    found = meaning(*either("The lease ends on {}.", "03/04/2027", "4 March 2027"))
    assert found.relation == "unsure"
    assert "two ways" in found.reason


def test_rewording_stays_quiet_beside_a_change():
    a, b = "The physician gave the child 5 ml of syrup.", "The doctor gave the child 50 ml of syrup."
    assert [(a[slice(*x.a)], x.material) for x in meaning(a, b).changes] == [("5 ml", True), ("physician", False)]


def test_a_glossary_makes_terms_equal():
    pair = either("The {} keeps the records.", "Processor", "Vendor")
    assert meaning(*pair).relation != "same"
    assert meaning(*pair, glossary=[["Vendor", "Processor"]]).relation == "same"
    close = either("The {} keeps the records.", "physician", "doctor")
    assert [meaning(*close, distinct=x).relation for x in (None, [["doctor", "physician"]])] == ["same", "different"]
    with pytest.raises(SynWMDError, match="only one term"):
        meaning(*pair, glossary=[["Vendor"]])


def test_other_languages_are_not_judged():
    found = meaning("Der Mieter darf die Wände nicht streichen.", "Der Mieter darf die Wände streichen.")
    assert (found.relation, found.changes) == ("unsure", ())
    assert "cannot judge" in found.note


def test_no_setting_moves_the_answer():
    pair = either("The bus is {}.", "late", "delayed")
    assert meaning(*pair, method="jaccard", drop_stop_words=True, stem=True) == meaning(*pair)


@pytest.mark.release
def test_the_end_of_a_long_text_is_read():
    start = " ".join(f"Inspector {n} photographed unquestionably photosynthetic dragonflies." for n in range(64))
    found = meaning(f"{start} The river was calm.", f"{start} The river was on fire.")
    assert found.relation != "same"
    assert found.material[0].a[0] > len(start)
    last = models.load("fast").answers(
        [
            (f"{start} The river was calm.", "The river was calm."),
            (start, f"{start} Nobody ever photographed anything."),
        ]
    )
    assert [answer.follows > 0.5 for answer in last] == [True, False]


def cases(name):
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("case", cases("values"), ids=lambda case: case["sentence2"])
def test_values_are_compared_exactly(case):
    relation = meaning(case["sentence1"], case["sentence2"]).relation
    assert relation == ("same" if case["label"] else "conflict")


def test_one_changed_word_is_never_the_same(large_model):
    changed = [(case["sentence1"], case["sentence2"]) for case in cases("one-word") if not case["label"]]
    assert [pair for pair in changed if meaning(*pair).relation == "same"] == []


def test_the_answer_shows_every_word_that_differs():
    found = meaning("The physician didn't examine the child.", "The doctor did not examine the child")
    assert found.reason == ("The meaning is the same. Reworded: physician → doctor; didn't → did not; “.” (only A)")


def test_a_dropped_phrase_says_less():
    found = meaning(*either("The driver parked the van{}.", " behind the old mill", ""))
    assert (found.relation, found.reason) == ("a_says_more", "Only A says “behind the old mill”")


def test_reasons_quote_whole_words_and_tell_their_places_apart():
    found = meaning("You may not smoke and you may not drink.", "You may smoke and you may drink.")
    assert sorted(change.reason for change in found.changes) == [
        "B drops a negation: “not”, in “not drink”",
        "B drops a negation: “not”, in “not smoke”",
    ]
    assert "“re-sign”" in meaning(*either("He will {} in June.", "re-sign", "resign")).changes[0].reason


def test_swapping_the_texts_mirrors_the_answer():
    for pair in clauses("clauses")[::5]:
        one, other = meaning(pair.a, pair.b), meaning(pair.b, pair.a)
        assert one.material or one.relation in ("same", "unsure")
        assert [x.weight for x in one.changes] == sorted((x.weight for x in one.changes), reverse=True)
        assert (other.relation, other.same) == (MIRRORED.get(one.relation, one.relation), pytest.approx(one.same))
        assert {(x.b, x.a, x.material) for x in other.changes} == {(x.a, x.b, x.material) for x in one.changes}


def test_a_batch_agrees_with_single_pairs():
    pairs = [either("The door is {}locked.", "", "not "), ("?!", "Rain")]
    first, second = score_pairs(pairs, meaning=True)
    assert (first.relation, first.same_meaning) == ("conflict", pytest.approx(meaning(*pairs[0]).same, abs=1e-5))
    assert (second.relation, bool(second.error)) == (None, True)


@pytest.mark.release
def test_it_runs_without_pytorch():
    script = """
import json, sys
class Absent:
    def find_spec(name, *_):
        if name in ("torch", "transformers"):
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Absent)
from synwmd_core import compare
print(json.dumps(compare("It is open.", "It is not open.", meaning=True).to_dict()["meaning"]))
"""
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout
    assert json.loads(printed)["relation"] == "conflict"
