"""How the time and peak memory of ``synwmd score`` grow with the number of pairs.

    python -m benchmarks.performance.scaling [--pairs 10000 100000] [--data FOLDER] [-- FLAGS OF SCORE]

No sentence repeats, so the caches earn nothing and fill up. Prints JSON. With MiniLM on two cores, the
default sizes take about twenty minutes.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil

from benchmarks.performance.memory import MEBIBYTE, resident_bytes, with_children
from benchmarks.performance.timing import Stopwatch
from benchmarks.performance.workload import load_workload, spliced
from benchmarks.quality.rated_data import add_data_option
from synwmd_core.tables.reading import open_table
from synwmd_core.tables.writing import write_table


def _processor_seconds(process_id: int) -> float:
    times = [member.cpu_times() for member in with_children(process_id)]
    return float(sum(spent.user + spent.system for spent in times))


def run_score(sentences: list[str], pairs: int, flags: list[str]) -> dict[str, float]:
    texts = spliced(sentences)
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "pairs.csv"), Path(folder, "scored.csv")
        write_table(source, ("sentence1", "sentence2"), islice(zip(texts, texts, strict=True), pairs))
        peak, processor_seconds = 0, 0.0
        with Stopwatch() as watch:
            process = subprocess.Popen([sys.executable, "-m", "synwmd_core", "score", source, "--out", target, *flags])
            while process.poll() is None:
                # A worker can end between being listed and being measured.
                with suppress(psutil.Error):
                    peak = max(peak, resident_bytes(process.pid))
                    processor_seconds = max(processor_seconds, _processor_seconds(process.pid))
                time.sleep(0.1)
        if process.returncode or open_table(target).count != pairs:
            raise subprocess.CalledProcessError(process.returncode, "synwmd score")
    return {
        "pairs": pairs,
        "seconds": round(watch.seconds, 1),
        "cpu_seconds": round(processor_seconds, 1),
        "peak_mib": peak // MEBIBYTE,
    }


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("--pairs", type=int, nargs="+", default=[10_000, 100_000])
    options.add_argument("flags", nargs="*", help="after --, such as: -- --flow dataset --workers 2")
    add_data_option(options)
    arguments = options.parse_args()
    workload = load_workload(arguments.data)
    runs = [run_score(workload.sentences, pairs, arguments.flags) for pairs in arguments.pairs]
    first, last = runs[0], runs[-1]
    growth = (last["seconds"] / last["pairs"]) / (first["seconds"] / first["pairs"])
    print(json.dumps({"flags": arguments.flags, "runs": runs, "time_a_pair_last_over_first": round(growth, 2)}))


if __name__ == "__main__":
    main()
