"""One server on loopback under a team's load: python -m benchmarks.performance.team_load [--only PART]"""

import argparse
import json
import time
import urllib.request
from itertools import islice
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.machine import describe_machine
from benchmarks.performance.browser import Server, chromium, running_app, wait_until_drawn
from benchmarks.performance.page_speed import compare_button, fresh_pairs, megabytes, ready_to_submit, timed_submit
from benchmarks.performance.timing import summary
from benchmarks.performance.visitors import steady_visitors
from benchmarks.performance.workload import load_workload, spliced
from benchmarks.quality.meaning_data import clauses
from benchmarks.quality.rated_data import add_data_option
from synwmd_core import compare

_BROWSERS = 20
_ROUNDS = 3
_PAIRS_IN_A_ROW = 10_000
_JOB_PAIRS = 20_000
_PATIENCE_MS = 300_000
_CLICK_AT = "(button, moment) => { setTimeout(() => button.click(), moment - Date.now()) }"


def _visitor(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(_PATIENCE_MS)
    page.goto(url)
    wait_until_drawn(page)
    return page


def many_browsers(server: Server, _: list[str]) -> dict[str, Any]:
    """All press Compare at the same moment, each with a pair of its own. They share the server's cores."""
    pairs = fresh_pairs()
    waits, errors = [], []
    wrong = 0
    with chromium() as browser:
        pages = [_visitor(browser, server.url) for _ in range(_BROWSERS)]
        for page in pages:
            page.on("pageerror", lambda error: errors.append(str(error)))
        for _round in range(_ROUNDS):
            visits = list(zip(pages, pairs, strict=False))
            for page, pair in visits:
                ready_to_submit(page, *pair)
            moment = 1000 * (time.time() + 3)
            for page in pages:
                compare_button(page).evaluate(_CLICK_AT, moment)
            waits += [(page.evaluate("window.waited")["end"] - moment) / 1000 for page in pages]
            for page, pair in visits:
                wait_until_drawn(page)
                if page.locator("[data-value=similarity]").inner_text() != f"{compare(*pair).similarity:.3f}":
                    wrong += 1
                errors += page.locator(".sw-error").all_inner_texts()
        return summary(waits) | {
            "answers": len(waits),
            "wrong": wrong,
            "errors": errors,
            "server_mb": megabytes(server),
        }


def _post(server: Server, **request: object) -> None:
    with urllib.request.urlopen(f"{server.url}/api/compare", json.dumps(request).encode()) as reply:
        reply.read()


def memory_with_models(server: Server, _: list[str]) -> dict[str, Any]:
    """The server's megabytes after nine meaning checks, one of them long, and then after one in German."""
    pairs = clauses("clauses")
    for pair in pairs[:8]:
        _post(server, a=pair.a, b=pair.b, meaning=True)
    paragraph = pairs[8:16]
    _post(server, a=" ".join(pair.a for pair in paragraph), b=" ".join(pair.b for pair in paragraph), meaning=True)
    in_english = megabytes(server)
    _post(
        server, a="Die Miete ist am Montag fällig.", b="Die Miete ist am Freitag fällig.", language="de", meaning=True
    )
    return {"server_mb_in_english": in_english, "server_mb_with_german": megabytes(server)}


def memory_over_time(server: Server, sentences: list[str]) -> dict[str, Any]:
    """The server's megabytes after every thousand distinct pairs through the JSON route."""
    texts = spliced(sentences)
    sizes = {}
    for count in range(1, _PAIRS_IN_A_ROW + 1):
        # The number is a word that no model has seen, which a vocabulary might hoard.
        _post(server, a=f"{next(texts)} n{count}", b=f"{next(texts)} m{count}")
        if count % 1000 == 0:
            sizes[count] = megabytes(server)
    return {"server_mb_after": sizes}


def beside_a_job(server: Server, sentences: list[str]) -> dict[str, Any]:
    """One visitor's wait on Compare, alone and while another scores a large file."""
    pairs, texts = fresh_pairs(), spliced(sentences)
    rows = "\n".join(
        json.dumps({"sentence1": a, "sentence2": b}) for a, b in islice(zip(texts, texts, strict=True), _JOB_PAIRS)
    )
    with chromium() as browser:
        comparing, scoring = _visitor(browser, server.url), _visitor(browser, f"{server.url}/dataset")
        alone = [timed_submit(comparing, *next(pairs)) for _ in range(12)][2:]
        scoring.get_by_text("Upload a file with two columns").wait_for()
        upload = scoring.get_by_test_id("stMain").locator("input[type=file]")
        upload.set_input_files({"name": "large.jsonl", "mimeType": "application/json", "buffer": rows.encode()})
        scoring.get_by_role("button", name=f"Score {_JOB_PAIRS:,} pairs").click()
        cancel = scoring.get_by_role("button", name="Cancel")
        cancel.wait_for()
        during = [timed_submit(comparing, *next(pairs)) for _ in range(10)]
        return {"alone": summary(alone), "during_job": summary(during), "job_ran_throughout": cancel.is_visible()}


def main() -> None:
    parts = {
        "visitors": steady_visitors,
        "browsers": many_browsers,
        "models": memory_with_models,
        "memory": memory_over_time,
        "job": beside_a_job,
    }
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--only", choices=list(parts), action="append")
    add_data_option(options)
    arguments = options.parse_args()
    sentences = load_workload(arguments.data).sentences
    result = {}
    for name in arguments.only or parts:
        with running_app() as server:
            result[name] = parts[name](server, sentences) | {"tracebacks": server.log.read_text().count("Traceback")}
    print(json.dumps(result | {"hardware": describe_machine()}))


if __name__ == "__main__":
    main()
