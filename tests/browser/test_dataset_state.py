import csv
import io
import re
from itertools import islice

from playwright.sync_api import expect

from benchmarks.performance.browser import running_app, wait_until_drawn
from benchmarks.performance.workload import spliced
from tests.browser.widgets import choose, download, go_to, listed, upload

IS_SCORED = """() => document.querySelector("[data-test-script-state=notRunning] [aria-label='All pairs']")
    && !document.querySelector("[role=progressbar]") && !document.body.innerText.includes("settings have changed")"""
LABELLED = """a,b,gleich,other
A man sings.,"A man
is singing.",ja,4.5
A woman sings.,A woman dances.,nein,2
The man left.,It rained.,nein,0.5
"""


def scored_rows(page):
    wait_until_drawn(page)
    return list(
        csv.DictReader(io.StringIO(download(page, page.get_by_role("button", name="CSV", exact=True)).decode()))
    )


def score_sample(page, server, title="Everyday pairs"):
    page.goto(f"{server.url}/dataset")
    choose(page, "Or a sample", title)
    score(page)


def score(page):
    wait_until_drawn(page)
    page.get_by_role("button", name=re.compile(r"Score \d")).click()
    page.wait_for_function(IS_SCORED)
    wait_until_drawn(page)


def switch_flow(page):
    page.get_by_text("Flow from this file").click()
    expect(page.get_by_text("The settings have changed")).to_be_visible()


def test_flow_from_the_file_is_saved_with_the_settings_and_ends_with_its_switch(server, page, new_page, tmp_path):
    score_sample(page, server)
    usual = scored_rows(page)
    switch_flow(page)
    score(page)
    own = scored_rows(page)
    assert own != usual
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Built from the file")
    page.get_by_text("Load or save").click()
    (tmp_path / "s.json").write_bytes(download(page, page.get_by_role("button", name="Save these settings")))
    (tmp_path / "flow.json.gz").write_bytes(download(page, page.get_by_role("button", name="Save their flow table")))
    go_to(page, "Compare")
    go_to(page, "Dataset")
    expect(page.get_by_label("Flow from this file", exact=True)).to_be_checked()
    page.get_by_text("Flow from this file").click()
    expect(page.get_by_test_id("stSidebar")).not_to_contain_text("Built from the file")
    score(page)
    assert scored_rows(page) == usual

    with running_app() as restarted:
        again = new_page()
        again.goto(f"{restarted.url}/dataset")
        choose(again, "Or a sample", "Everyday pairs")
        again.get_by_text("Load or save").click()
        sidebar = again.get_by_test_id("stSidebar")
        sidebar.locator("input[type=file]").nth(1).set_input_files(tmp_path / "flow.json.gz")
        expect(sidebar.get_by_role("button", name="Save their flow table")).to_be_visible()
        wait_until_drawn(again)
        sidebar.locator("input[type=file]").first.set_input_files(tmp_path / "s.json")
        score(again)
        assert [float(x["similarity"]) for x in scored_rows(again)] == [float(x["similarity"]) for x in own]


def test_a_cancelled_run_leaves_the_finished_one(server, page, sample_pairs):
    texts = list(islice(spliced([text for pair in sample_pairs for text in pair]), 600))
    page.goto(f"{server.url}/dataset")
    upload(page, "long.tsv", "\n".join(map("\t".join, zip(texts[0::2], texts[1::2], strict=True))))
    score(page)
    before = scored_rows(page)
    page.get_by_text("Check the meaning").click()
    expect(page.get_by_text("The settings have changed")).to_be_visible()
    page.get_by_role("button", name="Score 300 pairs").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    assert scored_rows(page) == before


def test_the_threshold_stays_is_saved_and_decides_a_column(server, page):
    score_sample(page, server, "Support questions")
    page.get_by_role("slider", name="counts as").press("ArrowRight")
    at_threshold = page.get_by_text("Accuracy at threshold 0.51", exact=True)
    expect(at_threshold).to_be_visible()
    go_to(page, "Compare")
    go_to(page, "Dataset")
    score(page)
    expect(at_threshold).to_be_visible()
    for row in scored_rows(page):
        assert int(row["predicted"]) == (float(row["similarity"]) >= 0.51)
        assert 0 <= float(row["similarity_mean_vector"]) <= 1
    page.get_by_text("Load or save").click()
    assert b'"threshold": 0.51' in download(page, page.get_by_role("button", name="Save these settings"))


def test_a_run_outlasts_compare_a_reload_and_its_tab_until_it_is_deleted(server, page, new_page):
    score_sample(page, server)
    choose(page, "Sort", "Least similar first")
    page.get_by_role("spinbutton", name="Page").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("16 to 30 of 48")).to_be_visible()
    first = listed(page, "All pairs").first.text_content()
    go_to(page, "Compare")
    go_to(page, "Dataset")
    expect(listed(page, "All pairs").first).to_have_text(first)
    page.reload()
    expect(listed(page, "All pairs").first).to_have_text(first)
    address, tab = page.url, new_page()
    assert len(address.partition("run=")[2]) >= 20
    page.close()
    tab.goto(address)
    expect(listed(tab, "All pairs").first).to_have_text(first)
    tab.get_by_role("button", name="Delete from the server").click()
    expect(tab.get_by_text("Upload a file with two columns")).to_be_visible()
    tab.goto(address)
    expect(tab.get_by_text("The work at this address is gone")).to_be_visible()


def test_labels_rows_whole_words_and_another_gold_column(server, page):
    page.goto(f"{server.url}/dataset")
    upload(page, "labelled.csv", LABELLED)
    score(page)
    expect(listed(page, "All pairs").get_by_role("rowheader")).to_have_text(["2", "3", "4"])
    page.get_by_role("textbox", name="Containing").fill("man")
    page.keyboard.press("Enter")
    expect(listed(page, "All pairs").get_by_role("rowheader")).to_have_text(["2", "4"])
    if not page.get_by_role("combobox", name="Gold value").is_visible():
        page.get_by_text("Preview and columns", exact=True).click()
    choose(page, "Gold value", "gleich")
    expect(page.get_by_text("Accuracy at threshold 0.5", exact=True)).to_be_visible()
    choose(page, "Gold value", "other")
    expect(page.get_by_text("Spearman with gold, 3 pairs")).to_be_visible()
    expect(page.get_by_text("have changed")).to_have_count(0)


def test_a_plain_list_is_searched_without_scoring(server, page):
    page.goto(f"{server.url}/dataset")
    upload(page, "list.txt", "The kettle is boiling.\nMy parcel is late, again.\nSnow fell.\n")
    page.get_by_role("textbox", name="Query").fill("Where is my package?")
    page.keyboard.press("Enter")
    expect(listed(page, "Nearest sentences").first.locator(".sw-texts")).to_have_text("My parcel is late, again.")


def test_the_meaning_is_a_column_and_a_filter(server, page):
    page.goto(f"{server.url}/dataset")
    upload(page, "two.csv", "a,b\nTake it once daily.,Take it once weekly.\nTake 1 g of it.,Take 1000 mg of it.\n")
    page.get_by_text("Check the meaning").click()
    expect(page.get_by_role("button", name="Your terms")).to_be_visible()
    score(page)
    assert [row["relation"] for row in scored_rows(page)] == ["conflict", "same"]
    page.get_by_role("combobox", name="Kind of change").click()
    page.get_by_role("option", name="Date, time").click()
    page.keyboard.press("Escape")
    expect(listed(page, "All pairs").locator("mark")).to_have_text(["once daily", "once weekly"])
    expect(listed(page, "All pairs")).to_have_count(1)
