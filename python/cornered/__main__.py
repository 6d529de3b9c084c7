"""The `cornered` command, also as `python -m cornered`."""

import os
import signal
import sys

from . import _native


def main() -> int:
    # The command deals with Ctrl-C itself. Python's own handler would add a traceback once it has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _open_standard_streams()
    return _native.run_command(["cornered", *sys.argv[1:]])


def _open_standard_streams() -> None:
    """Rust's `main` does this. If a stream stayed closed, the next file or socket would be taken for it."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


if __name__ == "__main__":
    sys.exit(main())
