"""The ``effortcast`` command."""

import signal
import sys

from effortcast._native import command_line


def main() -> None:
    """Run the command line, which handles Ctrl-C itself."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(command_line(["effortcast", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
