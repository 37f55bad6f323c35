"""The flags of the meaning check."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from synwmd_core.cli.file_arguments import model_files, reads
from synwmd_core.errors import InputError

if TYPE_CHECKING:
    from synwmd_core.pairs.meaning.options import MeaningOptions


def add_meaning(parser: argparse.ArgumentParser, help_text: str | None = None) -> None:
    """With ``help_text`` the check is optional, behind ``--meaning``."""
    group = parser.add_argument_group("meaning check")
    if help_text:
        group.add_argument("--meaning", action="store_true", help=help_text)
    reads(group, "--glossary", metavar="FILE", type=Path, help="terms that are the same, or never (!=), by line")
    add_inference_model(group)


def add_inference_model(parser: "argparse._ActionsContainer") -> None:
    reads(
        parser,
        "--inference-model",
        files=model_files,
        metavar="NAME",
        help="large (default), fast, a folder, or a name on huggingface.co",
    )


def meaning_from(arguments: argparse.Namespace, wanted: bool | None = None) -> "MeaningOptions | None":
    """None if the check is not ``wanted``, which by default is what ``--meaning`` says."""
    if not (arguments.meaning if wanted is None else wanted):
        if arguments.glossary or arguments.inference_model:
            raise InputError("--glossary and --inference-model belong to the meaning check. Add --meaning.")
        return None
    from synwmd_core.datasets.files.glossary import read_glossary
    from synwmd_core.pairs.differences.glossary import Glossary
    from synwmd_core.pairs.meaning.options import MeaningOptions, model_named

    encoding = getattr(arguments, "encoding", None)
    glossary = read_glossary(arguments.glossary, encoding) if arguments.glossary else Glossary()
    return MeaningOptions(model_named(arguments.inference_model), glossary)
