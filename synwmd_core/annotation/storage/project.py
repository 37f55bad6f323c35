"""A project: saving, undoing and reading answers, safely from any number of threads and processes."""

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from synwmd_core.annotation.fields import write_time
from synwmd_core.annotation.project_settings import SETTING_TITLES, ProjectSettings, setting_in_words
from synwmd_core.annotation.records import GOLD, MAX_SECONDS, Answer, Entry, Mark
from synwmd_core.annotation.storage import database
from synwmd_core.annotation.storage.database import StoreError
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError, SynWMDError
from synwmd_core.support import atomic, private
from synwmd_core.support.paths import data_dir
from synwmd_core.text.links import LinkSet

OwnWork = Callable[[Tables, Entry], Entry | None]
"""Gives the part of an entry that its author made, or None if the editor supplied all of it."""


class StaleError(SynWMDError):
    """A change based on an answer that has since been changed elsewhere."""


class Project:
    """Holds no connection: each operation is one transaction."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise StoreError(f"There is no project {path}. Check the name, or run: synwmd project create")
        database.check_and_upgrade(path, lambda connection: Tables(connection, path).read_all())
        self.path = path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def rules(self) -> ProjectSettings:
        with self.reading() as tables:
            return tables.rules

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        """For quick reads: writers wait until the block ends."""
        with database.transaction(self.path, write=False) as connection:
            yield Tables(connection, self.path)

    @contextmanager
    def writing(self) -> Iterator[Tables]:
        """Works on an archived project too: for its team and its standards. Pairs and answers need ``editing``."""
        with database.transaction(self.path, write=True) as connection:
            yield Tables(connection, self.path)

    @contextmanager
    def editing(self) -> Iterator[Tables]:
        with self.writing() as tables:
            tables.refuse_if_archived()
            yield tables

    @contextmanager
    def snapshot(self) -> Iterator[Tables]:
        """For reading everything, while others go on saving."""
        with database.snapshot(self.path) as connection:
            yield Tables(connection, self.path)

    def save(
        self,
        pair_id: str,
        annotator: str,
        answer: Answer,
        based_on: int,
        shown: Iterable[str] = (),
        suggested: LinkSet | None = None,
        adjudicator: str = "",
        suggested_marks: frozenset[Mark] | None = None,
        seconds: float | None = None,
        links_asked: bool | None = None,
    ) -> Entry:
        """Make ``answer`` current, and return only once it is on the disk.

        ``based_on`` is the serial of the entry that the person was looking at, or 0. Sending the same answer
        again stores nothing, so a request can be repeated when its reply was lost. ``seconds`` have passed since
        their last entry. ``links_asked`` follows the settings unless it is given.
        """
        with self.editing() as tables:
            if tables.pair(pair_id) is None:
                raise InputError(f"The project has no pair {pair_id[:60]!r}. Reload the page.")
            history = tables.history(pair_id, annotator)
            current = current_entry(history)
            if current and annotator != GOLD and answer.rating is not None and not answer.marks:
                # If marks were switched on after this rating, a new note or flag does not say that there are none.
                without_marks = replace(answer, marks=None)
                if _same_judgement(current.answer, without_marks):
                    answer = without_marks
            if current and current.answer == answer and links_asked in (None, current.links_asked):
                # An adjudicator who chooses what was already shown changes only these.
                is_new_choice = (current.suggested, current.suggested_marks) != (suggested, suggested_marks)
                if not (annotator == GOLD and is_new_choice):
                    return current
            current_serial = current.serial if current else 0
            if based_on != current_serial:
                raise StaleError(
                    "This pair was answered in another tab or by an import, so this answer was not saved. "
                    "Answer again to replace that one."
                )
            seen = seen_aids(history).union(shown)
            entry = Entry(
                pair=pair_id,
                annotator=annotator,
                answer=answer,
                time=time_after(history),
                shown=seen,
                suggested=suggested,
                adjudicator=adjudicator,
                links_asked=tables.rules.links or any(answer.links) or suggested is not None,
                suggested_marks=suggested_marks,
                seconds=_total_seconds(history, seconds),
            )
            if current and _same_judgement(current.answer, answer):
                # A new note or flag does not make a blind judgement an assisted one.
                entry = replace(
                    entry, shown=current.shown, shown_later=seen - current.shown, links_asked=current.links_asked
                )
            if links_asked is not None:
                entry = replace(entry, links_asked=links_asked)
            return tables.append(entry)

    def undo(
        self,
        annotator: str,
        serial: int,
        adjudicator: str = "",
        own_work: OwnWork | None = None,
    ) -> Entry:
        """Take back the annotator's last entry, which must be ``serial``. It stays in the history.

        With ``own_work``, an entry that rated or skipped loses only that, and its links, marks, flag and note are
        stored again.
        """
        with self.editing() as tables:
            last = tables.last_entry(annotator, adjudicator)
            if last is None or last.serial != serial:
                raise StaleError(
                    "Your last change was made in another tab, so nothing was undone. Undo again to take that one back."
                )
            tables.update_state(replace(last, undone=True))
            if own_work and (rest := _without_rating(tables, last, own_work)):
                tables.append(rest)
            return last

    def change_rules(self, base: ProjectSettings, changes: Mapping[str, Any]) -> None:
        """``changes`` were made to ``base``. What someone else has changed since stays, and is never overwritten."""
        with self.editing() as tables:
            for name, value in changes.items():
                theirs = getattr(tables.rules, name)
                if theirs not in (getattr(base, name), value):
                    raise changed_by_another(name, theirs)
            tables.set_rules(replace(tables.rules, **changes))

    def note_shown(self, pair_id: str, annotator: str, aids: Iterable[str]) -> None:
        """Record aids shown after an answer, so that a later change to it is not taken for a blind one."""
        with self.editing() as tables:
            if current := tables.current(pair_id).get(annotator):
                tables.update_state(replace(current, shown_later=current.shown_later.union(aids) - current.shown))


def changed_by_another(setting: str, theirs: object) -> StaleError:
    return StaleError(
        f"Nothing was saved, because someone else has changed “{SETTING_TITLES[setting]}” to: "
        f"{setting_in_words(setting, theirs)}\n"
        "Your own version is still in the form. Save again to replace theirs."
    )


def _without_rating(tables: Tables, undone: Entry, own_work: OwnWork) -> Entry | None:
    """What the undone entry changed besides its rating, if it changed both."""
    history = tables.history(undone.pair, undone.annotator)
    before = current_entry(history)
    earlier = before.answer if before else Answer()
    is_superseded = before is not None and before.time > undone.time
    if is_superseded or (undone.answer.rating, undone.answer.skipped) == (earlier.rating, earlier.skipped):
        return None
    answer = replace(undone.answer, rating=earlier.rating, skipped=earlier.skipped)
    rest = own_work(tables, replace(undone, answer=answer))
    if rest is None or (before and (rest.answer, rest.links_asked) == (before.answer, before.links_asked)):
        return None
    return replace(rest, time=time_after(history))


def _same_judgement(one: Answer, other: Answer) -> bool:
    return (one.rating, one.links, one.marks) == (other.rating, other.links, other.marks)


def _total_seconds(history: list[Entry], more: float | None) -> float | None:
    """Each entry holds the total so far. Time spent on an answer that was undone counts too."""
    so_far = max((entry.seconds for entry in history if entry.seconds is not None), default=None)
    if more is None:
        return so_far
    total = (so_far or 0) + more
    return min(round(total, 1), MAX_SECONDS)


def current_entry(history: list[Entry]) -> Entry | None:
    """The current one among one person's entries for one pair, given oldest first."""
    return next((entry for entry in reversed(history) if not entry.undone), None)


