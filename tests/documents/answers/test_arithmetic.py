"""Numbers that an answer works out are worked out again."""

import pytest

from synwmd_core import compare_documents
from synwmd_core.documents.answers.arithmetic import Operand, recomputed
from synwmd_core.documents.support.numbers import numbers_of
from synwmd_core.text.language import ENGLISH


def outcome(result, operands, signs):
    [number] = numbers_of(result, ENGLISH)
    sure = [Operand(own, 5.0) for own in numbers_of(operands, ENGLISH)]
    found = recomputed(number, sure, {sign: 5.0 if sign in signs else -5.0 for sign in "+-*/"})
    return found.formula.text if found and found.is_right else None


@pytest.mark.parametrize(
    ("operands", "signs", "right", "formula", "wrong"),
    [
        ("$8 and $15", "-", "$7", "$15 − $8", "$8"),
        ("34 and 58", "+", "92", "34 + 58", "90"),
        ("£200 less 15%", "-*", "£170", "£200 − £200 × 15%", "£30"),
        ("30 of 320", "/", "9%", "30 ÷ 320", "12%"),
        ("$9 a month", "*", "$108", "$9 × 12", "$110"),
        ("09:40, for 85 minutes", "+", "11:05", "09:40 + 85 minutes", "11:25"),
        ("£2.5m and £1.5m", "+", "£4 million", "£2.5m + £1.5m", "£4"),
    ],
)
def test_only_the_right_result_has_a_formula(operands, signs, right, formula, wrong):
    assert outcome(right, operands, signs) == formula
    assert outcome(wrong, operands, signs) is None


def test_the_model_picks_the_numbers_and_the_reason_shows_the_sum(large_model):
    source = ["The Basic plan costs $8 a month, and has 5 seats.", "The Plus plan costs $15 a month."]

    def claim(amount):
        answer = f"Plus costs {amount} more a month."
        found = compare_documents(source, answer, one_way=True, question="How much more is Plus?").claims[0]
        return found, answer[slice(*found.b)]

    (right, _), (wrong, marked) = claim("$7"), claim("$8")
    assert right.verdict == "backed" and "$15 − $8 is $7" in right.reason
    assert (wrong.verdict, marked, wrong.reason) == ("contradicted", "$8", "The answer says “$8”, but $15 − $8 is 7")


@pytest.mark.parametrize(
    ("stated", "in_source", "is_same"),
    [
        ("2 pm", "14:00", True),
        ("24 months", "two years", True),
        ("£85m", "£85 million", True),
        ("9,000", "8,900", True),
        ("4417", "4471", False),
        ("1500", "15000", False),
    ],
)
def test_a_number_may_be_restated_but_not_garbled(stated, in_source, is_same):
    [first], [second] = numbers_of(stated, ENGLISH), numbers_of(in_source, ENGLISH)
    assert first.restates(second) == is_same
