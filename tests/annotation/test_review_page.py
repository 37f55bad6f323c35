"""The forms of Review: uploads, settings and the team."""

import io

import openpyxl
import pytest
from streamlit.testing.v1 import AppTest

from synwmd_core.annotation.storage.folder import listed_projects, path_for_name
from synwmd_core.annotation.storage.project import Project
from synwmd_core.annotation.storage.team import invite, set_restricted, team_of
from tests.annotation.helpers import exported, make_project, rate, records
from tests.annotation.visiting import labelled, open_page, press, text_of

pytestmark = pytest.mark.release

HEADER = ["id", "sentence1", "sentence2"]
SHEETS = {
    "Pets": [["c", "Cats nap", "A kitten sleeps"], ["d", "Dogs bark", "A puppy yelps"]],
    "Weather": [["r", "It rains", "It is wet"], ["s", "It snows", "It is white"]],
}


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def give(page, name, content):
    [field] = page.main.get("file_uploader")
    assert not field.set_value((name, content, "application/octet-stream")).run().exception
    return page


def ids_in(name):
    return [record["id"] for record in records(Project(path_for_name(name)))[1:]]


@pytest.mark.parametrize(("tab", "button"), [("", "Create project"), ("add-pairs", "Add"), ("exchange", "Import")])
def test_a_workbook_with_two_possible_sheets_asks_which(tab, button):
    if tab:
        make_project(path_for_name("pilot"), 0)
    page = give(open_page("review", tab=tab), "two.xlsx", workbook({k: [HEADER, *v] for k, v in SHEETS.items()}))
    assert "several sheets that could be meant" in text_of(page) and "--sheet" not in text_of(page)
    assert button not in [one.label for one in page.button]
    labelled(page.selectbox, "Sheet").select("Weather").run()
    if not tab:
        labelled(page.text_input, "Project name").set_value("pilot")
    assert "Added 2 pairs" in text_of(press(page, button))
    assert ids_in("pilot") == ["r", "s"]
    assert "two.xlsx" not in [text.value for text in page.text]


def test_a_cover_sheet_is_passed_over_and_the_box_says_which_was_read():
    make_project(path_for_name("pilot"), 0)
    content = workbook({"Cover": [["Pairs for the pilot"]], "Pets": [HEADER, *SHEETS["Pets"]]})
    page = give(open_page("review", tab="add-pairs"), "covered.xlsx", content)
    assert labelled(page.selectbox, "Sheet").value == "Pets"
    assert "--sheet" not in text_of(press(page, "Add"))
    assert ids_in("pilot") == ["c", "d"]


def test_an_export_imports_without_a_question_and_a_refused_file_stays_in_its_field():
    rate(project := make_project(path_for_name("pilot")), "p1", "Ann", 4)
    page = give(open_page("review", tab="exchange"), "pilot.xlsx", exported(project, "xlsx"))
    assert "Sheet" not in [box.label for box in page.selectbox]
    assert "Already in the project: 1 answer" in text_of(press(page, "Import"))
    give(page, "bad.csv", b"id,sentence1,sentence2,annotator,rating\nx,Rain,Snow,Ann,9\n")
    assert "row 2 of bad.csv" in text_of(press(page, "Import"))
    assert "bad.csv" in [text.value for text in page.text]
    assert "row 2 of bad.csv" not in text_of(press(page, "Remove"))


def test_a_file_is_not_carried_over_to_another_project():
    for name in ("one", "two"):
        make_project(path_for_name(name), 0)
    page = give(open_page("review", tab="add-pairs"), "more.csv", b"a,b\nCats nap,A kitten sleeps\n")
    assert "Add" not in [one.label for one in labelled(page.selectbox, "Project").select("two").run().button]
    press(labelled(page.selectbox, "Project").select("one").run(), "Add")
    assert (len(ids_in("one")), ids_in("two")) == (1, [])


def test_a_project_without_a_name_is_refused_and_its_choices_stay():
    page = press(open_page("review"), "Or try it with the bundled sample pairs")
    labelled(page.selectbox, "Scale").select("labels").run()
    labelled(page.text_area, "Labels: 2 to 9, one a line").set_value(" alike \n\nunlike")
    assert "The project has no name" in text_of(press(page, "Create project"))
    labelled(page.text_input, "Project name").set_value("pilot")
    press(page, "Create project")
    assert Project(path_for_name("pilot")).rules.levels == ("alike", "unlike")


def test_another_leads_newer_setting_is_replaced_only_at_the_second_press():
    project = make_project(path_for_name("pilot"))
    page = open_page("review", tab="settings")
    labelled(page.number_input, "Annotators for each pair").set_value(3).run()
    project.change_rules(project.rules, {"annotators": 5, "assistance": True})
    assert labelled(page.run().toggle, "Assistance").value
    assert "changed “Annotators for each pair” to: 5" in text_of(press(page, "Save settings"))
    assert project.rules.annotators == 5
    press(page, "Save settings")
    assert (project.rules.annotators, project.rules.assistance) == (3, True)


@pytest.mark.parametrize(
    ("tab", "box", "button"),
    [
        ("settings", "Name", "Rename"),
        ("settings", "Name", "Archive"),
        ("settings", "To delete the project, type its name", "Delete"),
        ("settings", "5", "Save settings"),
        ("team", "Your name, as its lead", "Restrict the project"),
    ],
)
def test_a_button_that_was_drawn_for_a_lead_does_nothing_once_they_are_none(tab, box, button):
    project = make_project(path_for_name("pilot"))
    page = open_page("review", tab=tab)
    with project.writing() as tables:
        invite(tables, "Lea", "lead")
        set_restricted(tables, True)
    before = listed_projects(), team_of(project.path), project.rules
    labelled(page.text_input, box).set_value("pilot" if button == "Delete" else "Other")
    assert "not open to you" in text_of(press(page, button))
    assert (listed_projects(), team_of(project.path), project.rules) == before


def test_decisions_are_sent_under_the_typed_name_which_is_asked_for():
    def draw():
        from pages.parts.annotation.sending import send_button
        from synwmd_core.annotation.exchange.sending import SentPair

        send_button(lambda: [SentPair("Pay now.", "Pay later.", is_same=False)], 1, "test", has_decisions=True)

    def send():
        # AppTest closes a popover with every run.
        page.session_state["send-test"] = True
        return text_of(press(page, "Send"))

    project = make_project(path_for_name("pilot"), 0, scale="binary")
    page = AppTest.from_function(draw, default_timeout=120)
    page.session_state["send-test"] = True
    page.run()
    assert "No project is chosen" in send()
    labelled(page.selectbox, "Project").select("pilot")
    assert "Type your name" in send()
    labelled(page.text_input, "Your name, for your decisions").set_value("Lea")
    assert "Added 1 pair" in send()
    assert [(line.get("annotator"), line["rating"]) for line in records(project)[1:]][-1] == ("Lea", 0)
