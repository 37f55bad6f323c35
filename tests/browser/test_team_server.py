import json
import urllib.error
import urllib.request

import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from benchmarks.live import free_port, running_app, type_pair, wait_until_drawn
from synwmd_core import compare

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


def test_an_oidc_login_covers_everything(page, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    port = free_port()
    with run_server_in_thread() as provider:
        (tmp_path / "secrets.toml").write_text(
            f'[auth]\nredirect_uri = "http://127.0.0.1:{port}/oauth2callback"\ncookie_secret = "{"k" * 40}"\n'
            'client_id = "synwmd"\nclient_secret = "secret"\n'
            f'server_metadata_url = "http://127.0.0.1:{provider.server_port}/.well-known/openid-configuration"\n'
        )
        # The mock provider's page would fetch a style sheet from another host.
        page.route("**/*.css", lambda route: route.fallback() if "127.0.0.1" in route.request.url else route.abort())
        with running_app(environment={"STREAMLIT_SECRETS_FILES": str(tmp_path / "secrets.toml")}, port=port) as server:
            page.goto(f"{server.url}/review")
            expect_locked(page, server.url)
            page.get_by_role("link", name="Sign in").click()
            page.locator("input[name=sub]").fill("visitor@example.org")
            page.keyboard.press("Enter")
            expect(page.locator("[data-value=similarity]")).to_be_visible()
            assert (
                page.request.post(f"{server.url}/api/compare", data={"a": "Rain", "b": "Rain"}).json()["similarity"]
                == 1
            )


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
