"""The parts of an answer that each get a verdict."""

import pytest

from synwmd_core.documents.answers.sentences import split_answer
from synwmd_core.text.language import ENGLISH


@pytest.mark.parametrize(
    ("answer", "sentences"),
    [
        ("It is free.[1] It opens at 9.【4:0†a】 Enjoy!", ["It is free.[1]", "It opens at 9.【4:0†a】", "Enjoy!"]),
        ("**Fees vary.** Ask first.", ["**Fees vary.**", "Ask first."]),
        ("| Item | Back |\n|---|---|\n| Sale | No |", ["Item | Back", "Sale | No"]),
        (
            "Run this:\n\n```sh\ncd /data\nls -l\n```\n\nIt lists them.",
            ["Run this:", "cd /data\nls -l", "It lists them."],
        ),
    ],
)
def test_a_sentence_keeps_its_citation_and_a_row_or_a_block_is_one(answer, sentences):
    assert [answer[slice(*own.span)] for own in split_answer(answer, ENGLISH).sentences] == sentences
