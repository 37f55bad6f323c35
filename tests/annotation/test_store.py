import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import pytest

from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer
from synwmd_core.annotation.storage import database, folder
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.project import Project, StaleError
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.support import atomic
from tests.annotation.helpers import current, exported, history, make_project, rate, take_in

KEPT = Path(__file__).parent / "format-1"


def test_rating_2_and_then_5_leaves_one_current_rating_with_history(project):
    rate(project, "p1", "Ann", 2)
    rate(project, "p1", "Ann", 5)
    with project.reading() as tables:
        assert [entry.answer.rating for entry in tables.all_current()] == [5]
    assert [entry.answer.rating for entry in history(project, "p1")] == [2, 5]


def test_a_repeated_request_is_stored_once(project):
    first = project.save("p1", "Ann", Answer(3), 0)
    assert project.save("p1", "Ann", Answer(3), 0) == first
    assert len(history(project, "p1")) == 1


def test_a_stale_answer_or_undo_changes_nothing(project):
    first = rate(project, "p1", "Ann", 3)
    rate(project, "p2", "Ann", 1)
    with pytest.raises(StaleError, match="another tab"):
        project.save("p1", "Ann", Answer(0), 0)
    with pytest.raises(StaleError):
        project.undo("Ann", first.serial)
    assert [current(project, pair, "Ann").answer.rating for pair in ("p1", "p2")] == [3, 1]


def test_undo_brings_back_the_earlier_answer_and_keeps_both(project):
    rate(project, "p1", "Ann", 2)
    project.undo("Ann", rate(project, "p1", "Ann", 5).serial)
    assert current(project, "p1", "Ann").answer.rating == 2
    assert [(entry.answer.rating, entry.undone) for entry in history(project, "p1")] == [(2, False), (5, True)]


def test_what_was_seen_counts_against_a_new_rating_but_not_a_new_note(project):
    rate(project, "p1", "Ann", 2)
    project.note_shown("p1", "Ann", ["score"])
    noted = rate(project, "p1", "Ann", 2, note="hard")
    assert (noted.shown, noted.shown_later) == (set(), {"score"})
    assert rate(project, "p1", "Ann", 4).shown == {"score"}


_CHANGER = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from synwmd_core.annotation.records import Answer
from synwmd_core.annotation.storage.project import Project
def write(name):
    project = Project(Path(sys.argv[1]))
    for number in range(1, 6):
        first = project.save(f"p{number}", name, Answer(2), 0)
        project.save(f"p{number}", name, Answer(number % 2 * 5), first.serial)
sys.stdin.read()
list(ThreadPoolExecutor(20).map(write, sys.argv[2:]))
"""


@pytest.mark.parametrize("processes", [1, 20])
def test_20_concurrent_writers_lose_and_duplicate_nothing(tmp_path, processes):
    project = make_project(tmp_path / "p.sqlite", 5)
    names = [f"writer {number:02}" for number in range(20)]
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", _CHANGER, project.path, *names[first::processes]], stdin=subprocess.PIPE
        )
        for first in range(processes)
    ]
    for writer in writers:
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0] * processes
    for number in range(1, 6):
        found = [(entry.annotator, entry.answer.rating) for entry in history(project, f"p{number}")]
        assert found == [(name, rating) for name in names for rating in (2, number % 2 * 5)]
    with project.reading() as tables:
        assert tables.connection.execute("SELECT DISTINCT ratings FROM queue").fetchall() == [(20,)]


def test_of_20_tabs_racing_on_one_pair_exactly_one_wins(project):
    def attempt(number):
        try:
            return project.save("p1", "Ann", Answer(3, note=str(number)), 0)
        except StaleError:
            return None

    with ThreadPoolExecutor(20) as pool:
        assert list(filter(None, pool.map(attempt, range(20)))) == history(project, "p1")
    assert len(history(project, "p1")) == 1


_WRITER = """
import sys
from pathlib import Path
from synwmd_core.annotation.records import Answer
from synwmd_core.annotation.storage.project import Project
project = Project(Path(sys.argv[1]))
for number in range(1, 2001):
    project.save(f"p{number}", sys.argv[2], Answer(number % 6), 0)
    print(number, flush=True)
