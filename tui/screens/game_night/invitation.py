"""How to join a hosted game: the QR code, the address, and who is in the room."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from tui.art.canvas import Canvas
from tui.art.qr import draw_qr
from tui.phones.network import is_loopback, join_url, qr_modules, shown_addresses, site_url
from tui.phones.server import PhoneServer
from tui.play.room.guests import Guest
from tui.screens.asking import Ask
from tui.screens.base import Page
from tui.shell.routes import Routes
from tui.text.rows import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows

PATIENCES = (30, 60, 120, 0)


class Invite:
    """The address that guests are given. A machine on several networks has a choice."""

    def __init__(self, server: PhoneServer) -> None:
        self.server, self.addresses = server, shown_addresses(server.host)

    @property
    def where(self) -> str:
        return site_url(self.addresses[0], self.server.port).removeprefix("http://")

    def draw(self, width: int, height: int) -> Canvas:
        return draw_qr(
            qr_modules(join_url(self.addresses[0], self.server.port, self.server.room.code)), width, height
        )

    def rows(self) -> list[Row]:
        room = self.server.room
        rows = [
            Row("Scan", "the code, or open", "quiet"),
            Row("", self.where, "anima"),
            Row("Code", room.code, "hint"),
        ]
        if is_loopback(self.addresses[0]):
            rows.append(Row("", "Only this computer can join.", "bad"))
        rows.append(Row("", " "))
        for seat in room.activity.seats() if room.activity else ():
            guest = room.guests.at(seat.id)
            rows.append(Row(seat.name, _named(guest) if guest else "free", "good" if guest else "quiet"))
        if watching := [_named(each) for each in room.guests if not each.seat]:
            rows.append(Row("Watching", ", ".join(watching)))
        return rows + ([Row("", room.trouble, "bad")] if room.trouble else [])


def _named(guest: Guest) -> str:
    return guest.name + ("" if guest.phones else " (away)")


def manage_seats(app: Routes, invite: Invite) -> None:
    def chosen(at: int | None) -> None:
        if at is not None:
            [*ways.values()][at]()
            room.changed()

    def be_patient() -> None:
        room.patience = (
            PATIENCES[(PATIENCES.index(room.patience) + 1) % len(PATIENCES)]
            if room.patience in PATIENCES
            else 60
        )

    def next_address() -> None:
        invite.addresses.append(invite.addresses.pop(0))

    room = invite.server.room
    ways: dict[str, Callable[[], None]] = {}
    for guest in sorted(room.guests, key=lambda each: not each.seat):
        if guest.seat:
            ways[f"Free the seat of {_named(guest)}"] = partial(room.free, guest)
        else:
            ways[f"Send {_named(guest)} out of the room"] = partial(room.dismiss, guest)
    if not (room.activity and room.activity.keeps_seats):
        ways[f"Time for a turn: {f'{room.patience} s' if room.patience else 'no limit'}"] = be_patient
    if invite.addresses[1:]:
        ways[f"Show another of this computer's addresses: {invite.addresses[1]}"] = next_address
    app.push_screen(Ask("Seats", [], [*ways] or ["Nobody has joined"]), chosen if ways else None)


class Invitation(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on", "go on", key_display="enter"),
        Binding("q", "back", show=False),
        Binding("s", "seats", "seats", tooltip="Seats: free one"),
    ]
    TOPIC = "host"

    def __init__(self, invite: Invite) -> None:
        super().__init__(classes="inviting")
        self.invite, self.code, self.seats = invite, Picture(invite.draw, "qr"), Rows(label_width=12)

    def compose(self) -> ComposeResult:
        yield from (
            Static("Join with your phone", classes="title"),
            Horizontal(self.code, self.seats),
            KeyBar(),
        )

    def on_mount(self) -> None:
        self.invite.server.room.watchers.append(self._show)
        self._show(None)

    def on_unmount(self) -> None:
        self.invite.server.room.watchers.remove(self._show)

    def _show(self, only: Guest | None) -> None:
        if only is None:
            self.seats.show(self.invite.rows())
            self.code.redraw()

    def action_seats(self) -> None:
        manage_seats(self.leybound, self.invite)

    def action_go_on(self) -> None:
        self.action_back()
