"""synwmd project: create, import, export and measure annotation projects."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.annotation.scales_and_orders import ORDERS, SCALES
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.file_options import add_encoding, add_layout, add_sheet, warn
from synwmd_core.cli.options import Commands, Group, add_command
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.annotation.exchange.importing import TaskOptions
    from synwmd_core.annotation.exchange.merging import Summary
    from synwmd_core.figures.chart import Cell, ChartTable

_SETTING_FLAGS = ("scale", "annotators", "order", "links", "suggestions", "assistance", "marks", "language")


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "project",
        summary="create, import, export and measure annotation projects",
        operands="ACTION DB [options]",
        description="Create, import, export and measure the projects in which people rate pairs.",
        examples={
            "Make a project that the app lists as pilot": "synwmd project create pilot pairs.csv",
            "See how far its annotators agree": "synwmd project agreement pilot",
        },
    )
    actions = parser.add_subparsers(
        title="actions",
        metavar="ACTION",
        prog="synwmd project",
        required=True,
        help="For its flags and examples: synwmd project ACTION --help",
    )
    _register_create(actions)
    _register_add(actions)
    _register_invite(actions)
    _register_import(actions)
    _register_export(actions)
    _register_agreement(actions)


def _register_create(actions: Commands) -> None:
    parser = add_command(
        actions,
        "create",
        summary="make a project from a file of sentence pairs",
        operands="DB FILE [options]",
        description="Make a project from a file of sentence pairs.",
        examples={
            "Have each pair rated from 0 to 5 by two people": "synwmd project create pilot pairs.csv",
            "Ask only for yes or no": "synwmd project create pilot pairs.csv --scale binary --no-links",
        },
    )
    operands = _add_project(parser, "what to make the project from")
    reads(operands, "file", metavar="FILE", help="A table of pairs, a project's export, or Label Studio's JSON.")

    task = parser.add_argument_group("what annotators are asked")
    task.add_argument(
        "--scale",
        choices=SCALES,
        metavar="NAME",
        help=f"The ratings to choose from: {', '.join(SCALES)}. Default: 0-5.",
    )
    task.add_argument("--labels", nargs="+", metavar="NAME", help="Use your own labels in place of a scale.")
    reads(task, "--guidelines", metavar="FILE", help="Show annotators the text in this file.")
    _add_switch(task, "--links", "Collect links between the words of the two sentences. Default: yes.")
    _add_switch(task, "--marks", "Have annotators mark the words that differ. Default: no.")

    queue = parser.add_argument_group("the pairs and their queue")
    queue.add_argument("--annotators", type=int, metavar="N", help="How many ratings a pair needs. Default: 2.")
    queue.add_argument(
        "--order", choices=ORDERS, metavar="NAME", help=f"The order of the pairs: {', '.join(ORDERS)}. Default: file."
    )
    queue.add_argument(
        "--language", metavar="CODE", help="The sentences' language, such as de, or en,de for A and B. Default: en."
    )

    aids = parser.add_argument_group("help from the model")
    _add_switch(aids, "--suggestions", "Start links and marks from the model's. Default: yes.")
    _add_switch(aids, "--assistance", "Show the model's score and others' ratings before rating. Default: no.")

    add_layout(parser, pairs=True)
    _add_label_studio_group(parser)
    parser.set_defaults(run=run_create)


def _register_add(actions: Commands) -> None:
    parser = add_command(
        actions,
        "add",
        summary="add pairs or check questions",
        operands="DB FILE [options]",
        description="Add the pairs in a file to a project. Those that it has already are left out.",
        examples={
            "Add pairs": "synwmd project add pilot more.csv",
            "Add check questions": "synwmd project add pilot checks.csv --checks --gold answer",
        },
    )
    operands = _add_project(parser, "what to add where")
    reads(operands, "file", metavar="FILE", help="A table of pairs.")
    checks = parser.add_argument_group("check questions")
    checks.add_argument(
        "--checks",
        action="store_true",
        help="Add the pairs as check questions, whose right ratings are known and measure each annotator's accuracy.",
    )
    checks.add_argument("--gold", metavar="NAME", help="Take the right ratings from this column.")
    add_layout(parser, pairs=True)
    parser.set_defaults(run=run_add)


def _register_invite(actions: Commands) -> None:
    parser = add_command(
        actions,
        "invite",
        summary="make someone a personal link",
        operands="DB NAME [--lead]",
        description="Make someone a personal link, which replaces any that they had.",
        examples={"Invite an annotator": "synwmd project invite pilot NAME"},
    )
    operands = _add_project(parser, "whom to invite to what")
    operands.add_argument("name", metavar="NAME", help="The name under which their answers are stored.")
    operands.add_argument("--lead", action="store_true", help="Let them review, export and change the project.")
    parser.set_defaults(run=run_invite)


def _register_import(actions: Commands) -> None:
    parser = add_command(
        actions,
        "import",
        summary="add a file's pairs and answers",
        operands="DB FILE [options]",
        description="Add a file's pairs and answers to a project, which is made if there is none.",
        examples={
            "Take in an export that was edited": "synwmd project import pilot answers.xlsx",
            "Take in ratings from Label Studio": "synwmd project import pilot tasks.json --control stars --range 1 10",
        },
    )
    operands = _add_project(parser, "what to import where")
    reads(operands, "file", metavar="FILE", help="Records in JSON Lines, CSV or Excel, or Label Studio's JSON.")
    operands.add_argument(
        "--links-of", metavar="NAME", help="Read FILE as this person's links: one line in Pharaoh format for each pair."
    )
    label_studio = _add_label_studio_group(parser)
    label_studio.add_argument(
        "--columns", nargs=2, metavar=("A", "B"), help="Take the two texts from these keys of a task."
    )
    layout = parser.add_argument_group("reading the file (only where its layout is not recognised)")
    add_sheet(layout)
    add_encoding(layout)
    parser.set_defaults(run=run_import)


def _register_export(actions: Commands) -> None:
    parser = add_command(
        actions,
        "export",
        summary="write a project, one person's answers, or the gold set",
        operands="DB [options]",
        description="Write a whole project, one person's answers, or the gold set.",
        examples={
            "Write everything, history included": "synwmd project export pilot --out answers.xlsx",
            "Write the gold set": "synwmd project export pilot --gold --out gold.csv",
        },
    )
    part = _add_project(parser, "what to export").add_mutually_exclusive_group()
    part.add_argument("--annotator", metavar="NAME", help="Write one record for each pair, with this person's answer.")
    part.add_argument(
        "--gold", action="store_true", help="Write the gold set, as a plain table for evaluate, tune and calibrate."
    )
    output = parser.add_argument_group("output")
    writes(output, "--out", help="Write to this file. Default: standard output.")
    output.add_argument(
        "--format",
        choices=FORMATS,
        metavar="NAME",
        help=f"One of: {', '.join(FORMATS)}. Default: by the ending of --out, otherwise jsonl.",
    )
    parser.set_defaults(run=run_export)


def _register_agreement(actions: Commands) -> None:
    parser = add_command(
        actions,
        "agreement",
        summary="show how far the annotators agree",
        operands="DB [--json]",
        description="Show a project's progress, and how far its annotators agree.",
        examples={"Print the figures as tables": "synwmd project agreement pilot"},
    )
    _add_project(parser, "what to measure")
    parser.add_argument_group("output").add_argument("--json", action="store_true", help="Print the figures as JSON.")
    parser.set_defaults(run=run_agreement)


def _add_project(parser: argparse.ArgumentParser, title: str) -> Group:
    """Adds an action's first group, which opens with the project."""
    group = parser.add_argument_group(title)
    reads(
        group,
        "db",
        files=lambda project: [_locate(project)],
        metavar="DB",
        help="A project's name, as the app lists it, or the path of its file.",
    )
    return group


