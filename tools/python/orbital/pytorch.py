"""A checkpoint as a PyTorch module, and what a loss of your own needs."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from ._values import StrPath
from .player import Player


class Batch(dict[str, torch.Tensor]):
    """What `orbital.Arrays` has, as tensors, by key or as attributes."""

    def __getattr__(self, name: str) -> torch.Tensor:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def default_losses(outputs: Sequence[torch.Tensor], batch: Batch) -> dict[str, torch.Tensor]:
    """The cross-entropies of the policy over the legal actions, and of the value."""
    policy = outputs[0].float().masked_fill(~batch["legal_action_mask"], -1e4)
    return {
        "policy": functional.cross_entropy(policy, batch["policy"]),
        "value": functional.cross_entropy(outputs[1].float(), batch["wdl"]),
    }


class _Patterns(nn.Module):
    """The table of local patterns, whose rows are added to the first layer."""

    cells: torch.Tensor
    first_rows: torch.Tensor
    channel_sources: torch.Tensor

    def __init__(self, plan: dict[str, Any], weight: torch.Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight)
        self._planes: int = plan["planes"]
        self._symmetries: int = plan["symmetries"]
        for name in ("cells", "first_rows", "channel_sources"):
            self.register_buffer(name, torch.tensor(plan[name]), persistent=False)

    def forward(self, observations: torch.Tensor, layer: torch.Tensor) -> torch.Tensor:
        """`layer` with the rows that the observations look up added to its first channels."""
        numbers = torch.arange(1, self._planes + 1, device=layer.device)
        codes = (observations[:, : self._planes].flatten(2).long() * numbers[:, None]).amax(1)
        digits = functional.pad(codes, (0, 1))[:, self.cells.view(len(self.first_rows), -1)]
        values = (self._planes + 1) ** torch.arange(digits.shape[2], device=layer.device)
        rows = (digits * values).sum(2) * self._symmetries + self.first_rows
        channels = self.weight.shape[1]
        table = self.weight[:, self.channel_sources].view(-1, channels)
        each = len(self.first_rows) // layer[0, 0].numel()
        sums = functional.embedding_bag(rows.view(-1, each), table, mode="sum")
        sums = functional.pad(sums, (0, layer.shape[1] - channels))
        return layer + sums.view(len(layer), -1, layer.shape[1]).transpose(1, 2).reshape_as(layer)


class Network(nn.Module):
    """A model's network, to study or to train on. Its state_dict has the checkpoint's names."""

    _ties: torch.Tensor

    def __init__(self, player: StrPath | Player) -> None:
        super().__init__()
        self._player = player if isinstance(player, Player) else Player(player)
        self._plan = self._player._spec.architecture()
        weights = self._player.weights()
        for layer in self._plan["layers"]:
            if layer["op"] != "pool":
                pair = {
                    key: torch.from_numpy(weights[f"{layer['name']}.{key}"])
                    for key in ("weight", "bias")
                }
                self.add_module(layer["name"], nn.ParameterDict(list(pair.items())))
        ties = torch.tensor(self._player._spec.tied_parameters(), dtype=torch.long)
        self.register_buffer("_ties", ties, persistent=False)
        self.patterns = None
        if self._plan["patterns"]:
            table = torch.from_numpy(weights["patterns.weight"])
            self.patterns = _Patterns(self._plan["patterns"], table)

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The policy's logits [n, actions], and those of win, draw and loss [n, 3]."""
        heads = self.heads(observations)
        return heads["policy"], heads["value"]

    def heads(self, observations: torch.Tensor) -> dict[str, torch.Tensor]:
        """`policy` and `value`, and `margin` and `cells` if the model has them."""
        tensors = [observations]
        for layer in self._plan["layers"]:
            out = self._operation(layer["name"], layer["op"], tensors[layer["input"]])
            if len(tensors) == 1 and self.patterns is not None:
                out = self.patterns(observations, out)
            if layer["add"] is not None:
                added = tensors[layer["add"]]
                out = out + (added if added.dim() == out.dim() else added[:, :, None, None])
            if layer.get("squared"):
                out = out.clamp(0, self._plan["squared_clip"]).square()
            tensors.append(out.relu() if layer["relu"] else out)
        policy = torch.cat([tensors[i].flatten(1) for i in self._plan["policy"]], 1)
        others = [name for name in ("value", "margin", "cells") if self._plan[name] is not None]
        return {"policy": policy} | {name: tensors[self._plan[name]].flatten(1) for name in others}

    def layer_parameters(self) -> list[nn.Parameter]:
        """All parameters but the table of patterns."""
        return [each for name, each in self.named_parameters() if name != "patterns.weight"]

    def tie_gradients(self) -> None:
        """Call this after `backward`, so that a symmetric network stays symmetric."""
        if len(self._ties) == 0:
            return
        layers = self.layer_parameters()
        slopes = [torch.zeros_like(each) if each.grad is None else each.grad for each in layers]
        joined = nn.utils.parameters_to_vector(slopes)
        means = joined.scatter_reduce(0, self._ties, joined, "mean", include_self=False)[self._ties]
        for slope, mean in zip(
            slopes, torch.split(means, [each.numel() for each in slopes]), strict=True
        ):
            slope.copy_(mean.view_as(slope))

    def player(self) -> Player:
        """The player that it came from, with these weights. It can `save` them."""
        return self._player.with_weights(
            {key: value.float().cpu().numpy() for key, value in self.state_dict().items()}
        )

    def _operation(self, name: str, kind: str, given: torch.Tensor) -> torch.Tensor:
        if kind == "pool":
            return given.mean((2, 3))
        weight, bias = (self.get_parameter(f"{name}.{key}") for key in ("weight", "bias"))
        if kind == "dense":
            return functional.linear(given.flatten(1), weight, bias)
        reach = weight.shape[-1] // 2
        groups = len(weight) if kind == "depthwise" else 1
        if self._plan["wraps"]:
            return functional.conv2d(
                functional.pad(given, (reach, reach, 0, 0), "circular"),
                weight,
                bias,
                padding=(reach, 0),
                groups=groups,
            )
        return functional.conv2d(given, weight, bias, padding=reach, groups=groups)
