"""Merging a file into a project: all of it or none, and never anything twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from synwmd_core.annotation.exchange.cell_report import Cell, first_few
from synwmd_core.annotation.exchange.guessed_scale import settings_for_control, settings_for_ratings
from synwmd_core.annotation.exchange.incoming import Incoming, has_lost_its_tokens, read_record, read_rules
from synwmd_core.annotation.exchange.json_records import Record, is_project_record
from synwmd_core.annotation.exchange.label_studio import controls
from synwmd_core.annotation.exchange.label_studio.reading import TaskReader, settings_in
from synwmd_core.annotation.exchange.label_studio.tasks import SpareIds, TaskFile, read_tasks, refuse_if_names_are_lost
from synwmd_core.annotation.exchange.merging import Merge, Summary
from synwmd_core.annotation.exchange.reading import at_line, is_json, numbered_records
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.storage.project import Project, current_entry, new_project, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.annotation.storage.team import name_key
from synwmd_core.errors import InputError
from synwmd_core.support import progress
from synwmd_core.support.wording import counted
from synwmd_core.tables.decoding import Text
from synwmd_core.tables.reading import is_binary_table
from synwmd_core.tables.sources import Source
from synwmd_core.text.links import read_links

Records = Callable[[], Iterable[tuple[int, Record]]]
"""Reads the file anew, with each record's line, row or task."""


class _FileRules(NamedTuple):
    """The settings that a file brings, or that were guessed from its ratings."""

    line: int
    settings: ProjectSettings


class _OpenedFile(NamedTuple):
    """What a first pass over a file found."""

    unit: str
    """What messages call one of its parts: "line", "row" or "task"."""
    rules: _FileRules | None
    records: Records
    without_tokens: frozenset[str] = frozenset()
    """The ids of its rows that have lost their tokens."""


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
    """``is_new`` says that the project was made for this file, whose ratings may then decide its scale."""
    summary = Summary()
    options = options or TaskOptions()
    with project.reading() as tables:
        tables.refuse_if_archived()
        own_rules = tables.rules
    # Reading comes first, so that annotators are kept waiting only for the merge.
    tasks = read_tasks(source, summary.notes)
    if tasks is not None:
        file = _open_tasks(project, source, tasks, options=options, is_new=is_new, notes=summary.notes)
    elif options.control is not None or options.ends is not None:
        raise InputError(f"{source.name} is not Label Studio's JSON, so it has no controls. Leave out their options.")
    else:
        file = _open_records(source, own_rules, is_new, summary.notes)
    unit, rules = file.unit, file.rules
    lines = _read(project, source, file, rules.settings if rules else own_rules)
    if not rules and not lines:
        raise InputError(f"{source.name} holds no records. Choose a file made by: synwmd project export")
    with project.editing() as tables:
        if rules:
            with at_line(source, rules.line, unit):
                summary.notes += _merge_rules(tables, rules.settings, [incoming for _, incoming in lines])
        elif tables.rules.scale != own_rules.scale:
            raise InputError("The project's scale changed during the import. Import the file again.")
        merge = Merge(tables, summary, is_csv=unit == "row" and not is_binary_table(source))
        with progress.task("Importing", len(lines), unit=" records") as advance:
            for number, incoming in lines:
                with at_line(source, number, unit):
                    merge.add(f"{unit} {number}", incoming)
                advance(1)
        merge.finish()
        if summary.answers:
            summary.notes += _lookalike_names(tables.annotators())
    summary.notes += merge.notes()
    return summary


def import_links(project: Project, source: Source, annotator: str) -> Summary:
    """Pharaoh lines, one for each pair in the project's order, become one person's links. Ratings stay."""
    summary = Summary()
    name = read_name(annotator)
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
            current = current_entry(history) or Entry(pair.id, name, Answer(), time="")
            # Nothing in the file tells an old line from an edited one, so earlier links never come back.
            if not line.strip() or any(entry.answer.links == links for entry in history):
                if line.strip():
                    summary.known += 1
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


