import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from benchmarks.performance.browser import wait_until_drawn
from synwmd_core.annotation.records import GOLD, Mark
from synwmd_core.annotation.storage import team
from synwmd_core.annotation.storage.project import Project
from synwmd_core.text.links import read_links
from tests.annotation.helpers import current, history, make_project, rate, records
from tests.browser.accessibility import serious_faults
from tests.browser.annotating import at, drawn, give_file, open_review, open_session, press, projects_of, word
from tests.browser.widgets import choose, download, go_to


def save_settings(page):
    page.get_by_role("button", name="Save settings").click()
    expect(page.get_by_text("Saved. Annotators get")).to_be_visible()


def test_an_edited_workbook_makes_a_project_with_answers_links_and_guidelines(page, server):
    project = make_project(projects_of(server) / "sheet.sqlite", 3, guidelines="Be strict.")
    for pair in ("p1", "p2", "p3"):
        rate(project, pair, "Ann", 4, "4-3")
    open_review(page, server, project, "Exchange")
    book = openpyxl.load_workbook(io.BytesIO(download(page, page.get_by_role("button", name="Excel"))))
    book.active.delete_rows(2)
    book.active["B2"] = "The big bus 2 is late"
    book.save(file := io.BytesIO())
    page.get_by_role("button", name="New project").click()
    give_file(page.get_by_role("dialog"), "edited.xlsx", file.getvalue())
    page.get_by_label("Project name").fill("edited")
    page.get_by_role("button", name="Create project").click()
    expect(page.get_by_text("Added 2 pairs and 2 answers")).to_be_visible()
    expect(page.get_by_text("their links were carried over: p2")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="New project").click()
    page.get_by_role("button", name="Or try it with the bundled sample").click()
    expect(page.get_by_label("Project name")).to_have_value("")
    copy = Project(projects_of(server) / "edited.sqlite")
    assert (copy.rules.guidelines, current(copy, "p2", "Ann").answer.links) == ("Be strict.", read_links("5-3"))


def test_new_guidelines_reach_an_annotator_and_an_older_tab_keeps_them(new_page, server, project):
    ann = open_session(new_page(), server, project)
    older, newer = (open_review(new_page(), server, project, "Settings") for _ in range(2))
    expect(older.get_by_label("Guidelines")).to_have_value("")
    newer.get_by_label("Guidelines").fill("Ignore the numbers.")
    save_settings(newer)
    expect(ann.get_by_text("The guidelines have changed")).to_contain_text("Ignore the numbers.")
    older.get_by_text("Assistance", exact=True).click()
    save_settings(older)
    assert (project.rules.guidelines, project.rules.assistance) == ("Ignore the numbers.", True)


def test_gold_edits_are_stored_on_leaving_and_a_gold_rating_can_be_undone(page, server, project):
    for pair, ratings in (("p1", (0, 5)), ("p2", (1, 4)), ("p3", (3, 3))):
        for name, rating in zip(("Ann", "Bob"), ratings, strict=True):
            rate(project, pair, name, rating)
    open_review(page, server, project, "Disputes")
    at(page, "p1")
    expect(page.get_by_role("group", name="Pairs, most disputed first").locator("tbody tr")).to_have_count(2)
    word(page, "A", "late").click()
    word(page, "B", "late").click()
    page.get_by_role("combobox", name="Pair, most disputed first").click()
    at(page, "p1")
    page.get_by_role("option", name="p2").click()
    at(page, "p2")
    assert current(project, "p1", GOLD).answer.links == read_links("4-3")
    press(page, "3")
    expect(page.locator(".sw-status")).to_have_text("Saved: pair p2 has the gold rating 3.")
    press(page, "u")
    expect(page.locator(".sw-status")).to_contain_text("Undone")
    at(page, "p2")
    assert current(project, "p2", GOLD) is None
    page.get_by_label("Note").fill("Ask the client")
    go_to(page, "Compare")
    assert current(project, "p2", GOLD).answer.note == "Ask the client"


