import pytest

from synwmd_core import compare
from synwmd_core.datasets.files.parses import first_parse
from synwmd_core.pairs.explanation import Correction
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.pairs.scoring.what_if import WordEdit, changes_between, omissions, without_word
from synwmd_core.settings import Settings
from synwmd_core.tables.sources import Source
from synwmd_core.text.parser import parse_texts


@pytest.mark.parametrize(
    ("text", "word", "left"),
    [
        ("The door is not locked", 3, "The door is locked"),
        ("The door is locked.", 3, "The door is."),
        ("The door", 0, "door"),
        ("I can’t come", 2, "I can come"),
        ("I won't come", 2, "I will come"),
        ("I don't know", 2, "I do know"),
        ("I don't know", 1, "I not know"),
        ("Ann's dog", 1, "Ann dog"),
        ("It costs 5 $ now", 2, "It costs $ now"),
        ("🎉 We won", 1, "🎉 won"),
        ('He said "no" twice', 1, 'He "no" twice'),
    ],
)
def test_a_word_is_left_out_as_a_person_would(text, word, left):
    assert without_word(parse_texts([text])[0], word) == left


@pytest.mark.parametrize("method", ["synwmd", "hybrid", "itemised"])
def test_each_omission_is_the_score_of_the_shortened_sentence(method):
    scorer, texts = Scorer(Settings(method=method)), ("The door is locked.", "The door is not locked.")
    whole, found = scorer.compare(*texts), omissions(scorer, *scorer.analyse(texts))
    assert [(item.side, item.word) for item in found] == [("a", i) for i in range(4)] + [("b", j) for j in range(5)]
    for item in found:
        shortened = scorer.compare(*((item.text, texts[1]) if item.side == "a" else (texts[0], item.text)))
        assert item.similarity == pytest.approx(shortened.similarity)
        assert item.change == pytest.approx(shortened.similarity - whole.similarity)
        assert item.rating_change == pytest.approx(shortened.rating - whole.rating)
    best = max(found, key=lambda item: item.change)
    assert (best.side, best.word, best.similarity) == ("b", 3, 1)


def test_a_corrected_tree_holds_while_each_word_is_left_out():
    scorer, a, b = Scorer(Settings()), "The old door is locked", "The gate is shut"
    corrected = [Correction("a", 0, 4)]
    found = omissions(scorer, *scorer.analyse_pair(a, b, corrected))
    without_old = scorer.compare("The door is locked", b, [Correction("a", 0, 3)]).similarity
    assert without_old != pytest.approx(scorer.compare("The door is locked", b).similarity)
    assert found[1].similarity == pytest.approx(without_old)
    assert found[1].change == pytest.approx(without_old - scorer.compare(a, b, corrected).similarity)


def test_a_given_tree_holds_with_its_own_tokens():
    scorer = Scorer(Settings())

    def given(*words):
        rows = [f"{at}\t{text}\t_\t_\t_\t_\t{head}\t{dep}\t_\t_" for at, (text, head, dep) in enumerate(words, 1)]
        return first_parse(Source.uploaded("tree.conllu", "\n".join([*rows, "", ""]).encode()))

    whole = given(("Old", 0, "root"), ("well-known", 1, "dep"), ("doors", 1, "dep"), ("creak", 3, "dep"))
    shorter = given(("well-known", 0, "root"), ("doors", 1, "dep"), ("creak", 2, "dep"))
    found = omissions(scorer, *scorer.analyse_pair(whole, "The gate squeaks"))
    expected = scorer.explain(*scorer.analyse_pair(shorter, "The gate squeaks")).similarity
    assert found[0].similarity == pytest.approx(expected)


def test_an_only_word_stays_and_a_long_text_gives_its_rarest():
    scorer = Scorer(Settings(subtree_weight=0.5))
    found = omissions(scorer, *scorer.analyse(["Rain!", "The cello is in the attic"]), limit=2)
    assert [(item.side, item.word, item.rating_change) for item in found] == [("b", 1, None), ("b", 5, None)]


def test_an_edit_shows_its_words_links_and_charges():
    before = compare("The fee is 15 euros", "The fee is 50 euros", method="itemised")
    after = compare("The fee is 15 euros", "Sadly the fee is not 15 euros", method="itemised")
    changes = changes_between(before, after)
    assert changes.edits == (
        WordEdit("b", (0,), (0, 1), "The", "Sadly the"),
        WordEdit("b", (3,), (4, 5), "50", "not 15"),
    )
    assert (changes.links_lost, changes.links_gained) == (((0, 0),), ((0, 1), (3, 5)))
    assert changes.rating == pytest.approx(after.rating - before.rating)
    assert sum(change.before - change.after for change in changes.charges) == pytest.approx(changes.rating)
    gone, new = ({c.reason for c in changes.charges if not getattr(c, when)} for when in ("after", "before"))
    assert gone == {"“15” ↔ “50” (another number)"} and "“not” appears only in B" in new


def test_changed_settings_and_notices():
    before, after = compare("It is open", "It is not open"), compare("It is open", "It is open", subtree_weight=2)
    changes = changes_between(before, after)
    assert changes.settings == (("subtree_weight", 1, 2),)
    assert (changes.rating, changes.charges, changes.links_lost, changes.links_gained) == (None, (), (), ())
    assert changes.notices_gone == before.notices
    assert changes.similarity == 1 - before.similarity


def test_a_corrected_head_rescores():
    scorer = Scorer(Settings())
    a, b = parse_texts(["I saw a man with a telescope", "A man carried a telescope"])
    head = 1 if a.heads[4] != 1 else 3
    before, after = (scorer.explain(*scorer.analyse_parses([parse, b])) for parse in (a, a.with_head(4, head)))
    changes = changes_between(before, after)
    assert (changes.heads, changes.edits) == ((("a", 4),), ())
    assert changes.similarity != 0
