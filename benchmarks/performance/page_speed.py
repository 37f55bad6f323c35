"""The time from submit to all of Compare drawn, and memory: python -m benchmarks.performance.page_speed"""

import json
import random
import statistics
from collections.abc import Iterator

import numpy as np
import psutil
from playwright.sync_api import Page

from benchmarks.machine import describe_machine
from benchmarks.performance.browser import Server, chromium, running_app, type_pair, wait_until_drawn

_WARM_UP, _REPEATS = 3, 20
_PEOPLE = ["farmer", "teacher", "sailor", "widow", "baker", "painter", "student", "doctor", "miner", "tailor", "judge"]
_THINGS = ["horses", "boats", "chairs", "goats", "clocks", "barrels", "carts", "lamps", "rugs", "mules", "ladders"]
_SEASONS = ["winter", "summer", "harvest", "autumn", "war", "holiday", "festival", "drought", "election", "term"]
# From the click until the frame after the last chart of this very pair is drawn, on the browser's own clock.
_START_WATCH = """(word) => {
    const old = [...document.querySelectorAll(".sw-chart")].map((chart) => chart.state);
    window.waited = new Promise((done) => document.addEventListener("click", () => {
        const start = performance.now();
        const look = () => {
            const charts = [...document.querySelectorAll(".sw-chart")];
            const isNew = (chart) => chart.dataset.drawn && !old.includes(chart.state);
            const ready = charts.length >= old.length && charts.every(isNew) && charts[0].textContent.includes(word);
            requestAnimationFrame(ready ? () => done({ms: performance.now() - start, end: Date.now()}) : look);
        };
        look();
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


def ready_to_submit(page: Page, a: str, b: str) -> None:
    """Type the pair; the next click starts the clock, and ``window.waited`` is then the time."""
    type_pair(page, a, b)
    page.evaluate(_START_WATCH, a.split()[5])


def timed_submit(page: Page, a: str, b: str) -> float:
    ready_to_submit(page, a, b)
    page.get_by_role("button", name="Compare", exact=True).click()
    seconds = float(page.evaluate("window.waited")["ms"]) / 1000
    wait_until_drawn(page)
    return seconds


def megabytes(server: Server) -> int:
    """Resident memory of the server, with any processes that it started."""
    process = psutil.Process(server.process.pid)
    return round(sum(int(member.memory_info().rss) for member in (process, *process.children(recursive=True))) / 1e6)


def summary(waits: list[float]) -> dict[str, float]:
    return {"median_s": round(statistics.median(waits), 3), "p95_s": round(float(np.quantile(waits, 0.95)), 3)}


def main() -> None:
    pairs = fresh_pairs()
    with running_app() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(server.url)
        wait_until_drawn(page)
        waits = [timed_submit(page, *next(pairs)) for _ in range(_WARM_UP + _REPEATS)][_WARM_UP:]
        result = {"submit_to_drawn": summary(waits), "charts": page.locator(".sw-chart").count()}
        print(json.dumps(result | {"server_mb": megabytes(server), "hardware": describe_machine()}))


if __name__ == "__main__":
    main()
