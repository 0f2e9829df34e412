"""Sharing a process, and so one LibTorch, with the user's PyTorch."""

import contextlib
import importlib.util
from collections.abc import Iterator

from . import _core


def expect_same_torch() -> None:
    """A process has one LibTorch, and another version than Orbital's would crash it."""
    if importlib.util.find_spec("torch") is None:
        return
    import torch

    if torch.__version__.split(".")[:2] != _core.TORCH_VERSION.split(".")[:2]:
        raise RuntimeError(
            f"Orbital's learner is built for PyTorch {_core.TORCH_VERSION}, but this Python has "
            f"{torch.__version__}; build Orbital against it, or use the command line"
        )


@contextlib.contextmanager
def beside_pytorch() -> Iterator[None]:
    """Orbital's learner sets LibTorch to one thread, which must not outlast it."""
    expect_same_torch()
    if importlib.util.find_spec("torch") is None:
        yield
        return
    import torch

    threads = torch.get_num_threads()
    try:
        yield
    finally:
        torch.set_num_threads(threads)
