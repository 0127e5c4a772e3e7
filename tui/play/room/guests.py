"""Who is in the room, each known by a secret of their own."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator

from attrs import define, field

from content.files.structure import plain_text
from content.storage.rooms import SavedGuest
from engine import Refusal

MAX_GUESTS, MAX_NAME = 24, 16
WATCHER_SECONDS, SEAT_SECONDS = 120, 1800
"""How long one whose phone has gone is remembered: with no seat, and with one."""


@define
class Hand:
    """Where a guest has got to in choosing. It holds for one `stamp` of the game, but for the tab."""

    stamp: str = ""
    tab: int = 0
    path: tuple[int, ...] = ()
    """The line of the tab, and then of any list within it."""
    words: str = ""
    """An improvised phrase, in place of a path."""
    target: str = ""
    confirming: bool = False
    faces: tuple[int, ...] = ()
    """At a real table: the rolls that the player has given so far."""
    notice: str = ""

    @property
    def key(self) -> str:
        """What a button to act carries, so that it does only what its page showed."""
        return _digest(repr((self.tab, self.path, self.words, self.target, self.confirming, self.faces)))[:12]


@define(eq=False)
class Guest:
    key: str
    name: str
    seat: str = ""
    phones: int = 0
    """How many of its pages are connected."""
    last_seen: float = 0.0
    missed_a_turn: bool = False
    hand: Hand = field(factory=Hand)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def printable(text: str, longest: int) -> str:
    """One line, with nothing in it that a terminal obeys or that turns other text around."""
    return plain_text("".join(each for each in plain_text(text) if each.isprintable()))[:longest].strip()


class Guests:
    def __init__(self, saved: Iterable[SavedGuest], now: float) -> None:
        self._by_key = {each.key: Guest(each.key, each.name, each.seat, last_seen=now) for each in saved}

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._by_key.values())

    def __contains__(self, guest: Guest) -> bool:
        return self._by_key.get(guest.key) is guest

    @property
    def present(self) -> list[Guest]:
        return [each for each in self if each.phones]

    def with_secret(self, secret: str) -> Guest | None:
        return self._by_key.get(_digest(secret))

    def at(self, seat: str) -> Guest | None:
        return next((each for each in self if each.seat == seat), None) if seat else None

    def admit(self, name: str, now: float) -> str:
        """Gives the newcomer's secret. Raises `Refusal`."""
        if not (name := printable(name, MAX_NAME)):
            raise Refusal("Type a name first.")
        if len(self._by_key) >= MAX_GUESTS:
            gone = [each for each in self if not each.phones and not each.seat]
            if not gone:
                raise Refusal(f"The room is full: it holds {MAX_GUESTS}.")
            self.dismiss(min(gone, key=lambda each: each.last_seen))
        taken = {each.name.casefold() for each in self}
        names = (name, *(f"{name[: MAX_NAME - 3]} {number}" for number in range(2, MAX_GUESTS + 2)))
        secret = secrets.token_urlsafe(24)
        guest = Guest(
            _digest(secret), next(each for each in names if each.casefold() not in taken), last_seen=now
        )
        self._by_key[guest.key] = guest
        return secret

    def dismiss(self, guest: Guest) -> None:
        self._by_key.pop(guest.key, None)

    def forget_the_gone(self, now: float, *, keep_seats: bool) -> bool:
        """Whether there were any."""
        gone = [
            each
            for each in self
            if not each.phones
            and not (keep_seats and each.seat)
            and now - each.last_seen > (SEAT_SECONDS if each.seat else WATCHER_SECONDS)
        ]
        for each in gone:
            self.dismiss(each)
        return bool(gone)

    def saved(self) -> list[SavedGuest]:
        return [SavedGuest(each.key, each.name, each.seat) for each in self]
