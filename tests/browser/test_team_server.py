import json
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import free_port, running_app, type_pair, wait_until_drawn
from synwmd_core import compare
from tests.browser.oidc_provider import USER, oidc_provider

PRIVATE_ROUTES = ("/api/compare", "/_stcore/health", "/media/x.json", "/scripts/x/charts.js", "/static/js/x.js")
OPEN_SOCKET = """url => new Promise(done => Object.assign(new WebSocket(url, "streamlit"), {
    onopen: () => done(true), onerror: () => done(false)}))"""


def post(url, token=""):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(url, json.dumps({"a": "Cats nap", "b": "A kitten sleeps"}).encode(), headers)
    try:
        with urllib.request.urlopen(request) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


def expect_locked(page, url):
    expect(page.get_by_text("Sign in to see")).to_be_visible()
    assert {post(url + route)[0] for route in PRIVATE_ROUTES} == {401}
    assert not page.evaluate(OPEN_SOCKET, f"{url.replace('http', 'ws')}/_stcore/stream")


def test_a_token_covers_everything_also_under_a_base_path(page):
    environment = {"SYNWMD_TOKEN": "correct horse", "STREAMLIT_SERVER_BASE_URL_PATH": "tools/synwmd"}
    with running_app(environment=environment) as server:
        url = f"{server.url}/tools/synwmd"
        page.goto(f"{url}/?a=Cats+nap&b=A+kitten+sleeps")
        expect_locked(page, url)
        page.get_by_label("Access token").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not this server's token")
        page.get_by_label("Access token").fill("correct horse")
        page.keyboard.press("Enter")
        expected = compare("Cats nap", "A kitten sleeps").similarity
        expect(page.locator("[data-value=similarity]")).to_have_text(f"{expected:.3f}")
        expect(page.locator('[data-chart="plan"][data-drawn]')).to_be_visible()
        assert post(f"{url}/api/compare", "wrong")[0] == 401
        assert post(f"{url}/api/compare", "correct horse")[1]["similarity"] == pytest.approx(expected)


def test_an_oidc_login_covers_everything(page, tmp_path, cli):
    (tmp_path / "pairs.csv").write_text("sentence1,sentence2\nCats nap,A kitten sleeps\n")
    assert cli("project", "create", "trial", tmp_path / "pairs.csv")[0] == 0
    port = free_port()
    with oidc_provider() as metadata:
        (tmp_path / "secrets.toml").write_text(
            f'[auth]\nredirect_uri = "http://127.0.0.1:{port}/oauth2callback"\ncookie_secret = "{"k" * 40}"\n'
            'client_id = "synwmd"\nclient_secret = "secret"\n'
            f'server_metadata_url = "{metadata}"\n'
        )
        environment = {"STREAMLIT_SECRETS_FILES": f"{tmp_path}/secrets.toml", "SYNWMD_DATA": f"{tmp_path}/user-data"}
        with running_app(environment=environment, port=port) as server:
            page.goto(f"{server.url}/review")
            expect_locked(page, server.url)
            page.get_by_role("link", name="Sign in").click()
            expect(page.locator("[data-value=similarity]")).to_be_visible()
            assert (
                page.request.post(f"{server.url}/api/compare", data={"a": "Rain", "b": "Rain"}).json()["similarity"]
                == 1
            )
            page.goto(f"{server.url}/annotate?project=trial")
            expect(page.get_by_text(USER["email"]).first).to_be_attached()


def test_visitors_do_not_see_each_others_sentences(server, page, new_page):
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, "The merger with Zorblatt is secret", "Nobody knows")
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator('[data-chart="alignment"]')).to_contain_text("Zorblatt")
    other = new_page()
    other.goto(server.url)
    expect(other.locator('[data-chart="alignment"]')).to_contain_text("physician")
    assert "Zorblatt" not in other.content()


def test_a_link_cannot_name_a_file(server, page, tmp_path):
    (tmp_path / "vectors.txt").write_text("cats 1 0\ndogs 0 1\n")
    page.goto(f"{server.url}/?a=cats&b=dogs&embedding={tmp_path}/vectors.txt&kappa=<b>x</b>")
    expect(page.get_by_role("alert").first).to_contain_text("does not offer the embedding")
    expect(page.get_by_role("alert").last).to_contain_text("cannot be '<b>x</b>'")
    expect(page.locator("[data-value=similarity]")).to_have_text(f"{compare('cats', 'dogs').similarity:.3f}")
