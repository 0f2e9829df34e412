"""Runs clang-tidy on all C++ code, in the units that the build compiles.

A unit that has passed is not read again until one of its files changes.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

OWN_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
ARM_FLAGS = ["--", "-I.", "-std=c++20", "--target=aarch64-linux-gnu", "-march=armv8.2-a+dotprod"]


def with_own_headers(source: Path) -> list[Path]:
    files = [source]
    for file in files:
        named = (Path(os.path.relpath(name)) for name in OWN_INCLUDE.findall(file.read_text()))
        files.extend(header for header in named if header not in files)
    return files


def compile_commands() -> dict[Path, str]:
    """By source, without this checkout's place, so that other checkouts share the cache."""
    entries = json.loads(Path("build/compile_commands.json").read_text())
    return {Path(e["file"]): e["command"].replace(str(Path.cwd()), "") for e in entries}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--include", required=True, help="what the compiler searches unasked")
    parser.add_argument("--cache", required=True, type=Path)
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)

    command = [options.clang_tidy, "-p", "build", "--quiet"]
    command += [f"--extra-arg=-isystem{options.include}"]
    command += ["--extra-arg=-Wno-c2y-extensions"]  # LibTorch's macros use __COUNTER__.
    commands = compile_commands()

    def passes(name: str) -> bool:
        source = Path(name)
        # A source that the build does not know is an example, written as an author would.
        flags = [] if source.resolve() in commands else [f"--extra-arg=-I{Path.cwd()}/tools"]
        inputs = [Path(".clang-tidy"), *with_own_headers(source)]
        if flags:
            inputs += with_own_headers(Path("tools/orbital.hpp"))
        key = hashlib.sha256(repr((command, name, commands.get(source.resolve()))).encode())
        for file in inputs:
            key.update(file.read_bytes().replace(bytes(Path.cwd()), b""))
        stamp: Path = options.cache / key.hexdigest()
        if stamp.exists():
            return True
        whole = [*command, *flags, name, *(ARM_FLAGS if source.stem.endswith("_neon") else [])]
        run = subprocess.run(whole, capture_output=True, text=True, check=False)
        if run.returncode == 0:
            stamp.touch()
        else:
            print(run.stdout or run.stderr, flush=True)
        return run.returncode == 0

    units = [os.path.relpath(file) for file in commands if file.parent.name == "Unity"]
    united = {file for unit in units for file in with_own_headers(Path(unit))}
    tracked = subprocess.check_output(["git", "ls-files", "*.cpp"], text=True).splitlines()
    sources = units + [name for name in tracked if Path(name) not in united]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = list(pool.map(passes, sources)).count(False)
    print(f"clang-tidy: {failed} of {len(sources)} units have findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