def _add_switch(group: Group, flag: str, text: str) -> None:
    group.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)


def _add_label_studio_group(parser: argparse.ArgumentParser) -> Group:
    group = parser.add_argument_group("a file from Label Studio")
    group.add_argument("--control", metavar="NAME", help="Take the rating from this control.")
    group.add_argument(
        "--range",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="The control's values for unrelated and for the same. Default: 1 5 for stars, otherwise the ends of the "
        "project's scale.",
    )
    return group


def _locate(project: str) -> Path:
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

    path = _locate(arguments.db)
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

    project = Project(_locate(arguments.db))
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

    with Project(_locate(arguments.db)).writing() as tables:
        key = invite(tables, arguments.name, "lead" if arguments.lead else "annotator")
    print("Put the server's address in front of this:", file=sys.stderr)
    print(f"/{'review' if arguments.lead else 'annotate'}?key={key}")


def run_import(arguments: argparse.Namespace) -> None:
    from synwmd_core.annotation.exchange.importing import import_file, import_links, import_new
    from synwmd_core.annotation.project_settings import ProjectSettings
    from synwmd_core.annotation.storage.project import Project
    from synwmd_core.tables.sources import source_of

    path = _locate(arguments.db)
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

    project = Project(_locate(arguments.db))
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

    with Project(_locate(arguments.db)).snapshot() as tables:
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


def _cell_text(cell: "Cell") -> str:
    if cell is None:
        return "–"
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def print_table(table: "ChartTable") -> None:
    rows = [[_cell_text(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print()
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
