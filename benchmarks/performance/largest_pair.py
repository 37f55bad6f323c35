"""Processor time and memory of the largest pairs that are accepted: python -m benchmarks.performance.largest_pair"""

import json
import os
import random
import string
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from wordfreq import top_n_list

from benchmarks.performance.memory import MEGABYTE, peak_bytes, resident_bytes
from benchmarks.performance.timing import PROCESSOR_CLOCK, Stopwatch
from benchmarks.quality.meaning_data import clauses
from synwmd_core import SynWMDError, compare
from synwmd_core.text.limits import check_sentence

_chance = random.Random(0)
_WORDS = [word for word in top_n_list("en", 3000) if word.isalpha()]
SHAPES: dict[str, Callable[[], str]] = {
    "words": lambda: f"{_chance.choice(_WORDS)} ",
    "words and commas": lambda: f"{_chance.choice(_WORDS)}, ",
    "words without spaces": lambda: ",".join(_chance.sample(_WORDS, 5)) + " ",
    "two words": lambda: _chance.choice(("not ", "buffalo ")),
    "quantities": lambda: f"{_chance.randrange(999)} {_chance.choice(('mg', 'days', '%'))}, ",
    "random letters": lambda: "".join(_chance.choices(string.ascii_lowercase, k=20)) + " ",
    "Chinese": lambda: "".join(chr(_chance.randrange(0x4E00, 0x5200)) for _ in range(9)) + "。 ",
    "emoji": lambda: chr(_chance.randrange(0x1F600, 0x1F640)) + " ",
}


def largest(piece: Callable[[], str]) -> str:
    """The longest text of such pieces that is accepted."""
    text = piece()
    while True:
        longer = text + piece()
        try:
            check_sentence(longer)
        except SynWMDError:
            return text
        text = longer


def cost_of(shape: str) -> dict[str, float]:
    """The most that any main method takes, in a process that has explained only short pairs."""
    for pair in clauses("clauses"):
        compare(pair.a, pair.b)
    idle = resident_bytes(os.getpid())
    seconds = []
    for method in ("synwmd", "hybrid", "itemised"):
        a, b = largest(SHAPES[shape]), largest(SHAPES[shape])
        with Stopwatch(PROCESSOR_CLOCK) as watch:
            compare(a, b, method).to_dict()
        seconds.append(watch.seconds)
    return {"processor_s": round(max(seconds), 2), "above_idle_mb": round((peak_bytes() - idle) / MEGABYTE)}


def main() -> None:
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        print(json.dumps(dict(zip(SHAPES, pool.map(cost_of, SHAPES), strict=True))))


if __name__ == "__main__":
    main()
