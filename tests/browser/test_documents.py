import io

import docx
import openpyxl
from playwright.sync_api import expect

from benchmarks.performance.browser import type_pair, wait_until_drawn
from tests.browser.widgets import chart, download
from tests.document_files import CLAUSES, word_file
from tests.optional import saved_by_libreoffice

SUMMARY = "[data-value=summary]"


def upload(page, side, path, words):
    # By its key: while one field is being replaced, the other's place among them shifts.
    page.locator(f"[class*='st-key-document-{side.lower()}-file'] input[type=file]").set_input_files(path)
    expect(page.get_by_label(f"Text {side}", exact=True)).to_contain_text(words)
    expect(page.get_by_text(f"From {path.name}.")).to_be_visible()


def test_a_word_file_against_a_pdf_from_upload_to_compare_and_back(server, page, new_page, tmp_path):
    revised = [CLAUSES[0], CLAUSES[1].replace("shall", "may"), CLAUSES[2], "The <b>deposit</b> is $500."]
    pdf = saved_by_libreoffice(word_file(tmp_path / "new.docx", revised), "pdf")
    page.goto(f"{server.url}/documents")
    upload(page, "A", word_file(tmp_path / "old.docx"), "Pets are allowed")
    upload(page, "B", pdf, "deposit")
    page.get_by_role("button", name="Compare", exact=True).first.click()
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning, 1 addition")
    expect(page.locator(".sw-entry mark")).to_have_text(["shall", "may"])
    expect(chart(page, "sentence-flow").locator(".sankey-link").first).to_be_attached()

    current = page.locator(".sw-documents [aria-current]")
    for key, words in (("n", "roof"), ("n", "<b>deposit</b>"), ("p", "roof")):
        page.keyboard.press(key)
        expect(current).to_contain_text(words)
    page.get_by_role("switch", name="Plain redline").check()
    expect(page.locator(".sw-match mark del")).to_have_css("text-decoration-line", "line-through")
    page.get_by_role("checkbox", name="Added").uncheck()
    page.locator(".sw-match[data-status=changed]").click()
    expect(page.locator(".sw-match[data-status=added]")).to_be_hidden()
    current.get_by_role("button", name="Open in Compare").click()
    expect(page.locator("[data-relation]")).to_contain_text("must or may happen")
    page.reload()
    page.get_by_role("link", name="Back to Documents").click()
    expect(current).to_contain_text("roof")
    expect(current).to_be_in_viewport()
    expect(page.get_by_role("checkbox", name="Added")).not_to_be_checked()
    page.reload()
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning, 1 addition")
    wait_until_drawn(page)

    page.get_by_role("checkbox", name="Added").check()
    page.get_by_role("button", name="Heaviest first").click()
    page.locator(".sw-entry-title").first.click()
    page.keyboard.press("y")
    expect(current).to_contain_text("deposit")
    page.keyboard.press("m")
    page.keyboard.type("Not in my copy\nx")
    expect(page.locator("[data-value=left]")).to_have_text("0 of 2 left")
    page.reload()
    expect(page.locator("[data-decide][aria-pressed=true]")).to_have_text(["Confirm Y", "Dismiss X"])
    expect(page.get_by_label("Comment on entry 2")).to_have_value("Not in my copy")
    wait_until_drawn(page)

    page.get_by_role("button", name="Redline (Word)").click()
    redline = docx.Document(io.BytesIO(download(page, page.get_by_role("button", name="my decisions and notes"))))
    page.keyboard.press("Escape")
    assert list(redline.comments)[-1].text.endswith("Dismissed by the reviewer: Not in my copy")
    sheet = openpyxl.load_workbook(
        io.BytesIO(download(page, page.get_by_role("button", name="Changes (Excel)")))
    ).active
    assert [(x[0], x[-2]) for x in sheet.values] == [
        ("status", "decision"),
        ("changed", "confirmed"),
        ("added", "dismissed"),
    ]
    (tmp_path / "report.html").write_bytes(download(page, page.get_by_role("button", name="Report (HTML)")))
    report = new_page(offline=True)
    report.goto((tmp_path / "report.html").as_uri())
    expect(chart(report, "sentence-flow")).to_be_visible()
    report.keyboard.press("n")
    expect(report.locator(".sw-entry[aria-current]")).to_contain_text("Confirmed by the reviewer")


def test_compare_offers_documents_when_it_refuses_and_long_work_shows_what_it_has_and_can_be_stopped(server, page):
    a, b = (" ".join(f"Room {n} has {1000 + 2 * n + more} windows." for n in range(90)) for more in (0, 1))
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, a, b)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("the limit is 400 words")
    page.get_by_role("button", name="Compare as documents").click()
    expect(page.get_by_role("progressbar")).to_be_attached()
    expect(page.locator(SUMMARY)).to_contain_text("of meaning")
    page.get_by_role("button", name="Stop", exact=True).last.click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    expect(page.locator(SUMMARY)).to_contain_text("edits not judged")
    expect(page.locator(".sw-whole ins")).to_have_count(90)
    expect(page.get_by_label("Text B", exact=True)).to_have_value(b)


def test_an_answer_against_its_source_from_the_question_to_compare_and_back(server, page):
    page.goto(f"{server.url}/documents")
    page.get_by_text("A source and an answer").click()
    expect(page.get_by_text("The kind of check has changed")).to_be_visible()
    for label, text in (
        ("Question", "Can I return a sale item?"),
        ("Text A, the source", "Sale items cannot be returned. Refunds take a week."),
        ("Text B, the answer", "No. Postage is <b>free</b>. Hope this helps!"),
    ):
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Compare", exact=True).first.click()
    expect(page.locator(SUMMARY)).to_have_text("Of 2 claims: 1 not in the source")
    expect(page.locator(".sw-answered mark")).to_have_text(["Postage is <b>free"])
    page.get_by_role("button", name="Open claim 1 in Compare").click()
    expect(page.get_by_label("Sentence B", exact=True)).to_contain_text("Postage")
    wait_until_drawn(page)
    page.get_by_text("Back to Documents").click()
    expect(page.locator(".sw-claims")).to_be_visible()
    page.wait_for_url("**/documents?run=*")
    page.reload()
    expect(page.locator("[data-claim=backed]")).to_contain_text("Sale items cannot be returned.")
    expect(page.get_by_label("Question", exact=True)).to_have_value("Can I return a sale item?")
