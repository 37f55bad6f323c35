import json

import pytest

HEADER = "sentence1,sentence2,links\n"
MTREF = (
    "0:0\the passed away .\tN/A\the died .\tN/A\t1\t1\t0-0 1-1 2-1 3-2\t\t\t \n"
    "1:1\twe can't stay \" here\tN/A\twe can't stay \" here\tN/A\t1\t1\t0-0 1-1 2-2 4-3\t4-4\t\t \n"
)


@pytest.fixture
def file(tmp_path):
    def write(content, name="pairs.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return write


def test_one_line_a_pair_also_where_a_row_is_unusable(cli, file):
    status, output, errors = cli("align", file("sentence1,sentence2\nHe passed away,He died\n?!,Rain\nRain,Rain\n"))
    assert (status, output) == (0, "0-0 1-1 2-1\n\n0-0\n")
    assert "Row 3" in errors and "no words" in errors


def test_tokenised_keeps_the_files_tokens(cli, file):
    path = file("we can't stay. ||| we can't stay.\nit is late now ||| it is late now\n", "pairs.txt")
    assert cli("align", path, "--tokenised")[1].splitlines()[0] == "0-0 1-1 2-2"
    assert cli("align", path)[1].splitlines()[0] == "0-0 1-1 2-2 3-3 4-4"


def test_mtref_is_read_as_it_is(cli, file):
    path = file(MTREF, "mtref.tsv")
    assert cli("align", path, "--tokenised")[1] == "0-0 1-1 2-1 3-2\n0-0 1-1 2-2 3-3 4-4\n"
    score = json.loads(cli("align", path, "--score", "--json")[1])
    assert (score["pairs"], score["shared"], score["predicted"], score["gold"]) == (2, 7, 9, 8)
    assert score["f1"] == pytest.approx(14 / 17)


def test_gold_links_from_a_column_or_a_file(cli, file):
    path = file(f"{HEADER}It is late,It is late,0-0 1-1 2p2\nWe stay,We stay,\n")
    assert "F1         0.571" in cli("align", path, "--score")[1]
    assert "F1         0.571" in cli("align", path, "--gold", "links")[1]
    assert "F1         1.000" in cli("align", path, "--gold", file("0-0 1-1 2-2\r\n0-0 1-1\r\n\r\n", "gold.txt"))[1]


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (f"{HEADER}It is late,It is late,0-0 1-7\n", ["--score"], "Row 2 of pairs.csv has the link 1-7"),
        (f"{HEADER}It is late,It is late,0:0\n", ["--gold", "links"], "not a link"),
        ("sentence1,sentence2\nIt is late,It is late\n", ["--score"], "no column of links"),
        ("sentence1,sentence2\nIt is late,It is late\n", ["--json"], "Add --score"),
        ("sentence1,sentence2\nIt is late,It is late\n", ["--gold", "gone.txt"], "cannot be read"),
        ("sentence1,sentence2\n?!,It is late\n", [], "no words"),
    ],
)
def test_bad_input_gets_one_message(cli, file, content, flags, message):
    status, output, errors = cli("align", file(content), *flags)
    assert (status, output) == (2, "")
    assert message in errors


def test_a_gold_file_must_match_line_for_line(cli, file):
    status, _, errors = cli("align", file(f"{HEADER}It is,It is,\nWe go,We go,\n"), "--gold", file("0-0\n", "gold.txt"))
    assert status == 2 and "1 lines of links" in errors and "2 pairs" in errors


def test_links_agree_with_people(cli, file, public_data):
    rows = (public_data / "mtref" / "mtref-dev.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    assert json.loads(cli("align", file("".join(rows[:100]), "dev.tsv"), "--score", "--json")[1])["f1"] > 0.85
