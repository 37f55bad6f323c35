"""No text crashes the check of an answer. Only the public result is used, so that this holds for any engine."""

import json
import random

import pytest

from synwmd_core import compare_documents
from synwmd_core.errors import InputError

PLAIN = ["Refunds take a week.", "The shop opens at 9:30 on Monday", "Yes,", "No.", "It", "costs $7", "and", "Thanks!"]
ODD = [
    *["👍", "🦖🦖", "👨‍👩‍👧", "🇩🇪", "❤️", "1️⃣", "ᚠᚢᚦ", "お問い合わせ", "שלום", "𝔘𝔫𝔦", "ŉİßﬁ", "x" * 120, "²½Ⅷ", "℃™"],
    *["\u200b", "\u202e", "\u0301", "\ufeff", "\ufffd", "\ue000", "\x00", "\x1b[0m", "\u00ad", "\u3164", "ﷺ", "_"],
    *["[1]", "(Passage 2)", "**", "`", "```", "# ", "- ", "1. ", "| a | b |", "|---|---|", "<b>", "&amp;", "[CLS]"],
    *["...", "?", ":", ",", "“", "1e999", "0/0", "9" * 40, "https://example.org/a?b=c", "[SEP]", "[UNK]"],
]
GAPS = [" ", " ", " ", "", "\n", "\n\n", ". ", ", ", "\t", "\r\n"]


def any_character(chance):
    point = chance.choice([chance.randrange(0x3000), chance.randrange(0xD800), chance.randrange(0xE000, 0x20000)])
    return chr(point)


def any_text(chance):
    parts = []
    for _ in range(chance.randint(1, 6)):
        parts += [chance.choice([chance.choice(PLAIN), chance.choice(ODD), any_character(chance)]), chance.choice(GAPS)]
    return "".join(parts)


def check_result(passages, answer, question=None):
    result = compare_documents(passages, answer, one_way=True, question=question).to_dict()
    json.dumps(result, allow_nan=False)
    assert result["grounded"] is None or 0 <= result["grounded"] <= 1
    for claim in result["claims"]:
        assert 0 <= claim["b"][0] <= claim["b"][1] <= len(answer)
        for evidence in claim["evidence"]:
            assert passages[evidence["passage"]][evidence["start"] : evidence["end"]] == evidence["text"]
    return result


@pytest.mark.parametrize("seed", range(25))
def test_any_texts_with_words_get_a_sound_result(seed):
    chance = random.Random(seed)
    passages = [any_text(chance) for _ in range(chance.randint(0, 2))] + [f"{any_text(chance)} Refunds take a week."]
    question = chance.choice([None, f"Do refunds take long {any_text(chance)}?"])
    check_result(passages, f"{any_text(chance)} refunds {any_text(chance)}", question)


@pytest.mark.parametrize("seed", range(25))
def test_any_texts_get_a_result_or_are_refused_for_having_no_words(seed):
    chance = random.Random(1000 + seed)
    try:
        check_result([any_text(chance)], any_text(chance))
    except InputError as refusal:
        assert "no words" in str(refusal) or "is empty" in str(refusal)


@pytest.mark.parametrize("answer", ["It costs $7 \ufeff ", "Thanks!\n\n🌇- . 㕰", "👍", "Yes, 👍"])
def test_invisible_endings_and_parts_without_words(answer):
    assert check_result(["Refunds take a week."], answer)["claims"]


@pytest.mark.parametrize("unknown", ["👍", "ᚠᚢᚦ 🦖"])
def test_an_unknown_word_does_not_hide_what_the_rest_says(unknown):
    passages = ["Refunds take a week.", f"Thanks {unknown}"]
    assert check_result(passages, "Refunds take a week.")["grounded"] >= 0.5
    assert check_result(passages, f"Refunds take a year {unknown}.")["grounded"] < 0.5
