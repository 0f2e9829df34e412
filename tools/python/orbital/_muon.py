"""The built-in learner's optimiser, for any PyTorch module. docs/methods.md has its formulas."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import torch
from torch import nn

from .pytorch import Network

_MEAN_DECAY, _SQUARE_DECAY, _EPSILON = 0.9, 0.99, 1e-8
_NEWTON_SCHULZ_STEPS = 4
_TABLE_RATE, _SHARED_TABLE_RATE, _TABLE_DAMPING = 0.3, 2.0, 1e-4
_PRODUCTS = ("AddmmBackward", "MmBackward", "ConvolutionBackward")


def default_optimizer(
    network: nn.Module, outputs: Iterable[torch.Tensor], rate: float, weight_decay: float
) -> torch.optim.Optimizer:
    """Muon for the matrices of hidden layers, and AdamW for all else.

    `outputs` come from `network` with their gradients, and show which layers are its last.
    """
    others = {id(each) for output in outputs for each in _last_weights(output.grad_fn, set())}
    others |= {id(each.weight) for each in network.modules() if isinstance(each, nn.Embedding)}
    # The built-in table learns at a rate of its own, and the layer beside it with AdamW.
    tables = []
    if isinstance(network, Network) and network.patterns is not None:
        first_layer = next(network.parameters())
        others.add(id(first_layer))
        share = _SHARED_TABLE_RATE if first_layer.dim() == 4 else _TABLE_RATE
        own = {"lr": share * rate, "weight_decay": weight_decay / share, "is_table": True}
        tables = [{"params": [network.patterns.weight], **own}]
    groups: dict[bool, list[nn.Parameter]] = {True: [], False: []}
    for name, each in network.named_parameters():
        is_matrix = each.dim() > 1 and each.shape[1] > 1 and name.endswith("weight")
        if not tables or name != "patterns.weight":
            groups[is_matrix and id(each) not in others].append(each)
    return Muon(
        [{"params": group, "is_hidden": is_hidden} for is_hidden, group in groups.items()] + tables,
        {"lr": rate, "weight_decay": weight_decay},
    )


def _last_weights(node: Any, seen: set[object]) -> Iterator[torch.Tensor]:
    """Walks back through the graph of gradients, as far as the first products with weights."""
    if node is None or node in seen:
        return
    seen.add(node)
    is_product = node.name().startswith(_PRODUCTS)
    for source, _ in node.next_functions:
        if not is_product:
            yield from _last_weights(source, seen)
            continue
        while source is not None and source.name().startswith(("TBackward", "ToCopyBackward")):
            source = source.next_functions[0][0]
        if hasattr(source, "variable"):
            yield source.variable


class Muon(torch.optim.Optimizer):
    """PyTorch's own Muon takes no convolutions, and needs bfloat16, which many CPUs lack."""

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        with torch.no_grad():
            for group in self.param_groups:
                for weights in group["params"]:
                    if weights.grad is not None and "is_table" in group:
                        self._update_rows(weights, weights.grad, group["lr"], group["weight_decay"])
                    elif weights.grad is not None:
                        change = self._change(weights, weights.grad, group["is_hidden"])
                        weights.mul_(1 - group["lr"] * group["weight_decay"])
                        weights.add_(change, alpha=-group["lr"])

    def _update_rows(
        self, table: torch.Tensor, slope: torch.Tensor, rate: float, weight_decay: float
    ) -> None:
        square = slope.square().mean(1, keepdim=True)
        mean = self.state[table].setdefault("square", torch.zeros_like(square))
        moved = torch.where(mean == 0, square, mean.lerp(square, 1 - _SQUARE_DECAY))
        mean.copy_(torch.where(square > 0, moved, mean))
        table.mul_(torch.where(square > 0, 1 - rate * weight_decay, 1))
        table.addcdiv_(slope, mean.sqrt() + _TABLE_DAMPING, value=-rate)

    def _change(self, weights: torch.Tensor, slope: torch.Tensor, is_hidden: bool) -> torch.Tensor:
        state = self.state[weights]
        if not state:
            state.update(steps=0, mean=torch.zeros_like(slope), square=torch.zeros_like(slope))
        state["steps"] += 1
        mean: torch.Tensor = state["mean"].lerp_(slope, 1 - _MEAN_DECAY)
        if is_hidden:
            return _orthogonal(slope.lerp(mean, _MEAN_DECAY).flatten(1)).reshape(slope.shape)
        square: torch.Tensor = state["square"].lerp_(slope * slope, 1 - _SQUARE_DECAY)
        steps: int = state["steps"]
        unbias = math.sqrt(1 - _SQUARE_DECAY**steps) / (1 - _MEAN_DECAY**steps)
        return unbias * mean * (square + _EPSILON**2).rsqrt()


def _orthogonal(momentum: torch.Tensor) -> torch.Tensor:
    is_tall = momentum.shape[0] > momentum.shape[1]
    change: torch.Tensor = (momentum.T if is_tall else momentum) / (
        torch.linalg.matrix_norm(momentum) + _EPSILON
    )
    for _ in range(_NEWTON_SCHULZ_STEPS):
        gram = change @ change.T
        change = 3.4445 * change + (2.0315 * gram @ gram - 4.7750 * gram) @ change
    change = 0.2 * math.sqrt(change.shape[1]) * change
    return change.T if is_tall else change
