"""A checkpoint as a PyTorch module, and back."""

import torch
from torch import nn
from torch.nn import functional

from ._values import StrPath
from .player import Player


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
        return policy, tensors[self._plan["value"]]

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
