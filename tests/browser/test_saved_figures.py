import asyncio
import importlib.util
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import etree
from PIL import Image
from pypdf import PdfReader

from benchmarks.performance.layout import measure
from synwmd_core import SynWMDError, compare, compare_documents
from tests.long_pairs import PAIRS

OF_A_PAIR = {
    *("alignment", "plan", "pairing", "typical", "cost", "cost-words", "cost-subtrees"),
    *(f"{name}-{side}" for name in ("tree", "flow", "shares-synwmd", "shares-hybrid") for side in "ab"),
}


def text_of(path):
    return " ".join(etree.parse(path).getroot().itertext())


def test_the_command_saves_every_chart_whole_with_a_title_and_a_legend(cli, tmp_path, page):
    folder = tmp_path / "new" / "figures"
    status, _, errors = cli("compare", *PAIRS[25], "--meaning", "--figures", folder)
    assert status == 0 and "Saved 16 figures" in errors
    assert {path.stem for path in folder.glob("*.svg")} == OF_A_PAIR | {"working"}
    assert "SynWMD: the cheapest way to turn A into B" in text_of(folder / "plan.svg")
    assert "ribbon's width" in text_of(folder / "plan.svg")
    assert "Hybrid: the words in pairs" in text_of(folder / "pairing.svg")
    assert set(PAIRS[25][0].rstrip(".").split()) <= set(etree.parse(folder / "tree-a.svg").getroot().itertext())
    for path in folder.iterdir():
        page.set_content(f'<div class="sw-stage" style="display: inline-flex">{path.read_text("utf-8")}</div>')
        assert measure(page.locator(".sw-stage"))["faults"] == [], path.name


def test_a_result_saves_the_same_charts_as_pdf_also_from_a_notebook(browser, tmp_path):
    result = compare("Use <b>bold</b> & more.", "Use <script>italics</script> & less.")

    async def in_a_cell():
        return result.save_figures(tmp_path, format="pdf")

    # The browser of the other tests has a loop in this thread already.
    with ThreadPoolExecutor(1) as thread:
        paths = thread.submit(asyncio.run, in_a_cell()).result()
    assert {path.stem for path in paths} == OF_A_PAIR
    assert all(len(PdfReader(path).pages) == 1 for path in paths)
    [sheet] = PdfReader(tmp_path / "alignment.pdf").pages
    assert "script" in sheet.extract_text() and sheet.images.keys() == []


def test_documents_save_their_chart_as_png_and_an_answer_has_none(browser, tmp_path):
    [path] = compare_documents("Rent is due monthly. Pets are allowed.", "Pets are allowed.").save_figures(
        tmp_path, "png"
    )
    assert path.name == "sentence-flow.png" and Image.open(path).width > 2000
    with pytest.raises(SynWMDError, match="has no chart"):
        compare_documents("Pets are allowed.", "Pets are allowed.", one_way=True).save_figures(tmp_path)


def test_what_is_missing_or_wrong_is_named_and_nothing_is_written(cli, tmp_path, monkeypatch):
    pair, folder = ("compare", "A cat sleeps.", "A dog sleeps."), tmp_path / "figures"
    (tmp_path / "file").write_text("kept")
    assert "is a file. Name a folder" in cli(*pair, "--figures", tmp_path / "file")[2]
    assert "Add --figures FOLDER" in cli(*pair, "--figure-format", "pdf")[2]
    with pytest.raises(SynWMDError, match="Choose svg, pdf, png"):
        compare(*pair[1:]).save_figures(folder, format="gif")
    monkeypatch.setenv("SYNWMD_CHROMIUM", str(tmp_path / "no-browser"))
    assert "Give the path of Chromium" in cli(*pair, "--figures", folder)[2]
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name, *more: None if name == "playwright" else find_spec(name, *more)
    )
    status, _, errors = cli(*pair, "--figures", folder)
    assert status != 0 and 'pip install ".[figures]"' in errors
    assert not folder.exists()
