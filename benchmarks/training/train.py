"""Trains an adapter on the examples that ``prepare`` wrote. Stop it at any time: the same command goes on from there.

python -m benchmarks.training.train large english.jsonl.gz --out assets/fitted/adapters/large.safetensors
"""

import argparse
import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer

from benchmarks.training import kinds
from benchmarks.training.batches import Encoded, batch_of, encode, parts_of, steps_of
from benchmarks.training.eight_bits import round_frozen_layers
from benchmarks.training.examples import read_examples
from benchmarks.training.network import Network

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_MOST_PIECES = {"cuda": 6144, "cpu": 1024}[_DEVICE]
"""In one batch. A step with more is taken in parts, which changes nothing but the memory that it needs."""
_LONGEST = 1024
"""Pieces of an example."""
_WARM_UP = 0.05
_FASTER_HEADS = 6
"""The heads start from nothing, while the adapter only bends what the model knows."""
_SECONDS_BETWEEN_SAVES = 60


def _folder_of(model: str) -> Path:
    if Path(model).is_dir():
        return Path(model)
    from synwmd_core.models.inference.registry import MODELS

    return MODELS[model].files.fetch()[0].parent


def _precision() -> torch.autocast:
    return torch.autocast(_DEVICE, dtype=torch.bfloat16, enabled=_DEVICE == "cuda")


def _halve_frozen_layers(network: Network) -> None:
    """Each step would else convert them anew."""
    for layer in network.modules():
        if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
            layer.to(torch.bfloat16)


def train(network: Network, steps: Sequence[Sequence[Encoded]], rate: float, saved: Path) -> None:
    """``saved`` holds all that is needed to go on after a stop."""
    trained = network.trained()
    of_adapter = [weights for name, weights in trained.items() if name.startswith("model.")]
    of_heads = [weights for name, weights in trained.items() if not name.startswith("model.")]
    optimiser = torch.optim.AdamW([{"params": of_adapter}, {"params": of_heads}], fused=True)
    first = 0
    if saved.exists():
        state = torch.load(saved, map_location=_DEVICE)
        network.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        first = state["step"]
    last_saved, losses = time.monotonic(), []
    for step in range(first, len(steps)):
        rising, falling = (step + 1) / (_WARM_UP * len(steps)), (len(steps) - step) / ((1 - _WARM_UP) * len(steps))
        for group, factor in zip(optimiser.param_groups, (1, _FASTER_HEADS), strict=True):
            group["lr"] = factor * rate * min(rising, falling)
        losses.append(0.0)
        for part in parts_of(steps[step], _MOST_PIECES):
            with _precision():
                loss = network.loss(batch_of(part, _DEVICE)) / len(steps[step])
            loss.backward()
            losses[-1] += loss.item()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if time.monotonic() - last_saved >= _SECONDS_BETWEEN_SAVES:
            scratch = saved.with_suffix(".part")
            torch.save({"weights": trained, "optimiser": optimiser.state_dict(), "step": step + 1}, scratch)
            scratch.replace(saved)
            print(f"Step {step + 1:,} of {len(steps):,}, loss {sum(losses) / len(losses):.3f}", flush=True)
            last_saved, losses = time.monotonic(), []


def main(given: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", help="large, fast, multilingual, or the folder of such a model")
    parser.add_argument("examples", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the adapter's file")
    parser.add_argument("--start", type=Path, help="go on from this adapter, which must have the same rank and layers")
    parser.add_argument("--rank", type=int, default=16)
    parser.add_argument("--layers", type=int, help="adapt only so many of the top layers, which is quicker")
    parser.add_argument("--rate", type=float, default=1e-3, help="the highest learning rate")
    parser.add_argument("--share", type=float, default=1, help="train on only this share of the examples")
    parser.add_argument("--step", type=int, default=16, help="examples in a step")
    arguments = parser.parse_args(given)

    folder = _folder_of(arguments.model)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_LONGEST)
    steps = steps_of(encode(read_examples(arguments.examples), tokenizer), arguments.step, Random(0))

    torch.manual_seed(0)
    network = Network(folder, arguments.rank, arguments.layers).to(_DEVICE)
    if arguments.start:
        network.load_adapter(arguments.start)
    if _DEVICE == "cpu":
        round_frozen_layers(network.model.deberta.encoder)
    else:
        _halve_frozen_layers(network)
    # Other examples or options must not go on from this run's state.
    run = hashlib.sha256(repr(arguments).encode() + arguments.examples.read_bytes()).hexdigest()[:8]
    saved = arguments.out.with_suffix(f".{run}.state")
    train(network, steps[: round(arguments.share * len(steps))], arguments.rate, saved)
    if chosen := kinds.of_each_kind([item for step in steps for item in step]):
        with _precision():
            pieces = kinds.marked_pieces(network, (batch_of(part, _DEVICE) for part in parts_of(chosen, _MOST_PIECES)))
        kinds.refit(network.kinds, pieces)
    network.save_adapter(arguments.out)
    saved.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
