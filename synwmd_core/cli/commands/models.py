"""synwmd models: what is on this machine, and downloading the rest."""

import argparse
import sys

from synwmd_core.cli.options import Commands, add_command
from synwmd_core.models.embeddings import registry
from synwmd_core.models.inference import registry as models
from synwmd_core.settings import Settings
from synwmd_core.support.paths import cache_dir
from synwmd_core.text.languages.registry import LANGUAGES


def register(commands: Commands) -> None:
    parser = add_command(
        commands,
        "models",
        summary="list the models on this machine, or download them",
        operands="[download [NAME]]",
        description="List the models and whether each is on this machine, or download one.",
        examples={
            "Get all that English needs, so as to work offline": "synwmd models download",
            "Get the parser and the word vectors for German": "synwmd models download de",
        },
    )
    group = parser.add_argument_group("what to download")
    group.add_argument(
        "action",
        nargs="?",
        choices=["download"],
        help="Download a model, or verify and repair one that is here. Without this, the models are listed.",
    )
    group.add_argument(
        "name",
        nargs="?",
        metavar="NAME",
        help="A name from that list: parser, meaning, fast, meaning-multilingual, a language's code or an embedding. "
        "Default: all that English needs.",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from synwmd_core.models import cross_encoders
    from synwmd_core.pairs.meaning.options import model_named
    from synwmd_core.support import downloads

    # By the names of their files, not by their keys: the key "multilingual" is also the name of an embedding.
    inference = {entry.files.name: key for key, entry in models.MODELS.items()} | {"large": "large"}
    if not arguments.action:
        _print_models()
        return
    if arguments.name is None:
        download_defaults(repair=True)
        _prepare_inference_model(model_named())
    elif arguments.name in ("parser", downloads.PARSER):
        downloads.fetch_spacy(downloads.PARSER, repair=True)
    elif arguments.name in inference:
        _prepare_inference_model(inference[arguments.name])
    elif arguments.name in LANGUAGES:
        downloads.fetch_spacy(str(LANGUAGES[arguments.name].pipeline), repair=True)
        registry.describe(Settings(language=arguments.name).default_embedding).repair()
    elif cross_encoders.is_cross_encoder(arguments.name):
        cross_encoders.load(arguments.name)
    else:
        registry.describe(arguments.name).repair()
        registry.load_embedding(arguments.name)
    print("Ready.", file=sys.stderr)


def _prepare_inference_model(name: str) -> None:
    """Downloads the model and loads it, which also stores its eight-bit weights."""
    if name in models.MODELS:
        models.MODELS[name].files.fetch(repair=True)
    models.load(name)


def download_defaults(repair: bool = False) -> None:
    """Downloads what every score needs: the English parser and MiniLM."""
    from synwmd_core.models.embeddings import minilm
    from synwmd_core.support import downloads

    downloads.fetch_spacy(downloads.PARSER, repair)
    minilm.MODEL.fetch(repair)


def _print_models() -> None:
    from synwmd_core.models.embeddings import transformer
    from synwmd_core.support import downloads

    def print_row(name: str, is_ready: bool, size: str, title: str) -> None:
        print(f"{name:<22}{'ready' if is_ready else 'missing':<9}{size:>7}  {title}")

    print_row("parser", downloads.find_spacy(downloads.PARSER) is not None, "13 MB", f"spaCy {downloads.PARSER}")
    for model in models.MODELS.values():
        print_row(model.files.name, model.files.is_downloaded(), f"{model.megabytes} MB", model.title)
    for embedding in registry.EMBEDDINGS.values():
        print_row(embedding.name, embedding.is_ready(), embedding.size, embedding.title)
    for language in LANGUAGES.values():
        if language.pipeline != downloads.PARSER:
            is_ready = downloads.find_spacy(str(language.pipeline)) is not None
            title = f"{language.title} parser ({language.licence})"
            print_row(language.code, is_ready, f"{language.megabytes} MB", title)
    print("\nGet one with: synwmd models download NAME")
    if not transformer.is_installed():
        print(f"simcse, and hf: models other than BERT, RoBERTa and XLM-R, also need: {transformer.INSTALL_COMMAND}")
    print(f"They are kept in {cache_dir()} and in Hugging Face's cache.")
