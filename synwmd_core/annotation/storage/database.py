"""A project's SQLite file: its format, migrations, transactions, and its failures in plain words.

The file uses a rollback journal rather than a write-ahead log, so that at rest a project is one file that can be
copied. Only SQLite ever opens it: closing it anywhere else in the process would drop SQLite's locks.
"""

import os
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path, PurePath
from urllib.parse import quote

from synwmd_core.errors import SynWMDError

APPLICATION_ID = int.from_bytes(b"SWMD")
LOCK_TIMEOUT_SECONDS = 30

_FORMAT_1 = (
    "CREATE TABLE project (rules TEXT NOT NULL)",
    # Offsets are "start end start end …" in code points.
    """CREATE TABLE pairs (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        sentence1 TEXT NOT NULL, offsets1 TEXT NOT NULL, sentence2 TEXT NOT NULL, offsets2 TEXT NOT NULL,
        disagreement REAL)""",
    # Every answer ever saved. Links are in the Pharaoh format.
    """CREATE TABLE entries (
        serial INTEGER PRIMARY KEY, pair INTEGER NOT NULL REFERENCES pairs, annotator TEXT NOT NULL,
        rating REAL, links TEXT NOT NULL, note TEXT NOT NULL, flagged INTEGER NOT NULL,
        skipped INTEGER NOT NULL, time TEXT NOT NULL, shown TEXT NOT NULL, shown_later TEXT NOT NULL,
        suggested TEXT, adjudicator TEXT NOT NULL, undone INTEGER NOT NULL)""",
    "CREATE INDEX entries_by_pair ON entries (pair, annotator, time)",
    "CREATE INDEX entries_to_undo ON entries (annotator, time) WHERE NOT undone",
    # The last two tables follow from those above, and keep a queue quick however large the project is.
    """CREATE TABLE latest (
        annotator TEXT NOT NULL, pair INTEGER NOT NULL REFERENCES pairs,
        entry INTEGER NOT NULL REFERENCES entries, state TEXT NOT NULL, started TEXT NOT NULL,
        pair_ratings INTEGER NOT NULL, PRIMARY KEY (annotator, pair)) WITHOUT ROWID""",
    "CREATE INDEX latest_by_pair ON latest (pair)",
    "CREATE INDEX latest_by_start ON latest (annotator, started)",
    "CREATE INDEX latest_by_state ON latest (annotator, state, pair_ratings)",
    """CREATE TABLE queue (
        pair INTEGER PRIMARY KEY REFERENCES pairs, rank REAL NOT NULL, ratings INTEGER NOT NULL)""",
    "CREATE INDEX queue_by_rank ON queue (rank, pair, ratings)",
    "CREATE INDEX queue_by_ratings ON queue (ratings)",
)
_FORMAT_2 = (
    "ALTER TABLE project ADD restricted INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE project ADD archived INTEGER NOT NULL DEFAULT 0",
    # A member without the hash of a link's key is known by their login.
    "CREATE TABLE members (name TEXT PRIMARY KEY, role TEXT NOT NULL, key_hash TEXT UNIQUE)",
    "ALTER TABLE pairs ADD columns TEXT NOT NULL DEFAULT '[]'",
    # A pair with a known rating is a check question, and has no row in the queue.
    "ALTER TABLE pairs ADD known REAL",
    "CREATE INDEX check_questions ON pairs (number) WHERE known IS NOT NULL",
    "ALTER TABLE entries ADD marks TEXT",
    "ALTER TABLE entries ADD links_asked INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE entries ADD suggested_marks TEXT",
    "ALTER TABLE entries ADD seconds REAL",
    """UPDATE entries SET links_asked = 0 WHERE links = '' AND suggested IS NULL
        AND (SELECT json_extract(rules, '$.links') FROM project) = 0""",
)

_FORMAT_3 = (
    # Browsers keep unsaved answers under the identity, which outlasts a new name.
    "ALTER TABLE project ADD identity TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE project ADD pair_edits INTEGER NOT NULL DEFAULT 0",
)

_FORMAT_4 = (
    # What the meaning check learned from the gold set. The calibration is NULL where learning kept the default.
    """CREATE TABLE standards (
        number INTEGER PRIMARY KEY, time TEXT NOT NULL, same TEXT NOT NULL, examples TEXT NOT NULL,
        report TEXT NOT NULL, notes TEXT NOT NULL, calibration BLOB)""",
)

_write_locks: dict[Path, threading.Lock] = {}


class StoreError(SynWMDError):
    """A project file that cannot be read or written."""


def _create_format_1(connection: sqlite3.Connection) -> None:
    for statement in _FORMAT_1:
        connection.execute(statement)


def _add_format_2(connection: sqlite3.Connection) -> None:
    for statement in _FORMAT_2:
        connection.execute(statement)


def _add_format_3(connection: sqlite3.Connection) -> None:
    for statement in _FORMAT_3:
        connection.execute(statement)
    # Browsers know a project of an earlier format by its file's name.
    file = connection.execute("PRAGMA database_list").fetchone()[2]
    connection.execute("UPDATE project SET identity = ?", (Path(file).name,))


