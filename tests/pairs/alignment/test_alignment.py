from dataclasses import replace

import pytest

from synwmd_core import compare
from synwmd_core.pairs.alignment.aligner import THRESHOLD, align
from synwmd_core.pairs.analysis.sentence import analyse
from synwmd_core.text.parser import parse_texts, parse_tokenised


def sentences(*texts):
    return analyse(parse_texts(texts), "minilm")


def linked_words(first, second):
    a, b = sentences(first, second)
    return {(a.words[i], b.words[j]) for i, j, _ in align(a, b)}


def test_a_word_links_to_a_phrase():
    assert linked_words("Her father passed away", "Her dad died") == {
        ("her", "her"),
        ("father", "dad"),
        ("passed", "died"),
        ("away", "died"),
    }


def test_a_word_may_stay_alone():
    links = linked_words("He sat on the sofa yesterday", "He sat on the couch")
    assert ("sofa", "couch") in links
    assert "yesterday" not in dict(links)


def test_unrelated_sentences_have_no_links():
    assert linked_words("She plays cello", "Diesel prices rose") == set()


def test_words_that_changed_places_keep_their_twins():
    assert linked_words("Ann paid Bob", "Bob paid Ann") == {("ann", "ann"), ("paid", "paid"), ("bob", "bob")}


def test_each_repeated_word_goes_to_its_own_place():
    same = compare("the cat saw the dog", "the cat saw the dog")
    assert same.alignment == [(index, index) for index in range(5)]
    assert {(0, 0), (3, 3)} <= set(compare("the cat saw the dog", "the cat chased the dog").alignment)
    assert len(compare("go go go", "go").alignment) == 1


def test_swapping_the_sentences_mirrors_links_and_confidences():
    a, b = sentences("The talks were put off until next week, officials said.", "Officials postponed the talks.")
    links = align(a, b)
    assert sorted((j, i, confidence) for i, j, confidence in align(b, a)) == list(links)
    assert all(THRESHOLD <= link.confidence <= 1 for link in links)
    assert len({link.confidence for link in links}) > 1


@pytest.mark.parametrize("method", ["synwmd", "itemised", "jaccard"])
def test_every_method_reports_the_same_links(method):
    texts = "We stayed in because it rained", "It was raining, so we stayed home"
    content = compare(*texts, method=method).to_dict()
    links = align(*sentences(*texts))
    assert content["alignment"] == [[i, j] for i, j, _ in links]
    assert content["alignment_confidence"] == [link.confidence for link in links]


def test_given_tokens_are_kept():
    a, b = analyse(parse_tokenised([["we", "can't", "stay", "."], ["sadly", "we", "can't", "stay", "."]]), "minilm")
    assert [link[:2] for link in align(a, b)] == [(0, 1), (1, 2), (2, 3), (3, 4)]


def test_vectors_without_a_shallow_layer_link_too():
    a, b = (replace(s, encoded=replace(s.encoded, shallow=None)) for s in sentences("a big sofa", "a large couch"))
    assert [link[:2] for link in align(a, b)] == [(0, 0), (1, 1), (2, 2)]
