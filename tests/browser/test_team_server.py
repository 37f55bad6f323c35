import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from benchmarks.performance.browser import (
    Server,
    free_port,
    running_app,
    type_pair,
    wait_until_drawn,
    wait_until_listening,
)
from synwmd_core import compare
from synwmd_core.annotation.storage import team
from tests.annotation.helpers import make_project
from tests.browser.annotating import at
from tests.browser.widgets import click_in_menu
from tests.optional import program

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
        return error.code, error.read()


def expect_locked(page, url):
    expect(page.get_by_text("Sign in to see")).to_be_visible()
    assert {post(url + route)[0] for route in PRIVATE_ROUTES} == {401}
    assert not page.evaluate(OPEN_SOCKET, f"{url.replace('http', 'ws')}/_stcore/stream")


@contextmanager
def nginx_before(server, port, folder, root):
    """With the manual's own recipe, without TLS. Around it are nginx's usual logs, at their most talkative."""
    manual = (root / "docs" / "serving.md").read_text(encoding="utf-8")
    recipe = re.sub(r" *ssl_.*\n", "", re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1])
    here = {"443 ssl": f"127.0.0.1:{port}", "http://127.0.0.1:8501": server.url, "/var/log/nginx": str(folder)}
    for general, own in (here | {"location /": "location /tools/synwmd"}).items():
        recipe = recipe.replace(general, own)
    temporary = " ".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log {folder}/nginx.log info; events {{}} "
        f"http {{ access_log {folder}/access.log; {temporary} {recipe} }}"
    )
    proxy = subprocess.Popen([program("nginx"), "-e", folder / "nginx.log", "-c", folder / "nginx.conf"])
    try:
        wait_until_listening(Server(f"http://127.0.0.1:{port}", proxy, folder / "nginx.log"), port)
        yield
    finally:
        proxy.terminate()
        proxy.wait()


def test_a_token_covers_everything_behind_a_proxy_with_a_base_path_whose_logs_keep_no_secret(
    page, new_page, tmp_path, pytestconfig
):
    make_project(tmp_path / "data" / "projects" / "trial.sqlite")
    environment = {"SYNWMD_TOKEN": "correct horse", "STREAMLIT_SERVER_BASE_URL_PATH": "tools/synwmd"}
    environment["SYNWMD_DATA"] = str(tmp_path / "data")
    url = f"http://127.0.0.1:{(port := free_port())}/tools/synwmd"
    with running_app(environment=environment) as server:
        with nginx_before(server, port, tmp_path, pytestconfig.rootpath):
            page.goto(f"{url}/?a=Cats+nap&b=A+kitten+sleeps")
            expect_locked(page, url)
            page.get_by_label("Access token").fill("wrong")
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text("not this server's token")
            page.get_by_label("Access token").fill(" correct horse ")
            page.keyboard.press("Enter")
            expected = compare("Cats nap", "A kitten sleeps").similarity
            expect(page.locator("[data-value=similarity]")).to_have_text(f"{expected:.3f}")
            expect(page.locator('[data-chart="plan"][data-drawn]')).to_be_visible()
            assert post(f"{url}/api/compare", "wrong")[0] == 401
            assert post(f"{url}/api/compare", "correct horse")[1]["similarity"] == pytest.approx(expected)

            click_in_menu(page, "Review")
            page.get_by_role("tab", name="Team").click()
            page.get_by_label("Your name, as its lead").fill("Lea")
            page.get_by_role("button", name="Restrict the project").click()
            expect(page.locator("code")).to_contain_text(f"{url}/review?key=")
            link = page.locator("code").inner_text().strip()
            key = link.partition("key=")[2]
            wait_until_drawn(page)
            lead = new_page()
            lead.goto(f"{link}&token=correct+horse")
            for member in (page, lead):
                member.wait_for_url("**project=trial**")
                member.reload()
                expect(member.get_by_role("tab", name="Team")).to_be_visible()
                assert re.fullmatch(r"[^?]*\?((project=trial|link=\w{8}|tab=team)&?){2,3}", member.url)
            copied = lead.url
            lead.context.clear_cookies(name=re.compile("synwmd_key"))
            lead.goto(copied)
            expect(lead.get_by_role("alert")).to_contain_text("Open your own personal link")
            lead.close()

        # The sign-in runs out while the connection is down.
        page.context.clear_cookies()
        with nginx_before(server, port, tmp_path, pytestconfig.rootpath):
            expect(page.get_by_label("Access token")).to_be_visible()
            server.process.kill()
            server.process.wait()
            assert page.request.get(f"{link}&a=kitten", headers={"Referer": link}).status == 502
        logs = "".join(log.read_text() for log in (server.log, *tmp_path.glob("*.log")))
    assert "GET /tools/synwmd/review 502" in logs
    assert not re.findall(f"{key}|horse|kitten", logs)


