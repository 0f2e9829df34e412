"""Lets pip build with the tools and libraries of the environment that it installs into.

Orbital must link that environment's PyTorch, which pip's isolated build would hide. A build tool
that is installed already is used too, so that only what is missing gets downloaded.
"""

import importlib
import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

_TOOLS = {"scikit_build_core": "scikit-build-core>=0.10", "pybind11": "pybind11>=2.10"}
_HOOKS = {
    "build_editable",
    "build_sdist",
    "build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
}


def _add_to(variable: str, folder: Path) -> None:
    """The user's own entries stay first."""
    os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(folder)]))


def _folder_of(package: str) -> Path | None:
    spec = importlib.util.find_spec(package)
    return Path(spec.origin).parent if spec and spec.origin else None


def _use_environment() -> None:
    # pip isolates a build through PYTHONPATH, which -I ignores.
    script = "import json, sys; print(json.dumps(sys.path))"
    sys.path += json.loads(subprocess.check_output([sys.executable, "-I", "-c", script]))
    if torch := _folder_of("torch"):
        _add_to("CMAKE_PREFIX_PATH", torch)
    # A virtual environment may rest on a conda environment that has the tools and the libraries.
    sys.path.append(sysconfig.get_path("purelib", vars={"base": sys.base_prefix}))
    if pybind11 := _folder_of("pybind11"):
        _add_to("CMAKE_PREFIX_PATH", pybind11)
    for prefix in map(Path, [sys.prefix, sys.base_prefix]):
        _add_to("CMAKE_PREFIX_PATH", prefix)
        _add_to("PATH", prefix / "bin")
        # conda's libraries need the C++ library of conda's compiler.
        if (prefix / "conda-meta").is_dir() and (compiler := prefix / "bin" / "g++").exists():
            os.environ.setdefault("CXX", str(compiler))


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    missing = [wanted for package, wanted in _TOOLS.items() if not _folder_of(package)]
    programs = {"cmake": "cmake>=3.25", "ninja": "ninja"}
    return missing + [wanted for name, wanted in programs.items() if not shutil.which(name)]


get_requires_for_build_editable = get_requires_for_build_wheel
get_requires_for_build_sdist = get_requires_for_build_wheel


def __getattr__(name: str) -> Any:
    """Gives scikit-build-core's hooks, which pip may first have had to install."""
    if name not in _HOOKS:
        raise AttributeError(name)
    if missing := get_requires_for_build_wheel():
        sys.exit(f"Orbital's build needs tools that are missing: pip install {shlex.join(missing)}")
    return getattr(importlib.import_module("scikit_build_core.build"), name)


_use_environment()
