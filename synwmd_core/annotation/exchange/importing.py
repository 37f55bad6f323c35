"""Merging a file into a project: all of it or none, and never anything twice."""

import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from synwmd_core.annotation.exchange.json_records import Incoming, is_project_record, read_record, read_rules
from synwmd_core.annotation.exchange.reading import at_line, numbered_records
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.retokenising import carry_links
from synwmd_core.annotation.storage.project import Project, new_project, standing, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import Source
from synwmd_core.support import progress
from synwmd_core.text.links import read_links


@dataclass
class Summary:
    pairs: int = 0
    answers: int = 0
    """Records that brought something new."""
    known: int = 0
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        known = f" Already in the project: {counted(self.known, 'answer')}." if self.known else ""
        return f"Added {counted(self.pairs, 'pair')} and {counted(self.answers, 'answer')}.{known}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def import_new(path: Path, source: Source, rules: ProjectSettings) -> Summary:
    with new_project(path, rules) as project:
        return import_file(project, source)


def import_file(project: Project, source: Source) -> Summary:
    summary = Summary()
    # Reading comes first, so that annotators are kept waiting only for the merge.
    own_rules = project.rules
    rules, lines = _read(source, own_rules, summary.notes)
    with project.writing() as tables:
        if rules:
            with at_line(source, rules[0]):
                summary.notes += _merge_rules(tables, rules[1])
        elif tables.rules.scale != own_rules.scale:
            raise InputError("The project's scale changed during the import. Import the file again.")
        merge = _Merge(tables, summary)
        with progress.task("Importing", len(lines), unit=" records") as advance:
            for number, incoming in lines:
                with at_line(source, number):
                    merge.add(incoming)
                advance(1)
        summary.notes += _lookalike_names(tables.annotators()) if summary.answers else []
    if merge.superseded:
        summary.notes.append(
            f"In {counted(merge.superseded, 'case')} the project has a later answer than the file, and keeps it."
        )
    return summary


def import_links(project: Project, source: Source, annotator: str) -> Summary:
    """Pharaoh lines, one for each pair in the project's order, become one person's links. Ratings stay."""
    summary, name = Summary(), read_name(annotator)
    lines = [line for _, line in Text(source).lines()]
    with project.writing() as tables:
        count = tables.count_pairs()
        if len(lines) < count or any(line.strip() for line in lines[count:]):
            raise InputError(
                f"{source.name} has {counted(len(lines), 'line')}, and the project {counted(count, 'pair')}. "
                "Give one line of links for each pair, and an empty one where there are none."
            )
        for number, (pair, line) in enumerate(zip(list(tables.pairs()), lines, strict=False), start=1):
            with at_line(source, number):
                links = read_links(line, pair.lengths, "It")
            if not line.strip():
                continue
            history = tables.history(pair.id, name)
            if any(entry.answer.links == links for entry in history):
                summary.known += 1
                continue
            current = standing(history) or Entry(pair.id, name, Answer(), "")
            tables.append(replace(current, answer=replace(current.answer, links=links), time=time_after(history)))
            summary.answers += 1
    return summary


def _read(
    source: Source, own: ProjectSettings, notes: list[str]
) -> tuple[tuple[int, ProjectSettings] | None, list[tuple[int, Incoming]]]:
    rules: tuple[int, ProjectSettings] | None = None
    lines: list[tuple[int, Incoming]] = []
    pairs: dict[str, ProjectPair] = {}
    # A sorted sheet, or files joined together, can have the settings anywhere.
    for number, record in numbered_records(source, notes):
        if is_project_record(record):
            with at_line(source, number):
                found = read_rules(record)
                if rules and rules[1].scale != found.scale:
                    raise InputError("It sets another scale than the lines above. Import each project apart.")
                rules = rules or (number, found)
    scale = (rules[1] if rules else own).rating_scale
    with progress.task("Checking", None, unit=" records") as advance:
        for number, record in numbered_records(source, []):
            if not is_project_record(record):
                with at_line(source, number):
                    incoming = read_record(record, scale, pairs)
                pairs.setdefault(incoming.pair.id, incoming.pair)
                lines.append((number, incoming))
                if len(lines) % 1_000 == 0:
                    advance(1_000)
    if not rules and not lines:
        raise InputError(f"{source.name} holds no records. Choose a file made by: synwmd project export")
    return rules, lines


