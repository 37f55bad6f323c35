"""synwmd project: create, import, export and measure annotation projects."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.annotation.project_settings import ORDERS, SCALES, ProjectSettings
from synwmd_core.annotation.storage.folder import locate, projects_dir
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.file_options import add_encoding, add_layout, add_sheet, warn
from synwmd_core.cli.options import Commands
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.annotation.exchange.importing import TaskOptions
    from synwmd_core.annotation.exchange.merging import Summary
    from synwmd_core.figures.chart import ChartTable

_RULE_FLAGS = ("scale", "annotators", "order", "links", "suggestions", "assistance", "marks", "language")


def register(commands: Commands) -> None:
    parser = commands.add_parser("project", help="create, import, export and measure annotation projects")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, text: str) -> argparse.ArgumentParser:
        added: argparse.ArgumentParser = actions.add_parser(name, help=text, description=text)
        reads(
            added,
            "db",
            files=lambda name: [locate(name)],
            metavar="DB",
            help="a project's name, as the app lists it, or its file's path",
        )
        return added

    create = action("create", "make a project from a file of sentence pairs")
    reads(create, "file", metavar="FILE")
    add_layout(create, pairs=True)
    reads(create, "--guidelines", metavar="FILE", help="a text file that annotators are shown")
    create.add_argument("--scale", choices=SCALES, help="default: 0-5")
    create.add_argument("--labels", nargs="+", metavar="NAME", help="your own labels, in place of a scale")
    create.add_argument("--annotators", type=int, metavar="N", help="ratings that a pair needs (default: 2)")
    create.add_argument("--language", metavar="CODE", help="such as de, or en,de for A and B (default: en)")
    create.add_argument("--order", choices=ORDERS, help="of the queue (default: file)")
    for name, text in (
        ("links", "collect word links (default: yes)"),
        ("suggestions", "links and marks start from the model's (default: yes)"),
        ("marks", "annotators mark the words that differ (default: no)"),
        ("assistance", "show the model's score and others' ratings before rating (default: no)"),
    ):
        create.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, help=text)
    _add_task_options(create)
    create.set_defaults(run=run_create)

    more = action("add", "add pairs from a file like the one that made the project")
    reads(more, "file", metavar="FILE")
    more.add_argument("--checks", action="store_true", help="they are check questions, with their answers as gold")
    more.add_argument("--gold", metavar="NAME", help="the column of those answers")
    add_layout(more, pairs=True)
    more.set_defaults(run=run_add)

    invite = action("invite", "make someone a personal link, which replaces any that they had")
    invite.add_argument("name", metavar="NAME")
    invite.add_argument("--lead", action="store_true", help="they may review, export and change the project")
    invite.set_defaults(run=run_invite)

    merge = action("import", "add a file's pairs and answers; makes the project if there is none")
    reads(merge, "file", metavar="FILE", help="JSON Lines, CSV, xlsx or Label Studio's JSON")
    add_sheet(merge)
    add_encoding(merge)
    merge.add_argument("--links-of", metavar="NAME", help="FILE holds this person's links as Pharaoh lines")
    merge.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the keys of the texts in Label Studio's tasks")
    _add_task_options(merge)
    merge.set_defaults(run=run_import)

    export = action("export", "write a project, one person's answers, or the gold set")
    export.add_argument("--format", choices=FORMATS, help="default: by the ending of --out, otherwise jsonl")
    writes(export, "--out", help="default: standard output")
    part = export.add_mutually_exclusive_group()
    part.add_argument("--annotator", metavar="NAME", help="one record a pair, with this person's answers")
    part.add_argument("--gold", action="store_true", help="a plain table for evaluate, tune and calibrate")
    export.set_defaults(run=run_export)

    agreement = action("agreement", "how far the annotators agree")
    agreement.add_argument("--json", action="store_true")
    agreement.set_defaults(run=run_agreement)


def _add_task_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--control", metavar="NAME", help="the control of Label Studio's that rates the pair")
    parser.add_argument(
        "--range",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="its values for unrelated and for the same (default: 1 5 for stars, else the project's)",
    )


def _task_options(arguments: argparse.Namespace, keeps_scale: bool = False) -> "TaskOptions":
    from synwmd_core.annotation.exchange.importing import TaskOptions

    return TaskOptions(arguments.columns, arguments.control, arguments.range and tuple(arguments.range), keeps_scale)


def run_create(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.creation import create_project, is_export, is_label_studio
    from synwmd_core.annotation.exchange.importing import import_new
    from synwmd_core.annotation.storage.project import refuse_existing
    from synwmd_core.datasets.files.pairs import open_pair_table, pairs_of
    from synwmd_core.tables.decoding import Text
    from synwmd_core.tables.sources import source_of

    path = locate(arguments.db)
    refuse_existing(path)
    given = {name: value for name in _RULE_FLAGS if (value := getattr(arguments, name)) is not None}
    if arguments.guidelines:
        lines = Text(source_of(arguments.guidelines, arguments.encoding)).lines()
        given["guidelines"] = "\n".join(line.rstrip("\r\n") for _, line in lines).strip()
    if arguments.labels:
        given |= {"scale": "labels", "levels": tuple(arguments.labels)}
    rules = ProjectSettings(**given)
    origin = (
        arguments.file
        if Path(arguments.file).is_dir() or Path(arguments.file).is_file()
        else source_of(arguments.file, arguments.encoding)
    )
    table = open_pair_table(
        origin, arguments.header, arguments.sheet, arguments.columns or (), None, arguments.encoding
    )
    if not is_export(table):
        summary = create_project(path, pairs_of(table, arguments.columns), rules)
    elif given and not is_label_studio(table):
        raise InputError(
            f"{table.name} is the export of a project, with its own settings. Leave out --{next(iter(given))}, "
            "and change the settings on the Review page."
        )
    else:
        options = _task_options(arguments, "scale" in given)
        source = replace(source_of(origin, arguments.encoding), sheet=arguments.sheet)
        summary = import_new(path, source, rules, options)
    _report(summary, path, created=True)


def run_add(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.creation import add_pairs
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.datasets.files.pairs import read_pairs

    project = Project(locate(arguments.db))
    pairs = read_pairs(
        arguments.file, arguments.columns, arguments.gold, arguments.header, arguments.sheet, arguments.encoding
    )
    _report(add_pairs(project, pairs, arguments.checks), project.path, created=False)


def run_invite(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.annotation.storage.team import invite

    with Project(locate(arguments.db)).writing() as tables:
        key = invite(tables, arguments.name, "lead" if arguments.lead else "annotator")
    print("Put the server's address in front of this:", file=sys.stderr)
    print(f"/{'review' if arguments.lead else 'annotate'}?key={key}")


def run_import(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.importing import import_file, import_links, import_new
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.tables.sources import source_of

    # A pipe's copy lasts only as long as its first source is held.
    path, file = locate(arguments.db), source_of(arguments.file, arguments.encoding)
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

    project, out = Project(locate(arguments.db)), arguments.out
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

    with Project(locate(arguments.db)).snapshot() as tables:
        found = agreement(read_pair_answers(tables), tables.rules, tables.count_pairs(), read_checks(tables))
    if arguments.json:
        print(json.dumps(found.to_dict(), ensure_ascii=False, indent=2))
        return
    for card in (*figures.progress_cards(found), *figures.agreement_cards(found)):
        print(f"{card.label + ':':<35}{card.figure:<12} {card.note}")
    tabled = (figures.progress_table, figures.labels_table, figures.kinds_table, figures.against_others_table)
    for table in (make(found) for make in (*tabled, figures.couples_table)):
        if table.rows:
            print_table(table)


def _report(summary: "Summary", path: Path, created: bool) -> None:
    warn(summary.notes)
    print(f"Created {path}. {summary}" if created else summary)
    if created and path.resolve().parent != projects_dir().resolve():
        print(f"For the app to list it, move or link it into {projects_dir()}", file=sys.stderr)


def print_table(table: "ChartTable") -> None:
    rows = [
        ["–" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
        for row in (table.columns, *table.rows)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
