"""The room: its code, its guests and their seats. What they play is an `Activity`."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from content import ContentError
from content.storage.rooms import RoomNotes, keep_room
from engine import Refusal, State
from engine.expedition.run import Run
from engine.model.creature import Creature
from tui.play.room.guests import Guest, Guests, Hand

CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 6
"""Without those that are taken for each other."""


class Seat(NamedTuple):
    id: str
    name: str
    about: str
    face: Creature


class Activity(ABC):
    room: "Room"

    def enter(self, room: "Room") -> None:
        self.room = room

    def leave(self) -> None:  # noqa: B027
        """The room goes on to something else."""

    @abstractmethod
    def seats(self) -> list[Seat]: ...

    @abstractmethod
    def stamp(self, guest: Guest) -> str:
        """It changes whenever what this guest was offered no longer holds."""

    @abstractmethod
    def tap(self, guest: Guest, action: str, value: str) -> None:
        """Raises `Refusal`."""

    def waits_for(self, guest: Guest) -> bool:
        return False

    def seats_changed(self) -> None:  # noqa: B027
        pass

    def wait_for_return(self) -> None:  # noqa: B027
        """The seat that holds the turn has been freed, and its player may be coming back."""

    def tick(self, now: float) -> None:  # noqa: B027
        pass

    def saved(self, notes: RoomNotes) -> tuple[RoomNotes, State | Run | None]:
        return notes, None

    @property
    def keeps_seats(self) -> bool:
        """Whether a seat is kept for a phone that has been away for long."""
        return False


def fresh_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Room:
    def __init__(self, notes: RoomNotes, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.code, self.patience, self.path, self.clock = notes.code, notes.patience, path, clock
        self.guests = Guests(notes.guests, clock())
        self.activity: Activity | None = None
        self.watchers: list[Callable[[Guest | None], None]] = []
        """Each is told whose page has changed, or with None, that everyone's has."""
        self.version = 0
        self.trouble, self.closed = "", False
        self._epoch, self._unsaved = secrets.token_hex(4), True

    def play(self, activity: Activity) -> None:
        """Guests keep those of their seats that it has."""
        if self.activity:
            self.activity.leave()
        self.activity, self._epoch = activity, secrets.token_hex(4)
        activity.enter(self)
        offered = {each.id for each in activity.seats()}
        for guest in self.guests:
            guest.seat = guest.seat if guest.seat in offered else ""
        self._seats_changed()

    def changed(self, only: Guest | None = None) -> None:
        if only is None:
            self.version, self._unsaved = self.version + 1, True
        for tell in self.watchers:
            tell(only)

    def _seats_changed(self) -> None:
        if self.activity:
            self.activity.seats_changed()
        self.changed()

    def stamp(self, guest: Guest) -> str:
        return f"{self._epoch} {guest.seat} {self.activity.stamp(guest) if self.activity else ''}"

    def waits_for(self, guest: Guest) -> bool:
        return bool(self.activity and self.activity.waits_for(guest))

    def hand(self, guest: Guest) -> Hand:
        if guest.hand.stamp != (stamp := self.stamp(guest)):
            guest.hand = Hand(stamp, guest.hand.tab)
        return guest.hand

    def admit(self, name: str) -> str:
        secret = self.guests.admit(name, self.clock())
        self.changed()
        self.save()
        return secret

    def connect(self, guest: Guest, phones: int) -> None:
        """One page more, or one fewer."""
        guest.phones, guest.last_seen = guest.phones + phones, self.clock()
        self.changed()

    def free(self, guest: Guest) -> None:
        """One who is away is forgotten, so that the name is free too."""
        if self.activity and self.waits_for(guest) and not guest.phones:
            self.activity.wait_for_return()
        guest.seat = ""
        self._seats_changed() if guest.phones else self.dismiss(guest)

    def dismiss(self, guest: Guest) -> None:
        self.guests.dismiss(guest)
        self._seats_changed()

    def tap(self, guest: Guest, stamp: str, action: str, value: str) -> None:
        """A button on a guest's page. One from a page that is out of date does nothing."""
        hand = self.hand(guest)
        hand.notice, guest.missed_a_turn = "", False
        try:
            if action == "sit":
                self._seat(guest, value)
            elif action == "stand":
                self.free(guest)
            elif action == "leave":
                self.dismiss(guest)
            elif self.activity and stamp == hand.stamp:
                self.activity.tap(guest, action, value)
        except Refusal as refusal:
            self.hand(guest).notice = refusal.reason
        self.changed(guest)

    def _seat(self, guest: Guest, seat: str) -> None:
        if not self.activity or seat not in (each.id for each in self.activity.seats()):
            raise Refusal("There is no such seat.")
        if (holder := self.guests.at(seat)) and holder is not guest:
            raise Refusal(f"{holder.name} has that seat.")
        guest.seat = seat
        self._seats_changed()

    def tick(self) -> None:
        now = self.clock()
        if self.guests.forget_the_gone(now, keep_seats=bool(self.activity and self.activity.keeps_seats)):
            self._seats_changed()
        if self._unsaved:
            self.save()
        if self.activity:
            self.activity.tick(now)

    def save(self) -> None:
        notes = RoomNotes(code=self.code, guests=self.guests.saved(), patience=self.patience)
        self._unsaved, self.trouble = False, ""
        try:
            keep_room(self.path, *(self.activity.saved(notes) if self.activity else (notes, None)))
        except ContentError as error:
            self.trouble = f"Not saved: it {error.faults[0].cause}."
