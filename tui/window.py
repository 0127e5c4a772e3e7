"""Opening the screens in this terminal."""

import gc
import sys
from typing import Any, NoReturn

from tui import late

CRASHED = 70


def open_screens(*args: Any, **how: Any) -> NoReturn:
    """Takes the arguments of `Leybound`, and ends the process when the player leaves."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(
            "The game needs a terminal. In a pipe, use `leybound play --plain` or `leybound run`.",
            file=sys.stderr,
        )
        sys.exit(2)
    gc.set_threshold(50_000)  # screens leave cycles, and a longer collection would hold up a key
    app = late.Leybound(*args, **how)
    app.run()
    if app.farewell:
        print(app.farewell, file=sys.stderr)
    sys.exit(CRASHED if app.farewell else app.return_code)
