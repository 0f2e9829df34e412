"""Sharing a process, and so one LibTorch, with the user's PyTorch."""

import importlib.util
from collections.abc import Callable

from . import _core


def share() -> Callable[[], None]:
    """Is called before Orbital uses LibTorch. Returns what gives PyTorch its threads back.

    Another version than Orbital's would crash the process, so it is refused.
    """
    if importlib.util.find_spec("torch") is None:
        return lambda: None
    import torch

    if torch.__version__.split(".")[:2] != _core.TORCH_VERSION.split(".")[:2]:
        raise RuntimeError(
            f"Orbital's learner is built for PyTorch {_core.TORCH_VERSION}, but this Python has "
            f"{torch.__version__}; build Orbital against it, or use the command line"
        )
    threads = torch.get_num_threads()
    return lambda: torch.set_num_threads(threads)
