import asyncio
import json
import threading

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.testclient import TestClient

from synwmd_core import compare, compare_documents
from synwmd_core.models.embeddings import registry
from synwmd_core.models.inference.entailment import EntailmentModel
from synwmd_core.serving.access import AccessRules, Gate
from synwmd_core.serving.api import MAX_BODY_BYTES, api_routes
from synwmd_core.serving.policy import allow_embeddings

PAIR = {"a": "🎉 We won", "b": "We lost"}


def client(rules=None, host="localhost"):
    """In this process: the host is only a header."""
    app = Starlette(routes=api_routes(""), middleware=[Middleware(Gate, rules=rules or AccessRules())])
    return TestClient(app, base_url=f"http://{host}")


def test_the_reply_is_that_of_the_command(cli):
    reply = client().post("/api/compare", json=PAIR | {"method": "hybrid", "kappa": 1}).json()
    assert reply == json.loads(cli("compare", *PAIR.values(), "--method", "hybrid", "--kappa", 1, "--json")[1])
    again = {"sentence1": PAIR["a"], "sentence2": PAIR["b"], "settings": reply["settings"]}
    assert client().post("/api/compare", json=again).json() == reply


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("{", 400, "not valid JSON"),
        ("[" * 100_000, 400, "not valid JSON"),
        ("[]", 400, "not an object"),
        ({"a": "one"}, 400, 'no "b"'),
        ({"a": 5, "b": "five"}, 400, "not text"),
        ({"a": "\ud83c", "b": "half an emoji"}, 400, "not valid text"),
        (PAIR | {"b": "word " * 401}, 400, "the limit is 400 words"),
        (PAIR | {"method": "best"}, 400, "Choose one of"),
        (PAIR | {"iota": [1]}, 400, "from 0 to 1"),
        (PAIR | {"settings": 3}, 400, "not an object"),
        (PAIR | {"flow": "dataset"}, 400, "not a corpus"),
        (PAIR | {"b": "x" * MAX_BODY_BYTES}, 413, "over 256 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_requests(body, status, message):
    reply = client().post("/api/compare", content=body if isinstance(body, str) else json.dumps(body))
    assert reply.status_code == status
    assert message in reply.json()["error"]


def test_a_body_of_unknown_length_is_limited_too():
    assert client().post("/api/compare", content=(b" " * 4096 for _ in range(100))).status_code == 413
    assert client().get("/api/compare").status_code == 405


@pytest.mark.parametrize("name", ["embedding", "flow", "whitening", "calibration"])
def test_a_visitor_cannot_name_a_path_or_learn_whether_it_exists(name, tmp_path):
    (tmp_path / "there").write_text("we 1 0\n")
    there, absent = (
        client().post("/api/compare", json=PAIR | {name: str(tmp_path / file)}) for file in ("there", "absent")
    )
    assert there.status_code == absent.status_code == 400
    assert there.json()["error"][-60:] == absent.json()["error"][-60:]


@pytest.mark.parametrize("embedding", ["hf:some/model", "simcse"])
def test_a_visitor_cannot_start_a_download(embedding, monkeypatch):
    monkeypatch.setattr("synwmd_core.models.embeddings.transformer.is_downloaded", lambda name: False)
    monkeypatch.setattr(registry, "load_embedding", None)
    assert "does not offer" in client().post("/api/compare", json=PAIR | {"embedding": embedding}).json()["error"]


def test_the_operator_can_allow_a_vector_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SYNWMD_EMBEDDINGS", "[]")
    monkeypatch.setattr("synwmd_core.models.embeddings.vector_files.cache_dir", lambda: tmp_path)
    (file := tmp_path / "v.txt").write_text("won 1 0\nlost 0 1\n")
    allow_embeddings([str(file)])
    reply = client().post("/api/compare", json=PAIR | {"embedding": str(file)}).json()
    assert reply["similarity"] == compare(*PAIR.values(), embedding=str(file)).similarity


def test_an_unexpected_fault_shows_no_detail(monkeypatch):
    monkeypatch.setattr("synwmd_core.pairs.scoring.scorer.Scorer.compare", lambda *_: 1 / 0)
    reply = client().post("/api/compare", json=PAIR)
    assert reply.status_code == 500
    assert "ZeroDivision" not in reply.text


@pytest.mark.parametrize(
    ("address", "allowed", "host", "status"),
    [
        ("127.0.0.1", "", "127.0.0.1:8501", 200),
        ("127.0.0.1", "", "other.test", 421),
        ("127.0.0.1", "team.test", "team.test", 200),
        ("0.0.0.0", "", "other.test", 200),
        ("0.0.0.0", "team.test", "other.test", 421),
    ],
)
def test_host_names(address, allowed, host, status, monkeypatch):
    monkeypatch.setenv("SYNWMD_HOSTS", allowed)
    monkeypatch.setenv("SYNWMD_NO_TOKEN", "1")
    assert (
        client(AccessRules.from_environment("", address, None), host).post("/api/compare", json=PAIR).status_code
        == status
    )


def test_the_meaning_check_is_opt_in_and_takes_a_glossary():
    pair = {"a": "The Lessee pays the MRC.", "b": "The Lessee pays the licence fee."}
    assert "meaning" not in client().post("/api/compare", json=pair).json()
    reply = client().post("/api/compare", json=pair | {"meaning": True, "glossary": [["MRC", "licence fee"]]}).json()
    assert reply["meaning"]["relation"] == "same"
    assert client().post("/api/compare", json=pair | {"meaning": "yes"}).status_code == 400
    apart = client().post("/api/compare", json=pair | {"meaning": True, "distinct": [["MRC", "licence fee"]]}).json()
    assert "never" in apart["meaning"]["changes"][0]["reason"]
    assert client().post("/api/compare", json=pair | {"meaning": True, "inference_model": "x/y"}).status_code == 400


def test_documents_have_the_functions_reply_and_limits():
    pair = {"a": "Rent is due on Monday. Pets are allowed.", "b": "Rent is due on Friday."}
    assert client().post("/api/diff", json=pair).json() == compare_documents(*pair.values()).to_dict()
    reply = client().post("/api/diff", json=pair | {"b": "word " * 50_001})
    assert (reply.status_code, "50,000 words" in reply.json()["error"]) == (400, True)


def test_wrong_tokens_are_throttled_and_a_browser_gets_a_form():
    visitor = client(AccessRules(token="secret"))

    def status(token):
        return visitor.post("/api/compare", json=PAIR, headers={"Authorization": f"Bearer {token}"}).status_code

    assert "Access token" in visitor.get("/api/compare", headers={"Accept": "text/html"}).text
    assert [status(token) for token in ("secret ", *"vwxyz", "secret")] == [200, 401, 401, 401, 401, 429, 429]
    assert visitor.post("/", data={"token": "secret"}).status_code == 429


def test_work_stops_when_its_client_hangs_up(monkeypatch):
    a, b = (" ".join(f"Ward {n} keeps {thing} by the door." for n in range(40)) for thing in ("keys", "maps"))
    messages, sent, passes = [{"type": "http.request", "body": json.dumps({"a": a, "b": b}).encode()}], [], []
    is_working, has_gone, ask = threading.Event(), threading.Event(), EntailmentModel.answers

    def counted(model, questions):
        passes.append(questions)
        is_working.set()
        has_gone.wait()
        return ask(model, questions)

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.to_thread(is_working.wait)
        asyncio.get_running_loop().call_soon(has_gone.set)
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)
        is_working.set()

    monkeypatch.setattr(EntailmentModel, "answers", counted)
    scope = {"type": "http", "method": "POST", "path": "/api/diff", "query_string": b""}
    asyncio.run(client().app(scope | {"headers": [(b"host", b"localhost")]}, receive, send))
    assert sent[0]["status"] == 499
    assert 0 < len(passes) < 20
    assert client().post("/api/diff", json=PAIR).status_code == 200
