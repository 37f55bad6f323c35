import os
import shutil
import sys
from pathlib import Path

import pytest

from synwmd_core.annotation.storage import folder
from synwmd_core.annotation.storage.project import Project
from synwmd_core.pairs.scoring import given_parses, scorer
from synwmd_core.pairs.scoring.glossaries import TypedGlossary, glossaries
from synwmd_core.serving.stored_files import protect_stored
from synwmd_core.support.paths import data_dir
from tests.annotation.helpers import make_project, records

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")

OLD_PROJECT = Path(__file__).parents[1] / "annotation" / "format-1" / "project.sqlite"
STORES = (scorer.flow_tables, scorer.whitenings, scorer.calibrations, glossaries, given_parses.given_parses)


@pytest.fixture(autouse=True)
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


def open_to_others(root):
    return {path.relative_to(root).as_posix() for path in (root, *root.rglob("*")) if path.lstat().st_mode & 0o077}


def put(path, source=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, path) if source else path.write_text("text")


def store_as_the_last_release_did():
    for name in ("projects/pilot.sqlite", "deleted-projects/20260101-old.db"):
        put(data_dir() / name, OLD_PROJECT)
    put(data_dir() / "deleted-projects/20260101-old.db-journal")
    for store in STORES:
        put(store._path("0123456789abcdef", is_deletable=False))


def test_what_is_stored_is_private_and_what_is_asked_for_is_not(cli, tmp_path):
    glossaries.keep(TypedGlossary.of("Supplier, Vendor"))
    folder.remove(make_project(folder.path_for_name("old")).path)
    with make_project(folder.path_for_name("pilot")).writing() as tables:
        tables.connection.execute("UPDATE project SET archived = 1")
        assert (data_dir() / "projects/pilot.sqlite-journal").exists()
        assert open_to_others(data_dir()) == set()
    make_project(tmp_path / "own" / "pilot.db")
    assert cli("project", "export", "pilot", "--out", tmp_path / "own" / "out.jsonl")[0] == 0
    assert open_to_others(tmp_path / "own") == {".", "out.jsonl"}


def test_any_command_closes_what_an_earlier_release_stored(cli):
    store_as_the_last_release_did()
    cli("models")
    assert open_to_others(data_dir()) == set()
    assert records(Project(folder.path_for_name("pilot")))


def test_other_things_keep_their_modes(tmp_path, monkeypatch):
    store_as_the_last_release_did()
    for name in ("notes.txt", "projects/shop.sqlite", "projects/site/index.html", "calibrations/scale.csv"):
        put(data_dir() / name)
    put(tmp_path / "shared.db", OLD_PROJECT)
    (data_dir() / "projects/linked.db").symlink_to(tmp_path / "shared.db")
    monkeypatch.setenv("SYNWMD_CACHE", str(cache := tmp_path / "cache"))
    for name in ("vectors/0123456789abcdef/words.json", f"search/1-{'a' * 64}.npz", "model/weights"):
        put(cache / name)
    protect_stored()
    assert open_to_others(data_dir()) == {
        *(".", "notes.txt", "calibrations", "calibrations/scale.csv"),
        *("projects", "projects/shop.sqlite", "projects/site", "projects/site/index.html", "projects/linked.db"),
    }
    assert (tmp_path / "shared.db").stat().st_mode & 0o777 == 0o644
    assert open_to_others(cache) == {".", "model", "model/weights", "vectors/0123456789abcdef/words.json"}


def test_a_data_directory_that_the_user_made_keeps_its_mode():
    data_dir().mkdir()
    make_project(folder.path_for_name("pilot"))
    protect_stored()
    assert open_to_others(data_dir()) == {"."}
