"""synwmd models: what is on this machine, and downloading the rest."""

import argparse
import sys

from synwmd_core.cli.options import Commands
from synwmd_core.embeddings import registry
from synwmd_core.support.paths import cache_dir


def register(commands: Commands) -> None:
    parser = commands.add_parser("models", help="list the models, or download one")
    parser.add_argument("action", nargs="?", choices=["download"])
    parser.add_argument("name", nargs="?", metavar="NAME", help="parser or an embedding (default: both default models)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.support import downloads

    if not arguments.action:
        _print_models()
        return
    if arguments.name is None:
        download_defaults()
    elif arguments.name in ("parser", downloads.PARSER):
        downloads.fetch_spacy(downloads.PARSER)
    else:
        registry.load_embedding(arguments.name)
    print("Ready.", file=sys.stderr)


def download_defaults() -> None:
    from synwmd_core.embeddings import minilm
    from synwmd_core.support import downloads

    downloads.fetch_spacy(downloads.PARSER)
    minilm.download()


def _print_models() -> None:
    from synwmd_core.embeddings import transformer
    from synwmd_core.support import downloads

    rows = [("parser", downloads.find_spacy(downloads.PARSER) is not None, "13 MB", f"spaCy {downloads.PARSER}")]
    rows += [(entry.name, entry.is_ready(), entry.size, entry.title) for entry in registry.EMBEDDINGS.values()]
    for name, ready, size, title in rows:
        print(f"{name:<10}{'ready' if ready else 'missing':<9}{size:>7}  {title}")
    print("\nGet one with: synwmd models download NAME")
    if not transformer.is_installed():
        print(f"bert, simcse and hf: models also need: {transformer.INSTALL_COMMAND}")
    print(f"They are kept in {cache_dir()} and in Hugging Face's cache.")
