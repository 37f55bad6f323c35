"""synwmd project: the flags and help of its actions, whose work is in ``project_actions``."""

import argparse

from synwmd_core.annotation.exchange.formats import FORMATS
from synwmd_core.annotation.scales_and_orders import ORDERS, SCALES
from synwmd_core.cli.commands import project_actions
from synwmd_core.cli.file_arguments import reads, writes
from synwmd_core.cli.file_options import add_encoding, add_layout, add_sheet
from synwmd_core.cli.options import Commands, Group, add_command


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
    parser.set_defaults(run=project_actions.run_create)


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
    parser.set_defaults(run=project_actions.run_add)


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
    parser.set_defaults(run=project_actions.run_invite)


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
    parser.set_defaults(run=project_actions.run_import)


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
    parser.set_defaults(run=project_actions.run_export)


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
    parser.set_defaults(run=project_actions.run_agreement)


def _add_project(parser: argparse.ArgumentParser, title: str) -> Group:
    """Adds an action's first group, which opens with the project."""
    group = parser.add_argument_group(title)
    reads(
        group,
        "db",
        files=lambda project: [project_actions.path_of(project)],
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