def test_switching_links_off_and_raising_the_annotators(page, new_page, server, project):
    for name in ("Ann", "Bob"):
        rate(project, "p1", name, 4, "4-3")
    rate(project, "p2", "Bob", 4, "4-3")
    open_review(page, server, project, "Settings")
    page.get_by_text("Collect word links").click()
    save_settings(page)
    ann = new_page()
    ann.goto(f"{server.url}/annotate?project={project.name}&annotator=Ann")
    at(ann, "p2")
    press(ann, "4")
    at(ann, "p3")
    assert not current(project, "p2", "Ann").links_asked
    page.get_by_role("spinbutton", name="Annotators for each pair").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("the gold set shrinks from 2 to 0")).to_be_visible()


def test_an_empty_queue_fills_and_a_project_is_renamed_archived_and_deleted(page, new_page, server):
    project = make_project(projects_of(server) / "short.sqlite", 1)
    rate(project, "p1", "Ann", 4)
    ann = new_page()
    ann.goto(f"{server.url}/annotate?project=short&annotator=Ann&pair=p1")
    expect(ann.get_by_text("Your queue is empty")).to_be_visible()
    open_review(page, server, project, "Add pairs")
    give_file(page, "more.csv", b"id,sentence1,sentence2\nnew,Cats nap,A kitten sleeps\n")
    page.get_by_role("button", name="Add", exact=True).click()
    at(ann, "new")

    page.get_by_role("tab", name="Settings").click()
    page.get_by_label("Name", exact=True).fill("renamed")
    page.get_by_role("button", name="Rename").click()
    page.wait_for_url("**project=renamed**")
    expect(ann.get_by_text("That project is not on this server")).to_be_visible()
    choose(ann, "Project", "renamed")
    at(ann, "new")
    page.get_by_role("button", name="Archive").click()
    expect(ann.get_by_text("This project is archived")).to_be_visible()
    page.get_by_label("To delete the project").fill("renamed")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Deleted renamed")).to_be_visible()
    (kept,) = (projects_of(server).parent / "deleted-projects").iterdir()
    assert records(Project(kept))[1]["rating"] == 4


@pytest.mark.parametrize("ending", ["archived", "revoked"])
def test_late_timers_blank_no_page(page, server, project, ending):
    """A slow network delivers the page's timers once more, after the page has ended above their places."""
    timers, sockets = {}, []

    def relay(socket):
        def forward(message):
            if fragment := BackMsg.FromString(message).rerun_script.fragment_id:
                timers[fragment] = message
            sockets[0].send(message)

        sockets.append(socket.connect_to_server())
        socket.on_message(forward)

    with project.writing() as tables:
        team.invite(tables, "Lea", "lead")
        key = team.invite(tables, "Ann", "annotator")
    page.route_web_socket("**/_stcore/stream", relay)
    page.goto(f"{server.url}/annotate?key={key}")
    at(page, "p1")
    while len(timers) < 2:
        page.wait_for_timeout(200)
    with project.writing() as tables:
        team.set_archived(tables, True) if ending == "archived" else team.revoke(tables, "Ann")
    expect(page.get_by_text(re.compile(f"(is|was) {ending}"))).to_be_visible()
    wait_until_drawn(page)
    for message in list(timers.values()):
        sockets[0].send(message)
        page.wait_for_timeout(500)
    expect(page.get_by_text(re.compile(f"(is|was) {ending}"))).to_be_visible()


