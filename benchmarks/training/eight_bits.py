"""A frozen dense layer that multiplies in eight bits, both ways. On a CPU that is 1.6 times as fast."""

import warnings
from typing import Any

import torch
from scipy.linalg import hadamard

from synwmd_core.models.runner.eight_bit_graph import rounded_weights

_ROTATION = torch.tensor(hadamard(16) / 4, dtype=torch.float32)
"""As in the runner, so the model trains with the rounding that it will run with."""


def _rotated(rows: torch.Tensor) -> torch.Tensor:
    return (rows.reshape(-1, len(_ROTATION)) @ _ROTATION).view(rows.shape)


def _packed(weights: torch.Tensor) -> Any:
    """``weights`` is (outputs, inputs)."""
    rounded, scales = (torch.from_numpy(array) for array in rounded_weights(_rotated(weights).T.numpy()))
    with warnings.catch_warnings():
        # PyTorch means to drop these tensors, but its other integer product is a hundred times slower without VNNI.
        warnings.simplefilter("ignore")
        zeros = torch.zeros(len(scales), dtype=torch.long)
        exact = (rounded * scales).T.contiguous()
        return torch.ops.quantized.linear_prepack(torch.quantize_per_channel(exact, scales, zeros, 0, torch.qint8))


def _product(rows: torch.Tensor, packed: Any) -> torch.Tensor:
    rotated = _rotated(rows)
    scales = rotated.abs().amax(dim=-1, keepdim=True).clamp_(min=1e-20)
    return torch.ops.quantized.linear_dynamic(rotated.div_(scales), packed).mul_(scales)


class _Multiply(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, layer: "EightBitLayer") -> torch.Tensor:
        context.layer = layer
        return _product(rows, layer.forth).add_(layer.bias)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return _product(gradient, context.layer.back), None


class EightBitLayer:
    def __init__(self, layer: torch.nn.Linear) -> None:
        weights = layer.weight.detach()
        self.forth, self.back, self.bias = _packed(weights), _packed(weights.T.contiguous()), layer.bias.detach()

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        return _Multiply.apply(rows, self)


def round_frozen_layers(module: torch.nn.Module) -> None:
    for layer in module.modules():
        if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
            layer.forward = EightBitLayer(layer)
