"""A few of the benchmark's random edits, judged by Chromium."""

import os

import pytest

from benchmarks.quality.random_edits import html
from benchmarks.quality.random_edits.trials import trials
from synwmd_core.figures.saving import find_chromium

PAGE = """<!doctype html><html lang=en><head><meta charset=utf-8><title>Fees</title><style>
body { font-family: serif; margin: 2em } .yes::before { content: "✓" } .no::before { content: "✗" }
.note { color: #555; font-size: 90% } @media print { .note { display: none } } td, th { padding: 4px }
</style></head><body><h1>Fees</h1><p>The tenant <b>must not</b> pay more than 900 euros.</p>
<ol type=a><li>Rent is due within 5 days.</li><li>Heating costs 40 euros.</li></ol>
<table border=1><tr><th>Plan</th><th>Parking</th></tr><tr><td>Basic</td><td class=no></td></tr>
<tr><td>Full</td><td class=yes></td></tr></table><p class=note>Prices rise by 2% each year.</p></body></html>"""


@pytest.fixture
def page(tmp_path):
    if find_chromium() is None:
        reason = "Chromium is not installed; put it on PATH or name it in SYNWMD_CHROMIUM"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    path = tmp_path / "fees.html"
    path.write_text(PAGE, encoding="utf-8")
    return path


def test_the_judge_reads_generated_content_and_numbers(page):
    [rendering] = html.rendered([page])
    assert all(shown in rendering.text for shown in ("a. Rent", "Basic✗", "Full✓"))


def test_no_random_edit_is_passed_over(page, tmp_path):
    found = list(trials("html", [page], tmp_path, edits=20, seed=1))
    assert any(trial.text_differs for trial in found)
    assert any(trial.picture_differs and not trial.text_differs for trial in found)
    assert [trial.edit for trial in found if trial.is_wrongly_identical or trial.is_wrongly_passed] == []
