"""An exact finding overrules the inference model, so it must be right. These tests need only the rules."""

import pytest

from synwmd_core.pairs.methods.itemised.items import price_kind
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.warnings import find_notices
from synwmd_core.settings import Settings


def analysis(a, b, language="en"):
    scorer = Scorer(Settings(language=language))
    return scorer.context.analysis(*scorer.analyse([a, b]))


def changes(a, b, language="en"):
    return [(found.kind, found.effect) for found in analysis(a, b, language).findings if found.is_change]


def is_equated(a, b, language="en"):
    """Whether an exact rule equates two different wordings."""
    pair = analysis(a, b, language)
    return any(found.is_equal and len(set(pair.quotes(found.a, found.b))) == 2 for found in pair.findings)


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Buses run {}.", "every quarter of an hour", "every 15 minutes"),
        ("Buses run {}.", "every hour and a half", "every 90 minutes"),
        ("It took {}.", "three quarters of an hour", "45 minutes"),
        ("Bring {} eggs.", "half a dozen", "6"),
        ("It costs {}.", "50 cents", "$0.50"),
        ("The fee is {} euros.", "100 + 20", "120"),
        ("{} pupils passed.", "Half of the", "One in two"),
        ("It is {}.", "5 degrees below zero", "-5 degrees"),
        ("We meet at {}.", "half past seven in the evening", "19:30"),
        ("The course ran in {}.", "2019-20", "2019-2020"),
        ("Wait {} first.", "30 m", "30 minutes"),
    ],
)
def test_a_value_that_was_not_read_whole_is_left_to_the_model(frame, a, b):
    assert not changes(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Members {}.", "get 20% off", "pay 80% of the price"),
        ("Guests {} pay less.", "under 18", "17 or younger"),
        ("Pay {}.", "before 1 May", "by 30 April"),
        ("He came in 1811 and left {}.", "four years later", "in 1815"),
        ("The trip lasts {}.", "3 nights", "4 days"),
        ("The rent is {}.", "$100 a month", "$1,200 a year"),
        ("A ticket costs {}.", "$10 per person", "$20 per couple"),
        ("Sales fell {}.", "by a third", "to two thirds"),
        ("Give {}.", "5 mg to children and 10 mg to adults", "10 mg to adults and 5 mg to children"),
        ("Give {}.", "5 mg for each kilo", "5 mg/kg"),
        ("It opens at {}.", "9 am EST", "2 pm UTC"),
        ("Bake it at {} until golden.", "180 °C", "350 °F"),
        ("It has {} of memory.", "1024 MB", "1 GB"),
        ("It costs {} here.", "$5", "5 Canadian dollars"),
        ("Install version {} first.", "2.0", "2"),
        ("We had {} 50 guests.", "nearly", "under"),
    ],
)
def test_a_difference_that_something_may_make_up_for_is_left_to_the_model(frame, a, b):
    assert not changes(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Go to Settings {} Privacy.", ">", "→"),
        ("Check that {} holds.", "x < y", "y > x"),
        ("It holds {} cells.", "10^6", "10⁶"),
        ("It emits {} at night.", "CO2", "CO₂"),
        ("Return the {} today.", "item(s)", "items"),
        ("Visit {} today.", "www.example.org", "https://www.example.org"),
        ("Sales rose in {} too.", "FY24", "FY2024"),
        ("Ask the {} first.", "manufacturer/distributor/importer/retailer", "supplier"),
    ],
)
def test_another_notation_is_no_conflict(frame, a, b):
    assert not changes(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("It took more than two decades.", "It took more than 30 years.", "quantity"),
        ("Buses run every 15 minutes.", "Buses run every 20 minutes.", "time"),
        ("We meet at 7 pm.", "We meet at 19:30.", "time"),
        ("Members get 20% off.", "Members get 80% off.", "quantity"),
        ("One in four pupils passed.", "One in five pupils passed.", "quantity"),
        ("Take vitamin B6 now.", "Take vitamin B12 now.", "quantity"),
        ("The firm charges a fee of $200 for late returns.", "Late returns cost €200.", "quantity"),
        ("We enrolled 120 patients at three hospitals.", "At three hospitals, 210 patients were enrolled.", "quantity"),
        (
            "The tenant must pay the deposit within 30 days of signing.",
            "The deposit is due from the tenant within 60 days after the lease is signed.",
            "quantity",
        ),
    ],
)
def test_a_plain_change_of_value_is_exact_from_either_side(a, b, kind):
    assert changes(a, b) == changes(b, a) == [(kind, "conflict")]


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [("It took more than {}.", "two decades", "20 years"), ("Get a booster {}.", "once a decade", "every ten years")],
)
def test_a_decade_is_ten_years(frame, a, b):
    assert is_equated(frame.format(a), frame.format(b)) and not changes(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    ("frame", "a", "b"),
    [
        ("Take it {}.", "three times a day", "every 8 hours"),
        ("We check it {}.", "annually", "two-yearly"),
        ("We check it {}.", "every 3 months", "every quarter of an hour"),
    ],
)
def test_an_equality_hides_no_change(frame, a, b):
    assert not is_equated(frame.format(a), frame.format(b))


