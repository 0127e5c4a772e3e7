"""Opening a room: tonight's again, if its host was cut off, or else a new one."""

from contextlib import suppress

from attrs import evolve

from content import ContentError
from content.files.writing import move_aside
from content.storage.rooms import RoomNotes, load_room, room_path
from tui.play.room.game import SharedGame
from tui.play.room.room import Room, fresh_code

DEFAULT_PORT = 8001


def open_room(port: int, code: str | None = None, source: str | None = None) -> Room:
    """Its game goes on unless it is over or `source` names another. Another code makes another room."""
    path = room_path(port)
    try:
        found = load_room(path)
    except ContentError:  # it stays for whoever wants it, and the night goes on
        found = None
        with suppress(ContentError):
            move_aside(path, ".damaged")
    notes, saved = found or (RoomNotes(code=code or fresh_code()), None)
    if code and code.upper() != notes.code.upper():
        notes, saved = evolve(RoomNotes(code=code), patience=notes.patience), None
    room = Room(notes, path)
    if saved and source in (None, notes.source) and not (game := SharedGame.resumed(notes, saved)).ended:
        room.play(game)
    return room
