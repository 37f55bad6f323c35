"""Word files beside what LibreOffice shows of them, and beside the copies that it saves."""

from pathlib import Path

import pytest

from benchmarks.quality.random_edits import word
from benchmarks.quality.random_edits.trials import trials
from benchmarks.quality.random_edits.word_contract import contract
from tests.optional import program

CASES = Path(__file__).parents[2] / "cases"


@pytest.fixture
def generated(tmp_path):
    program("soffice")
    path = tmp_path / "contract.docx"
    path.write_bytes(contract())
    return path


def test_no_random_edit_that_shows_is_passed_over(generated, tmp_path):
    originals = [generated, *(CASES / "unseen-edits" / f"{name}-a.docx" for name in ("footnote-moves", "answers-swap"))]
    found = list(trials("word", originals, tmp_path, edits=15, seed=1))
    assert any(trial.picture_differs for trial in found) and any(trial.text_differs for trial in found)
    assert [trial.edit for trial in found if trial.is_wrongly_identical or trial.is_wrongly_passed] == []


def test_a_contract_passes_when_it_is_saved_again(generated, tmp_path):
    assert word.passes_saved_again([generated], "docx") == [True]
    assert word.passes_saved_again(word.converted([generated], "odt", tmp_path), "odt") == [True]


@pytest.mark.release
def test_the_public_files_pass_when_they_are_saved_again(generated, public_data):
    passed = word.passes_saved_again(sorted(public_data.glob("word-files/*.docx")), "docx")
    assert len(passed) == 10 and sum(passed) >= 9
