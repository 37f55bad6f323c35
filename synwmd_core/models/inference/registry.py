"""The inference models that ship with an adapter, and loading these or a user's own."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from synwmd_core.errors import ModelError, SynWMDError
from synwmd_core.support import downloads
from synwmd_core.support.paths import asset, cache_dir

if TYPE_CHECKING:
    from synwmd_core.models.inference.entailment import EntailmentModel

FILES = ("config.json", "tokenizer.json", "model.safetensors")
MULTILINGUAL = "multilingual"
SHOWN_TO_WORK = frozenset("ar bg cs de el en es fr hi it ja pl ru sw th tr ur vi zh".split())  # noqa: SIM905
"""The languages of XNLI, on which the multilingual model's makers tested it, and of DEMETR, on which we did."""


class ShippedModel(NamedTuple):
    title: str
    files: downloads.PinnedModel

    @property
    def megabytes(self) -> int:
        return round(sum(size for size, _ in self.files.files.values()) / 1e6)


def _pinned(
    name: str,
    repository: str,
    revision: str,
    *,
    config: tuple[int, str],
    tokenizer: tuple[int, str],
    weights: tuple[int, str],
) -> downloads.PinnedModel:
    """Each file is given by its size and its SHA-256."""
    files = dict(zip(FILES, (config, tokenizer, weights), strict=True))
    return downloads.PinnedModel(name, repository, revision, files)


MODELS = {
    "large": ShippedModel(
        "The inference model of the meaning check",
        _pinned(
            "meaning",
            "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
            "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
            config=(1056, "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d"),
            tokenizer=(8_648_889, "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a"),
            weights=(870_182_606, "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b"),
        ),
    ),
    "fast": ShippedModel(
        "A smaller one, for --inference-model fast",
        _pinned(
            "fast",
            "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
            "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
            config=(1090, "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57"),
            tokenizer=(8_656_646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"),
            weights=(368_877_646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
        ),
    ),
    MULTILINGUAL: ShippedModel(
        "The inference model for other languages",
        _pinned(
            "meaning-multilingual",
            "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
            "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
            config=(1066, "4e4430c95100d613df80fa01276f231931e1b535557cf62fbb3cc50323e50cca"),
            tokenizer=(16_331_396, "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810"),
            weights=(557_652_046, "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e"),
        ),
    ),
}

_loading = threading.Lock()


def model_for(is_english: bool, chosen: str) -> str:
    """The model for a pair. The user's choice holds for English alone."""
    return chosen if is_english else MULTILINGUAL


def shipped_name(model: str) -> str:
    """The key in ``MODELS`` of a model that was named by its repository. Any other name stays."""
    return next((name for name, entry in MODELS.items() if entry.files.repository == model), model)


def _own_files(model: str) -> list[Path]:
    if Path(model).is_dir():
        return [Path(model) / name for name in FILES]
    from huggingface_hub import hf_hub_download

    return [downloads.find_hub_file(model, name) or Path(hf_hub_download(model, name)) for name in FILES]


def adapter_path(model: str) -> Path:
    return asset(f"fitted/adapters/{model}.safetensors")


@lru_cache(3)
def _loaded(model: str, is_trained: bool) -> "EntailmentModel":
    from synwmd_core.models.inference.adapter import Adapter
    from synwmd_core.models.inference.entailment import EntailmentModel
    from synwmd_core.models.runner.eight_bit_graph import VERSION

    try:
        if model not in MODELS:
            # Eight bits were checked only for the shipped ones.
            return EntailmentModel(_own_files(model))
        pinned = MODELS[model].files
        adapter = Adapter(adapter_path(model)) if is_trained else None
        name = f"{pinned.revision}-{adapter.digest[:16]}" if adapter else pinned.revision
        _, digest = pinned.files[FILES[-1]]
        folder = cache_dir() / "eight-bit" / f"{name}-{VERSION}"
        return EntailmentModel(pinned.fetch(), eight_bits_in=folder, adapter=adapter, weights_digest=digest)
    except SynWMDError:
        raise
    except Exception as error:
        if downloads.is_full_disk(error):
            raise ModelError(
                f"The disk is too full for the inference model's eight-bit weights in {cache_dir()}. Free 500 MB, or "
                "set SYNWMD_CACHE to a folder on another disk."
            ) from error
        cause = f"The inference model {model} cannot be loaded ({downloads.first_line(error)})."
        if model in MODELS:
            raise ModelError(f"{cause} Delete {cache_dir() / 'eight-bit'}, and it is made again.") from error
        raise ModelError(
            f"{cause} Name large or fast, or a folder or a model on huggingface.co that has {', '.join(FILES)}."
        ) from error


def is_downloaded(model: str) -> bool:
    """A user's own model counts as there: it is fetched when it is first used."""
    return model not in MODELS or MODELS[model].files.is_downloaded()


def load(model: str, *, is_trained: bool = True) -> "EntailmentModel":
    """A shipped model comes with its adapter, unless ``is_trained`` is False. A user's own model has none."""
    with _loading:
        return _loaded(model, is_trained and model in MODELS)
