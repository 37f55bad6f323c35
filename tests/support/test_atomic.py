import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from synwmd_core.support.atomic import replacing
from synwmd_core.support.paths import asset

SAMPLE = asset("samples/everyday-pairs.csv")


@pytest.mark.parametrize(
    ("name", "command", "start"),
    [
        ("report.html", ["compare", "A cat", "A dog", "--html"], b"<!"),
        ("trees.conllu", ["compare", "A cat", "A dog", "--conllu"], b"# sent_id"),
        ("scored.xlsx", ["score", SAMPLE, "--out"], b"PK"),
        ("scored.parquet", ["score", SAMPLE, "--out"], b"PAR1"),
        ("flow.json.gz", ["flow", SAMPLE, "--out"], b"\x1f\x8b"),
        ("calibration.json", ["calibrate", SAMPLE, "--out"], b'{"format"'),
    ],
)
def test_a_pipe_is_written_into(cli, tmp_path, name, command, start):
    os.mkfifo(pipe := tmp_path / name)
    # Held open for writing too, so that the reader ends even if the command never opens the pipe.
    holder = os.open(pipe, os.O_RDWR)
    with ThreadPoolExecutor(1) as pool, pipe.open("rb") as reader:
        received = pool.submit(reader.read)
        try:
            status = cli(*command, pipe)[0]
        finally:
            os.close(holder)
        assert status == 0 and received.result().startswith(start)
    assert pipe.is_fifo()


def test_what_a_killed_run_left_goes_at_the_next_write(tmp_path):
    script = """
import os, pathlib, sys
from synwmd_core.support.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as scratch:
    scratch.write_text("half")
    os.kill(os.getpid(), 9)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.csv"], check=False)
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "b.csv") as unfinished:
        unfinished.write_text("b")
        with replacing(tmp_path / "c.csv") as scratch:
            scratch.write_text("c")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.csv", "c.csv"]


@pytest.mark.parametrize("limit", [1000, 6000])
def test_a_full_disk_gives_one_line_and_keeps_the_old_file(tmp_path, limit):
    script = """
import pathlib, resource, sys
from synwmd_core.tables.writing import write_table
import openpyxl, random
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    write_table(pathlib.Path(sys.argv[1]), ["a"], [[random.randbytes(100).hex()] for _ in range(15)])
except OSError as error:
    print(error.errno)
"""
    (target := tmp_path / "out.xlsx").write_text("old")
    done = subprocess.run([sys.executable, "-B", "-c", script, target, str(limit)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{errno.EFBIG}\n", "")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("names", [[""], ["inner/weights", "inner", ""]], ids=["file", "folder"])
def test_all_is_on_the_disk_before_it_takes_its_place_and_the_name_after(tmp_path, monkeypatch, names):
    target, synced = tmp_path / "stored", []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, target.exists())))
    with replacing(target) as scratch:
        (scratch / names[0]).parent.mkdir(parents=True, exist_ok=True)
        (scratch / names[0]).write_text("new")
    assert synced == [*(((target / name).stat().st_ino, False) for name in names), (tmp_path.stat().st_ino, True)]


@pytest.mark.parametrize(("code", "left"), [(errno.EIO, "old"), (errno.EINVAL, "new")])
def test_a_failed_sync_keeps_the_old_file_unless_the_disk_cannot_sync_at_all(tmp_path, monkeypatch, code, left):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    (target := tmp_path / "stored").write_text("old")
    with pytest.raises(OSError) if left == "old" else nullcontext(), replacing(target) as scratch:
        scratch.write_text("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == [left]
