"""Reproduces the two papers' tables and figures: python -m benchmarks.papers.reproduce DATA [--table NAME]

Each finished run is saved at once, so an interrupted job goes on where it stopped.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock

from benchmarks.machine import describe_machine
from benchmarks.papers import data
from benchmarks.papers.runs import EMBEDDINGS, PaperRun, all_runs
from synwmd_core.datasets.evaluation.paper_tables import FORMAT_VERSION, RESULTS_FILE, read_results
from synwmd_core.errors import SynWMDError
from synwmd_core.models.embeddings.registry import describe
from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import cache_dir

_DOWNLOADED_ON_DEMAND = ("minilm", "spacy-lg", data.WORD2VEC_SAMPLE)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with sts/, msrp/, stss131/ and classification/")
    parser.add_argument("--table", action="append", choices=sorted({run.table for run in all_runs()}))
    parser.add_argument("--embedding", action="append", choices=EMBEDDINGS, help="default: all that are at hand")
    parser.add_argument("--out", type=Path, default=RESULTS_FILE, help="default: the file that the app shows")
    parser.add_argument("--again", action="store_true", help="repeat runs that are already in the file")
    return parser.parse_args()


def _identity(run: PaperRun, folder: Path) -> dict[str, Any]:
    """A stored run stands only while its settings and its data are the same."""
    fingerprint = data.fingerprint(folder / file for file in run.files)
    return {"settings": run.settings.to_dict(), "data": list(run.files), "data_sha256": fingerprint}


def _save(out: Path, key: str, entry: dict[str, Any]) -> None:
    # Read again under a lock, so that several jobs can fill one file.
    with FileLock(cache_dir() / "results.lock"), replacing(out) as scratch:
        runs = read_results(out) | {key: entry}
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(runs[name])}" for name in sorted(runs))
        scratch.write_text(f'{{"version": {FORMAT_VERSION}, "runs": {{\n{lines}\n}}}}\n', encoding="utf-8")


def main() -> None:
    arguments = _arguments()
    at_hand = [name for name in EMBEDDINGS if name in _DOWNLOADED_ON_DEMAND or describe(name).is_ready()]
    embeddings = arguments.embedding or at_hand
    if missing := [name for name in EMBEDDINGS if name not in embeddings]:
        print(f"Not run: {', '.join(missing)}. Name one with --embedding to download and run it.", file=sys.stderr)
    for run in all_runs():
        if run.embedding not in embeddings or (arguments.table and run.table not in arguments.table):
            continue
        identity = _identity(run, arguments.data)
        stored = read_results(arguments.out).get(run.key, {})
        is_up_to_date = all(stored.get(key) == value for key, value in identity.items())
        if is_up_to_date and not arguments.again:
            continue
        values = {name: round(value, 4) for name, value in run.measure(run, arguments.data).items()}
        _save(arguments.out, run.key, {"values": values, **identity, "hardware": describe_machine()})
        print(run.key, json.dumps(values), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (SynWMDError, OSError) as error:
        sys.exit(f"{error}\ndocs/evaluation.md says what the data folder must hold.")
