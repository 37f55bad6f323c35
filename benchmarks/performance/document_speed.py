"""The time of a contract's comparison: until its first change, against its model passes, and at ten times the size.

python -m benchmarks.performance.document_speed [--words 10000 5000 50000]
"""

import argparse
import json
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any
from unittest.mock import patch

from benchmarks.machine import describe_machine
from benchmarks.performance.memory import MEGABYTE, peak_bytes
from benchmarks.performance.timing import Stopwatch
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
def models_timed() -> Iterator[list[float]]:
    """Collects the seconds of each call of the parser, the encoder and the inference model."""
    calls: list[float] = []

    def timing(work: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any, **options: Any) -> Any:
            with Stopwatch() as watch:
                result = work(*arguments, **options)
                if isinstance(result, Iterator):
                    result = list(result)
            calls.append(watch.seconds)
            return result

        return timed

    methods = (
        (models.load(model_named()), "run"),
        (parser.pipeline(ENGLISH), "pipe"),
        (ContextualEmbedding, "_run"),
    )
    with ExitStack() as stack:
        for owner, name in methods:
            stack.enter_context(patch.object(owner, name, timing(getattr(owner, name))))
        yield calls


def contract(words: int) -> tuple[str, str]:
    """Two versions of a contract that is made of our test clauses. Some clauses are reworded, and some changed."""
    chance = random.Random(words)
    pool = [*clauses("clauses"), *clauses("more-clauses")]
    lines: list[tuple[str, str]] = []
    written = 0
    for number in count(1):
        heading = f"{number}. Terms for site {number}"
        section = [(heading, heading)]
        for pair in chance.sample(pool, _SECTION_SENTENCES):
            # The site's number makes each copy of a clause distinct.
            a, b = (f"At site {number}, {text[0].lower()}{text[1:]}" for text in (pair.a, pair.b))
            section.append((a, b))
        lines += section
        written += sum(len(a.split()) for a, _ in section)
        if written >= _FILLED * words:
            break
    editable = [place for place, (a, b) in enumerate(lines) if a != b]
    edited = set(chance.sample(editable, words // _WORDS_AN_EDIT))
    first = [a for a, _ in lines]
    second = [b if place in edited else a for place, (a, b) in enumerate(lines)]
    return "\n\n".join(first), "\n\n".join(second)


def measure(words: int) -> dict[str, float]:
    a, b = contract(words)
    whole = Stopwatch()
    changes_found_at: list[float] = []

    def watching(work: Callable[[Any, Any], Any], shared: Any, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            result = work(shared, item)
            if isinstance(shared, GroupJudge) and result[0].match.status == "changed":
                changes_found_at.append(whole.seconds)
            yield result

    clear_caches()
    models.load(model_named()).forget()
    with models_timed() as calls, whole:
        compare_texts(Scorer(Settings()), a, b, mapper=watching)
    first_change = min(changes_found_at, default=whole.seconds)
    return {
        "models_s": sum(calls),
        "all_s": whole.seconds,
        "ratio": whole.seconds / sum(calls),
        "first_change_s": first_change,
        "first_change_share": first_change / whole.seconds,
        "words": len(a.split()),
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--words", type=int, nargs="+", default=[10_000, 5_000, 50_000])
    sizes = options.parse_args().words
    with progress.listening(lambda label, fraction: None):
        compare_texts(Scorer(Settings()), "The fee of 5 euros is due in May.", "The fee of 6 euros must be paid.")
        found = {words: {key: round(value, 2) for key, value in measure(words).items()} for words in sizes}
    peak = round(peak_bytes() / MEGABYTE)
    print(json.dumps({"contracts": found, "peak_mb": peak, "hardware": describe_machine()}, indent=1))


if __name__ == "__main__":
    main()
