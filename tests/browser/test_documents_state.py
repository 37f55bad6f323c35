"""Nothing that is typed or decided on Documents is lost, or passes to other work."""

import io
import shutil
from contextlib import closing

import docx
from playwright.sync_api import expect

from benchmarks.performance.browser import free_port, running_app
from synwmd_core.serving.work_records import name_of
from synwmd_core.support.paths import app_root
from tests.browser.messages import Messages
from tests.browser.slow_line import SlowLine
from tests.browser.widgets import download

SUMMARY, LEFT = "[data-value=summary]", "[data-value=left]"
RENT = "The tenant must pay a monthly rent of $900 by the next Friday, and may keep one dog or any bird in the flat if the owner agrees."  # noqa: E501
LEASE = RENT, RENT.replace("$900", "$950")


def box(page, side):
    return page.get_by_label(f"Text {side}", exact=True)


def press_compare(page):
    page.get_by_test_id("stForm").get_by_role("button", name="Compare", exact=True).click()


def compare(page, a, b):
    """Returns the address of the finished result."""
    box(page, "A").fill(a)
    box(page, "B").fill(b)
    press_compare(page)
    expect(page.locator("html")).not_to_have_attribute("data-sw-unsent", "")
    expect(page.get_by_role("button", name="Report (HTML)")).to_be_visible()
    return page.url


def decide(page, verdict):
    page.get_by_role("button", name=verdict).click()
    expect(page.locator(LEFT)).to_have_text("0 of 1 left")


def comment(page, text):
    page.get_by_role("button", name="Comment").click()
    page.keyboard.type(text)


def expect_decision(page, verdict, text):
    expect(page.locator(".sw-entry")).to_have_attribute("data-verdict", verdict)
    expect(page.get_by_label("Comment on entry 1")).to_have_value(text)


def comments_in_redline(page, choice):
    page.get_by_role("button", name="Redline (Word)").click()
    content = download(page, page.get_by_role("button", name=choice))
    page.keyboard.press("Escape")
    return "\n".join(own.text for own in docx.Document(io.BytesIO(content)).comments)


def test_typing_in_both_boxes_of_a_page_that_has_just_opened(server, page):
    page.goto(f"{server.url}/documents")
    for side, text in zip("AB", LEASE, strict=True):
        box(page, side).press("Control+a")
        page.keyboard.type(text)
    press_compare(page)
    expect(page.locator(".sw-documents")).to_contain_text("The amount differs: “$900” → “$950”")
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning")
    assert [box(page, side).input_value() for side in "AB"] == list(LEASE)
    expect_decision(page, "", "")


def test_a_timer_that_was_on_its_way_does_not_bring_the_example_back(server, page):
    messages = Messages(page)
    page.goto(f"{server.url}/documents")
    expect(page.get_by_role("button", name="Report (HTML)")).to_be_visible()
    late = messages.next_timer()
    compare(page, *LEASE)
    address = page.url
    messages.send_again(late)
    decide(page, "Confirm")
    assert page.url == address
    assert [box(page, side).input_value() for side in "AB"] == list(LEASE)


WATCH_RESULT = """() => {
  const result = document.querySelector("[class*=st-key-result-of-]");
  const key = result.className.match(/st-key-result-of-\\S+/)[0];
  window.timesShown = 0;
  const look = () => (timesShown += Boolean(document.querySelector(`.${key}`)?.checkVisibility()));
  new MutationObserver(look).observe(document, { attributes: true, childList: true, subtree: true });
}"""


def test_the_result_before_never_shows_beside_new_texts(server, page):
    page.goto(f"{server.url}/documents")
    expect(page.get_by_role("button", name="Report (HTML)")).to_be_visible()
    for side, text in zip("AB", LEASE, strict=True):
        box(page, side).fill(text)
    page.evaluate(WATCH_RESULT)
    press_compare(page)
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning")
    assert page.evaluate("timesShown") == 0


def test_the_address_stays_with_the_texts_and_back_takes_one_press(server, page):
    page.goto(f"{server.url}/documents")
    address = compare(page, *LEASE)
    box(page, "B").fill("Half a sen")
    page.reload()
    expect(box(page, "B")).to_have_value("Half a sen")
    expect(page.locator(SUMMARY)).to_be_attached()
    expect(page.locator(SUMMARY)).to_be_hidden()
    assert compare(page, *LEASE) == address
    decide(page, "Confirm")
    assert compare(page, "Cats nap.", "Cats never nap.") != address
    assert compare(page, *LEASE) == address
    expect_decision(page, "confirmed", "")

    page.locator(".sw-entry").get_by_role("button", name="Compare").click()
    expect(page.get_by_label("Sentence B", exact=True)).to_have_value(LEASE[1])
    expect(page.locator("[data-relation]")).to_contain_text("$950")
    page.go_back()
    expect(page.locator(".sw-entry[aria-current]")).to_be_visible()
    assert page.url == address


