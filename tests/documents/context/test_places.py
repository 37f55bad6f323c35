"""The same words in another place: under another question, label or sentence, or at another number."""

import pytest

from synwmd_core.documents.compare import compare_texts
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from tests.documents.readers.files import paragraph, read, word


def reasons(a, b, name="a.md"):
    found = compare_texts(Scorer(Settings()), read(name, a), read(name, b))
    assert found.may_differ == any(entry.status != "moved" for entry in found.entries)
    return sorted(entry.reason for entry in found.entries if entry.status != "moved")


def numbered(*items, start=1, before=""):
    return before + "".join(f"{number}. {item}\n" for number, item in enumerate(items, start))


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize("stop", ["", "."])
def test_a_short_answer_is_judged_with_its_question(asked, gap, stop):
    form = "Do you smoke?{gap}{}{stop}\n\nDo you drive?{gap}No{stop}\n\nDo you swim?{gap}{}{stop}"
    assert len(reasons(form.format("Yes", "No", gap=gap, stop=stop), form.format("No", "Yes", gap=gap, stop=stop))) == 2
    assert sorted(asked) == [
        (f"Do you smoke? Yes{stop}", f"Do you smoke? No{stop}"),
        (f"Do you swim? No{stop}", f"Do you swim? Yes{stop}"),
    ]


def test_a_long_answer_belongs_to_its_question(asked):
    answers = "You can do that at any time without a fee.", "That is possible only in the first month."
    form = "Can I cancel?\n\n{}\n\nCan I upgrade?\n\n{}"
    assert reasons(form.format(*answers), form.format(*answers[::-1])) == [
        f"“{answers[1]}” answers “Can I upgrade?” in A, and “Can I cancel?” in B",
        f"“{answers[0]}” answers “Can I cancel?” in A, and “Can I upgrade?” in B",
    ]
    assert reasons(form.format(*answers), f"Can I upgrade?\n\n{answers[1]}\n\nCan I cancel?\n\n{answers[0]}") == []


@pytest.mark.parametrize("value", ["X", "☒", "250 euros", "Approved.", "Not applicable"])
def test_a_value_on_its_own_line_belongs_to_the_line_before(asked, value):
    first, second, last = "The first applicant is Ann Lee.", "The second applicant is Bo Yu.", "Send the form by post."
    found = reasons("\n\n".join([first, value, second, last]), "\n\n".join([first, second, value, last]))
    assert f"“{value}” follows “{first}” in A, and “{second}” in B" in found


def test_a_note_belongs_to_the_sentence_that_cites_it(asked):
    text = "Delivery is free.{} Returns are free.{}\n\n[^a]: Only in town.\n[^b]: Not for food.\n"
    assert reasons(text.format("[^a]", "[^b]"), text.format("[^b]", "[^a]")) == [
        "“Not for food.” is a note on “Returns are free.” in A, and “Delivery is free.” in B",
        "“Only in town.” is a note on “Delivery is free.” in A, and “Returns are free.” in B",
    ]
    without_first = text.format("", "[^b]").replace("[^a]: Only in town.\n", "")
    assert reasons(without_first, text.format("[^a]", "[^b]")) == ["Only B says “Only in town.”"]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("Parking¹ and breakfast are free.", "Parking and breakfast¹ are free.", 1),
        ("Sugar harms teeth.[4] Salt does not.", "Sugar harms teeth. Salt does not.[4]", 2),
        ("Sugar harms teeth.[4] Salt does not.", "Sugar harms teeth.[5] Salt does not.", 0),
    ],
)
def test_a_typed_mark_belongs_to_its_words(asked, a, b, expected):
    assert len(reasons(a, b, "a.txt")) == expected


@pytest.mark.parametrize(
    ("items", "before", "is_change"),
    [
        (["Unplug the pump.", "Remove the lid.", "Clean the filter."], "", True),
        (["The buyer pays a deposit.", "The seller ships the goods.", "The buyer inspects them."], "", True),
        (["The spouse", "The children", "The parents"], "The estate passes to:\n\n", True),
        (
            ["The pilot must land.", "The crew must disarm the doors.", "The guests may leave."],
            "Then, in turn:\n\n",
            True,
        ),
        (["The Tenant shall pay.", "The Landlord shall repair.", "Guests may stay."], "", False),
        (
            ["Rent. It is due in May.", "Pets. They are welcome.", "Keys. There are two."],
            "We agree as follows:\n\n",
            False,
        ),
    ],
)
@pytest.mark.parametrize("start", [1, 3])
def test_numbered_steps_keep_their_order_and_clauses_need_not(asked, items, before, is_change, start):
    a, b = (numbered(*own, start=start, before=before) for own in (items, [*items[1:], items[0]]))
    order = f"at “{start}” in A, and at “{start + 2}” in B"
    assert [reason.endswith(order) for reason in reasons(a, b, "a.txt")] == [True] * is_change


def test_steps_in_headings_in_rows_and_by_their_typed_numbers(asked):
    headings = "## Step 1: {}\n\n## Step 2: {}\n"
    assert len(reasons(headings.format("Backup", "Upgrade"), headings.format("Upgrade", "Backup"))) == 1
    rows = "| No | Task | Who |\n|--|--|--|\n| 1 | {} |\n| 2 | {} |\n"
    tasks = "Drain the tank | Ann", "Weld the seam | Bo"
    assert len(reasons(rows.format(*tasks), rows.format(*tasks[::-1]))) == 1
    assert len(reasons("1. Drain the tank.\n2. Weld it.", "2. Drain the tank.\n1. Weld it.", "a.txt")) == 1


