"""The files that were dropped on a terminal, which types their paths in."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

MAX_LETTERS = 10_000


def dropped_files(text: str) -> list[Path]:
    """None at all, unless the text is nothing but paths: bare, quoted, escaped, or `file:` addresses."""
    if len(text) > MAX_LETTERS:
        return []
    readings = [[line.strip().strip("\"'") for line in text.splitlines() if line.strip()]]
    with suppress(ValueError):
        readings.append([each.strip('"') for each in shlex.split(text, posix=os.name != "nt")])
    for names in readings:
        with suppress(ValueError, OSError):  # it is no address, or no path
            names = [
                url2pathname(urlsplit(each).path) if each.startswith("file:") else each for each in names
            ]
            paths = [os.path.expanduser(each) for each in names]  # noqa: PTH111, an unknown user is no error
            if all(map(os.path.isfile, paths)):
                return [*map(Path, paths)]
    return []
