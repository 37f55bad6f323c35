from playwright.sync_api import expect

from benchmarks.performance.browser import running_app, wait_until_drawn
from benchmarks.performance.layout import measure
from synwmd_core.support.paths import asset
from tests.browser.widgets import chart, choose, go_to, listed, open_pair
from tests.models.test_cross_encoder import RERANKER

WORST = "The worst pairs of a group"


def test_a_group_opens_its_worst_pairs_and_a_pair_opens_with_the_misleading_words_marked(server, page):
    page.goto(f"{server.url}/dataset")
    choose(page, "Or a sample", "Revisions by kind of change")
    expect(page.get_by_text("The meaning check was trained on such pairs")).to_be_visible()
    page.get_by_role("button", name="Score 360 pairs").click()
    expect(page.locator(".sw-findings")).to_contain_text("Rates pairs too low where kind is “free rewrite”")
    wait_until_drawn(page)
    groups = chart(page, "errors-1")
    assert measure(groups)["faults"] == []
    place = groups.locator(".js-plotly-plot").evaluate(
        "plot => plot.data.flatMap(trace => trace.customdata).findIndex(pick => pick.includes('an obligation'))"
    )
    groups.locator(".scatterlayer .point").nth(place).click(force=True)
    marks = listed(page, WORST).first.locator("mark.sw-misleads")
    expect(marks).to_have_text(["must", "may"])
    page.reload()
    expect(marks).to_have_text(["must", "may"])

    with page.context.expect_page() as opened:
        listed(page, WORST).first.get_by_role("link").click()
    compare = opened.value
    card = compare.locator(".sw-findings")
    expect(card).to_contain_text("SynWMD rates this pair too high")
    expect(card.locator("mark")).to_have_text(["must", "may"])
    compare.reload()
    expect(card.locator("mark")).to_have_text(["must", "may"])
    wait_until_drawn(compare)
    choose(compare, "Method", "Hybrid")
    expect(card).to_have_count(0)

    page.set_viewport_size({"width": 390, "height": 844})
    page.reload()
    expect(groups).to_be_attached()
    wait_until_drawn(page)
    assert measure(groups)["faults"] == []


def test_a_point_of_the_report_opens_its_group(cli, tmp_path, page):
    report = tmp_path / "errors.html"
    assert cli("evaluate", asset("samples/revisions.csv"), "--by", "kind", "--html", report)[0] == 0
    page.goto(report.as_uri())
    chart(page, "errors-1").locator(".scatterlayer .point").first.click(force=True)
    expect(page.locator("details[open] summary")).to_have_text(page.locator(".sw-findings li").first.inner_text())
    expect(page.locator("details[open] tbody tr")).to_have_count(10)


def test_a_cross_encoder_is_offered_only_where_the_operator_named_one(server, page):
    pair = ("The lease ends in May.", "The lease does not end in June.")
    open_pair(page, server, *pair)
    page.get_by_role("combobox", name="Method").click()
    page.get_by_role("combobox", name="Method").fill("Cross")
    expect(page.get_by_role("option", name="Cross-encoder")).to_have_count(0)
    with running_app(["--allow-embedding", RERANKER]) as own:
        open_pair(page, own, *pair)
        choose(page, "Method", "Cross-encoder")
        expect(chart(page, "receipt")).to_contain_text("“May” ↔ “June”")
        expect(page.get_by_text("on the model's own scale")).to_be_visible()
        for name in ("Methods", "Tour", "Dataset"):
            go_to(page, name)
            expect(page.locator(".sw-error")).to_have_count(0)
        choose(page, "Or a sample", "Everyday pairs, rated 0 to 5")
        page.get_by_role("button", name="Score 48 pairs").click()
        expect(page.locator(".sw-findings")).to_contain_text("Cross-encoder:")
        assert (
            chart(page, "distribution")
            .locator(".js-plotly-plot")
            .evaluate("plot => plot.data[0].y.reduce((sum, count) => sum + count)")
            == 48
        )
        go_to(page, "Compare")
        choose(page, "Method", "Hybrid")
        expect(page.get_by_role("combobox", name="Word vectors")).to_have_value("MiniLM (in context)")
        assert "Traceback" not in own.log.read_text()
