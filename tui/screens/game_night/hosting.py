"""A game night from the host's side: who may join, the server, and the choice of game."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from textual.worker import Worker

from content.loading.named_files import all_scenarios, game_night_scenarios
from content.loading.packs import load_library
from content.storage.rooms import close_room
from engine import Scenario
from tui.phones.network import EVERYWHERE, LOOPBACK, cannot_listen, local_addresses
from tui.phones.server import PhoneServer
from tui.play.room.game import SharedGame
from tui.play.room.room import Room
from tui.play.room.table import SharedTable
from tui.play.tracker import Tracker
from tui.screens.asking import Ask
from tui.screens.game_night.host import HostScreen
from tui.screens.game_night.invitation import Invitation, Invite
from tui.screens.scenarios import Scenarios
from tui.shell.routes import Routes
from tui.text.rows import Row


class Hosting:
    def __init__(self, app: Routes, room: Room, port: int, seed: int | None) -> None:
        self.app, self.room, self._port, self._seed = app, room, port, seed
        self.invite: Invite | None = None
        self._serving: Worker[None] | None = None

    def open(self, host: str | None, then: Callable[[], None]) -> None:
        """With no `host` it asks, and listens on loopback unless told otherwise."""

        def answered(answer: int | None) -> None:
            if answer is None:
                self.app.show_title()
            else:
                self._listen(EVERYWHERE if answer else LOOPBACK, then)

        if host is not None:
            self._listen(host, then)
        elif addresses := local_addresses():
            rows = [Row("", "Phones need the second. Anyone on the network who has the code can then join.")]
            answers = ["Only this computer", f"Phones on this network, at {addresses[0]}"]
            self.app.push_screen(Ask("Who may join?", rows, answers), answered)
        else:
            self._listen(LOOPBACK, then)

    def _listen(self, host: str, then: Callable[[], None]) -> None:
        server = PhoneServer(self.room, host, self._port)

        async def serve() -> None:
            try:
                async with server.listening():
                    self.invite = Invite(server)
                    then()
                    await server.keep_time()
            except OSError as error:
                self.app.notify(cannot_listen(error, self._port), severity="error", markup=False, timeout=15)
                self.app.show_title()
            except asyncio.CancelledError:
                pass

        self._serving = self.app.run_worker(serve(), group="hosting")

    def close(self) -> None:
        """On purpose, so there is nothing to resume."""
        self.room.closed = True
        if self._serving:
            self._serving.cancel()
        if self.invite:
            close_room(self.room.path)

    def screen(self) -> HostScreen | None:
        game = self.room.activity
        return HostScreen(self.invite, game) if self.invite and isinstance(game, SharedGame) else None

    def share(self, tracker: Tracker) -> None:
        self.room.play(SharedTable(tracker))

    def show_invitation(self) -> None:
        if self.invite:
            self.app.push_screen(Invitation(self.invite))

    def choose(self) -> None:
        def take(scenario: Scenario, path: Path) -> None:
            if scenario.enemies:
                self._play(SharedGame.of_scenario(scenario, str(path.resolve()), self._seed))
            else:
                self.app.notify("That scenario has no fight in it.")

        def chosen(answer: int | None) -> None:
            if answer == 0:
                paths = {**game_night_scenarios(), **all_scenarios()}
                self.app.switch_screen(Scenarios("Choose a fight for the room", take, paths.values()))
            elif answer == 1:
                self._play(SharedGame.of_expedition(load_library().book, self._seed))
            elif answer == 2:
                self.app.open_tracker()
            elif not self.room.activity:
                self.app.show_title()

        answers = [
            "A fight",
            "A short expedition, on which the room votes",
            "A real table's fight, with Track",
        ]
        self.app.push_screen(Ask("What will the room play?", [], answers), chosen)

    def _play(self, game: SharedGame) -> None:
        self._seed = None
        self.room.play(game)
        self.app.show_hosted()