def _lookalike_names(names: list[str]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().strip("."), []).append(name)
    return [
        f"{' and '.join(map(repr, alike))} count as different annotators. If they are one person, spell the name "
        "alike in an export and import that into a new project."
        for alike in spellings.values()
        if len(alike) > 1
    ]


def _merge_rules(tables: Tables, incoming: ProjectSettings) -> list[str]:
    """A project without answers takes the file's settings, though never at the cost of its guidelines."""
    own = tables.rules
    if tables.has_entries() and incoming.scale == own.scale:
        return [] if incoming == own else ["The file's settings differ from the project's, which were kept."]
    tables.set_rules(replace(incoming, guidelines=own.guidelines or incoming.guidelines))
    return [] if tables.rules == own else ["The project took over the file's settings."]


class _Merge:
    def __init__(self, tables: Tables, summary: Summary) -> None:
        self._tables = tables
        self._summary = summary
        self._undated: dict[tuple[str, str], list[Answer]] = {}
        self._outcomes: dict[tuple[str, str], bool] = {}

    @property
    def superseded(self) -> int:
        return sum(self._outcomes.values())

    def add(self, incoming: Incoming) -> None:
        pair = self._stored_pair(incoming)
        if not incoming.entries:
            return
        entries = [_carried(entry, incoming.pair, pair) for entry in incoming.entries]
        last = entries[-1]
        history = self._tables.history(pair.id, last.annotator)
        changes = sum(self._add_entry(entry, history) for entry in entries)
        self._summary.answers += bool(changes)
        self._summary.known += not changes
        current = standing(history)
        self._outcomes[pair.id, last.annotator] = not last.undone and (not current or current.answer != last.answer)

    def _stored_pair(self, incoming: Incoming) -> ProjectPair:
        pair = incoming.pair
        stored = self._tables.pair(pair.id)
        if stored is None:
            self._tables.add_pairs([pair])
            self._summary.pairs += 1
            return pair
        if (stored.a.text, stored.b.text) != (pair.a.text, pair.b.text):
            raise InputError(
                f"The id {pair.id[:40]!r} already belongs to other sentences. Give this pair its own id, or "
                "spell its sentences exactly as before."
            )
        merged = stored if stored.disagreement is not None else replace(stored, disagreement=pair.disagreement)
        if incoming.has_tokens and (stored.a, stored.b) != (pair.a, pair.b) and not self._tables.history(pair.id):
            merged = replace(merged, a=pair.a, b=pair.b)
        if merged != stored:
            self._tables.update_pair(merged)
        return merged

    def _add_entry(self, entry: Entry, history: list[Entry]) -> bool:
        """Keeps ``history`` up to date, and says whether anything changed."""
        same = [old for old in history if old.answer == entry.answer and entry.time in ("", old.time)]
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
            later = (old.shown_later | entry.shown_later) - old.shown
            merged = replace(old, undone=old.undone or entry.undone, shown_later=later)
            if merged != old:
                self._tables.mark(merged)
                history[history.index(old)] = merged
            return merged != old
        history.append(self._tables.append(entry))
        history.sort(key=lambda stored: (stored.time, stored.serial))
        return True


def _carried(entry: Entry, source: ProjectPair, target: ProjectPair) -> Entry:
    if (source.a, source.b) == (target.a, target.b):
        return entry
    links = carry_links(entry.answer.links, source, target)
    suggested = None if entry.suggested is None else carry_links(entry.suggested, source, target)
    return replace(entry, answer=replace(entry.answer, links=links), suggested=suggested)
