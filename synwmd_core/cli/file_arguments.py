"""Which arguments name files, and the one check that no command writes over what it reads."""

import argparse
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from synwmd_core.cli.options import Group
from synwmd_core.errors import InputError

Finder = Callable[[Any], Iterable[Path]]
"""From one value of an argument to the files that it stands for."""
_Identity = tuple[int, int]
"""The device and the inode, which all paths and links to a file share."""


class FileArgument(NamedTuple):
    """An argument that ``reads`` or ``writes`` has declared. ``label`` names it in a message."""

    dest: str
    label: str
    is_written: bool
    files: Finder


def files_at(name: Path | str) -> Iterator[Path]:
    """The file itself, or those in a folder; and the other file of an STS set."""
    from synwmd_core.datasets.files.sts import partner_of

    path = Path(name)
    yield path
    # What cannot be listed cannot be read either, and its reader will say so.
    with suppress(OSError, ValueError):
        yield from path.iterdir() if path.is_dir() else [partner_of(path)]


def model_files(name: str) -> Iterator[Path]:
    """The files of a model, if the name is that of a folder."""
    return Path(os.path.expanduser(name)).rglob("*")  # noqa: PTH111


def reads(parser: Group, *flags: str, files: Finder = files_at, **options: Any) -> None:
    """Add an argument that names, or may name, what the command reads."""
    _declare(parser, parser.add_argument(*flags, **options), is_written=False, files=files)


def writes(parser: Group, *flags: str, files: Finder = lambda path: [path], **options: Any) -> None:
    """Add an argument that names a file to write."""
    options = {"metavar": "FILE", "type": Path, **options}
    _declare(parser, parser.add_argument(*flags, **options), is_written=True, files=files)


def _declare(parser: Group, action: argparse.Action, is_written: bool, files: Finder) -> None:
    label = action.option_strings[0] if action.option_strings else str(action.metavar)
    earlier = parser.get_default("file_arguments") or ()
    parser.set_defaults(file_arguments=(*earlier, FileArgument(action.dest, label, is_written=is_written, files=files)))


def check_files(arguments: argparse.Namespace) -> None:
    """Refuse an output that is an input or another output, or that cannot be written."""
    declared: tuple[FileArgument, ...] = arguments.file_arguments
    undeclared = list(_undeclared_inputs(arguments, {argument.dest for argument in declared}))
    outputs = list(_named(arguments, [argument for argument in declared if argument.is_written]))
    appended = _appended_file()
    if not outputs and not appended:
        return
    from synwmd_core.tables.writing import check_target

    declared_inputs = _named(arguments, [argument for argument in declared if not argument.is_written])
    inputs: dict[_Identity, str] = {}
    for label, path in (*declared_inputs, *undeclared):
        if str(path) == "-" and (status := _status_of(sys.stdin)):
            inputs.setdefault((status.st_dev, status.st_ino), "standard input")
        elif identity := _identity(path):
            inputs.setdefault(identity, f"{path} (from {label})")
    if appended in inputs:
        raise InputError(f"Standard output would be added to an input, {inputs[appended]}. Send it to another file.")
    written: dict[object, str] = {}
    for label, path in outputs:
        identity = _identity(path)
        if identity in inputs:
            raise InputError(f"{label} would overwrite an input, {inputs[identity]}. Give {label} another name.")
        check_target(path)
        # Two outputs may share a pipe or a device, which neither replaces.
        if identity or not path.exists():
            key = identity or os.path.normcase(path.resolve())
            if key in written:
                raise InputError(f"{written[key]} and {label} would both write {path}. Give each a name of its own.")
            written[key] = label


def _values(given: object) -> list[object]:
    if given is None:
        return []
    return given if isinstance(given, list) else [given]


def _named(arguments: argparse.Namespace, declared: Iterable[FileArgument]) -> Iterator[tuple[str, Path]]:
    for argument in declared:
        for value in _values(getattr(arguments, argument.dest)):
            yield from ((argument.label, path) for path in argument.files(value))


def _undeclared_inputs(arguments: argparse.Namespace, declared: set[str]) -> Iterator[tuple[str, Path]]:
    """Any other text that names a file counts as an input, such as the sentences of compare --parses."""
    for dest, given in vars(arguments).items():
        if dest in declared:
            continue
        for value in _values(given):
            if isinstance(value, Path):
                raise TypeError(f"The argument {dest} is a path. Add it with reads() or writes().")
            if isinstance(value, str):
                yield dest, Path(value)


def _identity(path: Path) -> _Identity | None:
    """None unless it is a regular file."""
    try:
        # Resolved first, as for writing: "absent/../pairs.csv" cannot be opened, and yet leads to pairs.csv.
        status = path.resolve().stat()
    except (OSError, ValueError, RuntimeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _status_of(stream: TextIO | None) -> os.stat_result | None:
    """None unless the stream is redirected to a regular file."""
    with suppress(OSError, ValueError):
        if stream:
            status = os.fstat(stream.fileno())
            return status if stat.S_ISREG(status.st_mode) else None
    return None


def _appended_file() -> _Identity | None:
    """What ``>>`` adds standard output to. With ``>``, the shell has already emptied the file."""
    status = _status_of(sys.stdout)
    return (status.st_dev, status.st_ino) if status and status.st_size else None
