"""Lets pip build with the tools and libraries of the environment that it installs into.

Orbital must link that environment's LibTorch, which pip's isolated build would hide.
"""

import os
import site
import sys
import sysconfig
from pathlib import Path

site.addsitedir(sysconfig.get_path("purelib"))
for variable, folder in {"PATH": f"{sys.prefix}/bin", "CMAKE_PREFIX_PATH": sys.prefix}.items():
    os.environ[variable] = os.pathsep.join(filter(None, [folder, os.environ.get(variable)]))
if (compiler := Path(sys.prefix, "bin", "g++")).exists():
    os.environ.setdefault("CXX", str(compiler))

from scikit_build_core.build import (  # noqa: E402
    build_sdist,
    build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = ["build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]
