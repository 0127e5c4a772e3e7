"""A Hero Lab portfolio: a zip with an index, and a stat block in text for each character."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from attrs import frozen

from content.files.faults import Fault, refusal
from content.files.reading import read_stream

MAX_FILE, MAX_UNPACKED, MAX_CHARACTERS = 100_000_000, 5_000_000, 200
"""The file holds pictures too. Only its index and its text are unpacked, each under `MAX_BYTES`."""
_BROKEN = BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError


@frozen
class Member:
    name: str
    text: str
    friendly: bool
    """It is on the party's side."""
    master: str = ""
    has_minion: bool = False


def is_portfolio(path: str | Path) -> bool:
    return Path(path).suffix.lower() == ".por"


def read_portfolio(path: Path) -> list[Member | Fault]:
    """Raises `ContentError` for a file that is no portfolio, or is over a limit."""

    try:
        if path.stat().st_size > MAX_FILE:
            raise refusal(path, f"is larger than the limit of {MAX_FILE:,} bytes")
        with ZipFile(path) as archive:
            return list(_members(archive, str(path)))
    except OSError as error:
        raise refusal(path, f"cannot be read: {error.strerror or error}") from None
    except ElementTree.ParseError as error:
        raise refusal(path, f"has a broken index.xml: {error}") from None
    except _BROKEN:
        cause = "is no Hero Lab portfolio, or a damaged or very old one; save it again from Hero Lab"
        raise refusal(path, cause) from None


def _members(archive: ZipFile, file: str) -> Iterator[Member | Fault]:
    names, unpacked = {each.replace("\\", "/").lower(): each for each in archive.namelist()}, 0

    def text_of(name: str) -> str:
        nonlocal unpacked
        with archive.open(names[name]) as stream:
            text = read_stream(stream, f"{file}: {name}")
        if (unpacked := unpacked + len(text)) > MAX_UNPACKED:
            raise refusal(file, f"unpacks to more than the limit of {MAX_UNPACKED:,} letters of stat blocks")
        return text

    if "index.xml" not in names:
        raise refusal(file, "has no index.xml, which lists its characters; save it again from Hero Lab")
    if "<!DOCTYPE" in (index := text_of("index.xml")):
        raise refusal(file, "has a DOCTYPE in its index.xml, which Hero Lab never writes")
    root = ElementTree.fromstring(index)
    if (game := root.find("game")) is not None and "pathfinder" not in str(game.attrib).lower():
        raise refusal(file, f"is for {game.get('name', 'another game')[:80]}, and not for Pathfinder")
    characters = list(root.iter("character"))
    if not 0 < len(characters) <= MAX_CHARACTERS:
        raise refusal(file, f"holds {len(characters):,} characters; it may hold from 1 to {MAX_CHARACTERS}")
    masters = {minion: each for each in characters for minion in each.findall("minions/character")}
    for each in characters:
        name, block = each.get("name", "")[:80], each.find("statblocks/statblock[@format='text']")
        place = "" if block is None else f"{block.get('folder')}/{block.get('filename')}".lower()
        if place not in names:
            yield Fault(file, name, "has no stat block in text; save the portfolio again from Hero Lab")
            continue
        master = masters.get(each, each)
        yield Member(
            name,
            text_of(place),
            master.get("isally") != "no",
            "" if master is each else master.get("name", ""),
            each in masters.values(),
        )
