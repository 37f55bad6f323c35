import json

import conllu
import pytest

from synwmd_core.text.conllu import read_conllu, to_conllu

ROWS = [
    "1 Er er PRON PPER _ 2 nsubj _ _",
    "2 geht gehen VERB VVFIN _ 0 root _ _",
    "2.1 geht gehen VERB _ _ _ _ 2:conj _",
    "3-4 zum _ _ _ _ _ _ _ _",
    "3 zu zu ADP APPR _ 5 case _ _",
    "4 dem der DET ART _ 5 det _ _",
    "5 Markt Markt NOUN NN _ 2 obl:arg _ SpaceAfter=No",
    "6 . . PUNCT $. _ 2 punct _ _",
]


def file_of(folder, rows):
    (path := folder / "given.conllu").write_text(
        "\ufeff# newdoc\r\n\r\n" + "\r\n".join(row.replace(" ", "\t") for row in rows), "utf-8", newline=""
    )
    return path


def trees(text):
    return [
        (x.metadata["text"], [(w["id"], w["form"], w["head"], w["deprel"]) for w in x if "." not in str(w["id"])])
        for x in conllu.parse(text)
    ]


def test_given_trees_are_scored_and_written_back(cli, tmp_path):
    file = file_of(tmp_path, ROWS)
    status, output, _ = cli(
        "compare", "--parses", file, file, "--language", "de", "--json", "--conllu", tmp_path / "out"
    )
    found = json.loads(output)
    assert (status, found["similarity"], found["a"]["text"]) == (0, 1, "Er geht zum Markt.")
    assert [(x["text"], x["start"], x["head"]) for x in found["a"]["tokens"][2:4]] == [("zu", 8, 4), ("dem", 8, 4)]
    expected = trees("# text = Er geht zum Markt.\n" + "\n".join(ROWS).replace(" ", "\t"))
    assert trees((tmp_path / "out").read_text("utf-8")) == 2 * expected


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["1 a a X _ _ 2 dep _ _", "2 b b X _ _ 1 dep _ _"], "form a loop"),
        (["1 a a X _ _ 7 dep _ _"], "outside the sentence"),
        (["1 a a X _ _ _ _ _ _"], "no head"),
        (["2 a a X _ _ 0 root _ _"], "not numbered"),
        (["Just,a,sentence"], "ten columns"),
        ([], "holds no sentence"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(cli, tmp_path, rows, cause):
    status, _, errors = cli("compare", "--parses", file := file_of(tmp_path, rows), file)
    assert status == 2 and "given.conllu" in errors and cause in errors


@pytest.mark.parametrize("code", ["en", "de"])
def test_all_of_pud_is_written_back_with_the_same_trees(public_data, code):
    text = (public_data / "pud" / f"{code}.conllu").read_text("utf-8")
    parses = list(read_conllu(text.split("\n"), "PUD"))
    assert len(parses) == 1000
    assert trees(to_conllu(dict(enumerate(parses)))) == trees(text)
