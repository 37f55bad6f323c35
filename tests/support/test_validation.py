import subprocess
import sys
from typing import Annotated

import pytest
from pydantic import AfterValidator, StrictInt

from synwmd_core.errors import InputError
from synwmd_core.support.validation import Between, Flag, Model, Text, max_characters, satisfies, validated, wanted
from synwmd_core.support.versioned import StoredFormat


def _in_stock(item, info):
    if item not in info.context:
        raise InputError("That is sold out. Choose another.")
    return item


class Order(Model):
    item: Annotated[Text, AfterValidator(_in_stock), wanted("an item")]
    count: Annotated[int, Between(1, 9)] = 1
    share: Annotated[float, Between(0, 1)] = 1.0
    urgent: Flag = False
    tags: Annotated[list[Annotated[Text, max_characters(3)]], wanted("a list of texts")] | None = None
    notes: dict[Text, Text] | None = None
    even: Annotated[StrictInt, satisfies(lambda number: number % 2 == 0), wanted("an even number")] = 0
    unworded: StrictInt = 0


def test_a_sound_record_gets_its_declared_types():
    order = validated(Order, {"item": "tea", "share": 0, "unknown": 1}, context=["tea"])
    assert (order.item, order.count, repr(order.share)) == ("tea", 1, "0.0")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"count": True}, "“count” cannot be True. Use a whole number from 1 to 9."),
        ({"count": 2.0}, "“count” cannot be 2.0. Use a whole number from 1 to 9."),
        ({"share": True}, "“share” cannot be True. Use a number from 0 to 1."),
        ({"share": "0.5"}, "“share” cannot be '0.5'. Use a number from 0 to 1."),
        ({"share": float("nan")}, "“share” cannot be nan. Use a number from 0 to 1."),
        ({"share": 10**400}, f"“share” cannot be 1{'0' * 59}. Use a number from 0 to 1."),
        ({"urgent": 1}, "“urgent” cannot be 1. Use true or false."),
        ({"item": 7}, "“item” cannot be 7. Use text."),
        ({"item": "a\ud800"}, "“item” cannot be 'a\\ud800'. Use text."),
        ({"item": "ink"}, "That is sold out. Choose another."),
        ({"tags": "new"}, "“tags” cannot be 'new'. Use a list of texts."),
        ({"tags": ["new", 7]}, "“tags” cannot be 7. Use text."),
        ({"tags": ["large"]}, "“tags” has 5 characters. Shorten it to 3."),
        ({"notes": {"gift": 7}}, "“gift” cannot be 7. Use text."),
        ({"notes": {"\ud800": "x"}}, "“notes” cannot be '\\ud800'. Use text."),
        ({"even": 3}, "“even” cannot be 3. Use an even number."),
        ({"unworded": "3"}, "“unworded” cannot be '3'. Use a value of the kind that the manual gives for it."),
    ],
)
def test_a_refusal_names_the_field_the_value_and_the_remedy(changes, message):
    with pytest.raises(InputError) as raised:
        validated(Order, {"item": "tea"} | changes, context=["tea"])
    assert str(raised.value) == message


def test_a_missing_field_is_named():
    with pytest.raises(InputError, match="“item” is missing"):
        validated(Order, {})


def test_a_single_value_is_named_by_its_caller():
    with pytest.raises(InputError, match="“urgent” cannot be 'yes'"):
        validated(Flag, "yes", "urgent")


def test_a_stored_file_is_refused_as_a_whole():
    stored_format = StoredFormat("order", version=1, noun="list of orders", remedy="Order again.")
    with pytest.raises(InputError, match=r"^a\.json is not a list of orders, or is damaged\. Order again\.$"):
        stored_format.validated(Order, {"item": 7}, "a.json")


def test_the_help_loads_neither_pydantic_nor_numpy():
    script = (
        "import sys; from synwmd_core.cli.main import build_parser; build_parser().format_help(); "
        "print(sorted({'pydantic', 'numpy'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