def test_each_role_is_refused_what_it_may_not_do(new_page, server):
    project = make_project(projects_of(server) / "closed.sqlite", 3)
    rate(project, "p1", "Zoë", 5)
    lead, stranger, ann = (new_page() for _ in range(3))
    open_review(stranger, server, project, "Exchange")
    expect(stranger.get_by_role("button", name="JSON Lines")).to_be_visible()
    open_review(lead, server, project, "Team")
    lead.get_by_label("Your name, as its lead").fill("Lea")
    lead.get_by_role("button", name="Restrict the project").click()
    lead.get_by_label("Name, or login address", exact=True).fill("Ann")
    lead.get_by_role("button", name="Invite").click()
    expect(lead.locator("code")).to_contain_text("/annotate?key=")
    link = lead.locator("code").inner_text().strip()

    expect(stranger.get_by_role("button", name="JSON Lines")).to_have_count(0)
    for path in ("review", "annotate"):
        stranger.goto(f"{server.url}/{path}?project=closed&annotator=Ann")
        wait_until_drawn(stranger)
        expect(stranger.locator(".sw-annotation, [role=tab]")).to_have_count(0)

    ann.goto(f"{link}&annotator=Zoë")
    at(ann, "p1")
    press(ann, "1")
    at(ann, "p2")
    press(ann, "b")
    at(ann, "p1")
    press(ann, "a")
    expect(ann.locator(".sw-aside")).to_contain_text("Model's similarity")
    assert "Zoë" not in ann.get_by_test_id("stMain").inner_text()
    assert [current(project, "p1", name).answer.rating for name in ("Ann", "Zoë")] == [1, 5]
    go_to(ann, "Review")
    expect(ann.get_by_role("alert")).to_contain_text("Only a lead")
    expect(ann.get_by_role("tab")).to_have_count(0)
    ann.goto(link)
    at(ann, "p2")

    lead.reload()
    lead.get_by_role("tab", name="Team").click()
    choose(lead, "Member to remove", "Ann")
    lead.get_by_role("button", name="Revoke").click()
    expect(lead.get_by_role("cell", name="Ann")).to_have_count(0)
    press(ann, "2")
    expect(ann.get_by_role("alert").first).to_contain_text("revoked")
    assert history(project, "p2") == []


def test_relations_and_marks_by_mouse_and_keyboard(page, server):
    pairs = [("The Buyer shall pay", "The Buyer may pay"), ("Rain", "Snow")]
    rules = {"scale": "relations", "marks": True, "links": False, "suggestions": True}
    project = make_project(projects_of(server) / "marks.sqlite", pairs, **rules)
    page.goto(f"{server.url}/annotate?project=marks&annotator=Ann")
    at(page, "p1")
    expect(page.locator(".sw-mark-rows [aria-pressed=true] span")).to_have_text(["shall", "may"])
    assert serious_faults(page) == []
    page.get_by_role("button", name="Name or person").click()
    page.get_by_role("group", name="Words of sentence B to mark").get_by_role("button", name="Buyer").click()
    press(page, "m", "ArrowRight", "ArrowRight", "Delete", "Escape", "4")
    at(page, "p2")
    entry = current(project, "p1", "Ann")
    assert (entry.answer.rating, entry.answer.marks) == (3, {Mark("b", 1, "name"), Mark("b", 2, "modal")})
    assert entry.suggested_marks == {Mark("a", 2, "modal"), Mark("b", 2, "modal")}
    assert entry.seconds > 0


def test_a_draft_its_time_and_a_personal_link_outlast_a_new_name_and_a_reload_elsewhere(page, server):
    project = make_project(projects_of(server) / "before.sqlite", 3)
    with project.writing() as tables:
        team.invite(tables, "Lea", "lead")
        key = team.invite(tables, "Ann", "annotator")
        team.set_restricted(tables, True)
    page.goto(f"{server.url}/annotate?key={key}")
    at(page, "p1")
    page.evaluate("const now = performance.now.bind(performance); performance.now = () => now() + 4000e3; 0")
    press(page, "l", "Enter", "ArrowDown", "Home", "Enter")
    project = Project(project.path.rename(project.path.with_name("after.sqlite")))
    page.goto(f"{server.url}/benchmarks")
    go_to(page, "Annotate")
    at(page, "p1")
    assert drawn(page) == "0-0"
    press(page, "3")
    at(page, "p2")
    press(page, "b")
    at(page, "p1")
    for flagged in ("true", "false"):
        press(page, "f")
        at(page, "p1")
        expect(page.get_by_role("button", name="Flag")).to_have_attribute("aria-pressed", flagged)
    seconds = [entry.seconds for entry in history(project, "p1", "Ann")]
    assert len(seconds) == 3 and 4000 < seconds[0] <= seconds[1] <= seconds[2] < 8000
