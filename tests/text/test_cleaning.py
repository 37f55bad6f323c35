import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from synwmd_core import compare
from synwmd_core.text.cleaning import clean
from synwmd_core.text.conllu import to_conllu
from synwmd_core.text.parser import parse_texts, parse_tokenised, token_places

ONE_TEXT = [
    ("DON'T PRESS THE BUTTON.", "Don't press the button."),
    ("I DON’T LIKE THIS PHONE.", "I don't like this phone."),
    ("PARTY A PAYS A FEE TO JOHN IN LONDON ON 3RD MAY.", "Party A pays a fee to John in London on 3rd May."),
    ("THE US ARMY AND NASA WON'T TELL US. TAKE 5MG", "The US army and NASA won't tell us. Take 5 mg"),
    ("It comes AS IS, WITHOUT WARRANTY, says the FDA.", "It comes as is, without warranty, says the FDA."),
    ("You MUST NOT leave.", "You must not leave."),
    ("The ﬁle is on the ﬂoor…", "The file is on the floor..."),
    ("The govern-\nment signed the agree- ment.", "The government signed the agreement."),
    ("A well-\r\nknown, non-\nrefundable co\u00ad\nop", "A well-known, non-refundable coop"),
    ("pre-\nand post-war, 10-\n15 days", "pre- and post-war, 10-15 days"),
    ("It was –5 or −3 for 10–15 days—or so.", "It was -5 or -3 for 10-15 days - or so."),
    ("Take 2.5ml at 5:30pm, 3g/kg.", "Take 2.5 ml at 5:30 pm, 3 g/kg."),
    ("We bought pens,5 books;ink.Then red,blue,cat", "We bought pens, 5 books; ink. Then red, blue, cat"),
    ("It costs $2.5m or £3bn.", "It costs $2.5 million or £3 billion."),
    ("It fell in 1940.[3] The bridge[1][2] stood,² then¹ fell.†", "It fell in 1940. The bridge stood, then fell."),
    ("Keep x≠0, y<=3 and dose>~5.", "Keep x != 0, y ≤ 3 and dose > ≈ 5."),
    ("good👍👍🏽, ＯＫ ❤️", "good 👍 👍🏽, OK ❤"),
]


@pytest.mark.parametrize(("typed", "plain"), ONE_TEXT)
def test_ways_of_typing_are_read_as_one_text(typed, plain):
    parse, wanted = parse_texts([typed, plain])
    assert parse.cleaned == plain
    assert [(t.norm, t.head, t.tag) for t in parse.tokens] == [(t.norm, t.head, t.tag) for t in wanted.tokens]
    assert "".join("".join(token.text for token in parse.tokens).split()) == "".join(typed.split())
    assert compare(typed, plain).similarity == 1


@pytest.mark.parametrize(
    "text",
    [
        "The WHO and the IT team of the US FDA study AIDS.",
        "In the 1990s the 3rd 3D film cost 1,000 dollars, see 12a.",
        "Set rows[2] to x² + 10³ over 5 metres².",
        "See [3] and https://example.org/a,b?x=5ml or me@example.Com",
        "Use <b>bold</b> and --force.",
    ],
)
def test_what_only_looks_like_a_slip_stays(text):
    assert clean(text).text == text


PIECES = [*"aA5.,-–−— \n<=!≠~ﬁ℃…²†👍$İß'\u00ad\u200d\u0301\ufe0f", "[3]", "DON'T", "govern", "ment", "ml", "m", "🏽"]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_tokens_are_ordered_slices_of_any_text(text):
    cleaned, end = clean(text).text, 0
    assert "  " not in cleaned and cleaned == cleaned.strip()
    for start, stop in token_places(text):
        assert end <= start < stop <= len(text)
        assert text[start:stop] == text[start:stop].strip()
        end = stop


def test_signs_and_emoji_are_words():
    tokens = parse_texts(["x!=0, y≥2 👨‍👩‍👧🇬🇧 :("])[0].tokens
    assert [token.norm for token in tokens if token.is_word] == ["x", "!=", "0", "y", "≥", "2", "👨‍👩‍👧", "🇬🇧", ":("]


@pytest.mark.parametrize("method", ["synwmd", "hybrid", "mean-vector"])
def test_unknown_words_and_signs_match_only_themselves(method):
    assert compare("股票价格暴跌。", "猫咪睡觉。", method).similarity < 0.4
    assert compare("The service was 👍", "The service was 👎", method).similarity < 0.9
    assert compare("The flag is x ≠ 0.", "The flag is x = 0.", method).similarity < 0.999
    assert compare("The service was 👍", "the service was👍", method).similarity == 1


def test_capitals_still_count_when_asked_to():
    assert compare("PRESS THE BUTTON", "Press the button", "jaccard", lowercase=False).similarity == 0


def test_given_tokens_are_kept_and_recased():
    tokens = parse_tokenised([["DO", "N'T", "TAKE", "5ml", "ﬁrst"]])[0].tokens
    assert [token.norm for token in tokens] == ["do", "not", "take", "5ml", "first"]
    assert tokens[1].dep == "neg"


def test_conllu_keeps_rows_whole_and_marks_sentences_that_touch():
    rows = to_conllu({"a": parse_texts(["The govern-\nment fell.We left."])[0]}).splitlines()
    assert all(row.count("\t") == 9 for row in rows if row and not row.startswith("#"))
    assert rows[1] == "# text = The government fell."
    assert rows[5].endswith("SpaceAfter=No|TokenRange=21:22")
