"""Which columns of a file of answers are taken, and when the user has to say."""

import json

import pytest

from synwmd_core.datasets.files.answers import answers_of
from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of
from synwmd_core.errors import InputError
from synwmd_core.serving.dataset_layout import Columns, FileReader, Layout
from synwmd_core.tables.reading import UnclearColumns
from synwmd_core.tables.sources import source_of
from tests.paths import CASES

GATES = CASES / "gates"
ASKED, SOURCE, SAID = "Can I return it?", "Sale items cannot be returned.", "You can return it."
RECORD = {"question": ASKED, "contexts": [SOURCE], "answer": SAID}


@pytest.fixture
def table_of(tmp_path):
    def written(content):
        (tmp_path / "runs.json").write_text(json.dumps(content, indent=1))
        return open_pair_table(tmp_path / "runs.json")

    return written


def taken(table, columns=None, question=None):
    file = answers_of(table, columns, question)
    return [None if column is None else table.columns[column] for column in (file.question, file.first, file.second)]


@pytest.mark.parametrize("other", ["prediction", "result"])
def test_the_gate_stops_at_an_answer_beside_another(cli, other):
    status, out, errors = cli("score", GATES / f"answer-beside-{other}.jsonl", "--documents", "--one-way")
    assert (status, out) == (2, "")
    assert f"could be the answer: 3 “answer”, 4 “{other}”" in errors and "--columns SOURCE ANSWER" in errors


@pytest.mark.parametrize(
    ("more", "role"),
    [
        ({"model_answer": "Yes."}, "answer"),
        ({"llmResponse": 7}, "answer"),
        ({"answer_v2": SAID}, "answer"),
        ({"prediction": None}, "answer"),
        ({"output": {"text": SAID}}, "answer"),
        ({"retrieved_chunks": [{"text": SOURCE}]}, "source"),
        ({"retrieved_contexts": []}, "source"),
        ({"query": "return sale items"}, "question"),
    ],
)
def test_several_candidates_are_listed(table_of, more, role):
    with pytest.raises(UnclearColumns, match=f"could be the {role}: .*{next(iter(more))}"):
        taken(table_of([RECORD | more] * 2))


def test_a_column_that_is_filled_only_late_counts(table_of):
    with pytest.raises(UnclearColumns, match="could be the source"):
        taken(table_of([RECORD] * 300 + [RECORD | {"context": SOURCE}]))


@pytest.mark.parametrize(
    "more",
    [
        {"expected_output": SAID, "ground_truth": SAID, "reference_contexts": [SOURCE], "reference": {"answer": SAID}},
        {"answer_relevancy": 0.9, "answer_type": "boolean", "response_id": "a1", "context_precision": 1},
        {"source": "policy.pdf", "metadata": {"source": "wiki"}, "retrieval_context": None, "input": ""},
    ],
)
def test_references_figures_and_labels_are_no_candidates(table_of, more):
    assert taken(table_of([RECORD | more] * 2)) == ["question", "contexts", "answer"]


def test_the_keys_of_an_output_object_have_their_own_roles(table_of):
    table = table_of([{"inputs": {"query": ASKED}, "outputs": {"result": SAID, "source_documents": [SOURCE]}}] * 2)
    assert taken(table) == ["inputs.query", "outputs.source_documents", "outputs.result"]


def test_naming_the_columns_settles_it(table_of):
    table = table_of([RECORD | {"result": SAID, "query": ASKED}] * 2)
    assert taken(table, ["contexts", "result"], "query") == ["query", "contexts", "result"]


def test_texts_that_were_passed_over_are_named(table_of):
    assert answers_of(table_of([RECORD | {"run_7": SAID}]), None, None).columns_taken == (
        "Checking the answer in “answer” against the source in “contexts”, with the question in “question”. "
        "Not used: “run_7”."
    )


@pytest.mark.parametrize("passages", [SOURCE, [SOURCE], [{"text": SOURCE}]])
def test_a_question_is_not_compared_with_its_answer_unasked(table_of, passages):
    table = table_of([RECORD | {"contexts": passages}] * 2)
    with pytest.raises(UnclearColumns, match="--documents --one-way"):
        pairs_of(table)
    assert next(iter(pairs_of(table, ["question", "answer"]))).a == ASKED


def test_the_dataset_page_asks_too():
    reader = FileReader(source_of(GATES / "answer-beside-prediction.jsonl"))
    with pytest.raises(UnclearColumns, match="holds questions, sources and answers"):
        reader.pairs(Layout())
    assert reader.pairs(Layout(columns=Columns(1, 3))).columns_taken.startswith("Comparing “context” with “prediction”")


def test_other_pairs_are_still_found(table_of):
    assert pairs_of(table_of([{"question": ASKED, "answer": SAID}])).columns_taken == ""
    file = pairs_of(open_pair_table(GATES / "deepeval.json"))
    assert file.columns_taken.startswith("Comparing “expected_output” with “actual_output”. Not used: “input”")


def test_a_list_of_answers_under_a_key_is_not_one_record(table_of):
    assert table_of({"summary": "A run of today", "source": "ci", "data": [RECORD] * 3}).count == 3


def test_a_test_run_with_conversations_is_not_read_in_part(table_of):
    run = json.loads((GATES / "deepeval-run.json").read_text())
    assert taken(table_of({"testRunData": run})) == ["input", "retrievalContext", "actualOutput"]
    with pytest.raises(InputError, match="2 lists of records"):
        table_of(run | {"conversationalTestCases": [{"turns": []}]})
