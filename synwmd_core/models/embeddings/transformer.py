"""Any Hugging Face encoder, through the optional PyTorch and transformers."""

import importlib.util
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from synwmd_core.errors import ModelError
from synwmd_core.models.embeddings.contextual import ContextualEmbedding, prepared
from synwmd_core.models.embeddings.model_files import model_file
from synwmd_core.support import downloads
from synwmd_core.support.arrays import Floats, Ints

INSTALL_COMMAND = 'pip install ".[transformers]"'
_MAX_WINDOW = 512


def is_installed() -> bool:
    return all(importlib.util.find_spec(module) for module in ("torch", "transformers"))


def is_downloaded(name: str) -> bool:
    if Path(name).is_dir():
        return True
    try:
        return any(downloads.find_hub_file(name, file) for file in ("model.safetensors", "pytorch_model.bin"))
    except ValueError:
        return False


def load(name: str, first_last: bool = False) -> ContextualEmbedding:
    """The model's last layer or, with ``first_last``, the mean of its first and last encoder layers."""
    if not is_installed():
        raise ModelError(
            f"{name} needs PyTorch and transformers, which are optional and not installed. In the project's folder "
            f"run: {INSTALL_COMMAND} (or, anywhere: pip install torch transformers)"
        )
    import torch

    wrapper, model = _from_pretrained(name)
    device = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else "cpu"
    return of_model(name, wrapper, model.to(device), first_last)


def of_model(name: str, wrapper: Any, model: Any, first_last: bool = False) -> ContextualEmbedding:
    """From a transformers tokenizer and model, which may be the user's own objects."""
    import torch
    from tokenizers import Tokenizer

    device = model.eval().device

    def network(ids: Ints, mask: Ints) -> list[Floats]:
        with torch.inference_mode():
            layers = model(
                input_ids=torch.from_numpy(ids).to(device),
                attention_mask=torch.from_numpy(mask).to(device),
                output_hidden_states=True,
            ).hidden_states
            # Entry 0 is the input table, so the first encoder layer is entry 1.
            main = (layers[1] + layers[-1]) / 2 if first_last else layers[-1]
            outputs = [main, layers[len(layers) // 2]]
            if first_last:
                outputs.append(layers[-1])
            return [layer.float().cpu().numpy() for layer in outputs]

    _check_reads_both_ways(name, network, len(wrapper))
    tokenizer = prepared(Tokenizer.from_str(wrapper.backend_tokenizer.to_str()))
    # RoBERTa counts two reserved positions in its limit.
    window = min(wrapper.model_max_length, getattr(model.config, "max_position_embeddings", 514) - 2, _MAX_WINDOW)
    return ContextualEmbedding(
        tokenizer, network, window, unknown_id=wrapper.unk_token_id, padding_id=wrapper.pad_token_id or 0
    )


def _from_pretrained(name: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()
    # transformers would take it for absent if the hub failed to give it, and then split the text differently.
    model_file(name, "tokenizer_config.json")
    offline = is_downloaded(name)
    if offline:
        logging.disable_progress_bar()
    else:
        logging.enable_progress_bar()
    options = {"local_files_only": offline, "trust_remote_code": False}
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, **options)
        model, report = AutoModel.from_pretrained(name, output_loading_info=True, **options)
    except Exception as error:
        raise ModelError(
            f"The model {name} could not be loaded ({downloads.first_line(error)}). Check the name and the "
            "connection to huggingface.co, or give a folder that holds the model as hf:FOLDER."
        ) from error
    if not hasattr(tokenizer, "backend_tokenizer") or model.config.is_encoder_decoder:
        raise ModelError(f"{name} is not an encoder with a fast tokenizer. Choose a BERT-like model.")
    # For a folder without a tokenizer, transformers makes one that knows only the special pieces.
    if len(tokenizer) <= len(tokenizer.all_special_tokens) + 2:
        raise ModelError(f"{name} has no tokenizer. Save it beside the model, with tokenizer.save_pretrained(FOLDER).")
    # The pooler is never used.
    if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
        raise ModelError(
            f"{name} lacks {len(missing)} of the weights that its config.json calls for, such as {missing[0]}, and "
            "they would be random. Save the encoder itself with save_pretrained."
        )
    return tokenizer, model


def _check_reads_both_ways(name: str, network: Callable[[Ints, Ints], list[Floats]], pieces: int) -> None:
    """Refuse a decoder, whose first piece does not depend on its second. No setting marks every decoder."""
    ids = np.array([[pieces // 2, pieces // 3], [pieces // 2, pieces // 3 + 1]])
    main_layer = network(ids, np.ones_like(ids))[0]
    first, second = main_layer[:, 0]
    if np.abs(first - second).max() <= 1e-6 * np.abs(first).max():
        raise ModelError(f"{name} is a decoder: its words see only those before them. Choose a BERT-like encoder.")
