"""Text and TOML from disk."""

import re
import tomllib
from pathlib import Path
from typing import IO, Any

from content.files.faults import ContentError, Fault

MAX_BYTES = 1_000_000
MAX_NESTING = 32
FORMAT = 1
# The time that tomllib takes over a dotted key grows as its square.
_DOTTED = re.compile(rf"""(?<![\w-])(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""")


def read_stream(stream: IO[bytes], name: str) -> str:
    try:
        data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ContentError([Fault(name, "", f"cannot be read: {error.strerror}")]) from None
    if len(data) > MAX_BYTES:
        raise ContentError([Fault(name, "", f"is larger than the limit of {MAX_BYTES:,} bytes")])
    try:
        text = data.decode("utf-8-sig")
        if "\0" in text:  # UTF-16 with no byte-order mark
            raise UnicodeDecodeError("utf-8", data, data.index(0), 0, "a null")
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
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise ContentError([Fault(str(path), "", f"cannot be read: {cause}")]) from None


def _depth(table: dict[str, Any]) -> int:
    depth, level = 0, list[Any]([table])
    while level:
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        depth, level = (
            depth + 1,
            [each for within in inner for each in within if isinstance(each, dict | list)],
        )
    return depth


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        table = None if _DOTTED.search(text) else tomllib.loads(text)
    except RecursionError:
        table = None
    except ValueError as error:
        twice = "twice" in str(error) or "overwrite" in str(error)
        advice = (
            "An id or a key is given twice."
            if twice
            else 'Text needs straight quotes ("), and a title or note needs # before it.'
        )
        where = f"line {text.rstrip().count(chr(10)) + 1}" if "line" not in str(error) else ""
        raise ContentError([Fault(name, where, f"is not valid TOML: {error}. {advice}")]) from None
    if table is None or _depth(table) > MAX_NESTING:
        raise ContentError([Fault(name, "", f"is nested too deeply; the limit is {MAX_NESTING} levels")])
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
