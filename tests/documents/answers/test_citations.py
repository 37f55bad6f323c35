"""A citation is no claim, and is checked."""

import pytest

from synwmd_core import compare_documents

PASSAGES = ["Laptops have a warranty of 12 months.", "Refunds go to the original payment method within five days."]
CLAIM = PASSAGES[1].removesuffix(".")


def weakest(answer, source=PASSAGES):
    return compare_documents(source, answer, one_way=True, question="How am I refunded?").to_dict()["claims"][0]


@pytest.mark.parametrize(
    "form",
    [
        f"{CLAIM} [N].",
        f"{CLAIM}.[^N] Thanks for asking!",
        f"{CLAIM} (Passage N).",
        f"{CLAIM}. (Source N) Let me know if you need more.",
        f"{CLAIM} [doc_N].",
        f"According to document N, {CLAIM.lower()}.",
        f"{CLAIM}.\n\nSources: [N]",
    ],
)
def test_each_style_is_read_and_checked(form, large_model):
    right, wrong = (weakest(form.replace("N", number)) for number in "21")
    assert (right["verdict"], right["cited"]) == ("backed", [1])
    assert (wrong["verdict"], wrong["cited"]) == ("miscited", [0])
    assert wrong["backed"] < 0.5 and "passage 2" in wrong["reason"]


def test_a_passage_that_does_not_exist_is_miscited():
    claim = weakest(f"{CLAIM} [7].")
    assert claim["verdict"] == "miscited" and "does not have" in claim["reason"]


def test_passages_count_from_zero_if_the_answer_cites_a_passage_zero():
    claims = compare_documents(PASSAGES, f"{PASSAGES[0][:-1]} [0]. {CLAIM} [1].", one_way=True).claims
    assert sorted((claim.verdict, claim.cited) for claim in claims) == [("backed", (0,)), ("backed", (1,))]


def test_one_text_is_cited_by_its_own_numbers_or_not_checked():
    numbered = f"[4] {PASSAGES[0]}\n\n[9] {PASSAGES[1]}"
    assert [weakest(f"{CLAIM} [{number}].", numbered)["verdict"] for number in (9, 4)] == ["backed", "miscited"]
    assert weakest(f"{CLAIM} [3].", " ".join(PASSAGES))["verdict"] == "backed"


def test_a_file_s_name_is_checked_where_the_passages_have_it():
    named = [f"warranty.md: {PASSAGES[0]}", f"refunds.md: {PASSAGES[1]}"]
    verdicts = [weakest(f"{CLAIM} (Source: {name}).", named)["verdict"] for name in ("refunds.md", "warranty.md")]
    assert verdicts == ["backed", "miscited"]
    assert weakest(f"{CLAIM} (Source: policy_2024.pdf).")["verdict"] == "backed"
