"""Processor time and memory of the largest pairs that are accepted: python -m benchmarks.performance.largest_pair"""

import json
import random
import resource
import string
import time
from collections.abc import Callable

import psutil
from wordfreq import top_n_list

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
    "random letters": lambda: "".join(_chance.choices(string.ascii_lowercase, k=23)) + " ",
    "Chinese": lambda: "".join(chr(_chance.randrange(0x4E00, 0x5200)) for _ in range(9)) + "。 ",
    "emoji": lambda: chr(_chance.randrange(0x1F600, 0x1F640)) + " ",
}


def largest(piece: Callable[[], str]) -> str:
    text = piece()
    while True:
        try:
            check_sentence(longer := text + piece())
        except SynWMDError:
            return text
        text = longer


def main() -> None:
    compare("Ann paid 5 euros on Monday.", "Bob did not pay 7 kg.", "itemised")
    idle, seconds = psutil.Process().memory_info().rss, {}
    for name, piece in SHAPES.items():
        for method in ("synwmd", "hybrid", "itemised"):
            a, b, start = largest(piece), largest(piece), time.process_time()
            compare(a, b, method).to_dict()
            seconds[f"{name}, {method}"] = round(time.process_time() - start, 2)
    above_idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - idle
    print(
        json.dumps({"processor_s": seconds, "most_s": max(seconds.values()), "above_idle_mb": round(above_idle / 1e6)})
    )


if __name__ == "__main__":
    main()
