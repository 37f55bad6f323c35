"""The time from a click on Compare until every open chart is drawn, and the server's memory.

python -m benchmarks.performance.page_speed
"""

import json
import random
from collections.abc import Iterator

from playwright.sync_api import Locator, Page

from benchmarks.machine import describe_machine
from benchmarks.performance.browser import Server, chromium, running_app, type_pair, wait_until_drawn
from benchmarks.performance.memory import MEGABYTE, resident_bytes
from benchmarks.performance.timing import summary

_WARM_UP = 3
_REPEATS = 20
_PEOPLE = ["farmer", "teacher", "sailor", "widow", "baker", "painter", "student", "doctor", "miner", "tailor", "judge"]
_THINGS = ["horses", "boats", "chairs", "goats", "clocks", "barrels", "carts", "lamps", "rugs", "mules", "ladders"]
_SEASONS = ["winter", "summer", "harvest", "autumn", "war", "holiday", "festival", "drought", "election", "term"]
# A folded chart is not drawn until it is opened, and the meaning check's own chart comes later.
_TIMED_CHARTS = ".sw-chart:not([hidden] *, [data-chart=working])"
# From the click until the frame after the last chart of this very pair is drawn, on the browser's own clock.
_START_WATCH = """([selector, word]) => {
    const timedCharts = () => [...document.querySelectorAll(selector)];
    const old = timedCharts().map((chart) => chart.state);
    const isNew = (chart) => chart.dataset.drawn && !old.includes(chart.state);
    const isReady = () => document.querySelector(".sw-pair-bar")?.textContent.includes(word)
        && document.querySelector("[data-chart=pairing]")
        && timedCharts().every(isNew);
    window.waited = new Promise((done, fail) => document.addEventListener("click", () => {
        const start = performance.now();
        const finish = () => done({ms: performance.now() - start, end: Date.now()});
        const look = () => requestAnimationFrame(isReady() ? finish : look);
        look();
        setTimeout(() => fail(new Error("The charts of this pair were not drawn in five minutes")), 300000);
    }, {once: true, capture: true}));
}"""


def fresh_pairs() -> Iterator[tuple[str, str]]:
    """Pairs of 15 words a side in which no sentence repeats, and no two in a row share their counted number."""
    chance = random.Random(0)
    for number in range(2, 10**6):
        person, thing, season = map(chance.choice, (_PEOPLE, _THINGS, _SEASONS))
        yield (
            f"The old {person} sold his {number} brown {thing} to a neighbour before the {season} began.",
            f"Before {season} started, a neighbour bought {number} {chance.choice(_THINGS)} from the elderly {person} "
            "down the road.",
        )


def compare_button(page: Page) -> Locator:
    return page.get_by_role("button", name="Compare", exact=True)


def ready_to_submit(page: Page, a: str, b: str) -> None:
    """Type the pair; the next click starts the clock, and ``window.waited`` is then the time."""
    type_pair(page, a, b)
    number = a.split()[5]
    page.evaluate(_START_WATCH, [_TIMED_CHARTS, number])


def timed_submit(page: Page, a: str, b: str) -> float:
    ready_to_submit(page, a, b)
    compare_button(page).click()
    seconds = float(page.evaluate("window.waited")["ms"]) / 1000
    wait_until_drawn(page)
    return seconds


def megabytes(server: Server) -> int:
    """Resident memory of the server, with any processes that it started."""
    return round(resident_bytes(server.process.pid) / MEGABYTE)


def main() -> None:
    pairs = fresh_pairs()
    with running_app() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(server.url)
        wait_until_drawn(page)
        waits = [timed_submit(page, *next(pairs)) for _ in range(_WARM_UP + _REPEATS)][_WARM_UP:]
        result = {"submit_to_drawn": summary(waits), "charts": page.locator(_TIMED_CHARTS).count()}
        print(json.dumps(result | {"server_mb": megabytes(server), "hardware": describe_machine()}))


if __name__ == "__main__":
    main()
