import os
import re
import signal
import socket
import sys

import pytest
from distributed import LocalCluster

from synwmd_core import SynWMDError, score_pairs
from synwmd_core.datasets.batch import cluster, corpus
from synwmd_core.datasets.batch.workers import runner_for
from synwmd_core.support import progress
from synwmd_core.support.paths import asset

pytestmark = pytest.mark.release

SAMPLE = asset("samples/everyday-pairs.csv")
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(corpus, "CHUNK", 4)


def test_local_workers_give_the_same_output(cli):
    alone = cli("score", SAMPLE, "--flow", "dataset")
    assert cli("score", SAMPLE, "--flow", "dataset", "--workers", 2)[:2] == alone[:2]
    assert alone[0] == 0 and alone[1].count("\n") == 49


def test_a_local_worker_that_dies_gives_one_message():
    with runner_for(2) as runner, pytest.raises(SynWMDError, match="worker process stopped"):
        list(runner.map(eval, "__import__('os')._exit(1)", [{}]))


def test_a_cluster_gives_the_same_output_also_when_a_worker_is_killed(cli, sample_pairs):
    expected = cli("score", SAMPLE, "--flow", "dataset")[1]
    with LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, **ON_LOOPBACK) as dask:
        address = dask.scheduler_address
        assert cli("score", SAMPLE, "--flow", "dataset", "--scheduler", address)[:2] == (0, expected)
        victim = next(iter(dask.workers.values()))
        killed, killed_at = victim.worker_address, []

        def kill_part_way(label, fraction):
            if label == "Scoring" and fraction > 0.2 and not killed_at:
                killed_at.append(fraction)
                os.kill(victim.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

        with progress.listening(kill_part_way):
            assert cli("score", SAMPLE, "--flow", "dataset", "--scheduler", address)[:2] == (0, expected)
        assert killed_at[0] < 0.5
        assert killed not in dask.scheduler.workers
        assert score_pairs(sample_pairs[:3], scheduler=address) == score_pairs(sample_pairs[:3])


def test_a_cluster_without_workers_does_not_wait_for_ever(cli, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0)
    with LocalCluster(n_workers=0, **ON_LOOPBACK) as dask:
        status, output, errors = cli("score", SAMPLE, "--scheduler", dask.scheduler_address)
    assert (status, output) == (2, "") and "no worker" in errors


def test_no_scheduler_or_no_dask_gives_a_remedy(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        status, _, errors = cli("score", SAMPLE, "--scheduler", address)
        assert status == 2 and "No Dask scheduler answers" in errors
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "[dask]" in cli("score", SAMPLE, "--scheduler", address)[2]


def test_windows_allows_61_workers(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SynWMDError, match="Use 1 to 61"), runner_for(62):
        pass


def test_a_cluster_checks_meaning_and_documents_as_this_process_does(cli, tmp_path):
    (file := tmp_path / "long.csv").write_text("a,b\nRent is due on Monday. Pets are allowed.,Rent is due on Friday.\n")
    with LocalCluster(n_workers=1, threads_per_worker=1, memory_limit=0, **ON_LOOPBACK) as dask:
        for flag in ("--meaning", "--documents"):
            runs = (cli("score", file, flag, *more)[1] for more in ((), ("--scheduler", dask.scheduler_address)))
            # The last digits depend on the number of threads.
            alone, spread = (re.sub(r"(\.\d{4})\d+", r"\1", output) for output in runs)
            assert spread == alone and "“Monday” → “Friday”" in alone
