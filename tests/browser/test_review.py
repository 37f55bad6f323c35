from playwright.sync_api import expect

from synwmd_core.annotation.records import GOLD, Mark
from synwmd_core.annotation.storage.project import Project
from tests.annotation.helpers import as_lines, current, gold_of, make_project, records, take_in
from tests.annotation.test_label_studio import TWO_CONTROLS
from tests.browser.accessibility import serious_faults
from tests.browser.annotating import at, give_file, open_review, press, projects_of
from tests.browser.widgets import chart, choose, go_to, upload
from tests.datasets.learning.team import FRESH, LABELLED

CLAUSE = (
    "The Supplier shall deliver the goods to the Buyer's warehouse in Leeds within thirty days of receiving a written "
    "order, unless both parties agree otherwise.",
    "The Supplier may deliver the goods to the Buyer's warehouse in Leeds within sixty days of receiving a written "
    "order, unless both parties agree otherwise.",
)


def mark(page, side, word):
    page.get_by_role("group", name=f"Words of sentence {side} to mark").get_by_role("button", name=word).click()


def test_two_annotators_a_dispute_over_marks_the_gold_learning_and_a_compare_that_uses_it(new_page, server):
    pairs = [CLAUSE, ("The bus is late", "The bus is delayed")]
    project = make_project(projects_of(server) / "firm.sqlite", pairs, scale="relations", marks=True, links=False)
    page = new_page()
    for name, words in (("Ann", ("may", "sixty")), ("Bob", ("sixty",))):
        page.goto(f"{server.url}/annotate?project=firm&annotator={name}")
        at(page, "p1")
        page.get_by_role("button", name="Other words").click()
        for word in words:
            mark(page, "B", word)
        press(page, "4")
        at(page, "p2")
        press(page, "1")
        expect(page.get_by_text("Your queue is empty")).to_be_visible()
    assert [row["id"] for row in gold_of(project)] == ["p2"]

    open_review(page, server, project, "Disputes")
    at(page, "p1")
    expect(page.get_by_role("group", name="Marks of Ann").locator("mark span")).to_have_text(["may", "sixty"])
    expect(page.locator("mark.sw-unshared span")).to_have_text(["may"])
    expect(page.get_by_role("cell", name="Marks differ")).to_be_visible()
    page.get_by_role("button", name="Take the marks of Ann").click()
    press(page, "Control+Enter")
    expect(page.locator(".sw-status")).to_contain_text("has your corrections")
    assert current(project, "p1", GOLD).answer.marks == {Mark("b", 2, "replaced"), Mark("b", 13, "replaced")}
    assert [(row["label"], row["source"]) for row in gold_of(project)] == [
        ("conflict", "corrected"),
        ("same", "agreed"),
    ]

    page.get_by_role("tab", name="Confusion").click()
    choose(page, "Rows", "The gold set")
    choose(page, "Columns", "The meaning check")
    page.get_by_role("button", name="The gold set: They conflict. The meaning check:").click()
    at(page, "p1")
    expect(page.get_by_role("group", name="Marks of The check")).to_contain_text("sixty")
    assert serious_faults(page) == []
    page.get_by_role("tab", name="Agreement").click()
    expect(page.get_by_text("Alpha against the rest")).to_be_visible()

    page.get_by_role("tab", name="Learning").click()
    page.get_by_role("button", name="Learn from 2 gold answers").click()
    expect(page.get_by_text("The default check stays. There are too few examples")).to_be_visible()
    rows = (
        {"id": f"m{n}", "sentence1": a, "sentence2": b, "annotator": name, "rating": "same" if label else "conflict"}
        for n, (a, b, label) in enumerate(LABELLED)
        for name in ("Ann", "Bob")
    )
    take_in(project, as_lines(*rows))
    page.reload()
    page.get_by_role("tab", name="Learning").click()
    page.get_by_role("button", name="Learn from 22 gold answers").click()
    expect(chart(page, "learning-curve")).to_be_visible()
    page.get_by_role("button", name="Use it in Compare").click()
    expect(page.get_by_text("You are using it")).to_be_visible()
    page.reload()
    expect(page.get_by_text("You are using it")).to_be_visible()
    go_to(page, "Compare")
    for side, text in zip("AB", FRESH, strict=True):
        page.get_by_label(f"Sentence {side}", exact=True).fill(text)
    page.get_by_role("button", name="Compare", exact=True).click()
    named = page.get_by_text("The meaning is the same, by the standard of “firm”").filter(visible=True).first
    expect(named).to_be_visible()
    page.wait_for_url("**farmer**")
    page.reload()
    expect(named).to_be_visible()

    other_lead = open_review(new_page(), server, project, "Learning")
    expect(other_lead.get_by_text("has learned your standard from 22 labels")).to_be_visible()
    expect(chart(other_lead, "learning-curve")).to_be_visible()
    expect(other_lead.get_by_role("button", name="Use it in Compare")).to_be_visible()


def test_the_app_asks_for_the_control_and_takes_a_datasets_filtered_rows(page, server):
    page.goto(f"{server.url}/dataset")
    upload(page, "rows.csv", "a,b,topic\nCats nap,A kitten sleeps,pets\nIt rains,It is wet,weather\n")
    page.get_by_role("button", name="Score 2 pairs").click()
    page.get_by_label("Containing").fill("kitten")
    press(page, "Enter")
    expect(page.get_by_text("1 to 1 of 1")).to_be_visible()
    page.get_by_role("button", name="Send to a project").click()
    page.get_by_role("combobox", name="Project").fill("sent")
    page.get_by_role("option").first.click()
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_text("Added 1 pair")).to_be_visible()
    project = Project(projects_of(server) / "sent.sqlite")
    assert [(line["sentence1"], line["columns"]) for line in records(project)[1:]] == [("Cats nap", {"topic": "pets"})]

    stars = make_project(projects_of(server) / "stars.sqlite", 0)
    open_review(page, server, stars, "Exchange")
    give_file(page, "tasks.json", TWO_CONTROLS.read_bytes())
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    choose(page, "The control that rates the pair", "similarity")
    expect(page.get_by_text("Its values in this file")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("stretched to the project's 0 to 5")).to_be_visible()
    assert [line["rating"] for line in records(stars)[1:]] == [5, 0]
