"""The `arbiter` command."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line. The process is the command's own here, so Ctrl-C ends it as it ends the native program."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["arbiter", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
