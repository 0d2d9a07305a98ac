"""The `unchoose` command, and `python -m unchoose`."""

import os
import signal
import sys

from . import _native


def _run(launcher: list[str]) -> None:
    # Python's handler would only note a Ctrl-C, for code that never runs again.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.command(launcher, ["unchoose", *sys.argv[1:]])


def script() -> None:
    """Run the command line."""
    _run([os.path.abspath(sys.argv[0])])


if __name__ == "__main__":
    _run([sys.executable, "-m", "unchoose"])