@pytest.mark.parametrize(
    ("frame", "a", "b", "change"),
    [
        ("Guests must be {} 18.", "at least", "more than", ("bound", "different")),
        ("Guests must be {} 18.", "at least", "at most", ("bound", "conflict")),
        ("Pay the rent {} Friday.", "by", "after", ("time", "conflict")),
    ],
)
def test_a_changed_bound_is_priced_and_warned_of_as_a_number(frame, a, b, change):
    pair = analysis(frame.format(a), frame.format(b))
    [found] = [found for found in pair.findings if found.is_change]
    assert ((found.kind, found.effect), price_kind(found)) == (change, "number")
    assert [notice.kind for notice in find_notices(pair)] == ["number"]


def test_a_doubtful_conflict_is_still_priced():
    [found] = analysis("Guests under 18 pay less.", "Guests 17 or younger pay less.").findings
    assert (found.kind, found.strength, price_kind(found)) == ("quantity", "clear", "number")


@pytest.mark.release
@pytest.mark.parametrize(
    ("language", "a", "b", "is_exact"),
    [
        ("en,de", "Guests under 18 pay less.", "Gäste bis 17 zahlen weniger.", False),
        ("en,de", "Bring two dozen eggs.", "Bringen Sie 24 Eier mit.", False),
        ("en,de", "Take one tablet every 8 hours.", "Nehmen Sie alle 6 Stunden eine Tablette.", True),
        ("en,de", "Take 2 tablets.", "Nehmen Sie 3 Tabletten.", True),
        ("en,fr", "You must be 16 or older.", "Vous devez avoir au moins 16 ans.", False),
        ("en,fr", "It takes two weeks.", "Cela prend quinze jours.", False),
        ("en,zh", "Members get 20% off.", "会员打八折。", False),
        ("en,zh", "The hotel has thirty rooms.", "这家酒店有五十个房间。", True),
        ("zh", "将选中的{count}项标为已读", "把所选的{count}项设为已读", False),
        ("zh", "将选中的{count}项标为已读", "将选中的{total}项标为已读", True),
        (
            "zh",
            "手湿时请勿插拔电源。",
            "为了避免发生触电事故，请各位用户千万不要在双手潮湿的时候插入或者拔出本产品的电源插头。",
            False,
        ),
    ],
)
def test_other_languages_are_as_careful(language, a, b, is_exact):
    assert bool(changes(a, b, language)) == is_exact


@pytest.mark.release
def test_a_rounded_conversion_in_a_translation_is_left_to_the_model():
    assert is_equated("It weighs 1 kg.", "Es wiegt 1000 g.", "en,de")
    assert not is_equated("It is 5 miles away.", "Es ist 8 km entfernt.", "en,de")
