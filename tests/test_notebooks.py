import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

from synwmd_core import SynWMDError, compare, compare_documents, score_frame, score_pairs

FRAME = pd.DataFrame(
    {
        "n": [1, 2, 3],
        "answer": ["The bus is late", None, "Take 5 mg"],
        "reference": ["The bus is delayed", "Rain", "Take 50 mg"],
        "rating": [5, 0, 2],
    },
    index=["x", "x", "y"],
)


def test_a_frame_gets_the_columns_of_score_and_stays_as_it_was():
    before, scored = FRAME.copy(), score_frame(FRAME, method="hybrid", meaning=True)
    assert FRAME.equals(before) and scored.index.equals(FRAME.index)
    assert list(scored.columns[3:]) == [
        "input_rating",
        "similarity",
        "distance",
        "rating",
        "error",
        "relation",
        "same_meaning",
        "reason",
    ]
    assert scored["similarity"].iloc[0] == pytest.approx(
        compare("The bus is late", "The bus is delayed", "hybrid").similarity, abs=1e-5
    )
    assert "is empty" in scored["error"].iloc[1] and scored["relation"].iloc[2] == "conflict"
    assert len(score_frame(FRAME.iloc[:0], ["answer", "reference"])) == 0


def test_score_pairs_takes_a_frames_rows():
    assert [x.error is None for x in score_pairs(FRAME[["answer", "reference"]])] == [True, False, True]


@pytest.mark.parametrize("columns", [None, ["answer", "absent"], "answer"])
def test_unclear_columns_are_listed(columns):
    with pytest.raises(SynWMDError, match="'answer', 'reference'"):
        score_frame(FRAME.assign(third="More text"), columns)


def test_a_result_is_short_and_has_its_figures_charges_and_changes():
    pair = compare("Ann paid 15 euros. " * 20, "Ann paid 50 euros.", "itemised", meaning=True)
    assert len(repr(pair)) < 200 and len(pair._repr_html_()) < 400_000
    assert sum(charge.points for charge in pair.charges) == pytest.approx(5 - pair.rating)
    assert pair.changes[0].material
    documents = compare_documents("Rent is due on Monday. Pets are allowed.", "Rent is due on Friday.")
    assert [(change.kind, change.a) for change in documents.changes] == [("time", (15, 21)), ("removed", (23, 40))]
    figures = (
        pair.figures()
        | compare("Rain", "Snow").figures()
        | compare("Rain", "Snow", "model-cosine").figures()
        | documents.figures()
    )
    assert {"receipt", "flow-a", "cost", "plan", "terms", "sentence-flow"} <= figures.keys()
    assert all("var(--" not in figure.to_json() for figure in figures.values())
    assert "Pets are allowed" in documents.to_html() and len(repr(documents)) < 200


@pytest.mark.release
def test_the_example_notebook_runs(pytestconfig):
    notebook = NotebookClient(nbformat.read(pytestconfig.rootpath / "docs" / "answers.ipynb", 4), timeout=300).execute()
    table, wrong, pair, figure = (
        output["data"]
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "text/plain" in output.get("data", ()) or "application/vnd.plotly.v1+json" in output.get("data", ())
    )
    assert "grounded" in table["text/html"] and "Contradicted" in wrong["text/html"]
    assert "conflict" in pair["text/plain"] and figure["application/vnd.plotly.v1+json"]["data"][0]["type"] == "sankey"
