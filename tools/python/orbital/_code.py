"""A checksum of a user's code that is the same in every process."""

import dis
import enum
import functools
import hashlib
import numbers
import re
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_PLAIN = (types.NoneType, numbers.Number, str, bytes, range, enum.Enum)


def code_checksum(rules: object) -> int:
    """Of an object's attributes and methods, and of the author's globals that these name."""
    return int.from_bytes(_Walk(type(rules).__module__).digest(rules), "little")


def function_checksum(function: object) -> str:
    """Of a function's code and the constants that it names, but of nothing that it may change."""
    return _ConstantWalk(getattr(function, "__module__", None) or "").digest(function).hex()


class _Walk:
    """Leaves out addresses, file names, line numbers, docstrings and the order of sets."""

    def __init__(self, module: str) -> None:
        self._package = module.partition(".")[0]
        # It holds each value, so that no other can take its id.
        self._seen: dict[int, tuple[object, bytes]] = {}

    def digest(self, value: object) -> bytes:
        if isinstance(value, _PLAIN):
            return _hashed(repr(value).encode())
        if id(value) not in self._seen:
            self._seen[id(value)] = (value, b"a cycle")
            parts = [self.digest(part) for part in self._parts(value)]
            self._seen[id(value)] = (value, _hashed(b"".join(parts)))
        return self._seen[id(value)][1]

    def _is_own(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        if package == self._package:
            return True
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_library = package in sys.stdlib_module_names or file.startswith(_LIBRARIES)
        return package != __package__ and not is_library

    def _parts(self, value: Any) -> Iterator[object]:
        if isinstance(value, Set):
            yield from sorted(map(self.digest, value))
        elif isinstance(value, Mapping):
            yield from sorted(map(self.digest, value.items()))
        elif isinstance(value, Sequence):
            yield from value
        elif isinstance(value, types.FunctionType) and self._is_own(value.__module__):
            yield from self._function_parts(value)
        elif isinstance(value, type) and self._is_own(value.__module__):
            yield value.__bases__
            yield {
                name: member
                for name, member in vars(value).items()
                if callable(member) or not re.fullmatch("__.*__|_abc_impl", name)
            }
        elif isinstance(value, type | types.FunctionType | types.BuiltinFunctionType):
            yield value.__name__
        else:
            yield from self._object_parts(value)

    def _object_parts(self, value: Any) -> Iterator[object]:
        if isinstance(value, property):
            yield value.fget
        elif isinstance(value, functools.cached_property):
            yield value.func
        elif isinstance(value, functools.partial):
            yield from (value.func, value.args, value.keywords)
        elif isinstance(value, types.MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, re.Pattern):
            yield value.pattern
        elif isinstance(value, types.ModuleType):
            yield value.__name__
        elif hasattr(value, "__wrapped__"):
            yield value.__wrapped__
        elif hasattr(value, "tolist"):
            yield value.tolist()
        else:
            yield type(value)
            if self._is_own(type(value).__module__):
                yield object.__getstate__(value)

    def _function_parts(self, function: types.FunctionType) -> Iterator[object]:
        yield from (function.__defaults__, function.__kwdefaults__)
        steps = list(_instructions(function.__code__))
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            try:
                yield self._variable(name, cell.cell_contents, steps)
            except ValueError:
                yield "an empty cell"
        yield [(step.opname, step.argval) for step in steps]
        for step in steps:
            if step.opname != "LOAD_GLOBAL":
                continue
            named = function.__globals__.get(step.argval)
            yield self._variable(step.argval, named, steps)
            if isinstance(named, types.ModuleType) and self._is_own(named.__name__):
                yield [vars(named).get(each.argval) for each in steps if each.opcode in dis.hasname]

    def _variable(self, name: str, value: object, steps: list[dis.Instruction]) -> object:
        """Returns what counts of a variable from outside the function that has these steps."""
        return value


class _ConstantWalk(_Walk):
    def _variable(self, name: str, value: object, steps: list[dis.Instruction]) -> object:
        is_stored = any(step.opname.startswith("STORE") and step.argval == name for step in steps)
        is_constant = isinstance(value, (*_PLAIN, types.FunctionType, functools.partial))
        return value if is_constant and not is_stored else None


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    """Those of its lambdas, comprehensions and inner functions too."""
    for step in dis.get_instructions(code):
        yield step
        if isinstance(step.argval, types.CodeType):
            yield from _instructions(step.argval)


def _hashed(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=8).digest()
