import json
import socket

import pytest

from synwmd_core import compare


def test_json_is_the_explanation(cli):
    status, out, _ = cli("compare", "🎉 We won", "We won", "--json", "--a", "0.5", "-m", "2", "--no-drop-punctuation")
    expected = compare("🎉 We won", "We won", subtree_weight=0.5, subtree_hops=2, drop_punctuation=False)
    assert (status, json.loads(out)) == (0, expected.to_dict())


@pytest.mark.parametrize(
    ("method", "line"), [("synwmd", "sofa → couch"), ("hybrid", "sofa ↔ couch"), ("itemised", "Charges")]
)
def test_the_readable_form(cli, method, line):
    _, out, errors = cli("compare", "I sold the sofa ##", "I sold the couch", "--method", method)
    assert f"{compare('I sold the sofa ##', 'I sold the couch', method).similarity:.3f}" in out.splitlines()[0]
    assert line in out
    assert "warning: Ignored as punctuation" in errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "", "b"], "Enter the first sentence"),
        (["compare", "a"], "required: B"),
        (["compare", "a", "b", "--kappa", "lots"], "a number from 0 to 100"),
        (["compare", "a", "b", "--settings", "absent.json"], "Check the path"),
        (["compare", "a", "b", "--html", "no/such/folder/report.html"], "report.html"),
        (["models", "download", "nonsense"], "neither an embedding nor a file"),
        (["--port", "99999"], "Choose another --port"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, arguments, message):
    status, out, errors = cli(*arguments)
    assert (status, out, len(errors.splitlines())) == (2, "", 1)
    assert message in errors


def test_a_port_in_use(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = cli("--port", taken.getsockname()[1])
    assert status == 2
    assert "Choose another --port" in errors


def test_models(cli):
    assert cli("models", "download")[0] == 0
    states = {line.split()[0]: line.split()[1] for line in cli("models")[1].split("\n\n")[0].splitlines()}
    assert (states["parser"], states["minilm"]) == ("ready", "ready")
    assert {"spacy-lg", "word2vec", "bert", "simcse"} < set(states)
