"""Merging a file into a project: all of it or none, and never anything twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from synwmd_core.annotation.exchange.json_records import (
    Incoming,
    Record,
    has_lost_its_tokens,
    is_project_record,
    read_record,
    read_rules,
)
from synwmd_core.annotation.exchange.label_studio import controls
from synwmd_core.annotation.exchange.label_studio.reading import TaskReader, is_task, settings_in
from synwmd_core.annotation.exchange.merging import Merge, Summary, counted
from synwmd_core.annotation.exchange.reading import at_line, is_json, numbered_records
from synwmd_core.annotation.fields import read_name
from synwmd_core.annotation.project_settings import ProjectSettings
from synwmd_core.annotation.records import Answer, Entry, ProjectPair
from synwmd_core.annotation.storage.project import Project, new_project, standing, time_after
from synwmd_core.annotation.storage.queries import Tables
from synwmd_core.annotation.storage.team import name_key
from synwmd_core.errors import InputError
from synwmd_core.files.tables.decoding import Text
from synwmd_core.files.tables.sources import Source
from synwmd_core.support import progress
from synwmd_core.text.links import read_links

Records = Callable[[], Iterable[tuple[int, Record]]]
"""Reads the file anew, with each record's line."""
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
    if (survey := survey_of(source, summary.notes)) is not None:
        rules, records = _tasks(source, survey, options, own_rules, is_new, summary.notes)
    elif options.control is not None or options.ends is not None:
        raise InputError(f"{source.name} is not Label Studio's JSON, so it has no controls. Leave out their options.")
    else:
        rules, bare = _own_rules(source, own_rules, is_new, summary.notes)
        records = partial(numbered_records, source, [])
    lines = _read(project, source, records, rules[1] if rules else own_rules, bare)
    if not rules and not lines:
        raise InputError(f"{source.name} holds no records. Choose a file made by: synwmd project export")
    with project.editing() as tables:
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


def survey_of(source: Source, notes: list[str]) -> controls.Survey | None:
    """None unless the file is Label Studio's."""
    survey = None
    for number, record in numbered_records(source, notes) if is_json(source) else ():
        if survey is None and not is_task(record):
            return None
        survey = survey or controls.Survey()
        with at_line(source, number):
            survey.add(record)
    return survey


def _tasks(
    source: Source, survey: controls.Survey, options: TaskOptions, own: ProjectSettings, is_new: bool, notes: list[str]
) -> tuple[FileRules, Records]:
    control, rules = survey.chosen(options.control), None
    ends = controls.range_of(control, options.ends, survey.is_ours) if control else None
    for number, task in numbered_records(source, []) if survey.is_ours else ():
        with at_line(source, number):
            if rules is None and (settings := settings_in(task)):
                rules = number, read_rules(settings)
    if is_new and control and not (rules or options.keeps_scale or own.scale != ProjectSettings.scale):
        fitting = controls.fitting_settings(control, ends, own)
        rules = None if fitting == own else (1, fitting)
    reader = TaskReader(survey, control, ends, (rules[1] if rules else own).rating_scale, options.columns)
    notes += reader.notes()

    def records() -> Iterable[tuple[int, Record]]:
        for number, task in numbered_records(source, []):
            with at_line(source, number):
                converted = reader.records(task, number)
            yield from ((number, record) for record in converted)

    return rules, records


def _own_rules(source: Source, own: ProjectSettings, is_new: bool, notes: list[str]) -> tuple[FileRules, set[str]]:
    """The file's settings, and the ids of its rows that have lost their tokens."""
    rules: FileRules = None
    last, bare, is_foreign, words = None, set(), True, controls.Control("rating", "choices")
    # A sorted sheet, or files joined together, can have the settings anywhere.
    for number, record in numbered_records(source, notes):
        is_foreign &= record.get("kind") in (None, "gold")
        if is_project_record(record) and record != last:
            with at_line(source, number):
                last, found = record, read_rules(record)
                if rules and not rules[1].keeps_ratings_of(found):
                    raise InputError("It sets another scale than the lines above. Import each project apart.")
                rules = rules or (number, found)
        elif has_lost_its_tokens(record):
            bare.add(str(record.get("id")))
        elif isinstance(rating := record.get("rating"), str):
            words.values[rating] = None
    if is_new and not rules and not is_foreign:
        notes.append("The file has lost its settings, so the guidelines and the scale are the defaults. Check them.")
    elif is_new and not rules and own.scale == ProjectSettings.scale:
        fitting = controls.fitting_settings(words, None, own)
        rules = None if fitting == own else (1, fitting)
    return rules, bare


def _read(
    project: Project, source: Source, records: Records, in_force: ProjectSettings, bare: set[str]
) -> list[tuple[int, Incoming]]:
    pairs: dict[str, ProjectPair] = {}

    def earlier(pair_id: str) -> ProjectPair | None:
        if pair_id in pairs or pair_id not in bare:
            return pairs.get(pair_id)
        with project.reading() as tables:
            return tables.pair(pair_id)

    for number, record in records() if bare else ():
        if str(record.get("id")) in bare and record.get("tokens1"):
            with at_line(source, number):
                pairs.setdefault(str(record["id"]), read_record(record, in_force, pairs.get).pair)
    lines: list[tuple[int, Incoming]] = []
    with progress.task("Checking", None, unit=" records") as advance:
        for number, record in records():
            if not is_project_record(record):
                with at_line(source, number):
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


def _merge_rules(tables: Tables, incoming: ProjectSettings) -> list[str]:
    """A project without answers takes the file's settings, though never at the cost of its guidelines."""
    own = tables.rules
    if tables.has_entries() and own.keeps_ratings_of(incoming):
        return [] if incoming == own else ["The file's settings differ from the project's, which were kept."]
    tables.set_rules(replace(incoming, guidelines=own.guidelines or incoming.guidelines))
    return [] if tables.rules == own else ["The project took over the file's settings."]
