"""A game night on file, so that a host who is killed resumes and the phones find their seats."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import cattrs
from attrs import field, frozen

from content.files.faults import refusal
from content.files.paths import home
from content.files.writing import make_folder, sweep_drafts, write_text
from content.storage.snapshots import (
    UNREADABLE,
    book_json,
    compact,
    converter_for,
    read_book,
    sealed,
    unsealed,
)
from engine import State
from engine.expedition.run import Run

FRESH_SECONDS = 12 * 3600
"""A room that has stood longer belongs to another night."""


@frozen
class SavedGuest:
    key: str
    """The digest of its secret."""
    name: str
    seat: str = ""


@frozen(kw_only=True)
class RoomNotes:
    """All but the game itself. `source` is what it was started from."""

    code: str
    guests: Sequence[SavedGuest] = ()
    source: str = ""
    begun: bool = False
    patience: int = 60
    hidden: bool = False
    log: Sequence[tuple[str, str, str]] = ()
    """Each line's text, its tone, and its text in the hidden view."""
    best: Mapping[str, tuple[float, str, str]] = field(factory=dict)


def room_path(port: int) -> Path:
    return home() / "rooms" / f"{port}.json"


def keep_room(path: Path, notes: RoomNotes, game: State | Run | None) -> None:
    """Raises `ContentError`."""
    parts = {"notes": compact(cattrs.unstructure(notes))}
    if game is not None:
        data = compact(converter_for(game.book).unstructure(game))
        parts |= {"run" if isinstance(game, Run) else "state": data, "book": book_json(game.book)}
    make_folder(path.parent)
    write_text(path, sealed("room", parts))


def load_room(path: Path) -> tuple[RoomNotes, State | Run | None] | None:
    """None unless there is one of tonight's. Raises `ContentError`."""
    sweep_drafts(path.parent)
    try:
        if time.time() - path.stat().st_mtime > FRESH_SECONDS:
            return None
    except OSError:
        return None
    body = unsealed(path, "room")
    try:
        notes = cattrs.structure(body["notes"], RoomNotes)
        if "book" not in body:
            return notes, None
        converter = converter_for(read_book(body["book"]))
        return notes, converter.structure(body["run"], Run) if "run" in body else converter.structure(
            body["state"], State
        )
    except UNREADABLE:
        raise refusal(path, "is damaged: it does not hold a whole game") from None


def close_room(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