def _open_tasks(
    project: Project, source: Source, file: TaskFile, options: TaskOptions, is_new: bool, notes: list[str]
) -> _OpenedFile:
    survey = _survey(source, file)
    with project.reading() as tables:
        own = tables.rules
        stored = tables.sentences()
        if file.is_min:
            refuse_if_names_are_lost(file, tables, source.name)
    control = survey.chosen(options.control)
    ends = controls.range_of(control, options.ends, survey.is_ours) if control else None
    rules = _rules_in_tasks(source, file) if survey.is_ours else None
    has_chosen_scale = options.keeps_scale or own.scale != ProjectSettings.scale
    if is_new and control and not rules and not has_chosen_scale:
        rules = _guessed(settings_for_control(control, ends, own), own, notes)
    reader = TaskReader(
        survey=survey,
        control=control,
        ends=ends,
        scale=(rules.settings if rules else own).rating_scale,
        columns=options.columns,
        spare_ids=SpareIds(stored, file),
    )
    notes += reader.notes()

    def records() -> Iterable[tuple[int, Record]]:
        for number, task in enumerate(file.tasks, start=1):
            with at_line(source, number, "task"):
                converted = reader.records(task)
            yield from ((number, record) for record in converted)

    return _OpenedFile("task", rules, records)


def _rules_in_tasks(source: Source, file: TaskFile) -> _FileRules | None:
    for number, task in enumerate(file.tasks, start=1):
        with at_line(source, number, "task"):
            if settings := settings_in(task):
                return _FileRules(number, read_rules(settings))
    return None


def _guessed(fitting: ProjectSettings, own: ProjectSettings, notes: list[str]) -> _FileRules | None:
    if fitting.scale == "labels":
        notes.append(f"The ratings were taken as labels: {', '.join(fitting.levels)}.")
    return None if fitting == own else _FileRules(line=1, settings=fitting)


def _open_records(source: Source, own: ProjectSettings, is_new: bool, notes: list[str]) -> _OpenedFile:
    unit = "line" if is_json(source) else "row"
    rules: _FileRules | None = None
    last_settings = None
    places_of_other_settings = []
    without_tokens = set()
    ratings = []
    is_our_export = False
    # A sorted sheet, or files joined together, can have the settings anywhere.
    for number, record in numbered_records(source, notes):
        if record.get("kind") not in (None, "gold"):
            is_our_export = True
        if is_project_record(record) and record != last_settings:
            last_settings = record
            with at_line(source, number, unit):
                found = read_rules(record)
                if rules is None:
                    rules = _FileRules(number, found)
                elif not rules.settings.keeps_ratings_of(found):
                    raise InputError("It sets another scale than the lines above. Import each project apart.")
                elif found != rules.settings:
                    places_of_other_settings.append(f"{unit} {number}")
        elif has_lost_its_tokens(record):
            without_tokens.add(str(record.get("id")))
        else:
            ratings.append(record.get("rating"))
    if rules and places_of_other_settings:
        others = first_few(places_of_other_settings)
        notes.append(f"The settings of {unit} {rules.line} were read, and not the other ones of {others}.")
    if is_new and not rules and is_our_export:
        notes.append("The file has lost its settings, so the guidelines and the scale are the defaults. Check them.")
    elif is_new and not rules and own.scale == ProjectSettings.scale:
        rules = _guessed(settings_for_ratings(ratings, own), own, notes)
    return _OpenedFile(unit, rules, partial(numbered_records, source, notes=[]), frozenset(without_tokens))


def _read(project: Project, source: Source, file: _OpenedFile, in_force: ProjectSettings) -> list[tuple[int, Incoming]]:
    """Every record but the project's, checked, with its line."""
    pairs: dict[str, ProjectPair] = {}

    def earlier(pair_id: str) -> ProjectPair | None:
        if pair_id in pairs or pair_id not in file.without_tokens:
            return pairs.get(pair_id)
        with project.reading() as tables:
            return tables.pair(pair_id)

    if file.without_tokens:
        # Another row of the same pair, perhaps a later one, may still have them.
        for number, record in file.records():
            if str(record.get("id")) in file.without_tokens and record.get("tokens1"):
                with at_line(source, number, file.unit):
                    pairs.setdefault(str(record["id"]), read_record(record, in_force, pairs.get).pair)
    lines: list[tuple[int, Incoming]] = []
    with progress.task("Checking", None, unit=" records") as advance:
        for number, record in file.records():
            if not is_project_record(record):
                with at_line(source, number, file.unit):
                    incoming = read_record(record, in_force, earlier)
                # Many answers share one pair, which is then held once.
                known = pairs.setdefault(incoming.pair.id, incoming.pair)
                if known == incoming.pair:
                    incoming = replace(incoming, pair=known)
                lines.append((number, incoming))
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
