import pytest

from synwmd_core import compare
from synwmd_core.errors import InputError
from synwmd_core.text import limits, parser
from synwmd_core.text.conllu import to_conllu
from synwmd_core.text.language import ENGLISH
from synwmd_core.text.languages.detection import looks_english
from synwmd_core.text.languages.registry import language_named, stop_words
from tests.handmade import parse


@pytest.mark.parametrize(
    "text", ["🎉 We won", "  two\t\tgaps\r\nhere ", "cafe\u0301 “so” ni\u200bce\u00a0day", "İstanbul is big"]
)
def test_offsets_slice_the_text_as_typed(text):
    tokens = compare(text, "anything", stem=True).to_dict()["a"]["tokens"]
    assert all(text[token["start"] : token["end"]] == token["text"] == token["text"].strip() for token in tokens)
    assert "".join(token["text"] for token in tokens) == "".join(text.split())


@pytest.mark.parametrize(
    "variant", ["the cafe\u0301 isn't open", "the  café\nisn’t\u00a0open ", "\ufeffthe ca\u00adfé isn't open"]
)
def test_ways_of_typing_one_text_score_exactly_one(variant):
    assert compare("the café isn't open", variant).similarity == 1


def test_contractions_are_spelt_out_and_currencies_stay_apart():
    assert [token.norm for token in parser.parse_texts(["I can't pay €5"])[0].tokens] == [
        "i",
        "can",
        "not",
        "pay",
        "€",
        "5",
    ]


def test_negations_and_numbers_are_never_stop_words():
    assert {"the", "of"} <= stop_words(ENGLISH)
    assert not {"not", "no", "never", "nobody", "three", "fifty"} & stop_words(ENGLISH)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word " * 401, "401 words; the limit is 400"),
        ("longword " * 2000, "the limit is 400 words and 10,000 characters"),
        ("a " + "!" * 900, "without a space"),
        ("a " + "! " * 2100, "2,101 tokens"),
        ("red,blue,cat " * 300, "900 words"),
        ("well-read " * 300, "900 tokens"),
        ("bad \udcff byte", "not valid text"),
        (None, "not text"),
    ],
    ids=["words", "characters", "run", "marks", "commas", "hyphens", "surrogate", "none"],
)
def test_a_refusal_comes_before_any_model_runs(text, message, monkeypatch):
    monkeypatch.setattr(parser, "pipeline", None)
    with pytest.raises(InputError, match=message):
        compare("A new sentence", text)


def test_400_words_with_punctuation_are_accepted():
    assert len(compare("read, " * limits.MAX_WORDS, "read", method="jaccard").match.a.words) >= limits.MAX_WORDS


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Le chat dort dans le jardin", False),
        ("Кот спит", False),
        ("Diesel prices rose", True),
        ("Zorblatt meets Quimvex", True),
    ],
)
def test_language_guess(text, english):
    assert looks_english(parser.parse_texts([text])[0]) is english


def test_conllu_numbers_each_tree_from_one():
    blocks = to_conllu({"a": parse("It rained We left", [1, 1, 3, 3])}).split("\n\n")
    assert blocks[1].splitlines() == [
        "# sent_id = a-2",
        "# text = We left",
        "1\tWe\twe\t_\t_\t_\t2\tdep\t_\tTokenRange=10:12",
        "2\tleft\tleft\t_\t_\t_\t0\troot\t_\tTokenRange=13:17",
    ]


def test_a_parser_is_loaded_again_only_when_its_vocabulary_has_grown_too_large(monkeypatch):
    french = language_named("fr")
    loaded = parser.pipeline(french)
    parser.parse_texts(["Le portail zorglubien reste fermé."], french)
    assert parser.pipeline(french) is loaded
    monkeypatch.setattr(parser, "_MAX_NEW_STRINGS", 0)
    parser.parse_texts(["Le portail schtroumpfien reste ouvert."], french)
    assert parser.pipeline.cache_info().currsize == 0
