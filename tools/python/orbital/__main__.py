"""The `orbital` program, as pip installs it."""

import sys

from . import _core


def main() -> int:
    return _core.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
