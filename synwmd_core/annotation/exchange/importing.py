"""Merging a file into a project: all of it or none, and never anything twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from synwmd_core.annotation.exchange.cell_report import Cell, first_few
from synwmd_core.annotation.exchange.json_records import (
    Incoming,
    Record,
    has_lost_its_tokens,
    is_project_record,
    read_record,
    read_rules,
)
from synwmd_core.annotation.exchange.label_studio import controls
from synwmd_core.annotation.exchange.label_studio.reading import TaskReader, settings_in
from synwmd_core.annotation.exchange.label_studio.tasks import SpareIds, TaskFile, read_tasks, refuse_if_names_are_lost
from synwmd_core.annotation.exchange.merging import Merge, Summary, counted
from synwmd_core.annotation.exchange.plain_ratings import settings_for
from synwmd_core.annotation.exchange.reading import at_line, is_json, numbered_records
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.storage.project import Project, new_project, standing, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.annotation.storage.team import name_key
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import is_binary_table
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links

Records = Callable[[], Iterable[tuple[int, Record]]]
"""Reads the file anew, with each record's line, row or task."""
FileRules = tuple[int, ProjectSettings] | None
"""The settings that a file brings, with their line."""


@dataclass(frozen=True)
class TaskOptions:
    """What a file of Label Studio's does not say for itself."""

    columns: Sequence[str] | None = None
    """The keys of the two texts."""
    control: str | None = None
    ends: controls.Range | None = None
    """The control's values for unrelated and for the same."""
    keeps_scale: bool = False
    """Whether a new project's scale was chosen, and is not to follow the file."""


def import_new(path: Path, source: Source, rules: ProjectSettings, options: TaskOptions | None = None) -> Summary:
    with new_project(path, rules) as project:
        return import_file(project, source, options, is_new=True)


def import_file(project: Project, source: Source, options: TaskOptions | None = None, is_new: bool = False) -> Summary:
    summary, options = Summary(), options or TaskOptions()
    with project.reading() as tables:
        tables.refuse_if_archived()
        own_rules = tables.rules
    # Reading comes first, so that annotators are kept waiting only for the merge.
    bare: set[str] = set()
    unit = "line" if is_json(source) else "row"
    if (tasks := read_tasks(source, summary.notes)) is not None:
        rules, records = _tasks(project, source, tasks, options, is_new, summary.notes)
        unit = "task"
    elif options.control is not None or options.ends is not None:
        raise InputError(f"{source.name} is not Label Studio's JSON, so it has no controls. Leave out their options.")
    else:
        rules, bare = _own_rules(source, unit, own_rules, is_new, summary.notes)
        records = partial(numbered_records, source, [])
    lines = _read(project, source, unit, records, rules[1] if rules else own_rules, bare)
    if not rules and not lines:
        raise InputError(f"{source.name} holds no records. Choose a file made by: synwmd project export")
    with project.editing() as tables:
        if rules:
            with at_line(source, rules[0], unit):
                summary.notes += _merge_rules(tables, rules[1], [incoming for _, incoming in lines])
        elif tables.rules.scale != own_rules.scale:
            raise InputError("The project's scale changed during the import. Import the file again.")
        merge = Merge(tables, summary, is_csv=unit == "row" and not is_binary_table(source))
        with progress.task("Importing", len(lines), unit=" records") as advance:
            for number, incoming in lines:
                with at_line(source, number, unit):
                    merge.add(f"{unit} {number}", incoming)
                advance(1)
        merge.finish()
        summary.notes += _lookalike_names(tables.annotators()) if summary.answers else []
    summary.notes += merge.notes()
    return summary


def import_links(project: Project, source: Source, annotator: str) -> Summary:
    """Pharaoh lines, one for each pair in the project's order, become one person's links. Ratings stay."""
    summary, name = Summary(), read_name(annotator)
    lines = [line for _, line in Text(source).lines()]
    with project.editing() as tables:
        count = tables.count_pairs() + len(tables.check_questions())
        if len(lines) < count or any(line.strip() for line in lines[count:]):
            raise InputError(
                f"{source.name} has {counted(len(lines), 'line')}, and the project {counted(count, 'pair')}. "
                "Give one line of links for each pair, and an empty one where there are none."
            )
        for number, (pair, line) in enumerate(zip(list(tables.pairs()), lines, strict=False), start=1):
            with at_line(source, number):
                links = read_links(line, pair.lengths, "It")
            history = tables.history(pair.id, name)
            current = standing(history) or Entry(pair.id, name, Answer(), "")
            # Nothing in the file tells an old line from an edited one, so earlier links never come back.
            if not line.strip() or any(entry.answer.links == links for entry in history):
                summary.known += bool(line.strip())
                if current.answer.links != links:
                    summary.cells.kept.append(Cell(f"line {number}", "links", pair.id, name))
                continue
            tables.append(
                replace(
                    current, answer=replace(current.answer, links=links), time=time_after(history), links_asked=True
                )
            )
            summary.answers += 1
    summary.notes += summary.cells.notes()
    return summary


def survey_of(source: Source, notes: list[str]) -> controls.Survey | None:
    """None unless the file is Label Studio's."""
    file = read_tasks(source, notes)
    return None if file is None else _survey(source, file)


def _survey(source: Source, file: TaskFile) -> controls.Survey:
    survey = controls.Survey()
    for number, task in enumerate(file.tasks, start=1):
        with at_line(source, number, "task"):
            survey.add(task)
    return survey


