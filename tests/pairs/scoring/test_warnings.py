import pytest

from synwmd_core import compare


@pytest.mark.parametrize("method", ["synwmd", "hybrid"])
@pytest.mark.parametrize(
    ("a", "b", "kind", "words", "opening"),
    [
        ("The door is locked", "The door is not locked", "negation", ((), (3,)), "“not” appears only in B."),
        ("I can’t come", "I can come", "negation", ((2,), ()), "“can’t” appears only in A."),
        ("The fee is 50 euros", "The fee is 15 euros", "number", ((3,), (3,)), "A says “50” where B says “15”."),
        ("Bob paid Ann", "Ann paid Bob", "roles", ((0, 2), (0, 2)), "“Bob” and “Ann” swap roles."),
        ("the cat saw the dog", "the dog saw the cat", "roles", ((1, 4), (1, 4)), "“cat” and “dog” swap roles."),
        ("Prices rose sharply", "Prices fell sharply", "opposite", ((1,), (1,)), "“rose” and “fell” are opposites."),
    ],
)
def test_the_papers_scores_warn_of_what_they_miss(method, a, b, kind, words, opening):
    explanation = compare(a, b, method=method)
    (notice,) = explanation.notices
    assert (notice.kind, (notice.a, notice.b)) == (kind, words)
    assert notice.message.startswith(opening)
    assert explanation.to_dict()["warnings"] == [notice.message]
    assert explanation.similarity < 1


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Ann paid Bob", "Bob was paid by Ann"),
        ("The couple married in Rome", "The couple were married in Rome"),
        ("I have 3 cats", "I have three cats"),
        ("He never eats meat", "He does not eat meat"),
        ("I like tea and coffee", "I like coffee and tea"),
        ("A man and a woman are dancing", "A woman and a man dance"),
        ("She does not play cello", "Diesel prices rose by 5 percent"),
    ],
)
def test_no_false_alarm(a, b):
    assert compare(a, b).notices == ()


def test_negation_is_noticed_with_stop_words_dropped():
    explanation = compare("The door is locked", "The door is not locked", drop_stop_words=True)
    assert [notice.kind for notice in explanation.contrasts] == ["negation"]


def test_python_and_json_give_the_same_warnings():
    explanation = compare("The door is locked", "The door is not locked ~")
    assert list(explanation.warnings) == explanation.to_dict()["warnings"]
    assert [notice.kind for notice in explanation.notices] == ["input", "negation"]
