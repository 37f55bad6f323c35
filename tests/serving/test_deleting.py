"""Deleting a visitor's work, with all that was made from it, on both pages that list it."""

import os
import signal
import subprocess
import sys

import pytest

from synwmd_core.errors import InputError
from synwmd_core.pairs.scoring.scorer import flow_tables
from synwmd_core.serving import kept_work
from synwmd_core.support.paths import app_root, asset, data_dir
from synwmd_core.text import parser
from tests.pages.visitor import DELETE, GONE, Visitor

pytestmark = pytest.mark.release

LEASE = "Zorblatt pays the rent on Monday.", "Zorblatt pays the rent on Friday."
PAIRS = {"pairs.csv": b"".join(asset("samples/everyday-pairs.csv").read_bytes().splitlines(keepends=True)[:9])}
MISTYPED = {"lease.csv": "a,b\n{},{}\n".format(*LEASE).encode()}
CORRECTED = {"lease-2.csv": MISTYPED["lease.csv"].replace(b"Friday", b"Sunday")}


def work_at(address):
    return kept_work.find(address, object)


def stored_files():
    return [path for path in data_dir().rglob("*") if path.is_file()]


def compare(visitor, a, b):
    visitor.widget("text_area", "Text A").set_value(a)
    visitor.widget("text_area", "Text B").set_value(b)
    assert visitor.press("Compare").work.newest[1].status.ended.wait(120)
    return visitor.run().address


def scored_with_its_own_flow(owner=None):
    visitor = Visitor("dataset", owner).upload(PAIRS).set("toggle", "Flow from this file", True).score()
    return visitor, visitor.work.shown.dataset.scorer.table.id


def test_documents_go_one_by_one_or_all_and_leave_no_text_behind():
    visitor = Visitor("documents", new="true")
    first, second, third = (
        compare(visitor, *texts) for texts in (LEASE, ("Cats nap.", "A kitten sleeps."), ("It rains.", "It is wet."))
    )
    assert "Zorblatt" in str(list(parser._parses._values))
    assert len(visitor.press(DELETE).listed) == 2
    assert [bool(work_at(address)) for address in (first, second, third)] == [True, True, False]
    assert visitor.press("Delete all").listed == []
    assert [work_at(first), work_at(second)] == [None, None]
    assert "Zorblatt" not in str([visitor.app.session_state.to_dict(), *parser._parses._values])


def test_documents_can_be_deleted_after_a_failed_run_or_a_refusal(monkeypatch):
    monkeypatch.setattr("synwmd_core.datasets.batch.jobs.TakingTurns.map", lambda *_: 1 / 0)
    visitor = Visitor("documents", new="true")
    failed = compare(visitor, *LEASE)
    assert "unexpected error" in visitor.text
    visitor.press(DELETE)
    assert work_at(failed) is None
    refused = visitor.set("file_uploader", "A file for A", ("lease.txt", LEASE[0].encode(), "text/plain")).address
    visitor.press("Compare").press(DELETE)
    assert (work_at(refused), visitor.listed) == (None, [])


def test_a_file_and_its_correction_are_both_listed_and_either_can_be_deleted():
    visitor = Visitor("dataset")
    first, second = (visitor.upload(files).score().address for files in (MISTYPED, CORRECTED))
    assert visitor.listed == [*CORRECTED, *MISTYPED]
    assert "Friday" in Visitor("dataset", run=first).text
    assert visitor.press_in_list("Delete", *MISTYPED).listed == [*CORRECTED]
    assert (visitor.address, "Sunday" in visitor.text) == (second, True)
    shown = Visitor("dataset", run=first).text
    assert (GONE in shown, "Zorblatt" in shown) == (True, False)


def test_deleting_all_empties_every_address_of_this_visitor_and_of_no_other():
    visitor, other = Visitor("dataset"), Visitor("dataset").upload(PAIRS)
    addresses = [visitor.upload(files).score().search("Who pays Zorblatt?").address for files in (MISTYPED, CORRECTED)]
    assert other.run().listed == [*PAIRS]
    assert Visitor("dataset", run=addresses[0]).listed == []
    visitor.press("Delete all")
    assert (visitor.listed, "Upload a file with two columns" in visitor.text) == ([], True)
    for address in addresses:
        shown = Visitor("dataset", run=address).text
        assert (GONE in shown, "Zorblatt" in shown) == (True, False)
    assert "Zorblatt" not in str(list(parser._parses._values))
    assert "pairs.csv: 8 rows" in other.run().text


def test_a_sample_is_listed_once_it_holds_words_of_the_visitor():
    visitor = Visitor("dataset").set("selectbox", "Or a sample", "support-questions.csv")
    assert visitor.listed == []
    assert visitor.search("Who pays Zorblatt?").listed == ["The sample support-questions.csv"]


def test_the_flow_table_goes_with_the_last_upload_of_its_file():
    (first, table), (second, _) = scored_with_its_own_flow(), scored_with_its_own_flow()
    first.press(DELETE)
    assert flow_tables.find(table)
    assert "query is empty" in second.search("").text
    second.press(DELETE)
    assert stored_files() == []
    with pytest.raises(InputError, match="not on this machine"):
        flow_tables.find(table)


def test_a_table_that_was_also_stored_on_purpose_stays():
    visitor, table = scored_with_its_own_flow()
    flow_tables.keep(flow_tables.find(table))
    visitor.press(DELETE)
    assert flow_tables.find(table).id == table


def score_and_be_killed(owner, moment):
    """In a process of its own, which stands for the server before a restart."""
    write = flow_tables._write

    def write_and_die(table, path):
        write(table, path)
        os.kill(os.getpid(), signal.SIGKILL)

    if moment == "during the save":
        flow_tables._write = write_and_die
    scored_with_its_own_flow(owner)
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
@pytest.mark.parametrize(("moment", "uploads_again"), [("after the save", True), ("during the save", False)])
def test_the_flow_table_of_a_server_that_was_killed_can_be_deleted(moment, uploads_again):
    code = f"from tests.serving.test_deleting import score_and_be_killed; score_and_be_killed({moment!r}, {moment!r})"
    assert subprocess.run([sys.executable, "-c", code], cwd=app_root(), check=False).returncode == -signal.SIGKILL
    [table] = (data_dir() / "flow-tables").iterdir()
    assert (".part" in table.name) == (moment == "during the save")
    assert Visitor("dataset").listed == []
    visitor = Visitor("dataset", owner=moment)
    assert visitor.listed == [*PAIRS]
    if uploads_again:
        assert visitor.upload(PAIRS).listed == [*PAIRS]
        visitor.press(DELETE)
    else:
        visitor.press_in_list("Delete", *PAIRS)
    assert stored_files() == []


def test_a_row_that_was_opened_as_documents_goes_with_its_file():
    visitor = Visitor("dataset").upload(MISTYPED).set("toggle", "Rows are documents", True).score()
    row = Visitor("dataset", run=visitor.address, open="0")
    assert (row.visit.page, row.work.texts.a.outline.text) == ("documents", LEASE[0])
    visitor.press(DELETE)
    assert row.work is None
