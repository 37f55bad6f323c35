import csv
import re
from itertools import islice

from playwright.sync_api import expect

from benchmarks.performance.browser import wait_until_drawn
from benchmarks.performance.workload import spliced
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.support.paths import asset
from tests.browser.widgets import chart, choose, listed, open_pair, upload
from tests.browser.widgets import download as saved

MARKUP = "3 < 5 & <b>bold</b> href </script>"
MARKDOWN = "It costs $5 and $6, *really* :red[now]"
# The browser's own scrolling is reported in the frame after the change.
GROW = """async chart => {
    chart.style.paddingBottom = "200px";
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""


def test_a_sample_from_scoring_to_compare_and_back(server, page, new_page, tmp_path):
    page.goto(f"{server.url}/dataset")
    choose(page, "Or a sample", "Everyday pairs")
    page.get_by_text("Flow from this file").click()
    page.get_by_role("button", name="Score 48 pairs").click()
    expect(page.get_by_text("Spearman with gold, 48 pairs")).to_be_visible()

    link = listed(page, "Furthest from gold").first.get_by_role("link")
    with page.context.expect_page() as opened:
        link.press("Enter")
    expect(opened.value.locator("[data-value=similarity]")).to_have_text(link.inner_text())
    opened.value.close()

    page.get_by_role("spinbutton", name="Page").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("31 to 45 of 48")).to_be_visible()
    link = listed(page, "All pairs").nth(9).get_by_role("link").first
    with page.context.expect_page() as opened:
        link.press("Enter")
    opened.value.get_by_role("link", name="Back to Dataset").click()
    expect(listed(opened.value, "All pairs").nth(9)).to_have_class("sw-opened")
    wait_until_drawn(opened.value)
    expect(opened.value.locator(".sw-opened")).to_be_in_viewport()
    opened.value.close()

    page.get_by_text("Load or save").click()
    (tmp_path / "saved.json").write_bytes(saved(page, page.get_by_role("button", name="Save these settings")))
    expect(page.get_by_role("button", name="Save their flow table")).to_be_visible()
    other = new_page()
    open_pair(other, server, *listed(page, "All pairs").nth(9).locator(".sw-typed").all_inner_texts())
    expect(other.locator("[data-value=similarity]")).not_to_have_text(link.inner_text())
    other.get_by_text("Load or save").click()
    other.locator("input[type=file]").first.set_input_files(tmp_path / "saved.json")
    expect(other.locator("[data-value=similarity]")).to_have_text(link.inner_text())
    other.close()

    page.get_by_role("textbox", name="Containing").fill("TRAIN to")
    page.keyboard.press("Enter")
    expect(listed(page, "All pairs")).to_have_count(1)
    shown = listed(page, "All pairs").get_by_role("link").first.inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV", exact=True).click()
    with download.value.path().open(encoding="utf-8") as file:
        rows = {row["sentence1"]: row for row in csv.DictReader(file)}
    assert (len(rows), f"{float(rows['The train to Leeds leaves at noon.']['similarity']):.3f}") == (48, shown)

    page.get_by_role("textbox", name="Query").fill("The water is boiling")
    page.keyboard.press("Enter")
    expect(listed(page, "Nearest sentences").first).to_contain_text("The kettle is boiling.")

    point = page.locator("[data-chart=gold][data-drawn] .trace").nth(1).locator(".point").first
    point.scroll_into_view_if_needed()
    point.hover(force=True)
    hovered = re.search(r"Row \d+: (\d\.\d{3})", page.locator("[data-chart=gold] .hovertext").text_content())[1]
    point.click(force=True)
    expect(page.locator("[data-value=similarity]")).to_have_text(hovered)
    page.go_back()
    expect(page.get_by_text("Spearman with gold, 48 pairs")).to_be_visible()
    expect(page.get_by_text("The settings have changed")).to_have_count(0)
    expect(page.locator(".sw-opened")).to_be_in_viewport()


def test_unclear_columns_are_chosen_from_a_preview_and_text_stays_text(server, new_page, tmp_path):
    page = new_page()
    page.goto(f"{server.url}/dataset")
    rows = [f"{MARKUP};A remark here;{MARKDOWN}", "?!;Another remark;The bus is late", "We won;A third one;We lost"]
    upload(page, "*my* $file$.csv", "\n".join(["*text* $x$;notes;edited text", *rows]))
    expect(page.get_by_role("alert")).to_contain_text("*my* $file$.csv has 3 columns of text")
    expect(listed(page, "The file's first rows").first).to_contain_text(MARKUP)
    choose(page, "Sentence A", "*text* $x$")
    choose(page, "Sentence B", "edited text")
    page.get_by_role("button", name="Score 3 pairs").click()
    expect(listed(page, "All pairs").first.locator(".sw-typed")).to_have_text([MARKUP, MARKDOWN])
    expect(listed(page, "All pairs").nth(1)).to_contain_text("has no words")
    choose(page, "Sort", "Rows without a score first")
    expect(listed(page, "All pairs").first).to_contain_text("has no words")

    with page.expect_download() as download:
        page.get_by_role("button", name="Report (HTML)").click()
    download.value.save_as(report := tmp_path / "report.html")
    other = new_page()
    other.goto(report.as_uri())
    expect(other.locator("[data-chart=distribution][data-drawn]")).to_be_visible()
    expect(other.get_by_role("heading", level=1)).to_contain_text("*my* $file$.csv")
    other.goto(f"{server.url}/dataset")
    expect(other.get_by_text("Upload a file with two columns")).to_be_visible()


def test_a_long_job_lets_others_compare_and_can_be_cancelled(server, new_page):
    plain = [text for pair in read_pairs(asset("samples/everyday-pairs.csv")) for text in (pair.a, pair.b)]
    texts = list(islice(spliced(plain), 40_000))
    page = new_page()
    page.goto(f"{server.url}/dataset")
    upload(page, "long.tsv", "\n".join(map("\t".join, zip(texts[0::2], texts[1::2], strict=True))))
    page.get_by_role("button", name="Score 20,000 pairs").click()
    expect(page.get_by_text(re.compile(r"Scoring: \d+%"))).to_be_visible()
    other = new_page()
    other.goto(f"{server.url}/?a=Rain&b=Rain")
    expect(other.locator("[data-value=similarity]")).to_have_text("1.000")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_the_threshold_for_labels_moves_without_scoring_again(server, page):
    page.goto(f"{server.url}/dataset")
    choose(page, "Or a sample", "Support questions")
    page.get_by_role("button", name="Score 32 pairs").click()
    expect(page.get_by_text("Accuracy at threshold 0.5", exact=True)).to_be_visible()
    page.get_by_role("slider", name="counts as").press("Home")
    expect(page.get_by_text("Precision 0.500, Recall 1.000")).to_be_visible()


def test_a_list_stays_open_while_a_chart_above_it_grows_and_closes_when_the_visitor_scrolls(server, page):
    page.goto(f"{server.url}/dataset")
    upload(page, "two.csv", "sentence1,sentence2\nWe won,We lost\nIt rains,It is wet\n")
    page.get_by_role("button", name="Score 2 pairs").click()
    page.get_by_role("combobox", name="Sort").click()
    chart(page, "distribution").evaluate(GROW)
    option = page.get_by_role("option", name="Most similar first")
    expect(option).to_be_in_viewport()
    page.mouse.move(700, 100)
    page.mouse.wheel(0, -300)
    expect(option).to_be_hidden()