@contextmanager
def oidc_provider(folder):
    """An independent provider. It needs an older Authlib than the app gets, so it is installed apart."""
    install = [sys.executable, "-m", "pip", "--quiet", "install", "--target", folder]
    subprocess.run([*install, "oidc-provider-mock==0.3.4", "authlib<1.7"], check=True)
    command, port = [sys.executable, "-m", "oidc_provider_mock", "--host", "127.0.0.1", "--port"], free_port()
    with (log := folder / "provider.log").open("wb") as file:
        provider = subprocess.Popen([*command, str(port)], cwd=folder, stdout=file, stderr=file)
    try:
        wait_until_listening(Server("", provider, log), port)
        yield f"http://127.0.0.1:{port}/.well-known/openid-configuration"
    finally:
        provider.terminate()
        provider.wait()


def test_an_oidc_login_covers_everything_and_names_the_member(page, tmp_path):
    own, other = (make_project(tmp_path / "data" / "projects" / f"{name}.sqlite") for name in ("trial", "secret"))
    for project in (own, other):
        with project.writing() as tables:
            team.invite(tables, "Lea", "lead")
            team.set_restricted(tables, True)
    with own.writing() as tables:
        team.invite(tables, "Visitor@example.org", "annotator", by_login=True)
    port = free_port()
    # The provider's form asks for a style sheet, which is answered here.
    page.route("**/pico.min.css", lambda route: route.fulfill(body=""))
    with oidc_provider(tmp_path / "provider") as metadata:
        (tmp_path / "secrets.toml").write_text(
            f'[auth]\nredirect_uri = "http://127.0.0.1:{port}/oauth2callback"\ncookie_secret = "{"k" * 40}"\n'
            'client_id = "synwmd"\nclient_secret = "secret"\n'
            f'server_metadata_url = "{metadata}"\n'
        )
        environment = {"STREAMLIT_SECRETS_FILES": f"{tmp_path}/secrets.toml", "SYNWMD_DATA": f"{tmp_path}/data"}
        with running_app(environment=environment, port=port) as server:
            page.goto(f"{server.url}/review")
            expect_locked(page, server.url)
            page.get_by_role("link", name="Sign in").click()
            page.get_by_placeholder("sub").fill("visitor@example.org")
            page.get_by_role("button", name="Authorize").click()
            expect(page.locator("[data-value=similarity]")).to_be_visible()
            reply = page.request.post(f"{server.url}/api/compare", data={"a": "Rain", "b": "Rain"})
            assert reply.json()["similarity"] == 1
            page.goto(f"{server.url}/annotate?project=trial&annotator=Lea")
            at(page, "p1")
            expect(page.locator(".sw-progress")).to_contain_text("Visitor@example.org")
            page.goto(f"{server.url}/review?project=trial")
            expect(page.get_by_role("alert")).to_contain_text("Only a lead")
            page.goto(f"{server.url}/annotate?project=secret")
            expect(page.get_by_text("not open to you")).to_be_visible()


def test_visitors_do_not_see_each_others_sentences(server, page, new_page):
    page.goto(server.url)
    wait_until_drawn(page)
    type_pair(page, "The merger with Zorblatt is secret", "Nobody knows")
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator('[data-chart="alignment"]')).to_contain_text("Zorblatt")
    other = new_page()
    other.goto(server.url)
    expect(other.locator('[data-chart="alignment"]')).to_contain_text("delivered")
    assert "Zorblatt" not in other.content()


def test_a_link_cannot_name_a_file(server, page, tmp_path):
    (tmp_path / "vectors.txt").write_text("cats 1 0\ndogs 0 1\n")
    page.goto(f"{server.url}/?a=cats&b=dogs&embedding={tmp_path}/vectors.txt&kappa=<b>x</b>")
    expect(page.get_by_role("alert").first).to_contain_text("does not offer the embedding")
    expect(page.get_by_role("alert").last).to_contain_text("cannot be '<b>x</b>'")
    expect(page.locator("[data-value=similarity]")).to_have_text(f"{compare('cats', 'dogs').similarity:.3f}")