def _add_format_4(connection: sqlite3.Connection) -> None:
    for statement in _FORMAT_4:
        connection.execute(statement)


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_create_format_1, _add_format_2, _add_format_3, _add_format_4]
"""Step n takes a file from format n to n + 1; new files go through all. Append steps, and never edit one."""


def initialise(path: Path, rules: str) -> None:
    with _plain_errors(path), closing(_connect(path, "rwc")) as connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        _migrate(connection, version=0)
        connection.execute("INSERT INTO project (rules, identity) VALUES (?, ?)", (rules, secrets.token_hex(16)))
        connection.execute("COMMIT")


def check_and_upgrade(path: Path, read_all: Callable[[sqlite3.Connection], None]) -> None:
    """Refuse a foreign, newer or damaged file without writing to it. An older one is upgraded if it reads whole."""
    with _plain_errors(path), closing(_connect(path)) as connection:
        version = _version(connection, path)
        if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise damaged(path)
        if version < len(MIGRATIONS):
            try:
                connection.execute("BEGIN IMMEDIATE")
                _migrate(connection, _version(connection, path))
                read_all(connection)
                connection.execute("COMMIT")
            except sqlite3.OperationalError as error:
                if _primary_code(error) != sqlite3.SQLITE_READONLY:
                    raise


@contextmanager
def transaction(path: Path, write: bool) -> Iterator[sqlite3.Connection]:
    """When the block ends without an error, its changes are on the disk; otherwise there are none."""
    with write_lock(path) if write else nullcontext(), _plain_errors(path), closing(_connect(path)) as connection:
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        # Another program may have upgraded the file since it was opened. A read-only one is still in its old format.
        version = _version(connection, path)
        if version < len(MIGRATIONS) and not write:
            with closing(sqlite3.connect("", isolation_level=None)) as copy:
                connection.backup(copy)
                _migrate(copy, version)
                yield copy
            return
        if version < len(MIGRATIONS):
            _migrate(connection, version)
        yield connection
        connection.execute("COMMIT")


@contextmanager
def unchecked(path: Path) -> Iterator[tuple[sqlite3.Connection, int]]:
    """The file as it is, with its format: neither checked nor upgraded."""
    with _plain_errors(path), closing(_connect(path)) as connection:
        yield connection, _version(connection, path)


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """A private copy for slow reading, which would otherwise keep annotators from saving."""
    with _plain_errors(path), closing(sqlite3.connect("")) as copy:
        with transaction(path, write=False) as connection:
            connection.backup(copy)
        yield copy


def damaged(path: Path) -> StoreError:
    return StoreError(
        f"{path.name} is damaged, and was left as it is. Restore a backup, or import the last export into a "
        "new project."
    )


@contextmanager
def write_lock(path: Path) -> Iterator[None]:
    """This process's writers queue here. SQLite's own waiting is by polling, in which some starve."""
    lock = _write_locks.setdefault(path, threading.Lock())
    if not lock.acquire(timeout=LOCK_TIMEOUT_SECONDS):
        raise _failure(sqlite3.SQLITE_BUSY, path)
    try:
        yield
    finally:
        lock.release()


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host name, so the server of a Windows share goes into the path."""
    posix = path.as_posix()
    if not posix.startswith("/"):
        posix = f"/{posix}"
    return "file://" + quote(os.fsencode(posix), safe="/:")


def _connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    address = f"{sqlite_uri(path.absolute())}?mode={mode}"
    connection = sqlite3.connect(address, uri=True, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None)
    try:
        # EXTRA also syncs the folder once the journal is gone, so a commit outlives a power cut.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA foreign_keys = ON")
        # An import that spilled its pages early would lock readers out until it ended.
        connection.execute("PRAGMA cache_spill = OFF")
    except BaseException:
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID or version < 1:
        raise _foreign(path)
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path.name} was written by a newer version of synwmd (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}), and was left as it is. Upgrade synwmd to open it."
        )
    return version


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        step(connection)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _foreign(path: Path) -> StoreError:
    return StoreError(
        f"{path.name} is not a synwmd project, or is damaged, and was left as it is. Choose a file made by: "
        "synwmd project create"
    )


_WRITE_FAILURES = {
    sqlite3.SQLITE_FULL: "The disk that holds {} is full, so nothing was saved. Free some space",
    sqlite3.SQLITE_IOERR: "The disk that holds {} failed or is full, so nothing was saved. Check its free space",
    sqlite3.SQLITE_READONLY: "{} or its folder is read-only, so nothing was saved. Allow writing to both",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check that it exists and that its folder can be written to",
    sqlite3.SQLITE_BUSY: "{} is locked by another program or a long import, so nothing was saved. Wait for it",
}


def _primary_code(error: sqlite3.Error) -> int:
    """The low byte of SQLite's extended result code."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _failure(code: int, path: Path) -> StoreError:
    return StoreError(f"{_WRITE_FAILURES[code].format(path.name)}, then try again.")


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = _primary_code(error)
        if code in _WRITE_FAILURES:
            raise _failure(code, path) from error
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise damaged(path) from error
    except UnicodeDecodeError as error:
        # SQLite quotes a damaged schema in its message.
        raise damaged(path) from error
