"""The `orbital` program, as pip installs it."""

import sys

from . import _core, _torch


def main() -> int:
    if mismatch := _torch.mismatch():
        print(f"warning: {mismatch}", file=sys.stderr)
    return _core.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
