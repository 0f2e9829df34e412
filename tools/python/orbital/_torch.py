"""Sharing a process, and so one LibTorch, with the user's PyTorch."""

import importlib.metadata
import importlib.util
from collections.abc import Callable

from . import _core


def mismatch(version: str | None = None) -> str | None:
    """Says so if this version of PyTorch, or else the installed one, is not Orbital's."""
    installed = (found.version for found in importlib.metadata.distributions(name="torch"))
    version = version or next(installed, _core.TORCH_VERSION)
    if version.split(".")[:2] == _core.TORCH_VERSION.split(".")[:2]:
        return None
    return (
        f"Orbital's learner is built for PyTorch {_core.TORCH_VERSION}, but this Python has "
        f"{version}; build Orbital against it, as `pip install --force-reinstall --no-deps .` does"
    )


def share() -> Callable[[], None]:
    """Is called before Orbital uses LibTorch. Returns what gives PyTorch its threads back.

    Another version than Orbital's would crash the process, so it is refused.
    """
    if importlib.util.find_spec("torch") is None:
        return lambda: None
    import torch

    if cause := mismatch(torch.__version__):
        raise RuntimeError(cause)
    threads = torch.get_num_threads()
    return lambda: torch.set_num_threads(threads)
