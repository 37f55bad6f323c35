import re
from itertools import count

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from pages.parts import server
from synwmd_core.serving import personal_links
from synwmd_core.serving.access import AccessRules, Gate, Login


def browser(rules, address="localhost"):
    """In this process: the address is only a name in the request."""
    return TestClient(Gate(PlainTextResponse("the app"), rules), base_url=f"http://{address}")


@pytest.fixture
def start(monkeypatch, capsys):
    """Returns the rules of a server at this address, and what it prints."""

    def started(address, login=None, **variables):
        for name in ("TOKEN", "NO_TOKEN", "HOSTS"):
            monkeypatch.setenv(f"SYNWMD_{name}", variables.get(name, ""))
        monkeypatch.setattr(server.st, "get_option", {"server.address": address, "server.port": 8501}.get)
        server._greet(rules := AccessRules.from_environment("", server._address(), login))
        return rules, "".join(capsys.readouterr())

    return started


@pytest.mark.parametrize(
    ("address", "variables"),
    [("0.0.0.0", {}), ("::", {"TOKEN": "  "}), ("", {"NO_TOKEN": "0"}), ("192.0.2.7", {}), ("team.test", {})],
)
def test_beyond_loopback_a_token_is_made_and_its_link_signs_in(start, address, variables):
    rules, printed = start(address, **variables)
    visitor = browser(rules)
    assert visitor.get("/").status_code == visitor.post("/api/compare").status_code == 401
    reply = visitor.get(re.search(r":8501(/\?token=\S{32})\n", printed)[1])
    assert (reply.text, reply.url.query) == ("the app", b"")
    assert visitor.get("/").text == "the app"
    assert start(address, **variables)[0].token != rules.token


@pytest.mark.parametrize(
    ("address", "variables", "status", "warns"),
    [
        ("::1", {}, 200, False),
        ("127.0.0.1", {"HOSTS": "team.test"}, 200, True),
        ("0.0.0.0", {"NO_TOKEN": "1"}, 200, True),
        ("0.0.0.0", {"TOKEN": "secret"}, 401, False),
        ("0.0.0.0", {"TOKEN": "secret", "NO_TOKEN": "1"}, 401, False),
        ("0.0.0.0", {"login": Login(str, lambda cookies: False)}, 401, False),
    ],
)
def test_otherwise_no_token_is_made_or_printed(start, address, variables, status, warns):
    rules, printed = start(address, **variables)
    assert (browser(rules).get("/").status_code, "anyone who can reach" in printed) == (status, warns)
    assert ":8501\n" in printed
    assert "secret" not in printed


def test_another_asgi_server_cannot_open_the_app_by_mistake(start):
    reply = browser(start("127.0.0.1")[0], "192.0.2.7").get("/")
    assert (reply.status_code, "SYNWMD_TOKEN" in reply.text) == (403, True)
    assert browser(start("127.0.0.1", NO_TOKEN="1")[0], "192.0.2.7").get("/").text == "the app"


def test_the_flag_for_no_token(cli, monkeypatch, start):
    found = []
    monkeypatch.setattr("synwmd_core.cli.commands.models.download_defaults", lambda: None)
    monkeypatch.setattr(
        "streamlit.web.cli.main", lambda *_, **__: found.append(AccessRules.from_environment("", "0.0.0.0", None))
    )
    start("0.0.0.0", TOKEN="secret")
    status, _, message = cli("--no-token")
    assert (status, "Leave out one" in message) == (2, True)
    start("0.0.0.0")
    assert (cli()[0], cli("--no-token")[0]) == (0, 0)
    assert [bool(rules.token) for rules in found] == [True, False]


def test_secrets_leave_the_address_and_the_rest_of_it_stays():
    visitor = browser(AccessRules(token="secret"))
    reply = visitor.get("/annotate?a=1%2B1+%C3%A9&%6Bey=K3y&link=old")
    assert (reply.status_code, reply.url.query.decode()) == (
        401,
        f"a=1%2B1+%C3%A9&link={personal_links.name_of('K3y')}",
    )
    assert personal_links.key_named(reply.url.params["link"], visitor.cookies) == "K3y"
    assert "not this server" in visitor.get("/?token=stale").text
    for reply in (visitor.post("/?token=stale&b=2", data={"token": "secret"}), visitor.get("/?b=2&token=secret")):
        assert (reply.text, reply.url.query) == ("the app", b"b=2")
        assert reply.headers["referrer-policy"] == "strict-origin"


@pytest.mark.parametrize("key", ["é;\r\nSet-Cookie: x=1", "k" * 9000])
def test_a_mangled_key_makes_one_small_cookie(key):
    (cookie,) = browser(AccessRules()).get("/", params={"key": key}).history[0].headers.get_list("set-cookie")
    assert re.fullmatch(r"synwmd_key_\w{8}=[^;\s]{1,200}; HttpOnly;.*", cookie)


def test_tokens_in_links_are_throttled_too():
    visitor = browser(AccessRules(token="secret"))
    assert [visitor.get(f"/?token={token}").status_code for token in (*"vwxyz", "secret")] == [401] * 5 + [429]


def test_the_sign_in_page_holds_nothing_that_expires():
    minutes = count()
    visitor = browser(AccessRules("/tools", login=Login(lambda: f"/tools/auth/login?at={next(minutes)}", bool)))
    link = re.search(r'class="go" href="(.*?)"', visitor.get("/tools/review").text)[1]
    assert [visitor.get(link).url.query for _ in range(2)] == [b"at=0", b"at=1"]
