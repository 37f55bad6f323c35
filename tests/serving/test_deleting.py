"""The button "Delete from the server", on both pages that have it."""

import pytest
from streamlit.testing.v1 import AppTest

from synwmd_core.errors import InputError
from synwmd_core.scoring.scorer import flow_tables
from synwmd_core.serving import kept_work
from synwmd_core.support.paths import app_root, asset, data_dir
from synwmd_core.text import parser

pytestmark = pytest.mark.release

DELETE = "Delete from the server"
LEASE = "Zorblatt pays the rent on Monday.", "Zorblatt pays the rent on Friday."
PAIRS = b"".join(asset("samples/everyday-pairs.csv").read_bytes().splitlines(keepends=True)[:9])


def visit(name, **query):
    page = AppTest.from_file(str(app_root() / "tests" / "pages" / "entry.py"), default_timeout=120)
    page.query_params.update(query)
    return page.switch_page(app_root() / "pages" / f"{name}.py").run()


def press(page, label):
    next(button for button in page.button if button.label.startswith(label)).click().run()
    assert not page.exception


def address(page, name):
    return page.session_state[f"{name}-address"]


def work_at(place):
    return kept_work.find(place, object)


def compare(page, a, b):
    page.text_area(key="document-a").set_value(a)
    page.text_area(key="document-b").set_value(b)
    press(page, "Compare")
    return address(page, "documents")


def test_every_version_of_the_documents_goes_and_other_work_stays():
    page = visit("documents", run="none")
    other = compare(page, "Cats nap.", "A kitten sleeps.")
    versions = [compare(page, *LEASE), compare(page, *(f"{text} Pets are welcome." for text in LEASE))]
    page = visit("documents", run=versions[-1])
    press(page, "Swap")
    versions.append(address(page, "documents"))
    assert all(work_at(place).job.status.ended.wait(120) for place in versions)
    assert "Zorblatt" in str(list(parser._parses._values))
    press(page, DELETE)
    assert [work_at(place) for place in set(versions)] == [None] * 3
    assert "Zorblatt" not in str([page.session_state.to_dict(), *parser._parses._values])
    assert work_at(other)


def test_documents_can_be_deleted_after_a_failed_run_or_a_refusal(monkeypatch):
    monkeypatch.setattr("synwmd_core.batch.jobs.TakingTurns.map", lambda *_: 1 / 0)
    page = visit("documents", run="none")
    failed = compare(page, *LEASE)
    assert work_at(failed).job.status.ended.wait(120)
    assert work_at(failed).job.status.error
    press(page.run(), DELETE)
    assert work_at(failed) is None
    page.file_uploader[0].set_value(("lease.txt", LEASE[0].encode(), "text/plain")).run()
    press(page, "Compare")
    press(page, DELETE)
    assert [box.value for box in page.text_area[:2]] == ["", ""]
    assert DELETE not in [button.label for button in page.button]


def scored_with_its_own_flow():
    page = visit("dataset")
    page.main.file_uploader[0].set_value([("pairs.csv", PAIRS, "text/csv")]).run()
    page.toggle(key="dataset-flow").set_value(True).run()
    press(page, "Score")
    work = work_at(address(page, "dataset"))
    assert work.finished or work.running[1].status.ended.wait(120)
    return page.run(), page.session_state["fitted-on-dataset"]["flow"]


def test_the_flow_table_goes_with_the_last_upload_of_its_file():
    (first, table), (second, _) = scored_with_its_own_flow(), scored_with_its_own_flow()
    press(first, DELETE)
    assert flow_tables.find(table)
    # A refused query ends the page above the button.
    press(second, "Search")
    press(second, DELETE)
    assert [path for path in data_dir().rglob("*") if path.is_file()] == []
    with pytest.raises(InputError, match="not on this machine"):
        flow_tables.find(table)


def test_a_table_that_was_also_stored_on_purpose_stays():
    page, table = scored_with_its_own_flow()
    flow_tables.keep(flow_tables.find(table))
    press(page, DELETE)
    assert flow_tables.find(table).id == table


def test_a_row_that_was_opened_as_documents_goes_with_its_file():
    page = visit("dataset")
    page.main.file_uploader[0].set_value([("pairs.csv", "a,b\n{},{}\n".format(*LEASE).encode(), "text/csv")]).run()
    page.toggle(key="dataset-documents").set_value(True).run()
    press(page, "Score")
    work = work_at(file := address(page, "dataset"))
    assert work.finished or work.running[1].status.ended.wait(120)
    page.run()
    row = address(visit("dataset", run=file, open="0"), "documents")
    assert work_at(row).files[0].text == LEASE[0]
    press(page, DELETE)
    assert work_at(row) is None