def test_a_step_that_is_added_or_a_list_that_moves_whole_changes_no_order(asked):
    steps = ["Unplug the pump.", "Remove the lid."]
    assert reasons(numbered(*steps), numbered("Wear gloves.", *steps)) == ["Only B says “Wear gloves.”"]
    pump, fan = numbered(*steps, before="# Pump\n\n"), numbered("Stop the fan.", "Oil it.", before="# Fan\n\n")
    assert reasons(f"{pump}\n{fan}", f"{fan}\n{pump}") == []


def test_the_word_before_a_number_is_compared(asked):
    text = "{0} 1. Prices are fixed.\n\n{0} 2. Terms are short."
    assert reasons(text.format("Article"), text.format("Schedule"), "a.txt") == [
        "“Article 1” becomes “Schedule 1”",
        "“Article 2” becomes “Schedule 2”",
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_an_excerpt_has_its_numbers_and_references_read(asked, name):
    a = numbered("Rent is due monthly.", "Pets are allowed.", "Clause 8 does not cover snakes.", start=7)
    b = numbered("Rent is due monthly.", "Pets are allowed.", "Clause 8 does not cover snakes.", start=8)
    assert reasons(a, b, name) == ["“8” points to “Pets are allowed.” in A, and to “Rent is due monthly.” in B"]
    assert reasons(a, b.replace("Clause 8", "Clause 9"), name) == []


def test_values_that_start_lines_are_no_numbers_of_an_excerpt(asked):
    a = "Stock\n\n7 Laptops are left.\n8 Monitors are left.\n2.5 Million units sold.\n2.6 Million units made."
    assert len(reasons(a, a.replace("7", "8").replace("8 M", "9 M").replace("2.6", "2.7"), "a.txt")) == 3


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("rowspan=2", "covers the row “Children” only in B"), ("colspan=2", "covers the column “Night” only in B")],
)
def test_a_merged_cell_belongs_to_all_that_it_covers(asked, cell, expected):
    table = "<table><tr><th>Group<th>Day<th>Night<tr><td>Adults<td {}>400 mg<tr><td>Children</table>"
    assert reasons(table.format(""), table.format(cell), "a.html") == [f"The cell “400 mg” {expected}"]


@pytest.mark.parametrize(
    "form",
    [
        "Describe the roof.\n\n{}\n\nDescribe the cellar.\n\n{}",
        "Describe the state of the roof. {}\n\nDescribe the state of the cellar. {}",
        "> Is the roof sound? (required)\n\n{}\n\n> Is the cellar dry? Give details.\n\n{}\n\nThat is all.",
        "| Roof |\n|--|\n| {} |\n| Cellar |\n| {} |",
    ],
)
def test_texts_that_take_each_others_places_are_changes(asked, form):
    texts = "We found serious damage there.", "Everything was in good order."
    found = reasons(form.format(*texts), form.format(*texts[::-1]))
    assert [any(f"“{text}” follows" in reason for reason in found) for text in texts] == [True, True]


@pytest.mark.parametrize("order", [(1, 0, 2, 3), (1, 2, 0, 3), (2, 0, 1, 3), (0, 2, 1, 3), (2, 1, 0, 3)])
def test_paragraphs_that_move_above_a_letters_closing_words_are_no_change(asked, order):
    paragraphs = ["The hall is booked for May.", "Lunch will be served at one.", "Bring a warm coat.", "Kind regards,"]
    assert reasons("\n\n".join(paragraphs), "\n\n".join(paragraphs[place] for place in order), "a.txt") == []


def test_a_sentence_belongs_to_the_title_or_speaker_that_opens_its_paragraph(asked):
    text = "Ann: I have read the report.{}\n\nTom: I have seen the site.{}"
    assert reasons(text.format(" I resign today.", ""), text.format("", " I resign today."), "a.txt") == [
        "“I resign today.” stands under “Ann: I have read the report.” in A, and “Tom: I have seen the site.” in B"
    ]


def test_marks_that_swap_cite_other_notes(asked):
    typed = "Parking is included.{} Dinner is included.{}"
    assert reasons(typed.format("[1]", "[2]"), typed.format("[2]", "[1]"), "a.txt") == [
        "The mark [1] becomes [2]",
        "The mark [2] becomes [1]",
    ]
    real = "Parking{} and dinner{} are included.\n\n[^a]: At weekends.\n[^b]: For members.\n"
    assert len(reasons(real.format("[^a]", "[^b]"), real.format("[^b]", "[^a]"))) == 2


@pytest.mark.parametrize(("lead_in", "changes"), [("These apply in this order:", 1), ("These apply:", 0)])
def test_bullets_keep_their_order_if_their_lead_in_says_so(asked, lead_in, changes):
    text = lead_in + "\n\n- the {}\n- the {}\n"
    assert len(reasons(text.format("quote", "terms"), text.format("terms", "quote"))) == changes


def test_rows_that_take_their_numbers_along_are_no_steps(asked):
    head, rows = "| Qty | Item | Room |\n|--|--|--|\n", ["| 4 | Chairs | Hall |\n", "| 2 | Tables | Yard |\n"]
    assert reasons(head + "".join(rows), head + "".join(rows[::-1])) == []


def test_a_value_at_another_tab_stop_is_a_change(asked):
    a, b = (word(paragraph("Rent", f"<w:r>{'<w:tab/>' * tabs}</w:r>", "900")) for tabs in (1, 2))
    [entry] = compare_texts(Scorer(Settings()), a, b).entries
    assert entry.reason == "A value stands at another tab stop"
