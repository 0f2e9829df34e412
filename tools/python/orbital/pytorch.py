"""A checkpoint as a PyTorch module, and what a loss of your own needs."""

from collections.abc import Sequence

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


class Network(nn.Module):
    """A model's network, to study or to train on. Its state_dict has the checkpoint's names."""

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
                self.add_module(layer["name"], nn.ParameterDict(pair))

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The policy's logits [n, actions], and those of win, draw and loss [n, 3]."""
        heads = self.heads(observations)
        return heads["policy"], heads["value"]

    def heads(self, observations: torch.Tensor) -> dict[str, torch.Tensor]:
        """`policy` and `value`, and `margin` and `cells` if the model has them."""
        tensors = [observations]
        for layer in self._plan["layers"]:
            out = self._operation(layer["name"], layer["op"], tensors[layer["input"]])
            if layer["add"] is not None:
                added = tensors[layer["add"]]
                out = out + (added if added.dim() == out.dim() else added[:, :, None, None])
            if layer.get("squared"):
                out = out.clamp(0, self._plan["squared_clip"]).square()
            tensors.append(out.relu() if layer["relu"] else out)
        policy = torch.cat([tensors[i].flatten(1) for i in self._plan["policy"]], 1)
        others = [name for name in ("value", "margin", "cells") if self._plan[name] is not None]
        return {"policy": policy} | {name: tensors[self._plan[name]].flatten(1) for name in others}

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
        if self._plan["wraps"]:
            return functional.conv2d(
                functional.pad(given, (reach, reach, 0, 0), "circular"),
                weight,
                bias,
                padding=(reach, 0),
            )
        return functional.conv2d(given, weight, bias, padding=reach)
