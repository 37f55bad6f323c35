"""Steps on the Annotate and Review pages."""

from playwright.sync_api import expect

from benchmarks.performance.browser import wait_until_drawn


def projects_of(server):
    return server.log.parent / "data" / "projects"


def open_session(page, server, project, name="Ann"):
    page.goto(f"{server.url}/annotate?project={project.name}&annotator={name}")
    expect(page.locator(".sw-annotation .sw-word").first).to_be_visible()
    return page


def at(page, pair):
    expect(page.locator(".sw-annotation")).to_have_attribute("data-pair", pair)
    expect(page.locator(".sw-annotation")).to_have_attribute("aria-busy", "false")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def word(page, side, text):
    return page.get_by_role("group", name=f"Words of sentence {side}").get_by_role("button", name=text, exact=True)


def drawn(page):
    """In the Pharaoh format."""
    links = page.locator(".sw-link").evaluate_all("all => all.map(one => [one.dataset.link, one.dataset.kind])")
    return " ".join(sorted(ends.replace(",", "-" if kind == "sure" else "p") for ends, kind in links))


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Enter")


def open_review(page, server, project, tab):
    page.goto(f"{server.url}/review?project={project.name}&annotator=Lea")
    wait_until_drawn(page)
    page.get_by_role("tab", name=tab).click()
    return page


def give_file(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
