"""Checks of arguments, and their way onto a command line."""

import json
import numbers
import os

StrPath = str | os.PathLike[str]


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return int(value)


def share(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
    return float(value)


def word(value: object) -> str:
    """A value as the command line would have it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return json.dumps([word(item) for item in value], ensure_ascii=False)
    text = os.fsdecode(value) if isinstance(value, os.PathLike | bytes) else str(value)
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text


def with_options(name: str, options: dict[str, object]) -> str:
    """`NAME:key=value,...`, where the name may have options already."""
    listed = ",".join(f"{key}={word(value)}" for key, value in options.items())
    return name + ("," if ":" in name else ":") + listed if listed else name
