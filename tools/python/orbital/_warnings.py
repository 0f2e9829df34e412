"""Orbital's warnings as Python's."""

import sys
import warnings


class OrbitalWarning(UserWarning):
    """What the command line would print as a warning."""


def warn(message: str) -> None:
    """Warns at the line that called Orbital."""
    frame = sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    # `warnings.warn` would remember the line, and stay silent when it warns again.
    warnings.warn_explicit(
        message,
        OrbitalWarning,
        frame.f_code.co_filename,
        frame.f_lineno,
        frame.f_globals.get("__name__", "<unknown>"),
    )