"""


def test_every_acknowledged_answer_outlives_sigkill(tmp_path):
    path = make_project(tmp_path / "p.sqlite", 2000).path
    chance = random.Random(1)
    for name in "ABCDE":
        with subprocess.Popen([sys.executable, "-c", _WRITER, path, name], stdout=subprocess.PIPE) as writer:
            acknowledged = [writer.stdout.readline() for _ in range(chance.randint(3, 20))]
            while not Path(f"{path}-journal").exists() and writer.poll() is None:
                pass
            writer.send_signal(signal.SIGKILL)
            acknowledged += writer.stdout.readlines()
        assert writer.returncode == -signal.SIGKILL
        project = Project(path)
        for number in map(int, acknowledged):
            assert [entry.answer.rating for entry in history(project, f"p{number}", name)] == [number % 6]


@contextmanager
def _without_privileges():
    """Root may write to read-only files."""
    is_root = os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if is_root:
            os.seteuid(0)


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_project_can_be_read_and_refuses_answers_clearly(file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as folder:
        project = make_project(Path(folder) / "p.sqlite")
        rate(project, "p1", "Ann", 2)
        project.path.chmod(file_mode)
        Path(folder).chmod(folder_mode)
        with _without_privileges():
            assert current(Project(project.path), "p1", "Ann").answer.rating == 2
            with pytest.raises(StoreError, match="read-only, so nothing was saved"):
                rate(project, "p1", "Ann", 5)
        Path(folder).chmod(0o700)
        project.path.chmod(0o600)
        assert rate(project, "p1", "Ann", 5).answer.rating == 5


def test_a_read_only_project_of_an_older_format_can_still_be_exported(tmp_path):
    sample = KEPT.with_name("format-2") / "project.sqlite"
    expected = exported(Project(Path(shutil.copy(sample, tmp_path))))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(shutil.copy(sample, folder))).chmod(0o444)
        Path(folder).chmod(0o777)
        with _without_privileges():
            project = Project(path)
            assert exported(project) == expected
            with pytest.raises(StoreError, match="read-only, so nothing was saved"):
                project.change_rules(project.rules, {"annotators": 5})
        assert path.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgraded_project_keeps_the_name_under_which_browsers_hold_its_drafts(tmp_path, version):
    path = Path(shutil.copy(KEPT.with_name(f"format-{version}") / "project.sqlite", tmp_path))
    Project(path)
    with Project(path.rename(tmp_path / "renamed.sqlite")).reading() as tables:
        assert (tables.value("PRAGMA user_version"), tables.identity) == (4, "project.sqlite")


def test_a_projects_name_is_on_the_disk_once_it_is_made_renamed_or_removed(monkeypatch):
    synced = []
    monkeypatch.setattr(atomic, "sync_folder", lambda path: synced.append([one.name for one in path.glob("*.sqlite")]))
    project = make_project(folder.path_for_name("old"))
    removed = folder.remove(folder.rename(project.path, "new"))
    assert synced == [["old.sqlite"], ["new.sqlite"], [removed.name], []]


def test_a_full_disk_gives_a_clear_error_and_loses_nothing(project):
    rate(project, "p1", "Ann", 2)
    before, limits = exported(project), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(StoreError, match="full, so nothing was saved"):
            rate(project, "p1", "Ann", 5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert exported(Project(project.path)) == before


def test_a_locked_file_gives_a_clear_error(project, monkeypatch):
    monkeypatch.setattr(database, "LOCK_TIMEOUT_SECONDS", 0.01)
    with project.writing(), pytest.raises(StoreError, match="locked"):
        project.save("p1", "Ann", Answer(1), 0)


def test_a_long_read_does_not_keep_annotators_from_saving(project):
    with project.snapshot() as tables:
        pairs = tables.pairs()
        next(pairs)
        rate(project, "p1", "Ann", 2)
        assert not tables.has_entries()


def test_a_newer_file_is_refused_and_left_untouched(project):
    with closing(sqlite3.connect(project.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = project.path.read_bytes()
    with pytest.raises(StoreError, match="newer version"):
        Project(project.path)
    with pytest.raises(StoreError, match="newer version"):
        project.save("p1", "Ann", Answer(1), 0)
    assert project.path.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: b"",
        lambda content: b"id,sentence1,sentence2\n" * 50,
        lambda content: content[: len(content) // 2],
        lambda content: content[:8192] + b"\xff" * 4096 + content[12288:],
        lambda content: content[:68] + bytes(4) + content[72:],
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_left_untouched(project, spoil):
    project.path.write_bytes(spoilt := spoil(project.path.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        Project(project.path)
    assert project.path.read_bytes() == spoilt
    assert list(project.path.parent.iterdir()) == [project.path]


def test_random_damage_gives_a_result_or_our_own_error(tmp_path):
    content, chance = (KEPT / "project.sqlite").read_bytes(), random.Random(2)
    used = [place for place, byte in enumerate(content) if byte]
    refused = 0
    for _ in range(150):
        spoilt = bytearray(content)
        for place in chance.sample(used, 2):
            spoilt[place] = chance.randrange(256)
        (path := tmp_path / "spoilt.sqlite").write_bytes(spoilt)
        try:
            project = Project(path)
            spoilt = path.read_bytes()
            exported(project)
        except SynWMDError:
            refused += 1
        assert path.read_bytes() == spoilt
    assert refused > 50


def test_an_existing_file_is_never_replaced(project):
    before = project.path.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        make_project(project.path)
    assert project.path.read_bytes() == before


def test_the_scale_is_fixed_once_there_are_answers(project):
    rate(project, "p1", "Ann", 5)
    with pytest.raises(InputError, match="cannot take the scale"), project.writing() as tables:
        tables.set_rules(ProjectSettings(scale="0-4"))


def test_the_kept_file_of_format_1_opens_whole(tmp_path):
    """Never write this file again: it stands for users' projects."""
    project = Project(Path(shutil.copy(KEPT / "project.sqlite", tmp_path)))
    assert_holds_the_kept_export(project)
    assert rate(project, "p3", "Ann", 4).serial == 10


