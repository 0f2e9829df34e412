"""Trains with a user's network, loss or optimiser. The loop that calls it is Orbital's own."""

import contextlib
import copy
import io
import itertools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from . import _core
from ._code import function_checksum
from ._graph import Graph, Playing, in_eval_mode
from ._muon import default_optimizer
from ._warnings import warn
from .player import Player
from .pytorch import Batch, Network, default_losses

_LARGEST_GRADIENT_NORM = 2.0
_TRIAL_ROWS = 5


class Learner:
    """`network` is a module, or makes one. Whatever is None is as in the built-in learner."""

    def __init__(
        self,
        network: Callable[..., Any] | None,
        loss: Callable[..., Any] | None,
        optimizer: Callable[..., Any] | None,
    ) -> None:
        given = {"network": network, "loss": loss, "optimizer": optimizer}
        for name, part in given.items():
            if part is not None and not callable(part):
                raise ValueError(f"{name} must be callable, not the {type(part).__name__} given")
        self.parts = {name: _name_of(part) for name, part in given.items() if part is not None}
        self._given, self._loss, self._make_optimizer = network, loss, optimizer
        self._loss_checksum = function_checksum(loss)

    def begin(self, game: _core.Game, settings: dict[str, Any]) -> str:
        """Returns the device."""
        self._game, self._settings = game, settings
        self._device = torch.device(settings["device"])
        if self._given is None:
            return str(self._device)
        torch.manual_seed(settings["seed"])
        network = self._given if isinstance(self._given, nn.Module) else self._given()
        if not isinstance(network, nn.Module) or not list(network.parameters()):
            raise ValueError("network must be a torch.nn.Module with parameters, or make one")
        self._network = network if self._device.type == "cpu" else network.to(self._device)
        self._device = next(network.parameters()).device
        self._playing = Playing(network)
        self._trial_outputs()
        self._graph = Graph(self._playing, self._trial_input())
        return str(self._device)

    def restore(self, start: _core.PlayerSpec | None, state: bytes, allows_new_loss: bool) -> str:
        """Returns how the saved learner differs from this one, if it cannot go on."""
        saved = torch.load(io.BytesIO(state), "cpu", weights_only=True) if state else None
        if saved and (saved["network"] is None) != (self._given is None):
            return "the built-in network" if self._given else "a network of your own"
        if start is not None:
            self._network = Network(Player(start)).to(self._device)
        self._optimizer = self._new_optimizer()
        self._peak_rates = [group["lr"] for group in self._optimizer.param_groups]
        if not saved:
            return ""
        if difference := self._difference_to(saved):
            return difference
        if saved["loss"] != self._loss_checksum:
            if not allows_new_loss:
                return "another loss"
            warn("the run goes on with another loss than it had so far")
        if self._given is not None:
            self._before = copy.deepcopy(self._network.state_dict())
            self._network.load_state_dict(saved["network"])
        self._optimizer.load_state_dict(saved["optimizer"])
        return ""

    def undo_restore(self) -> None:
        self._network.load_state_dict(self._before)

    def step(self, arrays: dict[str, NDArray[Any]], schedule: float, seed: int) -> dict[str, Any]:
        torch.set_num_threads(self._settings["threads"])
        torch.manual_seed(seed)
        self._network.train()
        batch = Batch({name: self._tensor(array) for name, array in arrays.items()})
        for group, peak in zip(self._optimizer.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak * schedule
        with torch.enable_grad():
            outputs, heads = self._forward(batch.observation)
            plain = default_losses(outputs, batch)
            extra = self._extra_losses(heads, batch)
            named = {} if self._loss is None else _named(self._loss(outputs, batch))
            usual = extra if named else plain | extra
            weighted = [(name, self._settings["weights"][name] * usual[name]) for name in usual]
            self._descend([*named.items(), *weighted])
        found = {name: loss.item() for name, loss in (plain | extra).items()}
        return {"margin": 0.0, "cells": 0.0, **found} | {
            "named": {name: loss.item() for name, loss in named.items()},
            "rate": float(self._optimizer.param_groups[0]["lr"]),
        }

    def evaluate(self, observations: NDArray[np.float32]) -> Any:
        with in_eval_mode(self._network), torch.no_grad():
            return self._playing(self._tensor(observations))

    def graph(self) -> bytes:
        return self._graph.serialised()

    def weights(self) -> dict[str, NDArray[np.float32]]:
        return {name: each.cpu().numpy() for name, each in self._network.state_dict().items()}

    def state(self) -> bytes:
        saved = {
            "network": None if self._given is None else self._network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "optimizer_settings": self._optimizer_settings,
            "loss": self._loss_checksum,
        }
        file = io.BytesIO()
        torch.save(saved, file)
        return file.getvalue()

    def _tensor(self, array: NDArray[Any]) -> torch.Tensor:
        """PyTorch's losses and indexing need whole numbers of 64 bits."""
        tensor = torch.from_numpy(array).to(self._device)
        return tensor.long() if tensor.dtype == torch.int32 else tensor

    def _trial_input(self) -> torch.Tensor:
        shape = [_TRIAL_ROWS, *self._game.observation_tensor_shape()]
        return torch.zeros(shape, device=self._device)

    def _trial_outputs(self) -> list[torch.Tensor]:
        """Raises a ValueError unless the network fits the game."""
        given = self._trial_input()
        try:
            with in_eval_mode(self._network), torch.enable_grad():
                outputs, heads = self._forward(given)
        except RuntimeError as error:
            raise ValueError(
                f"the network fails on observations of {self._game}, whose shape is "
                f"[n, {str(list(given.shape[1:]))[1:]}: {error}"
            ) from error
        if not isinstance(outputs, tuple | list) or len(outputs) < 2:
            raise ValueError("the network must return two tensors: policy logits and wdl logits")
        wanted = {"policy": self._game.num_distinct_actions(), "wdl": 3}
        for (name, width), output in zip(wanted.items(), outputs, strict=False):
            if (shape := list(getattr(output, "shape", []))) != [_TRIAL_ROWS, width]:
                raise ValueError(
                    f"the network's {name} logits must have the shape [n, {width}] in "
                    f"{self._game}, but for n = {_TRIAL_ROWS} they have {shape}"
                )
        return [each for each in (*outputs, *heads.values()) if isinstance(each, torch.Tensor)]

    def _forward(self, observations: torch.Tensor) -> tuple[Any, dict[str, torch.Tensor]]:
        """Only the built-in network has heads beside its outputs."""
        is_rounded = self._settings["bfloat16"]
        rounding = torch.autocast(self._device.type, torch.bfloat16) if is_rounded else None
        with rounding or contextlib.nullcontext():
            if self._given is None and isinstance(self._network, Network):
                heads = self._network.heads(observations)
                return (heads.pop("policy"), heads.pop("value")), heads
            return self._network(observations), {}

    def _extra_losses(
        self, heads: dict[str, torch.Tensor], batch: Batch
    ) -> dict[str, torch.Tensor]:
        losses = {}
        for name, output in heads.items():
            target = batch[name].reshape(output.shape)
            if name == "margin":
                errors = (output - target.nan_to_num() / self._settings["margin_range"]).square()
            else:
                errors = functional.binary_cross_entropy_with_logits(
                    output.float(), target.nan_to_num(), reduction="none"
                )
            losses[name] = (errors * target.isfinite()).mean()
        return losses

    def _descend(self, losses: list[tuple[str, torch.Tensor]]) -> None:
        for name, loss in losses:
            if not loss.isfinite():
                raise ValueError(f"the loss '{name}' is not finite: it is {loss.item()}")
        total = torch.stack([loss.float() for _, loss in losses]).sum()
        if not total.requires_grad:
            raise ValueError("the loss does not depend on the network's parameters")
        self._network.zero_grad()
        self._optimizer.zero_grad()
        torch.autograd.backward(total)
        clipped = list(self._network.parameters())
        if isinstance(self._network, Network):
            self._network.tie_gradients()
            clipped = self._network.layer_parameters()
        norm = nn.utils.clip_grad_norm_(clipped, _LARGEST_GRADIENT_NORM)
        if not norm.isfinite():
            raise ValueError("the gradient of the loss is not finite")
        self._optimizer.step()

    def _new_optimizer(self) -> torch.optim.Optimizer:
        if self._make_optimizer is None:
            rate, decay = self._settings["learning_rate"], self._settings["weight_decay"]
            made = default_optimizer(self._network, self._trial_outputs(), rate, decay)
        else:
            made = self._make_optimizer(list(self._network.parameters()))
        if not isinstance(made, torch.optim.Optimizer):
            raise ValueError(f"optimizer must make a torch.optim.Optimizer, not {made!r}")
        self._optimizer_settings = {"class": type(made).__name__}
        # The config's own rate may change, when `auto` chooses it anew for a larger budget.
        for number, group in enumerate(made.param_groups if self._make_optimizer else []):
            self._optimizer_settings |= {
                f"{key} of group {number}": repr(value) if key != "params" else str(len(value))
                for key, value in group.items()
            }
        return made

    def _difference_to(self, saved: dict[str, Any]) -> str:
        if self._given is not None:
            tensors = (saved["network"], self._network.state_dict())
            for name in itertools.chain(*tensors):
                old, new = (list(each[name].shape) if name in each else None for each in tensors)
                if old != new:
                    return f"another network: its {name} is {_shape(old)}, not {_shape(new)}"
        for key, value in saved["optimizer_settings"].items():
            if (own := self._optimizer_settings.get(key, value)) != value:
                return f"another optimizer: its {key} is {value}, not {own}"
        return ""


def _shape(shape: list[int] | None) -> str:
    return "absent" if shape is None else f"of the shape {shape}"


def _name_of(part: object) -> str:
    return str(getattr(part, "__name__", type(part).__name__))


def _named(losses: object) -> dict[str, torch.Tensor]:
    named = dict(losses) if isinstance(losses, Mapping) and losses else {"loss": losses}
    for name, loss in named.items():
        if not isinstance(loss, torch.Tensor) or loss.numel() != 1:
            found = list(loss.shape) if isinstance(loss, torch.Tensor) else type(loss).__name__
            raise ValueError(f"the loss '{name}' must be a tensor of one number, not {found}")
    return {str(name): torch.as_tensor(loss).reshape(()) for name, loss in named.items()}
