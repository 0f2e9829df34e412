"""A user's module as an ONNX graph, with the input and outputs of docs/export.md."""

import contextlib
import importlib.util
import io
import warnings
from collections.abc import Iterator
from typing import Any

import torch
from torch import nn
from torch.onnx.utils import register_custom_op_symbolic

from ._warnings import warn

_OPSET = 17


class Playing(nn.Module):
    """Gives what a search needs of a network: policy logits, and probabilities of the results."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        policy, value, *_ = self.network(observations)
        return policy.float(), value.float().softmax(1)


@contextlib.contextmanager
def in_eval_mode(network: nn.Module) -> Iterator[None]:
    modes = [(each, each.training) for each in network.modules()]
    network.eval()
    try:
        yield
    finally:
        for each, mode in modes:
            each.training = mode


class Graph:
    """Uses PyTorch's tracing exporter, which is quick enough to run in every generation."""

    def __init__(self, playing: Playing, example: torch.Tensor) -> None:
        if importlib.util.find_spec("onnx") is None:
            raise ImportError("a network of your own needs the Python package onnx; install it")
        register_custom_op_symbolic("aten::rms_norm", _rms_norm, _OPSET)
        register_custom_op_symbolic("aten::mT", _last_two_swapped, _OPSET)
        self._playing, self._example = playing, example

    def serialised(self) -> bytes:
        graph, remarks = self._traced()
        if len(self._example) == 1 or not any("Using len" in remark for remark in remarks):
            return graph
        warn(
            "len(x) fixes the size of the network's batch, so it plays one position at a time, "
            "which is slower; write x.shape[0] instead"
        )
        self._example = self._example[:1]
        return self.serialised()

    def _traced(self) -> tuple[bytes, list[str]]:
        names = ["input", "policy", "wdl"]
        batched = names if len(self._example) > 1 else []
        file: Any = io.BytesIO()
        # Attention's fast path is one operation, which ONNX lacks.
        had_fast_path = torch.backends.mha.get_fastpath_enabled()
        torch.backends.mha.set_fastpath_enabled(False)
        try:
            with in_eval_mode(self._playing), warnings.catch_warnings(record=True) as remarks:
                warnings.simplefilter("always")
                torch.onnx.export(
                    self._playing,
                    (self._example,),
                    file,
                    input_names=names[:1],
                    output_names=names[1:],
                    dynamic_axes={name: {0: "batch"} for name in batched},
                    opset_version=_OPSET,
                    dynamo=False,
                )
        except torch.onnx.OnnxExporterError as error:
            cause = str(error).strip().splitlines()[0]
            raise ValueError(f"PyTorch cannot export the network to ONNX: {cause}") from error
        finally:
            torch.backends.mha.set_fastpath_enabled(had_fast_path)
        return file.getvalue(), [str(remark.message) for remark in remarks]


# Transformers often use these two operations, which the exporter does not know.


def _rms_norm(graph: Any, given: Any, shape: Any, weight: Any, epsilon: Any) -> Any:
    sizes = shape.node().t("value").tolist()
    is_default = epsilon.node().mustBeNone()
    small = torch.finfo(torch.float32).eps if is_default else epsilon.node().t("value").item()
    mean = graph.op("ReduceMean", graph.op("Mul", given, given), axes_i=list(range(-len(sizes), 0)))
    padded = graph.op("Add", mean, graph.op("Constant", value_t=torch.tensor(small)))
    normed = graph.op("Div", given, graph.op("Sqrt", padded))
    whole = normed if weight.node().mustBeNone() else graph.op("Mul", normed, weight)
    return whole.setType(given.type())


def _last_two_swapped(graph: Any, given: Any) -> Any:
    *batch, rows, columns = range(given.type().dim())
    return graph.op("Transpose", given, perm_i=[*batch, columns, rows])
