"""The time of a contract's comparison: until its first change, against its model passes, and at ten times the size.

python -m benchmarks.performance.document_speed [--words 10000 5000 50000]
"""

import argparse
import json
import random
import resource
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any
from unittest.mock import patch

from benchmarks.machine import describe_machine
from benchmarks.quality.meaning_data import clauses
from synwmd_core.documents.compare import compare_texts
from synwmd_core.documents.judge import GroupJudge
from synwmd_core.models.embeddings.contextual import ContextualEmbedding
from synwmd_core.models.inference import registry as models
from synwmd_core.pairs.analysis.sentence import clear_caches
from synwmd_core.pairs.meaning.options import model_named
from synwmd_core.pairs.scoring.scorer import Scorer
from synwmd_core.settings import Settings
from synwmd_core.support import progress
from synwmd_core.text import parser
from synwmd_core.text.language import ENGLISH

_WORDS_AN_EDIT = 200
_SECTION_SENTENCES = 8
_FILLED = 0.97
"""Of the words wanted, so that both versions stay under the limit."""


@contextmanager
def clocked() -> Iterator[dict[str, float]]:
    """When the block has ended: its seconds, and those spent inside the parser and the two networks."""
    seconds = {"models_s": 0.0}

    def timing(work: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any, **options: Any) -> Any:
            start = time.perf_counter()
            result = work(*arguments, **options)
            result = list(result) if isinstance(result, Iterator) else result
            seconds["models_s"] += time.perf_counter() - start
            return result

        return timed

    models.load(model_named()).forget()
    with ExitStack() as stack:
        for owner, name in (
            (models.load(model_named()), "run"),
            (parser.pipeline(ENGLISH), "pipe"),
            (ContextualEmbedding, "_run"),
        ):
            stack.enter_context(patch.object(owner, name, timing(getattr(owner, name))))
        start = time.perf_counter()
        yield seconds
        seconds["all_s"] = time.perf_counter() - start
    seconds["ratio"] = seconds["all_s"] / seconds["models_s"]


def contract(words: int) -> tuple[str, str]:
    """Sections of the project's clauses, each made distinct. Some give way to a rewording, and some to a change."""
    chance, pool = random.Random(words), [*clauses("clauses"), *clauses("more-clauses")]
    lines: list[tuple[str, str]] = []
    written = 0
    for number in count(1):
        heading = f"{number}. Terms for site {number}"
        lines.append((heading, heading))
        for pair in chance.sample(pool, _SECTION_SENTENCES):
            a, b = (f"At site {number}, {text[0].lower()}{text[1:]}" for text in (pair.a, pair.b))
            lines.append((a, b))
        written += sum(len(a.split()) for a, _ in lines[-_SECTION_SENTENCES - 1 :])
        if written >= _FILLED * words:
            break
    edited = set(chance.sample([i for i, (a, b) in enumerate(lines) if a != b], words // _WORDS_AN_EDIT))
    return "\n\n".join(a for a, _ in lines), "\n\n".join(line[i in edited] for i, line in enumerate(lines))


def measure(words: int) -> dict[str, float]:
    a, b = contract(words)
    changes: list[float] = []

    def watching(work: Callable[[Any, Any], Any], shared: Any, items: Iterable[Any]) -> Iterator[Any]:
        for result in (work(shared, item) for item in items):
            if isinstance(shared, GroupJudge) and result[0].match.status == "changed":
                changes.append(time.perf_counter())
            yield result

    clear_caches()
    with clocked() as seconds:
        start = time.perf_counter()
        compare_texts(Scorer(Settings()), a, b, mapper=watching)
    first = changes[0] - start if changes else seconds["all_s"]
    return seconds | {"first_change_s": first, "first_change_share": first / seconds["all_s"], "words": len(a.split())}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--words", type=int, nargs="+", default=[10_000, 5_000, 50_000])
    sizes = options.parse_args().words
    with progress.listening(lambda label, fraction: None):
        compare_texts(Scorer(Settings()), "The fee of 5 euros is due in May.", "The fee of 6 euros must be paid.")
        found = {words: {key: round(value, 2) for key, value in measure(words).items()} for words in sizes}
    peak = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
    print(json.dumps({"contracts": found, "peak_mb": peak, "hardware": describe_machine()}, indent=1))


if __name__ == "__main__":
    main()
