"""Adds a file's records to a project, and never anything twice."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from synwmd_core.annotation.exchange.answer_merge import AnswerMerge
from synwmd_core.annotation.exchange.cell_report import Cell, CellReport, first_few
from synwmd_core.annotation.exchange.fingerprints import fingerprint, is_of_pair, is_retyped
from synwmd_core.annotation.exchange.incoming import Incoming
from synwmd_core.annotation.exchange.origins import Origin, Origins, is_exact
from synwmd_core.annotation.exchange.pair_edits import PairEdits
from synwmd_core.annotation.records import GOLD, Entry, ProjectPair
from synwmd_core.annotation.retokenising import TokenMapping, is_version_of
from synwmd_core.annotation.review.gold import gold_columns, gold_rows, gold_set
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.support.wording import counted
from synwmd_core.tables.writing import Value
from synwmd_core.text.links import LinkSet

_NO_ANSWER = "the row has no answer; give it an annotator and a rating"
_WORKED_OUT = "it is not the project's gold, which is worked out from the answers; adjudicate the pair to change that"


@dataclass
class Summary:
    pairs: int = 0
    answers: int = 0
    """Records that brought something new."""
    known: int = 0
    """Records whose answer the project had already."""
    cells: CellReport = field(default_factory=CellReport)
    notes: list[str] = field(default_factory=list)

    @property
    def edits(self) -> int:
        return len(self.cells.applied)

    def __str__(self) -> str:
        parts = [f"Added {counted(self.pairs, 'pair')} and {counted(self.answers, 'answer')}."]
        if self.edits:
            parts.append(f"Changed {counted(self.edits, 'cell')}.")
        if self.cells.refused:
            parts.append(f"Refused {counted(len(self.cells.refused), 'edit')}.")
        if self.known:
            parts.append(f"Already in the project: {counted(self.known, 'answer')}.")
        return " ".join(parts)


class Merge:
    def __init__(self, tables: Tables, summary: Summary, is_csv: bool) -> None:
        self._tables = tables
        self._summary = summary
        self._is_csv = is_csv
        self._origins = Origins(tables)
        self._pairs = PairEdits(tables, summary.cells, is_csv)
        self._answers = AnswerMerge(tables, summary.cells, is_csv)
        # Sets that keep their order.
        self._corrected: dict[str, None] = {}
        self._lost: dict[str, None] = {}
        self._unverified: dict[str, None] = {}

    def add(self, place: str, incoming: Incoming) -> None:
        if origin := self._origins.elsewhere(incoming):
            if not (self._is_csv and _is_only_retyped(incoming, origin)):
                self._refuse_row(place, incoming, origin)
                return
            incoming = _moved(incoming, origin)
        pair = self._stored_pair(incoming)
        self._pairs.add(place, incoming, pair)
        if incoming.gold:
            self._refuse_gold_edits(place, incoming, pair.id)
        if incoming.exported and not incoming.said:
            keys = (key for key in incoming.exported.edited if not is_of_pair(key))
            self._summary.cells.refused |= {Cell(place, key, pair.id): _NO_ANSWER for key in keys}
        if not incoming.entries:
            return
        if incoming.is_unverified:
            self._unverified[pair.id] = None
        edits = self._summary.edits
        if self._answers.add(place, self._on_tokens_of(pair, incoming)):
            self._summary.answers += 1
        elif edits == self._summary.edits:
            self._summary.known += 1

    def finish(self) -> None:
        self._answers.finish()
        for stored, edited in self._pairs.edited_pairs():
            self._tables.update_pair(edited)
            if (stored.a, stored.b) != (edited.a, edited.b):
                mapping = TokenMapping(stored, edited)
                for entry in self._tables.history(stored.id):
                    self._tables.update_links_and_marks(self._carried(mapping, entry))
                self._corrected[stored.id] = None

    def notes(self) -> list[str]:
        notes = self._summary.cells.notes()
        if self._corrected:
            corrected = first_few(list(self._corrected))
            notes.append(f"These pairs have corrected sentences, and their links were carried over: {corrected}.")
        if self._lost:
            notes.append(f"These were dropped, because their words are gone: {', '.join(self._lost)}.")
        if self._unverified:
            notes.append(
                "These pairs have links but empty “details”. If their sentences were edited, check their links: "
                f"{first_few(list(self._unverified))}."
            )
        return notes

    def _refuse_gold_edits(self, place: str, incoming: Incoming, pair_id: str) -> None:
        """A pair without gold is passed over, since its row may be another project's."""
        for key, now in self._gold_rows.get(pair_id, {}).items():
            given = incoming.gold.get(key, now)
            if fingerprint(given) != fingerprint(now) and not is_retyped(given, str(now)):
                self._summary.cells.refused[Cell(place, key, pair_id)] = _WORKED_OUT

    @cached_property
    def _gold_rows(self) -> dict[str, dict[str, Value]]:
        """The gold set's cells as they would be exported, by id."""
        rules = self._tables.rules
        rows = gold_rows(gold_set(self._tables), rules, others=())
        return {str(row[0]): dict(zip(gold_columns(rules), row, strict=True)) for row in rows}

    def _refuse_row(self, place: str, incoming: Incoming, origin: Origin) -> None:
        """Refuses a row whose id or annotator was edited.

        Its other edits go too: it may be a copy of the row, filled in for someone or something else.
        """
        if origin.pair != incoming.pair.id:
            key, reason = "id", f"the row is of pair {origin.pair}, and ids stay as they are"
        else:
            key = "kind" if GOLD in (origin.annotator, incoming.annotator) else "annotator"
            reason = "an answer stays with the person who gave it"
        remedy = "import the file into a new project to correct it, or add a row of your own for something new"
        refused = self._summary.cells.refused
        refused[Cell(place, key, *origin)] = f"{reason}, so nothing on the row was taken; {remedy}"
        edited = incoming.exported.edited if incoming.exported else ()
        for other in edited:
            if other != key:
                whose = None if is_of_pair(other) else origin.annotator
                refused[Cell(place, other, origin.pair, whose)] = f"the row's “{key}” was edited too"

    def _on_tokens_of(self, pair: ProjectPair, incoming: Incoming) -> Incoming:
        mapping = TokenMapping(incoming.pair, pair)
        said = dict(incoming.said)
        for key in said.keys() & {"sure", "possible"}:
            said[key] = mapping.links(LinkSet(said[key])).sure
        if "marks" in said:
            said["marks"] = mapping.marks(said["marks"])
        return replace(incoming, entries=tuple(self._carried(mapping, one) for one in incoming.entries), said=said)

    def _carried(self, mapping: TokenMapping, entry: Entry) -> Entry:
        self._lost |= dict.fromkeys(
            f"{words} in pair {entry.pair} ({entry.annotator or 'gold'})" for words in mapping.lost(entry)
        )
        return mapping.entry(entry)

    def _stored_pair(self, incoming: Incoming) -> ProjectPair:
        """The project's pair for the row, which is added if it is new."""
        pair = incoming.corrected or incoming.pair
        stored = self._tables.pair(pair.id)
        if stored is None:
            self._tables.add_pairs([pair])
            self._summary.pairs += 1
            if incoming.corrected:
                self._corrected[pair.id] = None
            return pair
        if (stored.a.text, stored.b.text) != (pair.a.text, pair.b.text):
            if not self._is_other_wording(stored, incoming):
                raise InputError(
                    f"The id {stored.id[:40]!r} already belongs to other sentences. Give this pair its own id, or "
                    "spell its sentences as before."
                )
            return stored
        merged = stored if stored.disagreement is not None else replace(stored, disagreement=pair.disagreement)
        if incoming.has_tokens and (stored.a, stored.b) != (pair.a, pair.b) and not self._tables.history(pair.id):
            merged = replace(merged, a=pair.a, b=pair.b)
        if merged != stored:
            self._tables.update_pair(merged)
        return merged

    def _is_other_wording(self, stored: ProjectPair, incoming: Incoming) -> bool:
        """Whether the row is of the stored pair, and one of the two was corrected after the export."""
        exported, pair = incoming.exported, incoming.pair
        if exported:
            unchanged = [exported.was("sentence1", stored.a.text), exported.was("sentence2", stored.b.text)]
            # One sentence in common does not show that an answer was given to this pair.
            if all(unchanged) or (any(unchanged) and not incoming.entries):
                return True
        if incoming.corrected and (stored.a.tokens, stored.b.tokens) == (pair.a.tokens, pair.b.tokens):
            return True
        if not (exported or incoming.is_export):
            return False
        times = {entry.time for entry in self._tables.history(stored.id) if is_exact(entry.time)}
        is_held = any(entry.time in times for entry in incoming.entries)
        return is_held or stored.id in self._corrected or is_version_of(stored, pair)


def _is_only_retyped(incoming: Incoming, origin: Origin) -> bool:
    both = [(incoming.pair.id, origin.pair)]
    if origin.annotator is not None:
        both.append((incoming.annotator or "", origin.annotator))
    return all(one == other or is_retyped(one, other) for one, other in both)


def _moved(incoming: Incoming, origin: Origin) -> Incoming:
    entries = tuple(
        replace(entry, pair=origin.pair, annotator=origin.annotator or entry.annotator) for entry in incoming.entries
    )
    corrected = replace(incoming.corrected, id=origin.pair) if incoming.corrected else None
    return replace(incoming, pair=replace(incoming.pair, id=origin.pair), corrected=corrected, entries=entries)
