"""The flags of the meaning check."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli.file_arguments import model_files, reads
from synwmd_core.cli.options import Group
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.pairs.meaning.options import MeaningOptions


def add_meaning(parser: argparse.ArgumentParser, flag_help: str | None = None) -> Group:
    """Adds the check's group of flags. With ``flag_help`` the check is optional, and ``--meaning`` asks for it."""
    group = parser.add_argument_group("the meaning check")
    if flag_help:
        group.add_argument("--meaning", action="store_true", help=flag_help)
    reads(
        group,
        "--glossary",
        metavar="FILE",
        type=Path,
        help="Read your own terms from this file. A line such as 'Supplier, Vendor' makes terms mean the same, and "
        "one such as 'warrants != believes' keeps them apart.",
    )
    add_inference_model(group)
    return group


def add_inference_model(group: Group) -> None:
    reads(
        group,
        "--inference-model",
        files=model_files,
        metavar="NAME",
        help="Judge the meaning of English texts with this model: large, fast (quicker and less accurate), a "
        "folder, or a name on huggingface.co. Default: large.",
    )


def meaning_from(arguments: argparse.Namespace, wanted: bool | None = None) -> "MeaningOptions | None":
    """The check's options, or None if it is not ``wanted``. By default, ``--meaning`` says whether it is."""
    if wanted is None:
        wanted = arguments.meaning
    if not wanted:
        if arguments.glossary or arguments.inference_model:
            raise InputError("--glossary and --inference-model belong to the meaning check. Add --meaning.")
        return None
    from synwmd_core.datasets.files.glossary import read_glossary
    from synwmd_core.pairs.differences.glossary import Glossary
    from synwmd_core.pairs.meaning.options import MeaningOptions, model_named

    encoding = getattr(arguments, "encoding", None)
    glossary = read_glossary(arguments.glossary, encoding) if arguments.glossary else Glossary()
    return MeaningOptions(model_named(arguments.inference_model), glossary)
