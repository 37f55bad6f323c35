"""From a rating key's press to the next pair on screen, in Chromium, for a small and a very large project.

python -m benchmarks.performance.annotation_speed [--pairs N] [--presses N]

The projects have the default settings, so each new pair is parsed, encoded and given suggested links. In the
large one two annotators have finished nine tenths, which is the hard case for finding the next pair.
"""

import argparse
import csv
import json
import random
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.performance.browser import chromium, running_app
from benchmarks.performance.timing import Stopwatch, summary
from synwmd_core.annotation.exchange.creation import create_project
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry
from synwmd_core.annotation.storage.project import Project, time_after
from synwmd_core.datasets.files.pairs import read_pairs

SMALL = 200
READING_MS = 400

_PARTS = (
    ("The night nurse", "A tired courier", "Our new neighbour", "The city council", "Her younger brother"),
    ("quietly returned", "never ordered", "finally repaired", "has just sold", "forgot to insure"),
    ("the old piano", "two crates of lemons", "a borrowed bicycle", "the garden fence", "every spare key"),
    ("before the storm arrived", "while the shop was closed", "after a long argument", "without telling us"),
)
# Timed in the browser, from the key event until the frame that shows the next pair has been painted.
_WATCH = """() => {
  const editor = document.querySelector(".sw-annotation"), before = editor.dataset.pair;
  window.wait = new Promise((resolve) => document.addEventListener("keydown", ({timeStamp}) => {
    const observer = new MutationObserver(() => {
      if (editor.dataset.pair === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    });
    observer.observe(editor, {attributes: true});
  }, {once: true, capture: true}));
}"""


def make_project(folder: Path, name: str, count: int, finished: int) -> float:
    """Returns the seconds that creating it from a CSV file took. No sentence repeats."""
    chance = random.Random(count)
    source, path = folder / f"{name}.csv", folder / "projects" / f"{name}.sqlite"
    with source.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["sentence1", "sentence2"])
        for number in range(count):
            writer.writerow(f"{' '.join(map(chance.choice, _PARTS))} in {name} week {number}." for _ in "ab")
    with Stopwatch() as creating:
        create_project(path, read_pairs(source), ProjectSettings())
    with Project(path).writing() as tables:
        for number in range(1, finished + 1):
            # The one who is timed is ahead, so their queue has to pass over pairs that are still open.
            annotators = ("timed", "other") if number % 2 == 1 else ("timed",)
            for annotator in annotators:
                tables.append(Entry(str(number), annotator, Answer(number % 6), time_after([])))
    return creating.seconds


def waits(page: Page, presses: int, reading_ms: int) -> dict[str, float]:
    seconds = []
    for press in range(presses):
        page.wait_for_timeout(reading_ms)
        page.evaluate(_WATCH)
        page.keyboard.press(str(press % 6))
        seconds.append(page.evaluate("wait") / 1000)
    return summary(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100_000)
    parser.add_argument("--presses", type=int, default=42, choices=range(6, 97, 6))
    arguments = parser.parse_args()
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        sizes = {"small": (SMALL, 0), "large": (arguments.pairs, arguments.pairs * 9 // 10)}
        created = {name: make_project(Path(folder), name, *size) for name, size in sizes.items()}
        with running_app(environment={"SYNWMD_DATA": folder}) as server, chromium() as browser:
            # Until the server has loaded its models, that takes the cores.
            with browser.new_page() as first:
                first.goto(server.url)
                first.locator("[data-value=relation]").wait_for(timeout=180_000)
            for name, (count, _) in sizes.items():
                page = browser.new_page()
                page.goto(f"{server.url}/annotate?project={name}&annotator=timed")
                page.locator(".sw-link").first.wait_for(state="attached", timeout=180_000)
                results[name] = {
                    "pairs": count,
                    "create_seconds": round(created[name], 1),
                    "after_reading": waits(page, arguments.presses, reading_ms=READING_MS),
                    "without_pause": waits(page, arguments.presses, reading_ms=0),
                }
                page.close()
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
