"""Projects by name: those in the data directory, which are the only ones that the app can reach."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from synwmd_core.annotation.storage import database
from synwmd_core.annotation.storage.project import refuse_existing
from synwmd_core.errors import InputError
from synwmd_core.support import atomic, private
from synwmd_core.support.paths import data_dir

SUFFIX = ".sqlite"

_SUFFIXES = (".db", ".sqlite3", SUFFIX)
_SQLITE = b"SQLite format 3\0"
_NAME = re.compile(r"\w(?:[\w -]{0,58}\w)?")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def projects_dir() -> Path:
    return data_dir() / "projects"


def listed_projects() -> dict[str, Path]:
    files = [path for suffix in _SUFFIXES for path in projects_dir().glob(f"[!.]*{suffix}") if path.is_file()]
    stems = [path.stem for path in files]
    named = {path.stem if stems.count(path.stem) == 1 else path.name: path for path in files}
    return dict(sorted(named.items(), key=lambda item: item[0].casefold()))


def path_for_name(name: str) -> Path:
    """Where the project of this name is, or would be. No name leads out of the folder."""
    if listed := listed_projects().get(name):
        return listed
    if not _NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
        raise InputError(f"A project cannot be called {name[:70]!r}. Use up to 60 letters, digits, spaces, - and _.")
    return projects_dir() / f"{name}{SUFFIX}"


def locate(argument: str) -> Path:
    """On the command line: anything with a dot or a slash is a path, and so is the name of a file here."""
    is_path = any(mark in argument for mark in "./\\") or Path(argument).is_file()
    return Path(argument).expanduser() if is_path else path_for_name(argument)


def project_at(path: Path) -> Path | None:
    """Where a command takes a project or another file: the project of this name or in this file, if there is one."""
    if not path.is_file():
        return None if path.exists() else listed_projects().get(str(path))
    with suppress(OSError), path.open("rb") as file:
        return path if file.read(len(_SQLITE)) == _SQLITE else None
    return None


def rename(path: Path, name: str) -> Path:
    target = path_for_name(name)
    refuse_existing(target)
    return _moved(path, target)


def remove(path: Path) -> Path:
    """Out of the app's reach, into a folder from which whoever runs the server can take it back."""
    return _moved(path, data_dir() / "deleted-projects" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{path.name}")


def _moved(path: Path, target: Path) -> Path:
    # Opening settles a journal that a crash left, which would not move along.
    with database.transaction(path, write=True):
        pass
    try:
        private.make_folder(target.parent)
        with database.write_lock(path):
            path.rename(target)
        for folder in dict.fromkeys((target.parent, path.parent)):
            atomic.sync_folder(folder)
    except OSError as error:
        raise InputError(f"{path.name} cannot be moved ({error.strerror}). Check the folder's permissions.") from error
    return target
