"""Adds a file's records to a project, and never anything twice."""

from dataclasses import dataclass, field, replace

from synwmd_core.annotation.exchange.json_records import Incoming
from synwmd_core.annotation.exchange.pair_edits import PairEdits
from synwmd_core.annotation.exchange.partial_answers import completed
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.retokenising import Carrier, is_version_of
from synwmd_core.annotation.storage.project import standing, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError

_NAMED = 8


@dataclass
class Summary:
    pairs: int = 0
    answers: int = 0
    """Records that brought something new."""
    known: int = 0
    edits: int = 0
    """Cells of pairs that were changed."""
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        known = f" Already in the project: {counted(self.known, 'answer')}." if self.known else ""
        edits = f" Changed {counted(self.edits, 'cell')}." if self.edits else ""
        return f"Added {counted(self.pairs, 'pair')} and {counted(self.answers, 'answer')}.{edits}{known}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


class Merge:
    def __init__(self, tables: Tables, summary: Summary) -> None:
        self._tables = tables
        self._summary = summary
        self._undated: dict[tuple[str, str], list[Answer]] = {}
        self._outcomes: dict[tuple[str, str], bool] = {}
        # Sets that keep their order.
        self._corrected: dict[str, None] = {}
        self._outdated: dict[str, None] = {}
        self._lost: dict[str, None] = {}
        self._unverified: dict[str, None] = {}
        self._edits = PairEdits()

    def finish(self) -> None:
        self._edits.apply(self._tables)
        self._summary.edits = len(self._edits.applied)

    def notes(self) -> list[str]:
        notes = []
        if superseded := sum(self._outcomes.values()):
            notes.append(
                f"In {counted(superseded, 'case')} the project has a later answer than the file, and keeps it."
            )
        for items, opening in (
            (dict.fromkeys(self._edits.applied), "These were changed"),
            (dict.fromkeys(self._edits.refused), "These edits were refused"),
            (self._corrected, "These pairs have corrected sentences, and their links were carried over"),
            (self._outdated, "The file has an older wording of these pairs. The project's was kept"),
            (self._lost, "These were dropped, because their words are gone"),
            (
                self._unverified,
                "These pairs have links but empty “details”. If their sentences were edited, check their links",
            ),
        ):
            if items:
                more = f" and {len(items) - _NAMED:,} more" if len(items) > _NAMED else ""
                notes.append(f"{opening}: {', '.join(list(items)[:_NAMED])}{more}.")
        return notes

    def _carried(self, carrier: Carrier, entry: Entry) -> Entry:
        self._lost |= dict.fromkeys(
            f"{words} in pair {entry.pair} ({entry.annotator or 'gold'})" for words in carrier.lost(entry)
        )
        return carrier.entry(entry)

    def add(self, incoming: Incoming) -> None:
        pair = self._stored_pair(incoming)
        self._edits.add(pair.id, incoming.cells)
        if not incoming.entries:
            return
        if incoming.is_unverified:
            self._unverified[pair.id] = None
        carrier = Carrier(incoming.pair, pair)
        entries = [self._carried(carrier, entry) for entry in incoming.entries]
        last = entries[-1]
        history = self._tables.history(pair.id, last.annotator)
        earlier = _continued(last, history)
        changes = sum(self._add_entry(entry, history) for entry in entries[:-1])
        changes += self._add_entry(last, history, incoming.lacking, earlier)
        self._summary.answers += bool(changes)
        self._summary.known += not changes
        current = standing(history)
        is_current = current is not None and completed(last, incoming.lacking, current).answer == current.answer
        self._outcomes[pair.id, last.annotator] = not (last.undone or is_current)

    def _stored_pair(self, incoming: Incoming) -> ProjectPair:
        pair = incoming.corrected or incoming.pair
        stored = self._tables.pair(pair.id)
        if stored is None:
            self._tables.add_pairs([pair])
            self._summary.pairs += 1
            self._corrected |= {pair.id: None} if incoming.corrected else {}
            return pair
        if (stored.a.text, stored.b.text) != (pair.a.text, pair.b.text):
            return self._reconciled(stored, incoming)
        merged = stored if stored.disagreement is not None else replace(stored, disagreement=pair.disagreement)
        if incoming.has_tokens and (stored.a, stored.b) != (pair.a, pair.b) and not self._tables.history(pair.id):
            merged = replace(merged, a=pair.a, b=pair.b)
        if merged != stored:
            self._tables.update_pair(merged)
        return merged

    def _reconciled(self, stored: ProjectPair, incoming: Incoming) -> ProjectPair:
        """For one id with two wordings: a correction of the project's, or a row from before such a correction."""
        exported, corrected = incoming.pair, incoming.corrected
        if corrected and (stored.a.tokens, stored.b.tokens) == (exported.a.tokens, exported.b.tokens):
            corrected = replace(stored, a=corrected.a, b=corrected.b)
            carrier = Carrier(stored, corrected)
            self._tables.update_pair(corrected)
            for entry in self._tables.history(stored.id):
                self._tables.retoken(self._carried(carrier, entry))
            self._corrected[stored.id] = None
            return corrected
        is_exported = incoming.has_tokens and all(entry.time for entry in incoming.entries)
        if corrected or not (stored.id in self._corrected or (is_exported and is_version_of(stored, exported))):
            raise InputError(
                f"The id {stored.id[:40]!r} already belongs to other sentences. Give this pair its own id, or "
                "spell its sentences as before."
            )
        if stored.id not in self._corrected:
            self._outdated[stored.id] = None
        return stored

    def _add_entry(
        self, entry: Entry, history: list[Entry], lacking: frozenset[str] = frozenset(), earlier: Entry | None = None
    ) -> bool:
        """Keeps ``history`` up to date, and says whether anything changed. ``earlier`` gives what is ``lacking``."""
        alike = [old for old in history if completed(entry, lacking, old).answer == old.answer]
        same = [old for old in alike if entry.time in ("", old.time)]
        if not entry.time:
            # Without times, 2, 5, 2 is three answers: the second 2 is new unless there are two already.
            said = self._undated.setdefault((entry.pair, entry.annotator), [])
            if said[-1:] != [entry.answer]:
                said.append(entry.answer)
            if len(same) >= said.count(entry.answer):
                return False
            entry = replace(entry, time=time_after(history))
        elif same:
            old = same[0]
            if all(_circumstances(completed(entry, lacking, one)) != _circumstances(one) for one in same):
                self._edits.refused.append(
                    f"what had been shown, or the time taken, in pair {entry.pair} (it is recorded, not chosen)"
                )
            later = (old.shown_later | entry.shown_later) - old.shown
            merged = replace(old, undone=old.undone or entry.undone, shown_later=later)
            if merged != old:
                self._tables.mark(merged)
                history[history.index(old)] = merged
            return merged != old
        elif "shown_later" in lacking and earlier in alike:
            # Another tool has only put its own time on the answer.
            return False
        history.append(self._tables.append(completed(entry, lacking, earlier)))
        history.sort(key=lambda stored: (stored.time, stored.serial))
        return True


def _continued(entry: Entry, history: list[Entry]) -> Entry | None:
    """The stored answer that the entry is a new version of: the one that stood at its time."""
    return standing([old for old in history if not entry.time or old.time <= entry.time])


def _circumstances(entry: Entry) -> tuple[object, ...]:
    return entry.shown, entry.seconds, entry.adjudicator
