"""The `cornered` command, also as `python -m cornered`."""

import signal
import sys

from . import _native


def main() -> int:
    # The command deals with Ctrl-C itself. Python's own handler would add a traceback once it has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["cornered", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
