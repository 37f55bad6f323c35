import io

import openpyxl
from playwright.sync_api import expect

from benchmarks.performance.browser import type_pair, wait_until_drawn
from tests.browser.widgets import chart, download
from tests.document_files import CLAUSES, word_file
from tests.optional import saved_by_libreoffice

SUMMARY = "[data-value=summary]"


def upload(page, side, path, words):
    page.locator("input[type=file]").nth("AB".index(side)).set_input_files(path)
    expect(page.get_by_label(f"Text {side}", exact=True)).to_contain_text(words)
    wait_until_drawn(page)


def test_a_word_file_against_a_pdf_from_upload_to_compare_and_back(server, page, new_page, tmp_path):
    revised = [CLAUSES[0], CLAUSES[1].replace("shall", "may"), CLAUSES[2], "The <b>deposit</b> is $500."]
    pdf = saved_by_libreoffice(word_file(tmp_path / "new.docx", revised), "pdf")
    page.goto(f"{server.url}/documents")
    expect(page.locator(SUMMARY)).to_contain_text("changes of meaning")
    upload(page, "A", word_file(tmp_path / "old.docx"), "Pets are allowed")
    upload(page, "B", pdf, "deposit")
    page.get_by_role("button", name="Compare", exact=True).first.click()
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning, 1 addition")
    expect(page.locator("[data-status=changed] mark")).to_have_text(["shall", "may"])
    expect(chart(page, "sentence-flow").locator(".sankey-link").first).to_be_attached()

    current = page.locator(".sw-match[aria-current]")
    for key, words in (("n", "roof"), ("n", "<b>deposit</b>"), ("p", "roof")):
        page.keyboard.press(key)
        expect(current).to_contain_text(words)
    page.get_by_role("checkbox", name="Added").uncheck()
    expect(page.locator(".sw-match[data-status=added]")).to_be_hidden()
    current.get_by_role("button", name="Open in Compare").click()
    expect(page.locator("[data-relation]")).to_contain_text("“may” permits what “shall” requires")
    page.reload()
    page.get_by_role("link", name="Back to Documents").click()
    expect(current).to_contain_text("roof")
    expect(current).to_be_in_viewport()
    expect(page.get_by_role("checkbox", name="Added")).not_to_be_checked()
    page.reload()
    expect(page.locator(SUMMARY)).to_have_text("1 change of meaning, 1 addition")
    wait_until_drawn(page)

    sheet = openpyxl.load_workbook(
        io.BytesIO(download(page, page.get_by_role("button", name="Changes (Excel)")))
    ).active
    assert [row[0] for row in sheet.values] == ["status", "changed", "added"]
    (tmp_path / "report.html").write_bytes(download(page, page.get_by_role("button", name="Report (HTML)")))
    report = new_page(offline=True)
    report.goto((tmp_path / "report.html").as_uri())
    expect(chart(report, "sentence-flow")).to_be_visible()
    report.keyboard.press("n")
    expect(report.locator(".sw-match[aria-current]")).to_contain_text("roof")


def test_compare_offers_documents_when_it_refuses_and_long_work_can_be_cancelled(server, page):
    a, b = (" ".join(f"Room {n} has {n + more} windows." for n in range(90)) for more in (0, 1))
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, a, b)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("the limit is 400 words")
    page.get_by_role("button", name="Compare as documents").click()
    expect(page.get_by_role("progressbar")).to_be_attached()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    expect(page.get_by_label("Text B", exact=True)).to_have_value(b)