def test_decisions_pass_only_to_what_the_reviewer_calls_a_new_version(server, page):
    def contract(client):
        return (f"This lease is made with {client}.\n\n{text}" for text in LEASE)

    page.goto(f"{server.url}/documents")
    first = compare(page, *contract("Abara Ltd"))
    comment(page, "Our floor is $800\n")
    decide(page, "Dismiss")
    assert "floor" not in comments_in_redline(page, "A comment on each change")
    assert comments_in_redline(page, "No comments") == ""
    assert "Dismissed by the reviewer: Our floor is $800" in comments_in_redline(page, "my decisions and notes")

    compare(page, *contract("Brisk Inc"))
    expect_decision(page, "", "")
    assert "floor" not in comments_in_redline(page, "my decisions and notes")
    page.get_by_role("button", name="These are a new version of").click()
    page.get_by_role("button", name="Take over 1 decision").click()
    expect_decision(page, "dismissed", "Our floor is $800")

    page.get_by_role("button", name="Delete from the server").click()
    expect(box(page, "A")).to_have_value("")
    page.goto(first)
    expect_decision(page, "dismissed", "Our floor is $800")


def test_two_tabs_keep_each_other_s_edits_and_a_reload_loses_no_letter(server, page):
    page.goto(f"{server.url}/documents")
    address = compare(page, *LEASE)
    other = page.context.new_page()
    with closing(SlowLine(server, 0.3)) as line:
        other.goto(address.replace(server.url, line.server.url))
        expect_decision(other, "", "")
        with line.holding():
            comment(page, "Ask the owner\n")
            expect(page.locator(LEFT)).to_have_text("1 of 1 left")
            other.get_by_role("button", name="Dismiss").click()
            comment(other, "Too much")
        other.reload()
        for tab in (page, other):
            expect_decision(tab, "dismissed", "Ask the owner\nToo much")
        other.close()


def open_list(page):
    page.get_by_text("Your work on this server").click()
    return page.locator("[class*=st-key-holding-]")


def test_the_list_has_a_visitor_s_work_after_a_restart_and_deletes_it(new_page, tmp_path):
    page, stranger = new_page(), new_page()
    options = {"environment": {"SYNWMD_DATA": str(tmp_path)}, "port": free_port()}
    shutil.copytree(app_root() / "tests" / "stored" / "review-1", tmp_path / "reviews" / name_of("released"))
    with running_app(**options) as server:
        page.goto(f"{server.url}/documents")
        lease = compare(page, *LEASE)
        decide(page, "Confirm")
        cats = compare(page, "Cats nap.", "Cats never nap.")
        compare(page, "Rain falls.", "No rain falls.")
        rows = open_list(page)
        expect(rows).to_have_count(3)
        rows.filter(has_text="Cats nap").get_by_role("button", name="Delete").click()
        expect(rows).to_contain_text(["Rain falls", "The tenant"])
        stranger.goto(cats)
        expect(stranger.get_by_text("The work at this address is gone")).to_be_visible()
        expect(box(stranger, "A")).to_have_value("")
        expect(stranger.get_by_text("Your work on this server")).to_have_count(0)
        page.goto("about:blank")
        stranger.close()
    with running_app(**options) as server:
        page.goto(f"{server.url}/documents?run=released")
        expect_decision(page, "dismissed", "Agreed <b>by phone</b>")
        decide(page, "Confirm")
        page.reload()
        expect_decision(page, "confirmed", "Agreed <b>by phone</b>")
        rows = open_list(page)
        expect(rows).to_contain_text(["lease.txt", "The tenant"])
        rows.get_by_role("button", name="Open").click()
        page.wait_for_url(lease)
        expect(box(page, "B")).to_have_value(LEASE[1])
        expect_decision(page, "confirmed", "")
        page.get_by_text("Delete all", exact=True).click()
        page.get_by_role("button", name="Delete all of my work").click()
        expect(box(page, "A")).to_have_value("")
        assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
