import json
import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import running_app, type_pair, wait_until_drawn
from synwmd_core import compare
from tests.browser.accessibility import serious_faults
from tests.browser.widgets import chart, choose, download, expect_score, open_pair, parameter

A, B = "She opened an account at the bank.", "She moored a canoe at the river bank."
MARKUP = ("3 < 5 & <b>bold</b> href </script> ![x](http://127.0.0.1:9/x)", "It costs $5 and $6,\n  *really* :red[now]")
CHARTS = {
    "working": ".sw-difference",
    "alignment": ".sw-line",
    "tree-a": "canvas",
    "tree-b": "canvas",
    "flow-a": ".barlayer .point",
    "flow-b": ".barlayer .point",
    "cost": ".heatmaplayer image",
    "plan": ".sankey-link",
    "pairing": ".sw-line",
    "shares-synwmd-a": ".barlayer .point",
    "typical": ".barlayer .point",
}
COLOURS_ON_CANVAS = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size"""


def test_type_a_pair_pick_a_word_and_reopen_the_link_on_a_new_server(server, page, new_page):
    page.goto(server.url)
    expect(chart(page, "plan")).to_be_visible()
    type_pair(page, A, B)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect_score(page, A, B)
    for name, mark in CHARTS.items():
        expect(chart(page, name).locator(mark).first).to_be_attached()
    assert chart(page, "tree-a").locator("canvas").evaluate(COLOURS_ON_CANVAS) > 20
    assert chart(page, "plan").locator(".sankey-link").count() == len(compare(A, B).match.transport.plan)

    parameter(page, "weight of subtrees").press("ArrowLeft")
    expect_score(page, A, B, subtree_weight=0.95)
    stage = chart(page, "tree-a").locator(".sw-stage")
    stage.locator(".sw-tree").click(
        position=stage.evaluate("s => s.network.canvasToDOM(s.network.getPosition('word6'))")
    )
    expect(page.locator(".sw-word-card")).to_contain_text("[the bank]")
    for name in ("flow-a", "cost", "shares-synwmd-a"):
        expect(chart(page, name)).to_contain_text("▸ bank")

    with running_app() as fresh:
        again = new_page()
        again.goto(page.url.replace(server.url, fresh.url))
        expect_score(again, A, B, subtree_weight=0.95)
        expect(again.get_by_label("Sentence B", exact=True)).to_have_value(B)
        expect(again.locator(".sw-word-card")).to_contain_text("PageRank")
        expect(again.get_by_role("link", name="Documents")).to_be_visible()


def test_a_word_can_be_chosen_by_bar_and_by_keyboard(server, page):
    open_pair(page, server, A, B)
    chart(page, "flow-b").locator(".barlayer .point").nth(3).click(force=True)
    expect(page.locator(".sw-word-card strong")).to_have_text("canoe")
    wait_until_drawn(page)
    page.get_by_role("button", name="She, sentence A").first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".sw-word-card strong")).to_have_text("opened")


def test_swap_and_bad_input_keep_what_was_typed(server, page):
    open_pair(page, server, A, B)
    type_pair(page, "The bus is late", "?!")
    parameter(page, "weight of subtrees").press("ArrowLeft")
    expect_score(page, A, B, subtree_weight=0.95)
    page.get_by_role("button", name="Swap").click()
    expect(page.get_by_role("alert")).to_contain_text("The first sentence has no words")
    expect(page.get_by_label("Sentence B", exact=True)).to_have_value("The bus is late")
    expect(page.locator("[data-value=similarity]")).to_have_count(0)


def test_a_link_to_a_table_that_is_gone_is_an_error(server, page):
    page.goto(f"{server.url}/?a=cats&b=dogs&flow={'0' * 16}")
    expect(page.get_by_role("alert")).to_contain_text("is not on this machine")
    page.get_by_role("button", name="Reset to defaults").click()
    expect_score(page, "cats", "dogs")


def test_text_stays_text_on_the_page_and_in_every_download(server, page, new_page, tmp_path):
    open_pair(page, server, *MARKUP, method="itemised")
    assert page.locator(".sw-sentence .sw-typed").all_text_contents() == 2 * list(MARKUP)
    assert page.locator(".katex, [data-testid=stMain] img").count() == 0
    for name in ("tree-a", "plan", "pairing"):
        drawing = ElementTree.fromstring(download(page, chart(page, name).get_by_role("button", name="SVG")))
        assert "<" in ["".join(text.itertext()) for text in drawing.iter("{http://www.w3.org/2000/svg}text")]
        picture = download(page, chart(page, name).get_by_role("button", name="PNG"))
        assert picture.startswith(b"\x89PNG")
        assert len(picture) > 20_000
    chart(page, "plan").get_by_role("button", name="Numbers").click()
    expect(chart(page, "plan").get_by_role("table")).to_contain_text("Mass × cost")

    page.get_by_role("button", name="Download", exact=True).click()
    explanation = json.loads(download(page, page.get_by_role("button", name="Explanation (JSON)")))
    assert explanation["b"]["text"] == MARKUP[1]
    assert b"# sent_id = b-1" in download(page, page.get_by_role("button", name="Parses (CoNLL-U)"))
    (tmp_path / "report.html").write_bytes(download(page, page.get_by_role("button", name="Report (HTML)")))

    report, requests = new_page(offline=True), []
    report.on("request", lambda request: requests.append(request.url))
    report.goto((tmp_path / "report.html").as_uri())
    for name in (*CHARTS, "receipt", "cost-subtrees", "shares-hybrid-b"):
        expect(chart(report, name).locator("canvas" if "tree" in name.split("-") else "svg").first).to_be_visible()
    assert report.locator(".sw-sentence .sw-typed").all_text_contents()[:2] == list(MARKUP)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [(tmp_path / "report.html").as_uri()]


def test_what_if(server, page):
    a, b, edited = "The door is locked", "The door is not locked", "The door is really locked"
    open_pair(page, server, a, b)
    expect(page.locator("[data-relation=conflict]")).to_contain_text("“not”")
    page.get_by_role("button", name="Try each word").click()
    expect(chart(page, "left-out-b")).to_contain_text(f"+{compare(a, a).rating - compare(a, b).rating:.2f}")
    wait_until_drawn(page)
    page.get_by_role("button", name="Pin to compare edits").click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    wait_until_drawn(page)
    type_pair(page, a, edited)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator(".sw-card", has_text="Change since then")).to_contain_text("“not” became “really”")

    wait_until_drawn(page)
    page.get_by_text("Is a tree wrong?").click()
    choose(page, "hangs from", "A4 · locked")
    page.get_by_role("button", name="Rescore").click()
    expect(page.get_by_text("With your corrections")).to_contain_text(f"it was {compare(a, edited).similarity:.3f}")
    page.wait_for_url("**heads=a0-3**")
    corrected = page.locator("[data-value=similarity]").inner_text()
    assert corrected != f"{compare(a, edited).similarity:.3f}"
    page.reload()
    expect(page.locator("[data-value=similarity]")).to_have_text(corrected)
    page.get_by_role("button", name="Try each word").click()
    page.wait_for_url("**try_words=true**")
    page.reload()
    expect(chart(page, "left-out-a")).to_contain_text("in points out of 5")
    page.get_by_role("button", name="Stop trying each word").click()
    expect(chart(page, "left-out-a")).to_have_count(0)
    page.wait_for_url(lambda url: "try_words=" not in url)


def test_the_rows_of_overrule_stay_in_place_and_show_the_choice(server, page):
    open_pair(
        page, server, "The doctor parked the lorry near the shop.", "The physician parked the truck near the store."
    )
    expect(page.locator("[data-relation]")).not_to_have_attribute("data-relation", "waiting")
    page.get_by_role("button", name="Overrule").click()
    rows, never = page.get_by_text(re.compile(r"^\w+ → \w+$")), page.get_by_role("button", name="Never the same")
    rows = page.get_by_test_id("stPopoverBody").locator(rows)
    expect(rows).to_have_count(3)
    before = rows.all_inner_texts()
    for place in (2, 1):
        never.nth(place).click()
        expect(never.nth(place)).to_have_attribute("kind", "primary")
    expect(page.locator(".sw-answers")).to_contain_text("in your glossary")
    expect(rows).to_have_text(before)
    assert [button.get_attribute("kind") for button in never.all()] == ["secondary", "primary", "primary"]
    never.nth(2).click()
    expect(never.nth(2)).to_have_attribute("kind", "secondary")


def test_a_settings_file_loads(server, page, pytestconfig):
    open_pair(page, server, A, B)
    page.get_by_text("Load or save").click()
    uploads = page.locator("input[type=file]")
    uploads.nth(0).set_input_files(pytestconfig.rootpath / "tests/stored/settings-1.json")
    expect_score(page, A, B, method="hybrid", kappa=0.3, stem=True)
    expect(page.get_by_text("No rating")).to_be_visible()
    uploads.nth(1).set_input_files(pytestconfig.rootpath / "tests/stored/flow-table-1.json.gz")
    expect(page.get_by_text("Built from 2 sentences of star")).to_be_visible()


def test_methods_lead_back_to_compare(server, page):
    page.goto(f"{server.url}/methods?{urlencode({'a': A, 'b': B})}")
    expect(chart(page, "methods-1")).to_contain_text(f"{compare(A, B, 'wrd').similarity:.2f}")
    page.get_by_role("button", name="+ syntax-aware distance").click()
    expect(chart(page, "synwmd-plan")).to_be_visible()
    expect(chart(page, "sweep-kappa")).to_be_visible()
    chart(page, "methods-1").locator(".barlayer .point").nth(1).click(force=True)
    expect_score(page, A, B, method="hybrid")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
@pytest.mark.parametrize(
    "path",
    ["?method=itemised&word=a1", "documents", "methods", "dataset", "annotate", "review", "tour?step=4", "benchmarks"],
)
def test_every_page_fits_its_screen_and_passes_axe(server, new_page, path, width, scheme):
    page = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    page.goto(f"{server.url}/{path}")
    wait_until_drawn(page)
    assert page.locator(".sw-error").count() == 0
    assert page.evaluate("(m => m.scrollWidth <= m.clientWidth)(document.querySelector('.stMain'))")
    assert serious_faults(page) == []
