"""All that the server holds of its visitors' work: in memory under an address, and on the disk under a record."""

import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar

from cachetools import TTLCache

from synwmd_core.errors import InputError
from synwmd_core.pairs.meaning.options import MeaningOptions
from synwmd_core.pairs.scoring.fitted_store import FittedStore, Identified, is_id
from synwmd_core.pairs.scoring.given_parses import given_parses
from synwmd_core.pairs.scoring.glossaries import glossaries
from synwmd_core.pairs.scoring.scorer import calibrations, flow_tables, whitenings
from synwmd_core.serving import reviews, work_records
from synwmd_core.serving.work_records import StoredFile, WorkRecord
from synwmd_core.settings import Settings
from synwmd_core.support.caching import forget_texts
from synwmd_core.support.cancelling import stop_if_cancelled

KEPT_HOURS = 24
"""Work stays in memory for this long after it was last looked at."""
KEPT_BYTES = 400 << 20
"""The size of all visitors' work together. Past it, the work that was looked at longest ago goes first."""
_LEAST_BYTES = 1 << 20
_TITLES: dict[FittedStore[Any], str] = {
    glossaries: "Your terms",
    given_parses: "Your own trees",
    flow_tables: "Flow tables that you loaded",
    whitenings: "Whitenings that you loaded",
    calibrations: "Calibrations that you loaded or used",
}
_SETTINGS: dict[str, FittedStore[Any]] = {"flow": flow_tables, "whitening": whitenings, "calibration": calibrations}
_STORES = {store.noun: store for store in _TITLES}


class Work(Protocol):
    """What a page keeps at an address: a ``DocumentWork`` or a ``DatasetWork``."""

    @property
    def record(self) -> WorkRecord: ...

    @property
    def size(self) -> int:
        """About how many bytes it takes in memory."""
        ...

    @property
    def is_example(self) -> bool:
        """Whether its input is a bundled example. Then only what is stored of it belongs to the visitor."""
        ...

    def discard(self) -> None:
        """Stop its jobs, and empty the caches that are its own."""


class Holding(NamedTuple):
    """One line in a visitor's list of their work."""

    record: WorkRecord
    is_in_memory: bool
    has_review: bool


W = TypeVar("W")

_kept: "TTLCache[str, Work]" = TTLCache(
    KEPT_BYTES, KEPT_HOURS * 3600, getsizeof=lambda work: max(_LEAST_BYTES, work.size)
)
# It also covers the disk, so that nothing is stored for work that is being deleted.
_lock = threading.RLock()


def alone() -> AbstractContextManager[object]:
    """The lock to hold while changing work that several tabs share."""
    return _lock


def new_address() -> str:
    return secrets.token_urlsafe(16)


def keep(work: Work) -> None:
    with _lock:
        _kept[work.record.address] = work


def find(address: str, kind: type[W]) -> W | None:
    """Looking at work starts its time anew."""
    with _lock:
        if work := _kept.get(address):
            _kept[address] = work
    return work if isinstance(work, kind) else None


def _records_of(owner: str) -> dict[str, WorkRecord]:
    with _lock:
        in_memory = [work.record for work in _kept.values() if work.record.owner == owner]
        return {record.address: record for record in (*in_memory, *work_records.records_of(owner))}


def record_for(owner: str, page: str, fingerprint: str) -> WorkRecord | None:
    """The record of the work that this visitor has already made from the same input, if any."""
    records = _records_of(owner).values()
    return next((record for record in records if (record.page, record.fingerprint) == (page, fingerprint)), None)


def _holding(record: WorkRecord) -> Holding | None:
    """None for an example of which nothing is stored."""
    work = _kept.get(record.address)
    has_review = reviews.is_stored(record.address)
    if work and work.is_example and not (has_review or record.files):
        return None
    return Holding(record, is_in_memory=work is not None, has_review=has_review)


def holdings_of(owner: str) -> list[Holding]:
    """The newest first."""
    with _lock:
        found = [_holding(record) for record in _records_of(owner).values()]
    return sorted(filter(None, found), key=lambda holding: -holding.record.made)


def holding_at(address: str) -> Holding | None:
    with _lock:
        work = _kept.get(address)
        record = work_records.record_at(address)
        if record is None and work:
            record = work.record
        if record is None and reviews.is_stored(address):
            # It has no record and could not be opened, but whoever has its address can still delete it.
            record = WorkRecord(address, owner="", page="", title="", fingerprint="")
        return _holding(record) if record else None


def files_named(settings: Settings, glossary: str) -> set[StoredFile]:
    """The stored files that these settings and this glossary name by their ids."""
    named = [(store, getattr(settings, name)) for name, store in _SETTINGS.items()] + [(glossaries, glossary)]
    return {(store.noun, reference) for store, reference in named if is_id(reference)}


def meaning_options_with(glossary: str) -> MeaningOptions:
    """The options of the meaning check, with the stored glossary that has this id. An empty id means none."""
    return MeaningOptions(glossary=glossaries.find(glossary).terms) if glossary else MeaningOptions()


def settings_without_a_file(settings: Settings) -> list[str]:
    """The names of the settings that hold the id of a file which is not stored."""
    references = {name: getattr(settings, name) for name in _SETTINGS}
    return [name for name, reference in references.items() if is_id(reference) and not _SETTINGS[name].has(reference)]


@contextmanager
def storing(record: WorkRecord, files: Iterable[StoredFile] = ()) -> Iterator[None]:
    """Around whatever writes a part of this work to the disk. ``files`` stay for as long as the work does."""
    with _lock:
        stop_if_cancelled()
        if record.page and record.address not in _kept:
            raise InputError("This work has been deleted, so nothing of it was stored.")
        try:
            stored = work_records.record_at(record.address)
            so_far = stored or record
            wanted = replace(so_far, files=so_far.files.union(files))
            if wanted != stored:
                work_records.write_record(wanted)
            yield
        except OSError as error:
            raise InputError(
                f"This cannot be stored in the data directory ({error.strerror}), so a restart would lose it. Free "
                "some space, or set SYNWMD_DATA to a folder that can be written."
            ) from error


def store_made(record: WorkRecord, store: FittedStore[Any], item: Identified) -> str:
    """Store something that was made from this work, and return its id."""
    with storing(record, [(store.noun, item.id)]):
        return store.keep(item, is_deletable=True)


def store_given(owner: str, store: FittedStore[Any], item: Identified) -> str:
    """Store something that a visitor typed or loaded, and return its id. Their list has one line for each kind."""
    with _lock:
        record = record_for(owner, page="", fingerprint=store.noun) or WorkRecord(
            new_address(), owner, page="", title=_TITLES[store], fingerprint=store.noun
        )
        return store_made(record, store, item)


def delete(addresses: Iterable[str]) -> set[str]:
    """Deletes this work, and all that was made from it. Returns the addresses of all that went."""
    with _lock:
        stored = work_records.all_records()
        gone = set(addresses)
        records = [*stored, *(work.record for work in _kept.values())]
        while children := {record.address for record in records if record.parent in gone} - gone:
            gone |= children
        for address in gone:
            if work := _kept.pop(address, None):
                work.discard()
            reviews.delete_review(address)
        in_use = {file for record in stored if record.address not in gone for file in record.files}
        for record in stored:
            if record.address in gone:
                for noun, identifier in record.files - in_use:
                    _STORES[noun].discard(identifier)
                work_records.remove_record(record)
    forget_texts()
    return gone
