import pytest

from synwmd_core.datasets.files.labelled import read_labelled
from synwmd_core.datasets.files.pairs import read_pairs
from synwmd_core.datasets.files.sentences import read_sentences
from synwmd_core.errors import InputError
from synwmd_core.tables.reading import UnclearColumns
from synwmd_core.tables.sources import Source

LINES = ["Well, it rains", "Yes, it pours", "No, it is dry"]


def upload(name, content):
    return Source.uploaded(name, content.encode())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Well, it rains\r\n\r\nYes, it pours\r\nNo, it is dry"),
        ("a.csv", "Well, it rains\nYes, it pours\nNo, it is dry\n"),
        ("a.csv", 'sentence\n"Well, it rains"\n"Yes, it pours"\n"No, it is dry"\n'),
        ("a.csv", "Text\nWell, it rains\nYes, it pours\nNo, it is dry\n"),
        ("a.csv", 'id,text,source\n1,"Well, it rains",my notes\n2,"Yes, it pours",a book\n3,"No, it is dry",a film\n'),
        ("a.txt", "1\tWell, it rains\n2\tYes, it pours\n3\tNo, it is dry\n"),
        ("a.json", '["Well, it rains", "Yes, it pours", "No, it is dry"]'),
        ("a.jsonl", "\n".join(f'{{"text": "{line}"}}' for line in LINES)),
    ],
)
def test_commas_in_running_text_make_no_columns(name, content):
    assert [(entry.text, entry.error) for entry in read_sentences(upload(name, content))] == [(t, "") for t in LINES]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "standard input"])
@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        ["Hello, my parcel has not arrived yet.", "Hi, I forgot my password.", "I want a refund, please."],
        ["Well, yes, it rains", "It pours", "No, it is dry", 'He said "stop", then left'],
        ["It costs 1,200 euros", "We sold 3,500 cars", "Some 12,000 people came"],
        ["It rains; we stay in.", "It is late; we go home."],
        ["It was signed on March 3, 2020", "It ended on May 1, 2021"],
    ],
    ids=["commas", "messages", "uneven", "numbers", "semicolons", "dates"],
)
def test_a_list_of_sentences_is_never_cut_into_pairs(name, lines):
    source = upload(name, "\n".join(lines))
    with pytest.raises(UnclearColumns, match="is a list of sentences") as refused:
        read_pairs(source)
    assert [row.cells[0] for row in refused.value.table.rows()] == [x.text for x in read_sentences(source)] == lines


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("We go, We leave\nIt rains, It pours", ["1", "2"]),
        ("sentence1, sentence2\nWe go, We leave\nIt rains, It pours", None),
        ("We go, We leave, 4\nIt rains, It pours, 3", None),
        ('"We go", "We leave"\n"It rains", "It pours"', None),
        ("We go., We leave.\nIt rains., It pours.", None),
        ("We go,We leave\nIt rains,It pours", None),
        ("We go | We leave\nIt rains | It pours", None),
    ],
)
def test_pairs_with_any_sign_of_a_table_stay_pairs(content, columns):
    pairs = read_pairs(upload("a.txt", content), columns)
    assert [(x.a.strip(". "), x.b.strip(".")) for x in pairs] == [("We go", "We leave"), ("It rains", "It pours")]


def test_a_text_file_keeps_every_line_as_typed():
    lines = ["Text", '"Go now', 'he said"', '"Quoted whole"', "[[A link]] here", "?!"]
    entries = list(read_sentences(upload("a.txt", "\n".join(lines))))
    assert [entry.text for entry in entries] == lines
    assert [entry.line for entry in entries if entry.error] == [6]


def test_a_file_of_pairs_gives_both_sentences():
    file = read_sentences(upload("a.csv", "sentence1,sentence2,score\nWe go,We leave,4\nIt rains,,1\n"))
    assert [(entry.line, entry.text) for entry in file] == [(2, "We go"), (2, "We leave"), (3, "It rains")]


def test_unclear_sentence_columns_must_be_named():
    source = upload("a.csv", "id,title,body\n1,A short title,A longer body\n")
    with pytest.raises(UnclearColumns, match="--columns"):
        read_sentences(source)
    assert [entry.text for entry in read_sentences(source, ["body"])] == ["A longer body"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,Label,Review\n1,1,"Good, very good"\n2,0,A dull film\n'),
        ("a.csv", '"Good, very good",1\nA dull film,0\n'),
        ("test", "Good, very good \t1\nA dull film \t0\n"),
        ("test", "1 Good, very good\n0 A dull film\n"),
        ("a.jsonl", '{"text": "Good, very good", "label": 1}\n{"text": "A dull film", "label": 0}\n'),
    ],
)
def test_labelled_layouts(name, content):
    examples = read_labelled(upload(name, content)).examples
    assert [example[:2] for example in examples] == [("Good, very good", "1"), ("A dull film", "0")]


def test_labels_that_differ_only_in_spelling_are_one_class():
    labels = ["good", "Good", "good.", "1", "1.0", "1.1", "1.10"]
    file = read_labelled(upload("a.csv", "text,label\n" + "".join(f"A fine film,{label}\n" for label in labels)))
    assert [example.label for example in file.examples] == ["good", "good", "good", "1", "1", "1.1", "1.10"]
    assert "“Good” as “good”" in file.notes[0]


def test_a_folder_with_a_file_for_each_class(tmp_path):
    (tmp_path / "films.pos").write_text("good , very good\n\n...\n")
    (tmp_path / "films.neg").write_text("1 star at most\n")
    (tmp_path / "README.txt").write_text("About these files\n")
    file = read_labelled(tmp_path)
    assert [example[:2] for example in file.examples] == [("1 star at most", "neg"), ("good , very good", "pos")]
    assert file.notes[0].startswith("1 row of films.pos was left out. Row 3")
    with pytest.raises(InputError, match="no labels"):
        read_labelled(tmp_path / "films.pos")


@pytest.mark.parametrize(
    ("name", "size", "classes"), [("mr", 10662, 2), ("cr", 3770, 2), ("sst2", 1821, 2), ("sst5", 2210, 5)]
)
def test_public_classification_sets(public_data, name, size, classes):
    examples = read_labelled(public_data / "classification" / name).examples
    assert (len(examples), len({example.label for example in examples})) == (size, classes)
