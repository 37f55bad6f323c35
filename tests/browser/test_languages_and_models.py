import csv
import io
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import running_app, wait_until_drawn
from synwmd_core import compare, compare_documents
from synwmd_core.models.embeddings import multilingual
from synwmd_core.models.inference.registry import MODELS, MULTILINGUAL
from synwmd_core.support import downloads
from tests.browser.widgets import (
    chart,
    choose,
    download,
    expect_score,
    go_to,
    listed,
    open_pair,
    open_parameters,
    upload,
)

ENGLISH, GERMAN = "The tenant pays the rent on Friday.", "Der Mieter zahlt am Freitag die Miete."


@pytest.fixture(scope="module", autouse=True)
def models():
    multilingual.MODEL.fetch()
    MODELS[MULTILINGUAL].files.fetch()
    downloads.fetch_spacy("de_core_news_sm")


def test_a_guess_is_offered_and_the_choice_follows_through_the_app(server, page):
    open_pair(page, server, ENGLISH, GERMAN)
    expect(page.get_by_text("A looks English, and B German.")).to_be_visible()
    page.get_by_role("button", name="Switch to English and German").click()
    expect_score(page, ENGLISH, GERMAN, language="en,de")
    expect(page.get_by_test_id("stMain")).to_contain_text("come from wordfreq")
    expect(page.locator("[data-relation]")).to_contain_text("The meaning is the same")
    for name in ("tree-b", "flow-b", "plan", "pairing"):
        expect(chart(page, name)).to_be_visible()
    page.get_by_role("button", name="Swap").click()
    page.wait_for_url("**language=de%2Cen*")
    go_to(page, "Methods")
    page.reload()
    expect(chart(page, "methods-1")).to_contain_text(f"{compare(GERMAN, ENGLISH, language='de,en').similarity:.2f}")
    go_to(page, "Documents")
    page.get_by_label("Text A", exact=True).fill(f"{GERMAN} Es schneit seit gestern.")
    page.get_by_label("Text B", exact=True).fill(ENGLISH)
    page.get_by_role("button", name="Compare", exact=True).first.click()
    expect(page.locator("[data-value=summary]")).to_have_text("1 removal, 1 rewording")
    page.reload()
    expect(page.get_by_role("button", name="German and English")).to_be_visible()


def test_a_link_alone_downloads_nothing(page, tmp_path):
    (tmp_path / "en_core_web_sm-3.8.0").symlink_to(downloads.fetch_spacy(downloads.PARSER))
    with running_app(environment={"SYNWMD_CACHE": str(tmp_path)}) as server:
        page.goto(f"{server.url}/?{urlencode({'a': GERMAN, 'b': GERMAN, 'language': 'de'})}")
        expect(page.get_by_text("the German parser (14 MB, MIT)")).to_be_visible()
        assert (
            page.request.post(f"{server.url}/api/compare", data={"a": "Ja", "b": "Ja", "language": "de"}).status == 400
        )
        assert not list(tmp_path.glob("de_*"))
        page.get_by_role("button", name="Download").click()
        expect(page.locator("[data-value=similarity]")).to_have_text("1.000")


def test_an_uploaded_tree_outlasts_a_swap_and_a_reload(server, page):
    open_pair(page, server, "Rain", "Snow fell")
    page.get_by_text("Use your own trees").click()
    content = b"1\tDogs\tdog\tNOUN\t_\t_\t0\troot\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t1\tacl:odd\t_\t_\n"
    files = {"name": "a.conllu", "mimeType": "text/plain", "buffer": content}
    page.get_by_test_id("stMain").locator("input[type=file]").first.set_input_files(files)
    expect(page.get_by_label("Sentence A", exact=True).first).to_have_value("Dogs bark")
    wait_until_drawn(page)
    page.get_by_role("button", name="Swap").click()
    page.wait_for_url("**b=Dogs+bark*")
    page.reload()
    chart(page, "tree-b").get_by_role("button", name="Numbers").click()
    expect(chart(page, "tree-b").get_by_role("table")).to_contain_text("acl:odd")


def test_a_models_own_score_with_a_prompt_and_two_models_on_a_file(server, page):
    a, b = "A dog barks.", "The puppy yaps."
    open_pair(page, server, a, b, method="model-cosine")
    expect(chart(page, "terms")).to_contain_text("All cells add up to the score")
    open_parameters(page)
    page.get_by_role("textbox", name="Prompt", exact=True).fill("query: ")
    page.keyboard.press("Enter")
    expect_score(page, a, b, method="model-cosine", prompt="query: ")
    page.goto(f"{server.url}/dataset?method=model-cosine")
    upload(page, "two.csv", f"a,b,score\n{a},{b},4\nRain fell.,Taxes rose.,0\nIt is cold.,It is hot.,2\n")
    choose(page, "Or a second model", "Multilingual")
    wait_until_drawn(page)
    page.get_by_role("button", name="Score 3 pairs").click()
    expect(listed(page, "Against gold")).to_have_count(2)
    wait_until_drawn(page)
    row = next(csv.DictReader(io.StringIO(download(page, page.get_by_role("button", name="CSV", exact=True)).decode())))
    expected = compare(a, b, "model-cosine", "multilingual").similarity
    assert float(row["similarity_second_model"]) == pytest.approx(expected, abs=1e-5)


def test_a_notebooks_output_draws_offline(new_page):
    page, pair = new_page(offline=True), compare("<b>Pay</b> </script> 5 euros", "Pay 50 euros", meaning=True)
    page.set_content(pair._repr_html_() + compare_documents("Rent is due.", "Rent is not due.")._repr_html_())
    first, second = page.frame_locator("iframe").first, page.frame_locator("iframe").last
    expect(first.locator(".sw-typed").first).to_have_text(pair.a.text)
    expect(chart(first, "tree-b").locator("svg")).to_be_visible()
    expect(second.locator("mark").first).to_have_text("not")