def assert_holds_the_kept_export(project):
    """Later versions may add keys."""
    kept = [json.loads(line) for line in (KEPT / "export.jsonl").read_bytes().splitlines()]
    found = [json.loads(line) for line in exported(project).splitlines()]
    del kept[0]["version"]
    assert [{key: new[key] for key in old} for old, new in zip(kept, found, strict=True)] == kept


@pytest.mark.parametrize("name", ["export.jsonl", "export.csv", "export.xlsx"])
def test_the_kept_exports_of_format_1_import_whole(tmp_path, name):
    project = make_project(tmp_path / "empty.sqlite", 0)
    take_in(project, (KEPT / name).read_bytes(), name)
    assert_holds_the_kept_export(project)


def test_a_migration_runs_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    path = Path(shutil.copy(KEPT / "project.sqlite", tmp_path))
    steps = [*database.MIGRATIONS, lambda connection: connection.execute("CREATE TABLE later (x)")]
    monkeypatch.setattr(database, "MIGRATIONS", [*steps, lambda connection: connection.execute("nonsense")])
    with pytest.raises(StoreError):
        Project(path)
    assert path.read_bytes() == (KEPT / "project.sqlite").read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", steps)
    Project(path)
    assert_holds_the_kept_export(Project(path))
    with Project(path).reading() as tables:
        assert tables.value("PRAGMA user_version") == len(steps)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my study.sqlite", "file:////server/share/my%20study.sqlite"),
        (r"C:\a#b.db", "file:///C:/a%23b.db"),
    ],
)
def test_a_windows_path_gives_an_address_without_a_host(path, uri):
    assert database.sqlite_uri(PureWindowsPath(path)) == uri
