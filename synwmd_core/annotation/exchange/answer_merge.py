"""Merges one row's answer and its history into a project: never twice, and never over later work."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from synwmd_core.annotation.exchange.answer_edits import RATED, cells_of, differing, merged
from synwmd_core.annotation.exchange.cell_report import RETYPED, Cell, CellReport
from synwmd_core.annotation.exchange.fingerprints import is_of_pair, is_retyped
from synwmd_core.annotation.exchange.incoming import Incoming
from synwmd_core.annotation.exchange.partial_answers import completed
from synwmd_core.annotation.records import GOLD, Answer, Entry
from synwmd_core.annotation.storage.project import current_entry, time_after
from synwmd_core.annotation.storage.queries import Tables

_RECORDED = "what had been shown, and who gave an answer when, is recorded and not chosen"
_UNDONE = "the answer has been undone since the export; export again, and edit that"
_NO_TOKENS = "without “details” it is not known which words it counts; export again, and edit that"
_ON_TOKENS = ("sure", "possible", "marks")


class Row(NamedTuple):
    place: str
    incoming: Incoming
    """Its links and marks already count the tokens of the stored pair."""
    history: list[Entry]
    """The person's stored entries for the pair, oldest first. Adding to them keeps this up to date."""
    older: frozenset[str]
    """The cells that hold an earlier value, where the file cannot tell whether they were edited back to it."""

    def cell(self, key: str) -> Cell:
        return Cell(self.place, key, self.incoming.pair.id, self.incoming.annotator)


