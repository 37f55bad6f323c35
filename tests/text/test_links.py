import random

import pytest

from synwmd_core.errors import InputError
from synwmd_core.text.links import LinkSet, link_score, read_links, write_links


def test_sure_and_possible_links_are_told_apart():
    assert read_links(" 0-0\t2p1 3?4 0p0\r\n") == LinkSet(frozenset({(0, 0)}), frozenset({(2, 1), (3, 4)}))
    assert read_links("") == LinkSet(frozenset())


def test_links_are_written_in_numeric_order():
    assert write_links([(10, 0), (2, 1)], [(2, 0), (2, 1)]) == "2p0 2-1 10-0"


@pytest.mark.parametrize("line", ["0-", "-1-2", "1-2-3", "a-b", "1–2", "0-0,1-1", "٣-١", "1" * 5000 + "-1"])
def test_what_is_no_link_is_refused_with_its_place(line):
    with pytest.raises(InputError, match=r"^Row 7 holds .* not a link"):
        read_links(line, place="Row 7")


def test_a_link_beyond_the_sentence_is_refused():
    assert read_links("2-1", (3, 2)).sure == {(2, 1)}
    with pytest.raises(InputError, match="2-2, but its sentences have 3 and 2 tokens"):
        read_links("2-2", (3, 2))


def test_the_score_is_pooled_over_pairs_not_averaged():
    score = link_score([([(0, 0)], [(0, 0)]), ([(0, 0), (1, 1), (2, 2)], [(0, 0), (1, 2), (2, 1), (3, 3)])])
    assert (score.precision, score.recall, score.f1) == pytest.approx((2 / 4, 2 / 5, 4 / 9))


def test_scores_without_links():
    assert link_score([([], [])]).f1 == 1
    nothing_found = link_score([([], [(0, 0)])])
    assert (nothing_found.precision, nothing_found.recall, nothing_found.f1) == (0, 0, 0)


def test_random_text_is_refused_or_survives_a_round_trip():
    chance, read = random.Random(1), 0
    for _ in range(3000):
        line = "".join(
            chance.choices(["0", "12", "-", "p", "?", " ", "3-4 ", "5p6 ", "\0", "²"], k=chance.randrange(7))
        )
        try:
            links = read_links(line)
        except InputError:
            continue
        read += 1
        assert read_links(write_links(*links)) == links
    assert read > 300
