import json
import resource
import signal
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import running_app
from synwmd_core.annotation.storage.project import Project
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, history, make_project
from tests.browser.annotating import at, drawn, give_name, open_session, press, projects_of, word
from tests.browser.widgets import click_in_menu

MARKUP = ("3 < 5 & <b>bold</b> href </script>", "It costs $5 and $6, *really* :red[now]")
PAIRS = f"""id,sentence1,sentence2
won,🎉 We won,We won the game
marks,{MARKUP[0]},"{MARKUP[1]}"
bus,The bus is late,The bus is delayed
"""


def test_two_annotators_rate_link_return_reload_adjudicate_and_export(server, new_page):
    ann = new_page()
    ann.goto(f"{server.url}/annotate")
    new = ann.get_by_role("button", name="New project")
    expect(new.or_(ann.get_by_text("Create the first project"))).to_be_visible()
    if new.is_visible():
        new.click()
    ann.locator("input[type=file]").set_input_files({"name": "p.csv", "mimeType": "text/csv", "buffer": PAIRS.encode()})
    ann.get_by_label("Project name").fill("Pilot study")
    ann.get_by_role("button", name="Create project").click()
    expect(ann.get_by_text("Created Pilot study")).to_be_visible()
    give_name(ann, "Ann")
    at(ann, "won")
    assert {"1-0", "2-1"} <= set(drawn(ann).split())
    expect(ann.locator(".sw-chip, .sw-explain")).to_have_count(0)

    ann.get_by_role("button", name="Clear").click()
    word(ann, "A", "We").click()
    word(ann, "B", "We").click()
    word(ann, "B", "won").click()
    word(ann, "B", "game").click(modifiers=["Shift"])
    word(ann, "A", "won").click()
    press(ann, "p")
    word(ann, "A", "🎉").click()
    word(ann, "B", "won").click()
    assert drawn(ann) == "0p1 1-0 2-1 2-3"
    press(ann, "t")
    ann.keyboard.type("5 stars, b/c <i>fun</i>")
    press(ann, "Escape", "4")
    at(ann, "marks")
    expect(ann.locator(".sw-status")).to_have_text("Saved: pair won rated 4.")
    assert tuple(ann.locator(".sw-sentences span").all_inner_texts()) == MARKUP
    press(ann, "1")
    at(ann, "bus")
    press(ann, "b")
    at(ann, "marks")
    press(ann, "ArrowLeft")
    at(ann, "won")
    ann.wait_for_url("**pair=won*")
    ann.reload()
    # An address never opens a rated pair, where one key would replace the rating.
    at(ann, "bus")
    press(ann, "b")
    at(ann, "marks")
    press(ann, "b")
    at(ann, "won")
    assert drawn(ann) == "0p1 1-0 2-1 2-3"
    expect(ann.get_by_label("Note")).to_have_value("5 stars, b/c <i>fun</i>")
    expect(ann.get_by_role("button", name="4: The same")).to_have_attribute("aria-pressed", "true")

    bob = new_page()
    bob.goto(f"{server.url}/annotate?project=Pilot study")
    give_name(bob, "*Bob*")
    at(bob, "won")
    press(bob, "x", "l", "Enter", "ArrowDown", "Home", "Enter")
    assert drawn(bob) == "0-0"
    press(bob, "Delete", "ArrowRight", "Enter", "ArrowUp", "End", "Enter")
    assert drawn(bob) == "2-1"
    press(bob, "x", "u", "1")
    at(bob, "marks")
    with bob.context.expect_page() as opened:
        press(bob, "e")
    assert "We+won+the+game" in opened.value.url
    opened.value.close()
    at(bob, "marks")
    press(bob, "2")
    at(bob, "bus")

    click_in_menu(bob, "Review")
    expect(bob.get_by_text("Krippendorff's alpha for ratings")).to_be_visible()
    expect(bob.get_by_role("cell", name="*Bob*").first).to_be_visible()
    expect(bob.get_by_role("cell", name="Jaccard")).to_be_visible()
    bob.get_by_role("tab", name="Disputes").click()
    at(bob, "won")
    expect(bob.locator(".sw-overlay[data-name='Ann']")).to_have_count(4)
    expect(bob.locator(".sw-overlay[data-name='*Bob*']")).to_have_count(1)
    bob.get_by_role("button", name="Take the links of Ann").click()
    press(bob, "3")
    expect(bob.locator(".sw-status")).to_have_text("Saved: pair won has the gold rating 3.")
    bob.get_by_role("tab", name="Gold set").click()
    expect(bob.get_by_role("columnheader", name="Spearman", exact=True)).to_be_visible()
    with bob.expect_download() as gold:
        bob.get_by_role("button", name="CSV").click()
    assert "won,🎉 We won,We won the game,3,0 to 5,adjudicated" in gold.value.path().read_text("utf-8")
    bob.get_by_role("tab", name="Exchange").click()
    expect(bob.get_by_text("Whose answers")).to_be_visible()
    with bob.expect_download() as download:
        bob.get_by_role("button", name="JSON Lines").click()
    content = download.value.path().read_bytes()

    gold, by_bob, by_ann = (line for line in map(json.loads, content.splitlines()) if line.get("id") == "won")
    assert (gold["rating"], gold["adjudicator"], gold["sure"]) == (3, "*Bob*", [[1, 0], [2, 1], [2, 3]])
    assert (by_ann["rating"], by_ann["possible"], by_ann["shown"]) == (4, [[0, 1]], ["suggestions"])
    assert (by_bob["rating"], by_bob["sure"], by_bob["suggestions_changed"]) == (1, [[2, 1]], True)
    assert by_bob["shown_later"] == ["explanation"]
    assert by_bob["sentence1"][slice(*by_bob["offsets1"][2])] == "won"

    bob.locator("input[type=file]").set_input_files({"name": "all.jsonl", "mimeType": "text/plain", "buffer": content})
    bob.get_by_role("button", name="Import", exact=True).click()
    expect(bob.get_by_text("Added 0 pairs and 0 answers")).to_be_visible()