class AnswerMerge:
    def __init__(self, tables: Tables, report: CellReport, is_csv: bool) -> None:
        self._tables = tables
        self._report = report
        self._is_csv = is_csv
        self._last_serial = tables.last_serial()
        self._had_pair_edits = tables.has_edited_pairs()
        # By pair and person: the answers of the rows without a time, in the file's order.
        self._undated: dict[tuple[str, str], list[Answer]] = {}
        # Of several rows of one person's for a pair, only the last is meant to be current.
        self._kept: dict[tuple[str, str], list[Cell]] = {}

    def finish(self) -> None:
        self._report.kept += [cell for cells in self._kept.values() for cell in cells]

    def add(self, place: str, incoming: Incoming) -> bool:
        """Whether the row brought an answer, an undoing or a sight of aids that the project lacked."""
        last = incoming.entries[-1]
        history = self._tables.history(last.pair, last.annotator)
        # A person's further rows follow on from their first, so there an earlier value is meant.
        is_first = (last.pair, last.annotator) not in self._kept
        row = Row(place, incoming, history, _older_cells(incoming, history) if is_first else frozenset())
        before = list(history)
        earlier = _continued(last, history)
        past = self._add_past(row)
        if not incoming.said:
            return history != before
        base = self._exported_entry(row, past)
        is_held = base is not None
        if base is None:
            added = self._add_new(row, last, incoming.lacking, earlier)
            if incoming.exported_answer:
                base = added
            elif incoming.said.get("skipped") and last.answer.rating is not None:
                self._report.refused[row.cell("skipped")] = RATED
        is_new = history != before
        edits = self._edits(row, base.answer) if base else {}
        if base and edits:
            self._apply(row, base, edits, past)
        self._note_older_cells(row, edits)
        self._refuse_recorded(row, base if is_held else None)
        return is_new

    def _add_past(self, row: Row) -> list[Entry]:
        """Stores those of the row's earlier answers that are new, and returns the stored entries of all of them."""
        entries = row.incoming.entries
        if row.incoming.said:
            # The last is the row's own answer.
            entries = entries[:-1]
        past: list[Entry] = []
        for entry in entries:
            if original := self._original(row, entry, lacking=frozenset(), taken=past):
                past.append(self._with_later_state(row, original, entry))
            elif added := self._add_new(row._replace(older=frozenset()), entry, lacking=frozenset(), earlier=None):
                past.append(added)
        return past

    def _exported_entry(self, row: Row, past: list[Entry]) -> Entry | None:
        """The answer that the row's edits were made to. None if the row is new to the project."""
        entry = row.incoming.entries[-1]
        exported = row.incoming.exported_answer
        if exported and not exported.time and len(row.history) > len(past):
            # It was typed into an empty row, and the person has answered meanwhile.
            return Entry(entry.pair, entry.annotator, Answer(), time="")
        original = self._original(row, entry, row.incoming.lacking, taken=past)
        return self._with_later_state(row, original, entry) if original else None

    def _original(self, row: Row, entry: Entry, lacking: frozenset[str], taken: Sequence[Entry]) -> Entry | None:
        """The stored entry that this one was exported from. It has the same time, whatever was edited."""
        at_time = [old for old in row.history if old.time == entry.time and old not in taken]
        alike = [old for old in at_time if completed(entry, lacking, old).answer == old.answer]
        if not row.incoming.exported_answer:
            # Another tool's file can give one person's successive answers the same time.
            at_time = [old for old in at_time if old.serial <= self._last_serial]
        return next(iter(alike or at_time), None)

    def _with_later_state(self, row: Row, original: Entry, entry: Entry) -> Entry:
        """Stores that another copy of the project has undone the answer, or has shown more aids after it."""
        shown_later = (original.shown_later | entry.shown_later) - original.shown
        updated = replace(original, undone=original.undone or entry.undone, shown_later=shown_later)
        if updated != original:
            self._tables.update_state(updated)
            row.history[row.history.index(original)] = updated
        return updated

    def _add_new(self, row: Row, entry: Entry, lacking: frozenset[str], earlier: Entry | None) -> Entry | None:
        """Stores the entry, unless the project has it under another time. ``earlier`` gives what is ``lacking``."""
        is_exported = row.incoming.exported_answer is not None
        if not entry.time:
            # Without times, 2, 5, 2 is three answers: the second 2 is new unless there are two already.
            said = self._undated.setdefault((entry.pair, entry.annotator), [])
            if not said or said[-1] != entry.answer:
                said.append(entry.answer)
            alike = sum(completed(entry, lacking, old).answer == old.answer for old in row.history)
            if alike >= said.count(entry.answer) and not is_exported:
                return None
        new = completed(replace(entry, time=entry.time or time_after(row.history)), lacking | row.older, earlier)
        if earlier and earlier.answer == new.answer and "shown_later" in lacking and not is_exported:
            # Another tool has only put its own time on the answer.
            return None
        return self._append(row, new)

    def _append(self, row: Row, entry: Entry) -> Entry:
        stored = self._tables.append(entry)
        row.history.append(stored)
        row.history.sort(key=lambda one: (one.time, one.serial))
        return stored

    def _edits(self, row: Row, exported: Answer) -> dict[str, Any]:
        """The row's cells that were changed after the export."""
        incoming = row.incoming
        said = dict(incoming.said)
        if "marks" in said and said["marks"] is None and exported.marks is not None:
            said["marks"] = frozenset()
        keys = [key for key in differing(said, cells_of(exported), keys=said) if key not in row.older]
        if incoming.exported_answer:
            keys = [key for key in keys if key in incoming.exported_answer.edited]
        return {key: said[key] for key in keys}

    def _apply(self, row: Row, base: Entry, edits: dict[str, Any], past: Sequence[Entry]) -> None:
        current = current_entry(row.history)
        refused = {}
        if self._is_csv and is_retyped(edits.get("note"), base.answer.note):
            refused["note"] = RETYPED
        if self._had_pair_edits and not row.incoming.has_tokens:
            refused |= {key: _NO_TOKENS for key in _ON_TOKENS if edits.get(key)}
        if current is None:
            refused = dict.fromkeys(edits, _UNDONE)
        else:
            usable = {key: value for key, value in edits.items() if key not in refused}
            later = [one for one in row.history if (one.time, one.serial) > (base.time, base.serial)]
            since = [one.answer for one in later if one not in past]
            answer, conflicts = merged(base.answer, usable, current.answer, since)
            refused |= conflicts
            if applied := differing(cells_of(answer), cells_of(current.answer), usable):
                asked = current.links_asked or answer.links != current.answer.links
                self._append(row, replace(current, answer=answer, time=time_after(row.history), links_asked=asked))
                self._report.applied += map(row.cell, applied)
        self._report.refused |= {row.cell(key): reason for key, reason in refused.items()}

    def _note_older_cells(self, row: Row, edits: dict[str, Any]) -> None:
        entry = row.incoming.entries[-1]
        current = current_entry(row.history)
        untouched = [key for key in row.incoming.said if key not in edits]
        now = cells_of(current.answer if current else Answer())
        older = [] if entry.undone else differing(cells_of(entry.answer), now, untouched)
        self._kept[entry.pair, entry.annotator] = [row.cell(key) for key in older]

    def _refuse_recorded(self, row: Row, held: Entry | None) -> None:
        """Refuses edits to what is only recorded, such as the time. ``held`` is the stored entry of the row."""
        incoming = row.incoming
        entry = incoming.entries[-1]
        keys = []
        if exported := incoming.exported_answer:
            keys = [key for key in exported.edited if not is_of_pair(key) and key not in incoming.said]
            if not exported.time:
                keys = [key for key in keys if key != "kind"]
            if entry.annotator != GOLD:
                # Had the project held the answer under another name, the row would not have come here.
                keys = [key for key in keys if key != "annotator"]
            if held is None:
                # A new answer is stored as its row says, but for these.
                fixed = ("time", "suggestions_changed") if exported.time else ("suggestions_changed",)
                keys = [key for key in keys if key in fixed]
        elif held:
            said = completed(entry, incoming.lacking, held)
            keys = [key for key in ("shown", "seconds", "adjudicator") if getattr(said, key) != getattr(held, key)]
        self._report.refused |= dict.fromkeys(map(row.cell, keys), _RECORDED)


def _continued(entry: Entry, history: list[Entry]) -> Entry | None:
    """The stored answer that the entry is a new version of: the one that stood at its time."""
    return current_entry([old for old in history if not entry.time or old.time <= entry.time])


def _older_cells(incoming: Incoming, history: list[Entry]) -> frozenset[str]:
    """The cells that would bring back an earlier value, in a row that does not tell which answer it was made from."""
    entry = incoming.entries[-1]
    is_whole_export = bool(entry.time) and "shown_later" not in incoming.lacking
    earlier = _continued(entry, history)
    if incoming.exported_answer or is_whole_export or earlier is None:
        return frozenset()
    said = cells_of(entry.answer)
    changed = differing(said, cells_of(earlier.answer), incoming.said)
    before = [cells_of(old.answer) for old in history if not entry.time or old.time <= entry.time]
    return frozenset(key for key in changed for old in before if not differing(said, old, [key]))
