"""The `oxo` command."""

import sys

from . import _oxo


def main() -> int:
    return _oxo.main(["oxo", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
