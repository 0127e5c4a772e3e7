"""The `leybound` command's front door. With no arguments it goes to the title, and loads no parser."""

import atexit
import errno
import gc
import os
import sys
from io import TextIOWrapper

from tui import late
from tui.window import CRASHED, open_screens

INTERRUPTED = 130
COMPLETING = "_LEYBOUND_COMPLETE"
"""Set by the shell when it asks for completions."""


def main() -> None:
    # At Python's usual 700, collecting takes a tenth of the start and finds nothing.
    gc.set_threshold(250_000)
    atexit.register(gc.freeze)  # or all is collected once more on the way out
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # the shell closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if not sys.argv[1:] and COMPLETING not in os.environ:
            open_screens()

        late.app(prog_name="leybound")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            print("The disk is full.", file=sys.stderr, flush=True)
            os._exit(2)  # or what is left of the output would be tried again

        print(late.report_crash(error), file=sys.stderr)
        sys.exit(CRASHED)
