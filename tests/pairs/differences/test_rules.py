"""The rules alone, without the inference model. Each row is a sentence with its two fillings, and what a rule finds."""

import pytest

from synwmd_core.errors import InputError
from synwmd_core.pairs.differences.glossary import Glossary, parse_glossary, with_pair
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings


def analysis(frame, a, b):
    scorer = Scorer(Settings())
    return scorer.context.analysis(*scorer.analyse([frame.format(a), frame.format(b)]))


def wording(frame, a, b, glossary=None):
    return analysis(frame, a, b).wording(glossary)


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Take {} with food.", "1 g", "1000 mg"),
        ("Take {}", "1 g.", "1000 mg."),
        ("Add {} of it.", "5 mL", "5 ml"),
        ("Give {} daily.", "5 mg/mL", "5 g/l"),
        ("It takes {}.", "2 hours and 30 minutes", "150 minutes"),
        ("Run 5 km {} after lunch.", "120 minutes", "two hours"),
        ("It is {} outside.", "20 °C", "68 °F"),
        ("It cooled by {} overnight.", "10 °C", "18 °F"),
        ("{} of the seats were empty.", "A quarter", "25%"),
        ("Pay within {} days.", "thirty (30)", "30"),
        ("Revenue was {} then.", "USD 5m", "$5 million"),
        ("It costs {} now.", "$2.50", "$2.5"),
        ("The lease ends on {}.", "3 March 2027", "March 3rd, 2027"),
        ("The gate closes at {}.", "5 pm", "17:00"),
        ("The {} was cancelled.", "programme", "program"),
        ("The two firms {} on research.", "co-operate", "cooperate"),
        ("We {} come.", "can't", "cannot"),
    ],
)
def test_certain_equalities_are_listed_and_leave_nothing_open(frame, a, b):
    found = wording(frame, a, b)
    assert found.equalities and found.is_certainly_the_same


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("It is {} away.", "5 miles", "8 km"),
        ("It costs {}.", "£50", "50 pounds"),
        ("It has {} of memory.", "16 gb", "16 GB"),
        ("We meet at {}.", "9:00", "21:00"),
        ("Pay {} Friday.", "by", "until"),
        ("We {} know.", "didn't", "don't"),
        ("We {} paid.", "hadn't", "haven't"),
        ("We open on {}.", "Monday", "Mondays"),
        ("Stay for 3 {}.", "days", "nights"),
        ("We offer {} shifts.", "twenty four-hour", "twenty-four-hour"),
        ("The Owner {} enter.", "shall allow the Builder to", "must let the Builder"),
        ("The Tenant {} pay.", "shall", "must"),
        ("The {} spoke.", "World Health Organization", "WHO"),
        ("He will {} soon.", "re-sign", "resign"),
        ("Ask Mr {} first.", "Grey", "Gray"),
        ("We {} the goods.", "receive", "recieve"),
        ("Buy {} furniture.", "Polish", "polish"),
        ("Staff{} who work at night get a bonus.", ",", ""),
        ("The order has shipped{}", ".", "?"),
        ("Put {}.", "the grey on the colour", "the color on the gray"),
        ("{} in Rome.", "Ann met Bob", "Bob met Ann"),
    ],
)
def test_what_is_only_likely_equal_is_left_to_the_model(frame, a, b):
    found = wording(frame, a, b)
    assert not found.is_certainly_the_same and not found.changes


@pytest.mark.parametrize(
    ("frame", "a", "b", "effect"),
    [
        ("Give 5 mg {} before surgery.", "30 minutes", "one hour", "conflict"),
        ("Use {} here.", "5 mW", "5 MW", "conflict"),
        ("It runs at {}.", "100 Mbps", "100 MBps", "conflict"),
        ("It holds {} of sand.", "5 m²", "5 m³", "conflict"),
        ("Give {} a day.", "5 mg to 10 g", "5 g to 10 g", "conflict"),
        ("It costs {}.", "$5 CAD", "$5 USD", "conflict"),
        ("It weighs {}.", "1 ng", "0.000000002 g", "conflict"),
        ("Install version {} first.", "2.10", "2.1", "conflict"),
        ("Call {} today.", "007", "7", "conflict"),
        ("Hello {}, welcome.", "{name}", "{user}", "conflict"),
        ("Go to {} now.", "https://example.org/a", "https://example.org/b", "conflict"),
        ("She got an {} in maths.", "A+", "A-", "conflict"),
        ("The result was {} this year.", "(500)", "500", "ambiguous"),
        ("Check that x {} y.", "<", ">", "conflict"),
        ("Guests must be {} 18.", "at least", "at most", "conflict"),
        ("The key is {} today.", "aGVsbG8" * 9, "d29ybGQ" * 9, "conflict"),
        ("See {} for more.", "4.10", "4.1", "ambiguous"),
        ("Energy grows with {}.", "speed²", "speed³", "ambiguous"),
        ("Call {} first.", "getUserID", "getUserId", "ambiguous"),
        ("There was a rise of {} overnight.", "10 °C", "50 °F", "ambiguous"),
        ("The lease ends on {}.", "03/04/2027", "4 March 2027", "ambiguous"),
        ("Give notice of {}.", "30 days", "one month", "ambiguous"),
    ],
)
def test_exact_disagreements(frame, a, b, effect):
    assert [found.effect for found in wording(frame, a, b).changes] == [effect]


@pytest.mark.parametrize(
    ("frame", "a", "b", "kind"),
    [
        ("The Licensee {} keep a backup.", "shall", "may", "modal"),
        ("The Tenant {} not repaint the walls.", "must", "need", "modal"),
        ("It is refunded {} the Tenant leaves early.", "if", "unless", "condition"),
        ("{} employees receive the bonus.", "All", "Some", "quantifier"),
        ("Bring a passport {} a visa.", "and", "or", "connective"),
        ("The door is {}locked.", "", "not ", "negation"),
        ("The licence is {}.", "revocable", "irrevocable", "opposite"),
        ("{} for any loss.", "The Buyer indemnifies the Seller", "The Seller indemnifies the Buyer", "roles"),
    ],
)
def test_rules_of_logic_name_a_change_and_never_bind(frame, a, b, kind):
    pair = analysis(frame, a, b)
    assert [found.kind for found in pair.findings + pair.shifts if found.effect != "equal"] == [kind]
    assert not pair.wording().changes


@pytest.mark.parametrize(
    ("text", "a", "b", "effects"),
    [
        ("warrants != believes", "warranted", "believed", ["different"]),
        ("warrants≠believes", "warrants", "believes", ["different"]),
        ("warrants, guarantees\nwarrants != believes", "guarantees", "believes", ["different"]),
        ("warrants, guarantees\nwarrants != believes", "guarantees", "warrants", ["equal"]),
        ("warrants != believes", "warrants", "states", []),
    ],
)
def test_a_glossary_binds_both_ways(text, a, b, effects):
    found = wording("The Vendor {} that it works.", a, b, parse_glossary(text))
    assert [own.effect for own in found.changes + found.equalities] == effects


def test_a_glossary_that_contradicts_itself_is_refused():
    with pytest.raises(InputError, match="Remove one"):
        parse_glossary("repair, fix\nfix != repairs")


def test_a_later_choice_replaces_an_earlier_one():
    terms = 'Acme, "Inc."', "a = b"
    text = with_pair(with_pair("# mine\nBuyer, Purchaser", terms, True), terms, False)
    assert parse_glossary(text) == Glossary((("Buyer", "Purchaser"),), (terms,))
    assert text.startswith("# mine\n")
