"""What each sentence of an answer claims."""

import random

import pytest

from synwmd_core.documents.answers.check import answer_outline
from synwmd_core.documents.answers.claims.statements import Statements
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings


@pytest.mark.parametrize(
    ("question", "answer", "statements"),
    [
        ("When did the dam open?", "In 1988.", ["The dam did open in 1988."]),
        ("Who built the dam?", "The Romans", ["The Romans built the dam."]),
        ("Can I return a sale item?", "No, you can't.", ["You can return a sale item."]),
        ("Is the battery under warranty?", "Yes", ["The battery is under warranty."]),
        ("Who built the dam?", "I'm sorry, the passage does not name its builder.", []),
        (
            None,
            "Lovely question! The **dam** opened in 1988 [2].[3] It is tall.",
            ["The dam opened in 1988.", "The dam is tall."],
        ),
        (None, "Thanks for asking, the pool is heated.", ["the pool is heated."]),
        (None, "I'm glad to say that entry is free.", ["I'm glad to say that entry is free."]),
        (None, "Thank you for the 40 euros.", ["Thank you for the 40 euros."]),
        (None, "[The dam is shut.]", ["[The dam is shut.]"]),
        (None, "## Summary\n\nYou can bring:\n- a dog\n- a tent", ["You can bring: a dog", "You can bring: a tent"]),
        (None, "| Name | Opened |\n|---|---|\n| Harlow | 1961 |", ["Harlow, Opened: 1961."]),
    ],
)
def test_what_is_claimed(question, answer, statements):
    scorer = Scorer(Settings())
    _, segments = answer_outline(answer, scorer)
    found = Statements(segments, question, scorer)
    assert [x.text for index in range(len(segments)) for x in found.of(index) if x.text] == statements


def test_no_answer_raises_and_every_claim_has_its_place():
    pieces = [
        "Yes",
        "No,",
        "👍",
        "**",
        "`",
        "```",
        "[1]",
        "[a](b)",
        "|",
        "- ",
        "\n",
        "\n\n",
        "It",
        "is",
        "5",
        ".",
        "!",
        ":",
        "$",
    ]
    chance, scorer = random.Random(0), Scorer(Settings())
    for _ in range(60):
        answer = "".join(chance.choice(pieces) + chance.choice(("", " ")) for _ in range(chance.randint(1, 9)))
        _, segments = answer_outline(answer, scorer)
        found = Statements(segments, chance.choice((None, "Is it?", "Who?", "How many")), scorer)
        for index in range(len(segments)):
            spans = [x.span for x in found.of(index)]
            assert spans and all(0 <= start < end <= len(answer) for start, end in spans), answer
