from decimal import Decimal

import pytest

from synwmd_core.pairs.alignment import relations as rel
from synwmd_core.support.paths import asset
from synwmd_core.text.languages.english.cues import EnglishCues
from synwmd_core.text.languages.english.negation import find_negations
from synwmd_core.text.languages.english.numbers import find_numbers
from synwmd_core.text.languages.english.opposites import opposed_by_rule
from synwmd_core.text.languages.english.roles import find_roles
from synwmd_core.text.languages.records import DOER, DONE_TO, Role
from synwmd_core.text.parser import parse_texts
from synwmd_core.text.tokens import Token


def tokens_of(text):
    return parse_texts([text])[0].tokens


def tree(*rows):
    """Each row is a word, its head, its label and perhaps its tag."""
    return [
        Token(word, start=0, end=0, head=head, dep=dep, norm=word, is_word=True, lemma=word, tag="".join(tag))
        for word, head, dep, *tag in rows
    ]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("three cats and 3 dogs", [3, 3]),
        ("twenty-one or twenty one days", [21, 21]),
        ("two hundred and forty-one pages", [241]),
        ("three thousand two hundred people", [3200]),
        ("a hundred thousand fans", [100_000]),
        ("2.5 million or 2,500,000 or 2.50", [2_500_000, 2_500_000, Decimal("2.5")]),
        ("$1.0 bn, $1bn or $85.6-million", [10**9, 10**9, 85_600_000]),
        ("two dozen eggs for 5k", [24, 5000]),
        ("the third or the 3rd or the twentieth day", [3, 3, 20]),
        ("between two and three", [2, 3]),
        ("it was -5 degrees", [-5]),
        ("at 10:30 on flight BA117", ["10:30", "ba117"]),
        ("no one waited a second", []),
    ],
)
def test_numbers_are_read_by_value(text, values):
    assert [number.value for number in find_numbers(tokens_of(text))] == values


def test_very_long_numbers_that_differ_in_their_last_digit_differ():
    first, second = find_numbers(tokens_of(f"{'9' * 60}1 and {'9' * 60}2"))
    assert first.value != second.value


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("I can’t come", ["n’t"]),
        ("No one came, and nobody left", ["No one", "nobody"]),
        ("She never drinks tea without milk", ["never", "without"]),
        ("Neither Ann nor Bob came", ["Neither"]),
        ("He is not only rich but kind", []),
        ("Ask whether it rains or not", []),
        ("No, it is fine", []),
        ("A no-frills airline", []),
        ("It is cold, isn't it?", []),
    ],
)
def test_negations(text, found):
    tokens = tokens_of(text)
    assert [" ".join(tokens[word].text for word in item.words) for item in find_negations(tokens)] == found


@pytest.mark.parametrize(
    ("a", "b", "cell", "bit"),
    [
        ("a sofa", "a couch", (1, 1), rel.SYNONYM),
        ("he passed away", "he died", (2, 1), rel.PHRASE),
        ("they decide", "their decision", (1, 1), rel.DERIVED),
        ("a puppy", "a dog", (1, 1), rel.BROADER),
        ("prices rose", "prices fell", (1, 1), rel.OPPOSITE),
        ("two mice", "a mouse", (1, 1), rel.SAME_LEMMA),
        ("an air plane", "an airplane", (2, 1), rel.SAME_THING),
        ("the United Nations met", "the UN met", (2, 1), rel.SAME_THING),
    ],
)
def test_relations_are_found_from_both_sides(a, b, cell, bit):
    one, other = (EnglishCues(parse).spellings for parse in parse_texts([a, b]))
    assert rel.relations(one, other)[cell] & bit
    assert (rel.relations(one, other) == rel.relations(other, one).T).all()


def test_opposites_by_affix_and_prepositions():
    def opposed(one, other):
        return opposed_by_rule(*tree((one, 0, "ROOT"), (other, 0, "dep")))

    assert opposed("unsubscribe", "subscribe") and opposed("hopeful", "hopeless") and opposed("before", "after")
    assert not opposed("unit", "it") and not opposed("inform", "form") and not opposed("in", "on")


def test_active_and_passive_give_the_same_roles():
    active = find_roles(tree(("ann", 1, "nsubj"), ("paid", 1, "ROOT"), ("bob", 1, "dobj")))
    passive = find_roles(
        tree(
            ("bob", 2, "nsubjpass"), ("was", 2, "auxpass"), ("paid", 2, "ROOT"), ("by", 2, "agent"), ("ann", 3, "pobj")
        )
    )
    assert (active[0], active[2]) == ({Role(1, DOER)}, {Role(1, DONE_TO)})
    assert (passive[4], passive[0]) == ({Role(2, DOER)}, {Role(2, DONE_TO)})


def test_a_participle_has_its_noun_as_doer_and_conjuncts_share_a_role():
    roles = find_roles(tree(("man", 0, "ROOT"), ("eating", 0, "acl", "VBG"), ("rice", 1, "dobj"), ("fish", 2, "conj")))
    assert Role(1, DOER) in roles[0]
    assert roles[2] == roles[3] == {Role(1, DONE_TO)}


def test_wordnet_travels_with_its_licence():
    assert "Princeton University" in asset("fitted/lexicon.LICENSE").read_text()
