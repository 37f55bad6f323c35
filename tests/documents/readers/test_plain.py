import textwrap

import pytest

from synwmd_core.documents.sentences.splitting import split_both
from tests.documents.readers.files import governed, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Dr. Lee of Acme Inc. paid $3.50, e.g. in cash. See No. 4.",
            ["Dr. Lee of Acme Inc. paid $3.50, e.g. in cash.", "See No. 4."],
        ),
        (
            "Payment\n\nThe Buyer shall pay every\ninvoice within the agree-\nment period.",
            ["Payment", "The Buyer shall pay every invoice within the agreement period."],
        ),
        ("Bring:\n- a tent\n- two maps", ["Bring:", "a tent", "two maps"]),
        ("4.1 The fee is fixed.\n4.2 It is due in May.", ["The fee is fixed.", "It is due in May."]),
        ("Do this: A. Sign it. B. Send it.", ["Do this:", "Sign it.", "Send it."]),
        ("Item\tPrice\nTea\t3 euros", ["Item", "Price", "Tea", "3 euros"]),
        ("Balance\n+ 500 euros", ["Balance", "+ 500 euros"]),
        ("Balance\n- 500 euros", ["Balance", "- 500 euros"]),
        ("Alarm when it is\n> 6 bar", ["Alarm when it is > 6 bar"]),
        ("The period in days is\n30.", ["The period in days is 30."]),
        ("Total\n\n450", ["Total", "450"]),
        ("She lives in apt. 12. He left.", ["She lives in apt. 12.", "He left."]),
        ("3.5 GB is the limit.\nA. Smith set it.", ["3.5 GB is the limit.", "A. Smith set it."]),
        ("Sure?\n\n?", ["Sure?", "?"]),
    ],
)
def test_splitting(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Guests may:\n- swim\n\nGuests may not:\n- smoke", "Guests may not: > smoke"),
        ("Adults\n\nTake 4 mg.\n\nChildren\n\nTake 1 mg.", "Children > Take 1 mg."),
        ("1. The Seller shall:\n(a) pack;\n2. The Buyer shall:\n(a) pay.", "The Buyer shall: > pay."),
        ("These are the terms.\n\n1. Rent is due each month.\n2. Pets are not allowed.", "Pets are not allowed."),
        ("Cost    Owner    Tenant\nRoof    X\nWater            X", "Water > Tenant > X"),
    ],
)
def test_parents(text, expected):
    assert governed(text)[-1] == expected


def test_places_are_a_readers():
    text = "A preamble.\n\n4. Money\n\n4.4 Fees\n\nThe fee is fixed."
    assert [segment.block.where for segment in split_both(text, "")[0]][::3] == ["paragraph 1", "4.4 Fees"]


@pytest.mark.parametrize(
    ("run", "is_exact"),
    [
        ("Zm9v" * 500, True),
        (textwrap.fill("Zm9v" * 500, 76), True),
        ("3f a9 00 1c " * 20, True),
        ("https://example.org/" + "a/" * 30, False),
        ("这是一个没有空格的很长的句子" * 8, False),
    ],
    ids=["base64", "wrapped", "bytes", "address", "Chinese"],
)
def test_what_is_not_prose(run, is_exact):
    assert [segment.is_exact for segment in split_both(run, "")[0]] == [is_exact]
