"""Text and TOML from disk."""

import tomllib
from pathlib import Path
from typing import Any, BinaryIO

from content.reading.faults import ContentError, Fault

MOST_BYTES = 1_000_000
FORMAT = 1


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ContentError([Fault(name, "", f"is larger than the limit of {MOST_BYTES:,} bytes")])
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ContentError(
            [Fault(name, f"line {line}", "is not UTF-8 text; save the file as UTF-8")]
        ) from None
    # Text copied from a web page brings no-break spaces with it.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise ContentError([Fault(str(path), "", f"cannot be read: {error.strerror}")]) from None


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = "is nested too deeply" if isinstance(error, RecursionError) else f"is not valid TOML: {error}"
        advice = '. Text needs straight quotes ("), and a title or note needs # before it.'
        raise ContentError([Fault(name, "", cause + advice * isinstance(error, ValueError))]) from None
    for key in [key for key in table if key.lower() == "format"]:
        version = table.pop(key)
        if type(version) is not int or version != FORMAT:
            newer = type(version) is int and version > FORMAT
            cause = "needs a newer Leybound" if newer else "is not a format"
            raise ContentError(
                [Fault(name, "format", f"{version!r} {cause}; this one reads format {FORMAT}")]
            )
    return table


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))
