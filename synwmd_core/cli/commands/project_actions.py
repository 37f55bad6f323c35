"""What the actions of synwmd project do: create, import, export and measure annotation projects."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.cli.file_options import warn
from synwmd_core.cli.printed_tables import print_table
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.annotation.exchange.importing import TaskOptions
    from synwmd_core.annotation.exchange.merging import Summary

_SETTING_FLAGS = ("scale", "annotators", "order", "links", "suggestions", "assistance", "marks", "language")


def path_of(project: str) -> Path:
    from synwmd_core.annotation.storage.folder import locate

    return locate(project)


def _task_options(arguments: argparse.Namespace, keeps_scale: bool = False) -> "TaskOptions":
    from synwmd_core.annotation.exchange.importing import TaskOptions

    return TaskOptions(
        columns=arguments.columns,
        control=arguments.control,
        ends=tuple(arguments.range) if arguments.range else None,
        keeps_scale=keeps_scale,
    )


def _given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The project's settings that flags were given for."""
    from synwmd_core.tables.decoding import Text
    from synwmd_core.tables.sources import source_of

    given = {name: getattr(arguments, name) for name in _SETTING_FLAGS if getattr(arguments, name) is not None}
    if arguments.guidelines:
        lines = Text(source_of(arguments.guidelines, arguments.encoding)).lines()
        given["guidelines"] = "\n".join(line.rstrip("\r\n") for _, line in lines).strip()
    if arguments.labels:
        given |= {"scale": "labels", "levels": tuple(arguments.labels)}
    return given


def run_create(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.creation import create_project, is_export, is_label_studio
    from synwmd_core.annotation.exchange.importing import import_new
    from synwmd_core.annotation.project_settings import ProjectSettings
    from synwmd_core.annotation.storage.project import refuse_existing
    from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of
    from synwmd_core.tables.sources import source_of

    path = path_of(arguments.db)
    refuse_existing(path)
    given = _given_settings(arguments)
    rules = ProjectSettings(**given)
    origin = arguments.file
    if not (Path(origin).is_dir() or Path(origin).is_file()):
        # A pipe can be read only once, and its source holds a copy.
        origin = source_of(origin, arguments.encoding)
    table = open_pair_table(
        origin,
        header=arguments.header,
        sheet=arguments.sheet,
        wanted=arguments.columns or (),
        encoding=arguments.encoding,
    )
    if not is_export(table):
        summary = create_project(path, pairs_of(table, arguments.columns), rules)
    elif given and not is_label_studio(table):
        raise InputError(
            f"{table.name} is the export of a project, with its own settings. Leave out --{next(iter(given))}, "
            "and change the settings on the Review page."
        )
    else:
        options = _task_options(arguments, keeps_scale="scale" in given)
        source = replace(source_of(origin, arguments.encoding), sheet=arguments.sheet)
        summary = import_new(path, source, rules, options)
    _report(summary, path, created=True)


def run_add(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.creation import add_pairs
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.datasets.files.pairs import read_pairs

    project = Project(path_of(arguments.db))
    pairs = read_pairs(
        arguments.file,
        columns=arguments.columns,
        gold=arguments.gold,
        header=arguments.header,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
    )
    _report(add_pairs(project, pairs, arguments.checks), project.path, created=False)


def run_invite(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.annotation.storage.team import invite

    with Project(path_of(arguments.db)).writing() as tables:
        key = invite(tables, arguments.name, "lead" if arguments.lead else "annotator")
    print("Put the server's address in front of this:", file=sys.stderr)
    print(f"/{'review' if arguments.lead else 'annotate'}?key={key}")


def run_import(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.importing import import_file, import_links, import_new
    from synwmd_core.annotation.project_settings import ProjectSettings
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.tables.sources import source_of

    path = path_of(arguments.db)
    # A pipe's copy lasts only as long as its first source is held.
    file = source_of(arguments.file, arguments.encoding)
    source = replace(file, sheet=arguments.sheet)
    if arguments.links_of is not None:
        _report(import_links(Project(path), source, arguments.links_of), path, created=False)
    elif path.exists():
        _report(import_file(Project(path), source, _task_options(arguments)), path, created=False)
    else:
        _report(import_new(path, source, ProjectSettings(), _task_options(arguments)), path, created=True)


def run_export(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.exporting import export
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.support.atomic import replacing

    project = Project(path_of(arguments.db))
    out = arguments.out
    by_suffix = {known.suffix: name for name, known in FORMATS.items() if name != "label-studio"}
    form = arguments.format or by_suffix.get(out.suffix.lower() if out else "", "jsonl")
    pieces = export(project, form, arguments.annotator, arguments.gold)
    if form == "label-studio":
        print("Label Studio's project needs the config of: --format label-studio-config", file=sys.stderr)
    if out is None:
        if form == "xlsx" and sys.stdout.isatty():
            raise InputError("A workbook cannot be shown in a terminal. Name a file with --out.")
        sys.stdout.buffer.writelines(pieces)
        return
    with replacing(out) as scratch, scratch.open("wb") as file:
        file.writelines(pieces)


def run_agreement(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.figures import agreement as figures
    from synwmd_core.annotation.review.agreement import agreement, read_checks
    from synwmd_core.annotation.review.pair_answers import read_pair_answers
    from synwmd_core.annotation.storage.project import Project

    with Project(path_of(arguments.db)).snapshot() as tables:
        found = agreement(read_pair_answers(tables), tables.rules, tables.count_pairs(), read_checks(tables))
    if arguments.json:
        print(json.dumps(found.to_dict(), ensure_ascii=False, indent=2))
        return
    for card in (*figures.progress_cards(found), *figures.agreement_cards(found)):
        print(f"{card.label + ':':<35}{card.figure:<12} {card.note}")
    for table in (
        figures.progress_table(found),
        figures.labels_table(found),
        figures.kinds_table(found),
        figures.against_others_table(found),
        figures.couples_table(found),
    ):
        if table.rows:
            print_table(table)


def _report(summary: "Summary", path: Path, created: bool) -> None:
    from synwmd_core.annotation.storage.folder import projects_dir

    warn(summary.notes)
    print(f"Created {path}. {summary}" if created else summary)
    if created and path.resolve().parent != projects_dir().resolve():
        print(f"For the app to list it, move or link it into {projects_dir()}", file=sys.stderr)