def _tasks(
    project: Project, source: Source, file: TaskFile, options: TaskOptions, is_new: bool, notes: list[str]
) -> tuple[FileRules, Records]:
    survey = _survey(source, file)
    with project.reading() as tables:
        own, stored = tables.rules, tables.sentences()
        if file.is_min:
            refuse_if_names_are_lost(file, tables, source.name)
    control, rules = survey.chosen(options.control), None
    ends = controls.range_of(control, options.ends, survey.is_ours) if control else None
    for number, task in enumerate(file.tasks if survey.is_ours else (), start=1):
        with at_line(source, number, "task"):
            if rules is None and (settings := settings_in(task)):
                rules = number, read_rules(settings)
    if is_new and control and not (rules or options.keeps_scale or own.scale != ProjectSettings.scale):
        rules = _guessed(controls.fitting_settings(control, ends, own), own, notes)
    scale = (rules[1] if rules else own).rating_scale
    reader = TaskReader(survey, control, ends, scale, options.columns, SpareIds(stored, file))
    notes += reader.notes()

    def records() -> Iterable[tuple[int, Record]]:
        for number, task in enumerate(file.tasks, start=1):
            with at_line(source, number, "task"):
                converted = reader.records(task)
            yield from ((number, record) for record in converted)

    return rules, records


def _guessed(fitting: ProjectSettings, own: ProjectSettings, notes: list[str]) -> FileRules:
    if fitting.scale == "labels":
        notes.append(f"The ratings were taken as labels: {', '.join(fitting.levels)}.")
    return None if fitting == own else (1, fitting)


def _own_rules(
    source: Source, unit: str, own: ProjectSettings, is_new: bool, notes: list[str]
) -> tuple[FileRules, set[str]]:
    """The file's settings, and the ids of its rows that have lost their tokens."""
    rules: FileRules = None
    last, bare, is_foreign, ratings, others = None, set(), True, [], []
    # A sorted sheet, or files joined together, can have the settings anywhere.
    for number, record in numbered_records(source, notes):
        is_foreign &= record.get("kind") in (None, "gold")
        if is_project_record(record) and record != last:
            with at_line(source, number, unit):
                last, found = record, read_rules(record)
                if rules and not rules[1].keeps_ratings_of(found):
                    raise InputError("It sets another scale than the lines above. Import each project apart.")
                rules = rules or (number, found)
                if found != rules[1]:
                    others.append(f"{unit} {number}")
        elif has_lost_its_tokens(record):
            bare.add(str(record.get("id")))
        else:
            ratings.append(record.get("rating"))
    if rules and others:
        notes.append(f"The settings of {unit} {rules[0]} were read, and not the other ones of {first_few(others)}.")
    if is_new and not rules and not is_foreign:
        notes.append("The file has lost its settings, so the guidelines and the scale are the defaults. Check them.")
    elif is_new and not rules and own.scale == ProjectSettings.scale:
        rules = _guessed(settings_for(ratings, own), own, notes)
    return rules, bare


def _read(
    project: Project, source: Source, unit: str, records: Records, in_force: ProjectSettings, bare: set[str]
) -> list[tuple[int, Incoming]]:
    pairs: dict[str, ProjectPair] = {}

    def earlier(pair_id: str) -> ProjectPair | None:
        if pair_id in pairs or pair_id not in bare:
            return pairs.get(pair_id)
        with project.reading() as tables:
            return tables.pair(pair_id)

    for number, record in records() if bare else ():
        if str(record.get("id")) in bare and record.get("tokens1"):
            with at_line(source, number, unit):
                pairs.setdefault(str(record["id"]), read_record(record, in_force, pairs.get).pair)
    lines: list[tuple[int, Incoming]] = []
    with progress.task("Checking", None, unit=" records") as advance:
        for number, record in records():
            if not is_project_record(record):
                with at_line(source, number, unit):
                    incoming = read_record(record, in_force, earlier)
                # Many answers share one pair, which is then held once.
                known = pairs.setdefault(incoming.pair.id, incoming.pair)
                lines.append((number, replace(incoming, pair=known) if known == incoming.pair else incoming))
                if len(lines) % 1_000 == 0:
                    advance(1_000)
    return lines


def _lookalike_names(names: list[str]) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name_key(name), []).append(name)
    return [
        f"{' and '.join(map(repr, alike))} count as different annotators. If they are one person, spell the name "
        "alike in an export and import that into a new project."
        for alike in spellings.values()
        if len(alike) > 1
    ]


def _merge_rules(tables: Tables, incoming: ProjectSettings, lines: Sequence[Incoming]) -> list[str]:
    """A project without answers takes the file's settings, unless they may be its own from before a change."""
    own = tables.rules
    has_answers = any(entry.time for line in lines for entry in line.entries)
    has_ratings = any(line.entries or line.pair.known is not None for line in lines)
    if not tables.has_entries() and (has_answers or not tables.count_pairs()):
        tables.set_rules(replace(incoming, guidelines=own.guidelines or incoming.guidelines))
    elif not own.keeps_ratings_of(incoming) and (has_ratings or tables.has_entries()):
        tables.set_rules(replace(own, scale=incoming.scale, levels=incoming.levels))
        return ["The project took over the file's scale, and kept its other settings."]
    elif incoming != own:
        return ["The file's settings differ from the project's, which were kept. Change them under Review → Settings."]
    return [] if tables.rules == own else ["The project took over the file's settings."]
