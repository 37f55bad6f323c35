"""The parser that every command uses, and the layout of a command's help.

A help page shows the usage, the description, the examples, and then the groups of flags in the order in which the
command added them. So a command adds its own groups first, and calls ``add_settings`` last.
"""

import argparse
import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[Any]
    Group: TypeAlias = argparse._ActionsContainer
else:
    Commands = Group = Any

BAD_INPUT = 2
_HELP_WIDTH = 78


class Parser(argparse.ArgumentParser):
    """Accepts no abbreviated flag, and reports a mistake in one line."""

    def __init__(self, **options: Any) -> None:
        # Otherwise --a could be read as the start of --alpha, and a new flag could break a script.
        options["allow_abbrev"] = False
        # The lines of an example must stay as they are, so descriptions are wrapped by paragraph().
        options["formatter_class"] = argparse.RawDescriptionHelpFormatter
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message}. See: {self.prog} --help\n")


def add_command(
    commands: Commands, name: str, *, summary: str, operands: str, description: str, examples: Mapping[str, str]
) -> argparse.ArgumentParser:
    """Adds a command, and returns its parser.

    Args:
        commands: The commands of ``synwmd``.
        name: What the user types.
        summary: Its line in ``synwmd --help``.
        operands: What the usage shows after the name.
        description: One sentence that opens its own help.
        examples: Command lines, each under the task that it does.
    """
    parser: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        usage=f"%(prog)s {operands}",
        description=f"{description}\n\n{listed_examples('examples', examples)}",
        add_help=False,
    )
    add_unlisted_help(parser)
    return parser


def add_unlisted_help(parser: argparse.ArgumentParser) -> None:
    """Adds ``--help`` without the group that argparse would list first for it."""
    parser.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)


def listed_examples(title: str, examples: Mapping[str, str]) -> str:
    lines = [f"{title}:"]
    for task, command_line in examples.items():
        lines += [f"  {task}:", f"    {command_line}"]
    return "\n".join(lines)


def paragraph(text: str) -> str:
    """The text wrapped for use as a group's description, which argparse indents by two."""
    return textwrap.fill(text, _HELP_WIDTH - 2, break_on_hyphens=False)
