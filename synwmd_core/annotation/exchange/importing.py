"""Merging a file into a project: all of it or none, and never anything twice."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from synwmd_core.annotation.exchange.json_records import (
    Incoming,
    has_lost_its_tokens,
    is_project_record,
    read_record,
    read_rules,
)
from synwmd_core.annotation.exchange.label_studio import fitting_settings
from synwmd_core.annotation.exchange.merging import Merge, Summary, counted
from synwmd_core.annotation.exchange.reading import at_line, numbered_records
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.storage.project import Project, new_project, standing, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.errors import InputError
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import Source
from synwmd_core.support import progress
from synwmd_core.text.links import read_links


def import_new(path: Path, source: Source, rules: ProjectSettings, columns: Sequence[str] | None = None) -> Summary:
    with new_project(path, rules) as project:
        return import_file(project, source, columns, is_new=True)


def import_file(
    project: Project, source: Source, columns: Sequence[str] | None = None, is_new: bool = False
) -> Summary:
    summary = Summary()
    # Reading comes first, so that annotators are kept waiting only for the merge.
    own_rules = project.rules
    rules, lines = _read(project, source, columns, is_new, summary.notes)
    with project.writing() as tables:
        if rules:
            with at_line(source, rules[0]):
                summary.notes += _merge_rules(tables, rules[1])
        elif tables.rules.scale != own_rules.scale:
            raise InputError("The project's scale changed during the import. Import the file again.")
        merge = Merge(tables, summary)
        with progress.task("Importing", len(lines), unit=" records") as advance:
            for number, incoming in lines:
                with at_line(source, number):
                    merge.add(incoming)
                advance(1)
        summary.notes += _lookalike_names(tables.annotators()) if summary.answers else []
    summary.notes += merge.notes()
    return summary


def import_links(project: Project, source: Source, annotator: str) -> Summary:
    """Pharaoh lines, one for each pair in the project's order, become one person's links. Ratings stay."""
    summary, name = Summary(), read_name(annotator)
    lines = [line for _, line in Text(source).lines()]
    with project.writing() as tables:
        count = tables.count_pairs() + len(tables.check_questions())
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
            tables.append(
                replace(
                    current, answer=replace(current.answer, links=links), time=time_after(history), links_asked=True
                )
            )
            summary.answers += 1
    return summary


def _read(
    project: Project, source: Source, columns: Sequence[str] | None, is_new: bool, notes: list[str]
) -> tuple[tuple[int, ProjectSettings] | None, list[tuple[int, Incoming]]]:
    rules: tuple[int, ProjectSettings] | None = None
    last, bare, is_foreign = None, set(), True
    # A sorted sheet, or files joined together, can have the settings anywhere.
    for number, record in numbered_records(source, notes, columns):
        is_foreign &= record.get("kind") in (None, "gold")
        if is_project_record(record) and record != last:
            with at_line(source, number):
                last, found = record, read_rules(record)
                if rules and not rules[1].keeps_ratings_of(found):
                    raise InputError("It sets another scale than the lines above. Import each project apart.")
                rules = rules or (number, found)
        elif has_lost_its_tokens(record):
            bare.add(str(record.get("id")))
    own = project.rules
    if is_new and not rules and is_foreign:
        fitting = fitting_settings((record for _, record in numbered_records(source, [], columns)), own)
        rules = None if fitting == own else (1, fitting)
    elif is_new and not rules:
        notes.append("The file has lost its settings, so the guidelines and the scale are the defaults. Check them.")
    in_force = rules[1] if rules else own
    pairs: dict[str, ProjectPair] = {}

    def earlier(pair_id: str) -> ProjectPair | None:
        if pair_id in pairs or pair_id not in bare:
            return pairs.get(pair_id)
        with project.reading() as tables:
            return tables.pair(pair_id)

    for number, record in numbered_records(source, [], columns) if bare else ():
        if str(record.get("id")) in bare and record.get("tokens1"):
            with at_line(source, number):
                pairs.setdefault(str(record["id"]), read_record(record, in_force, pairs.get).pair)
    lines: list[tuple[int, Incoming]] = []
    with progress.task("Checking", None, unit=" records") as advance:
        for number, record in numbered_records(source, [], columns):
            if not is_project_record(record):
                with at_line(source, number):
                    incoming = read_record(record, in_force, earlier)
                # Many answers share one pair, which is then held once.
                known = pairs.setdefault(incoming.pair.id, incoming.pair)
                lines.append((number, replace(incoming, pair=known) if known == incoming.pair else incoming))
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
    if tables.has_entries() and own.keeps_ratings_of(incoming):
        return [] if incoming == own else ["The file's settings differ from the project's, which were kept."]
    tables.set_rules(replace(incoming, guidelines=own.guidelines or incoming.guidelines))
    return [] if tables.rules == own else ["The project took over the file's settings."]
