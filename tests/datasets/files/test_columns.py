import pytest

from synwmd_core.datasets.files.columns import (
    Basis,
    Choice,
    IfSeveral,
    Role,
    Rule,
    Wording,
    choose,
    require,
    usual_wording,
    with_name,
)
from synwmd_core.tables.reading import UnclearColumns, open_table
from synwmd_core.tables.sources import Source

TABLE = open_table(Source.uploaded("a.csv", b"Output,id,Response\nWe go now,7,We leave now\n"), header=True)
TWO_FIT = with_name("response", "output")
ONE_FITS = Rule(Basis.CONTENT, with_name("id"))


@pytest.mark.parametrize(
    ("if_several", "expected"),
    [
        (IfSeveral.STOP, Choice((), Basis.KNOWN_NAME, candidates=(2, 0))),
        (IfSeveral.TAKE_FIRST, Choice((2,), Basis.KNOWN_NAME, candidates=(2, 0))),
        (IfSeveral.TRY_NEXT_RULE, Choice((1,), Basis.CONTENT, candidates=(1,))),
    ],
)
def test_a_rule_says_what_follows_from_several_candidates(if_several, expected):
    assert choose(TABLE, Role([Rule(Basis.KNOWN_NAME, TWO_FIT, if_several), ONE_FITS])) == expected


def test_a_taken_column_is_no_candidate():
    assert choose(TABLE, Role([Rule(Basis.KNOWN_NAME, TWO_FIT)]), taken=[2]).column == 0
    assert choose(TABLE, Role([ONE_FITS]), taken=[1]) == Choice()


def test_the_users_names_overrule_the_rules():
    choice = choose(TABLE, Role([ONE_FITS]), named=["response", "1"])
    assert (choice.columns, choice.basis) == ((2, 0), Basis.USER)


@pytest.mark.parametrize(
    ("if_unclear", "message"),
    [
        (
            usual_wording("the answer", "--columns"),
            "It is not clear which columns of a.csv hold the answer. Name them with --columns. "
            "The columns are: 1 “Output”, 2 “id”, 3 “Response”.",
        ),
        (
            lambda *_: Wording("Two fit.", "Name one.", lists="candidates"),
            "Two fit. Name one. The columns are: 3 “Response”, 1 “Output”.",
        ),
        (lambda *_: Wording("Two fit.", "Name one.", lists="nothing"), "Two fit. Name one."),
    ],
)
def test_an_unclear_choice_gives_cause_remedy_and_columns(if_unclear, message):
    with pytest.raises(UnclearColumns) as refused:
        require(TABLE, Role([Rule(Basis.KNOWN_NAME, TWO_FIT)], if_unclear))
    assert str(refused.value) == message