def test_skip_flag_undo_and_unsent_links_after_a_reload(page, server, project):
    open_session(page, server, project)
    press(page, "s")
    at(page, "p2")
    press(page, "f")
    expect(page.locator(".sw-status")).to_contain_text("Saved: pair p2")
    word(page, "A", "bus").click()
    word(page, "B", "Bus").click()
    page.reload()
    at(page, "p2")
    assert drawn(page) == "1-0"
    press(page, "5")
    at(page, "p3")
    press(page, "u")
    at(page, "p2")
    assert drawn(page) == "1-0"
    assert current(project, "p1", "Ann").answer.skipped
    answer = current(project, "p2", "Ann").answer
    assert (answer.rating, answer.flagged) == (None, True)


def test_forty_words_fit_without_scrolling(page, server):
    sentence = " ".join(["Several", "committees", "met", "on", "Wednesday"] * 8)
    open_session(page, server, make_project(projects_of(server) / "long.sqlite", [(sentence, sentence)]))
    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 900})
        page.wait_for_function("(frame => frame.scrollWidth <= frame.clientWidth)(document.querySelector('.sw-frame'))")
        expect(page.get_by_text("Scroll sideways")).to_be_hidden()


_DOUBLE_PRESS = """async () => {
  const editor = document.querySelector(".sw-annotation");
  const press = (more) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "3", bubbles: true, ...more}));
  const moved = new Promise((resolve) =>
    new MutationObserver(() => editor.dataset.pair === "p2" && resolve()).observe(editor, {attributes: true}));
  press();
  press();
  await moved;
  press();
  await new Promise((resolve) => setTimeout(resolve, 600));
  press({repeat: true});
}"""


def test_a_double_press_or_a_stale_tab_never_rates_the_wrong_pair(new_page, server, project):
    first, stale = (open_session(new_page(), server, project) for _ in range(2))
    first.evaluate(_DOUBLE_PRESS)
    at(first, "p2")
    press(stale, "0")
    expect(stale.locator(".sw-annotation [role=alert]")).to_contain_text("another tab")
    at(stale, "p1")
    assert [entry.answer.rating for pair in ("p1", "p2") for entry in history(project, pair)] == [3]
    press(stale, "1")
    at(stale, "p2")
    assert [entry.answer.rating for pair in ("p1", "p2") for entry in history(project, pair)] == [3, 1]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limiting another process needs Linux")
def test_a_full_disk_keeps_the_answer_on_screen(page, server, project):
    open_session(page, server, project)
    word(page, "A", "late").click()
    word(page, "B", "late").click()
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        press(page, "4")
        expect(page.locator(".sw-annotation [role=alert]")).to_contain_text("full, so nothing was saved")
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    at(page, "p1")
    expect(page.get_by_role("button", name="4: The same")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".sw-status")).not_to_contain_text("Saved")
    assert (drawn(page), history(project, "p1")) == ("4-3", [])
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator(".sw-status")).to_have_text("Saved: pair p1 rated 4.")
    assert current(project, "p1", "Ann").answer.links == read_links("4-3")


def test_a_link_cannot_name_a_project_by_its_path(page, server, project, tmp_path):
    outside = make_project(tmp_path / "outside.sqlite")
    page.goto(f"{server.url}/annotate?project={outside.path}&annotator=Ann")
    expect(page.get_by_text("That project is not on this server")).to_be_visible()
    expect(page.locator(".sw-annotation")).to_have_count(0)


_RATE_FOREVER = """() => {
  const editor = document.querySelector(".sw-annotation"), status = editor.querySelector(".sw-status");
  window.acknowledged = new Set();
  new MutationObserver(() => status.textContent.startsWith("Saved") && acknowledged.add(status.textContent))
    .observe(status, {childList: true});
  const key = () => String(editor.dataset.pair.slice(1) % 6);
  setInterval(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: key(), bubbles: true})), 10);
}"""


def test_every_answer_shown_as_saved_outlives_sigkill_of_the_server(new_page, tmp_path):
    project = make_project(tmp_path / "data" / "projects" / "kill.sqlite", 2000)
    with running_app(environment={"SYNWMD_DATA": str(tmp_path / "data")}) as server:
        pages = {name: open_session(new_page(), server, project, name) for name in ("Ann", "Bob")}
        for page in pages.values():
            page.evaluate(_RATE_FOREVER)
        for page in pages.values():
            page.wait_for_function("acknowledged.size >= 8")
        # The journal exists only while a write is under way.
        journal, deadline = Path(f"{project.path}-journal"), time.monotonic() + 30
        while not journal.exists():
            assert time.monotonic() < deadline
        server.process.send_signal(signal.SIGKILL)
        server.process.wait()
    reopened = Project(project.path)
    for name, page in pages.items():
        for text in page.evaluate("[...acknowledged]"):
            _, _, pair, _, rating = text.rstrip(".").split()
            assert [entry.answer.rating for entry in history(reopened, pair, name)] == [int(rating)]
            assert int(rating) == int(pair[1:]) % 6
