import pytest

from synwmd_core.errors import InputError
from synwmd_core.text.trees import depths, ngrams, pairs_within, subtrees
from tests.handmade import parse

# the ← old ← dog ← barks → loudly
HEADS = [1, 2, 3, 3, 3]


def members(found):
    return [tree.words for tree in found]


def test_subtrees_grow_hop_by_hop_and_stop():
    assert members(subtrees(HEADS, range(5), 3)) == [
        (0, 1),
        (1, 2),
        (0, 1, 2),
        (2, 3, 4),
        (1, 2, 3, 4),
        (0, 1, 2, 3, 4),
    ]
    assert members(subtrees(HEADS, range(5), 1)) == [(0, 1), (1, 2), (2, 3, 4)]


def test_a_dropped_word_still_counts_as_a_hop():
    assert members(subtrees(HEADS, [1, 3], 1)) == []
    assert members(subtrees(HEADS, [1, 3], 2)) == [(1, 3)]


def test_nothing_crosses_between_the_trees_of_a_forest():
    assert list(pairs_within([1, 1, 3, 3], 5)) == [(0, 1, 1), (2, 3, 1)]
    assert members(subtrees([1, 1, 3, 3], range(4), 3)) == [(0, 1), (2, 3)]


def test_hops_run_up_and_down():
    assert set(pairs_within(HEADS, 2)) == {(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (0, 2, 2), (1, 3, 2), (2, 4, 2)}


def test_ngrams_skip_dropped_words():
    assert members(ngrams([0, 2, 3])) == [(0, 2), (2, 3), (0, 2, 3)]


@pytest.mark.parametrize("word", range(5))
@pytest.mark.parametrize("head", range(5))
def test_any_corrected_head_leaves_a_forest(word, head):
    heads = parse("the old dog barks loudly", HEADS).with_head(word, head).heads
    assert heads[word] == head
    assert max(depths(heads)) < 5


def test_a_head_outside_the_sentence_is_refused():
    with pytest.raises(InputError, match="tokens 0 to 1"):
        parse("dogs bark").with_head(0, 7)