def seen_aids(history: Iterable[Entry]) -> frozenset[str]:
    return frozenset(aid for entry in history for aid in entry.shown | entry.shown_later)


def time_after(history: list[Entry]) -> str:
    """Now, unless a clock elsewhere ran ahead: a new entry must sort last."""
    moment = datetime.now(UTC)
    if history:
        just_after_last = datetime.fromisoformat(history[-1].time) + timedelta(microseconds=1)
        moment = max(moment, just_after_last)
    return write_time(moment)


@contextmanager
def new_project(path: Path, rules: ProjectSettings) -> Iterator[Project]:
    """Yield a project to fill. It appears at ``path`` if the block succeeds, and never replaces a file."""
    refuse_existing(path)
    try:
        if path.parent.parent == data_dir():
            private.make_folder(path.parent)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as folder:
            scratch = Path(folder) / path.name
            database.initialise(scratch, json.dumps(rules.to_dict()))
            # SQLite gives its journal the same mode.
            private.close_to_others(scratch)
            yield Project(scratch)
            try:
                os.link(scratch, path)
            except OSError:
                # Either someone else was quicker, or this file system has no hard links.
                refuse_existing(path)
                scratch.rename(path)
            atomic.sync_folder(path.parent)
    except OSError as error:
        raise StoreError(
            f"{path.name} cannot be created ({error.strerror}). Check the folder's permissions and free space."
        ) from error


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path.name} already exists, and was left as it is. Choose another name.")
