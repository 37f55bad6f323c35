"""Fits the head for the kind of change again, with all kinds equally common. Training neglects the rare ones."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch.nn import functional

from benchmarks.training.batches import UNKNOWN, Batch, Encoded
from benchmarks.training.examples import KINDS
from benchmarks.training.network import Network

_OF_EACH_KIND = 130
_LONGEST = 110
"""In pieces. A longer example shows its kind no better."""
_PULL = 0.01
"""How strongly the head is held to what training left."""


class MarkedPieces(NamedTuple):
    states: torch.Tensor
    kinds: torch.Tensor
    weights: torch.Tensor
    """Those of one pass add up to 1."""


def of_each_kind(items: Sequence[Encoded]) -> list[Encoded]:
    """The last examples of each kind, sorted by length. A run on a share of the examples has not seen those."""
    usable = [item for item in items if item.length <= _LONGEST and (item.passes[0].marks == 1).any()]
    chosen = [[item for item in usable if item.example.kind == kind][-_OF_EACH_KIND:] for kind in KINDS]
    return sorted((item for own in chosen for item in own), key=lambda item: item.length)


@torch.no_grad()  # type: ignore[untyped-decorator]
def marked_pieces(network: Network, batches: Iterable[Batch]) -> MarkedPieces:
    found = []
    for batch in batches:
        _, states = network(batch)
        is_marked = batch.kinds != UNKNOWN
        weights = is_marked / is_marked.sum(dim=1, keepdim=True).clamp(min=1)
        found.append((states[is_marked].float(), batch.kinds[is_marked], weights[is_marked]))
    return MarkedPieces(*map(torch.cat, zip(*found, strict=True)))


def refit(head: torch.nn.Linear, pieces: MarkedPieces) -> None:
    before = head.weight.detach().clone()
    weights = pieces.weights / torch.bincount(pieces.kinds, pieces.weights)[pieces.kinds] / len(KINDS)
    optimiser = torch.optim.LBFGS(head.parameters(), max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        of_pieces = functional.cross_entropy(head(pieces.states), pieces.kinds, reduction="none")
        total = (of_pieces * weights).sum() + _PULL * (head.weight - before).square().sum()
        total.backward()
        return total

    optimiser.step(loss)
