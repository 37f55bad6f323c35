import io
import re
from dataclasses import replace

import pytest
from openpyxl import Workbook

from synwmd_core import compare
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.serving.permalinks import read_link, write_link
from tests.pages.visitor import Visitor

pytestmark = pytest.mark.release

ROWS = [("A man sings.", "A man is singing."), ("The bus is late.", "It rained all day."), ("We won.", "We lost.")]
PAIRS = "\n".join(["a,b", *map(",".join, ROWS)]).encode()
INPUT = {"STS.input.news.txt": "\n".join(map("\t".join, ROWS)).encode()}
GOLD = {"STS.gs.news.txt": b"5\n0\n2\n"}
CHANGED = "have changed"


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return {"book.xlsx": file.getvalue()}


def similarities(visitor, label="All pairs"):
    listing = visitor.text.partition(f'aria-label="{label}"')[2].partition("</table>")[0]
    return list(re.findall(r"<tr.*?<a .*?>(\d\.\d{3})</a>", listing, re.DOTALL))


def expected(method="synwmd", rows=ROWS):
    return [f"{compare(a, b, method).similarity:.3f}" for a, b in rows]


def gold_values(visitor):
    return [pair.gold for pair in visitor.work.reader.pairs(visitor.work.layout)]


def test_it_asks_where_two_sheets_could_be_meant():
    main = [("Pairs to check",), *((f"The farm has {count} cows.", f"There are {count} cows.") for count in range(26))]
    visitor = Visitor("dataset").upload(workbook(Main=main, Side=[("first", "second"), *ROWS[:2]]))
    assert "several sheets that could be meant: “Main” (27 rows), “Side” (3 rows). Choose one below." in visitor.text
    assert not [button for button in visitor.app.button if button.label.startswith(("Score", "Search"))]
    assert similarities(visitor.set("selectbox", "Sheet", "Side").score()) == expected(rows=ROWS[:2])
    assert "The columns have changed" in visitor.set("selectbox", "Sheet", "Main").text


def test_it_asks_where_two_lists_could_be_searched():
    lists = {"Old": [("sentence",), ("Snow fell today.",)], "New": [("The kettle is boiling.",), ("My bus is late.",)]}
    visitor = Visitor("dataset").upload(workbook(**lists))
    assert "several sheets that could be meant" in visitor.text
    found = visitor.set("selectbox", "Sheet", "New").search("Hot water").text
    assert ("The kettle is boiling." in found, "Snow fell" in found) == (True, False)


def test_a_sheet_that_cannot_be_read_is_no_dead_end():
    wide = [[f"Cell number {column}" for column in range(1001)]] * 3
    visitor = Visitor("dataset").upload(workbook(Wide=wide, Pairs=[("a", "b"), *ROWS]))
    assert "over 1,000 columns" in visitor.set("selectbox", "Sheet", "Wide").text
    assert "book.xlsx: 3 rows" in visitor.press("Choose another sheet").set("selectbox", "Sheet", "Pairs").text


@pytest.mark.parametrize("uploads", [[INPUT | GOLD], [GOLD | INPUT], [INPUT, GOLD], [GOLD, INPUT]])
def test_the_halves_of_an_sts_set_are_one_item_in_whichever_order_they_come(uploads):
    visitor = Visitor("dataset")
    for files in uploads:
        visitor.upload(files)
        assert ("holds only ratings" in visitor.text) == (files is GOLD is uploads[0])
    assert "3 rows, with the ratings of STS.gs.news.txt" in visitor.text
    assert (gold_values(visitor), visitor.listed) == ([5, 0, 2], [*INPUT])
    assert gold_values(visitor.upload({"STS.gs.news.txt": b"4\n1\n2\n"})) == [4, 1, 2]


def test_files_that_are_uploaded_together_are_all_kept_and_each_has_one_address():
    visitor = Visitor("dataset").upload({"one.csv": PAIRS, "two.csv": PAIRS + b"\nHello there.,Good day."})
    assert ("two.csv: 4 rows" in visitor.text, visitor.listed) == (True, ["two.csv", "one.csv"])
    first = visitor.press_in_list("Open", "one.csv").score().address
    visitor.press_in_list("Open", "two.csv").upload({"one.csv": PAIRS})
    assert (visitor.address, similarities(visitor)) == (first, expected())


def test_scores_are_those_of_the_settings_beside_them_or_say_that_they_are_not():
    visitor = Visitor("dataset").upload({"pairs.csv": PAIRS}).score()
    visitor.set("selectbox", "Method", "hybrid")
    assert (similarities(visitor), "The settings have changed" in visitor.text) == (expected(), True)
    assert (similarities(visitor.score()), CHANGED in visitor.text) == (expected("hybrid"), False)
    visitor.set("selectbox", "Method", "synwmd")
    assert (similarities(visitor), CHANGED in visitor.text) == (expected(), False)


def test_defaults_that_a_link_spells_out_are_no_change_of_settings():
    visitor = Visitor("dataset").upload({"pairs.csv": PAIRS}).score()
    view = visitor.visit.view
    link = write_link(replace(view, settings=Scorer(view.settings).settings))
    visitor.visit.view, _ = read_link(link, view)
    assert visitor.visit.view.settings != view.settings
    assert CHANGED not in visitor.run().text


def test_other_columns_of_a_file_without_a_header_are_other_inputs():
    rows = [(a, b, f"{a} Or so they say.") for a, b in ROWS]
    visitor = Visitor("dataset").upload({"pairs.tsv": "\n".join(map("\t".join, rows)).encode()})
    visitor.set("selectbox", "Sentence A", 0).set("selectbox", "Sentence B", 1).score()
    assert "The columns have changed" in visitor.set("selectbox", "Sentence B", 2).text
    assert similarities(visitor.score()) == expected(rows=[row[::2] for row in rows])


def test_a_search_says_when_it_was_made_with_other_settings():
    visitor = Visitor("dataset").upload({"pairs.csv": PAIRS}).search("A man is singing.")
    assert (similarities(visitor, "Nearest sentences")[0], CHANGED in visitor.text) == ("1.000", False)
    assert "search again" in visitor.set("selectbox", "Method", "hybrid").text
    assert CHANGED not in visitor.search("A man is singing.").text


def test_a_failure_is_shown_only_beside_the_settings_that_failed():
    visitor = Visitor("dataset").upload({"pairs.csv": PAIRS})
    visitor.set("toggle", "Rows are documents", True).set("toggle", "Flow from this file", True).score()
    assert "cannot be fitted on a file of documents" in visitor.text
    assert "cannot be fitted" not in visitor.set("toggle", "Flow from this file", False).text


def test_an_encoding_and_a_second_model_can_be_taken_back():
    visitor = Visitor("dataset").set("selectbox", "Encoding", "windows-1251")
    visitor.upload({"pairs.csv": "a,b\nКот спит.,Кошка спит.".encode("cp1251")})
    assert "Кошка спит." in visitor.text
    assert "Кошка спит." not in visitor.set("selectbox", "Encoding", "").text
    assert visitor.widget("selectbox", "Or a second model").options[0] == "None"


def test_whoever_follows_the_address_gets_its_settings_and_filters():
    visitor = Visitor("dataset").upload({"pairs.csv": PAIRS}).set("selectbox", "Method", "hybrid").score()
    visitor.set("text_input", "Containing", "bus")
    other = Visitor("dataset", run=visitor.address)
    assert (similarities(other), CHANGED in other.text) == (expected("hybrid", ROWS[1:2]), False)
