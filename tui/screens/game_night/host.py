"""The room's own screen at a game night: the way in, and the game that the phones are playing."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from engine.expedition.records import record
from engine.expedition.run import Travel
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.road import draw_road
from tui.play.room.game import SharedGame
from tui.play.room.guests import Guest
from tui.play.session import Beat
from tui.screens.asking import Ask
from tui.screens.base import Page
from tui.screens.game_night.invitation import Invitation, Invite, manage_seats
from tui.screens.reading import Inspect, LogBook
from tui.shell import keys
from tui.text.road import question_words
from tui.text.rows import Row
from tui.text.run_recap import gist
from tui.text.words import OUTCOMES
from tui.widgets.bars import Heading, LogTail, foes_hidden
from tui.widgets.key_bar import KeyBar
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows
from tui.widgets.stage import Picked, Stage

ROOMY = 130
"""From this width the QR code stays beside the fight."""
SETTLE = 0.08
"""Seconds that the screen waits before it follows a change, so that the phones are told first."""


class HostScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys.HOST
    TOPIC = "host"

    def __init__(self, invite: Invite, game: SharedGame) -> None:
        super().__init__(classes="inviting")
        self.invite, self.room, self.game = invite, invite.server.room, game
        self.heading, self.stage, self.tail = Heading(), Stage(game.state), LogTail()
        self.map, self.choices = Picture(self._draw_map, "land"), Rows(id="ballot", label_width=16)
        self.code, self.seats = Picture(invite.draw, "qr"), Rows(label_width=12)
        self.show_box = Vertical(self.stage, self.map, self.choices)
        self.way_in, self.banner = Vertical(self.code, self.seats, id="way-in"), Static(id="banner")
        self._beat: Beat | None = None

    def compose(self) -> ComposeResult:
        key_bar = KeyBar()
        key_bar.first = ("enter", "q", "s", "space", "a", "v")
        yield from (self.heading, Horizontal(self.show_box, self.way_in), self.banner, self.tail, key_bar)

    def on_mount(self) -> None:
        self._later = self.set_interval(SETTLE, self._show, pause=True)
        self.room.watchers.append(self._changed)
        self.stage.by_hand = lambda foe: self.game.session.plays(foe)
        self.app.set_class(self.game.hidden, "hidden")
        self.call_after_refresh(self._show)

    def on_unmount(self) -> None:
        self.room.watchers.remove(self._changed)

    def on_resize(self) -> None:
        self._changed(None)

    def _changed(self, only: Guest | None) -> None:
        if only is None and self.is_mounted:
            self._later.resume()

    def _heard(self, beat: Beat) -> None:
        self._beat = beat

    def _draw_map(self, width: int, height: int) -> Canvas:
        game, run = self.game, self.game.run
        if run is None or run.question or not game.voting:
            return draw_road(run, width, height, None) if run else Canvas(width, height)
        chosen = [choice.make("") for at in game.votes.values() if (choice := game.ballot()[at]).make]
        return draw_road(
            run, width, height, next((each.stop for each in chosen if isinstance(each, Travel)), None)
        )

    def _show(self) -> None:
        self._later.pause()
        if isinstance(self.room.activity, SharedGame):
            self.game = self.room.activity
        game, beat, self._beat = self.game, self._beat, None
        game.on_beat, state = self._heard, game.state
        staged = state.phase != "camp"
        self.set_class(not game.begun, "lobby")
        self.show_box.display, self.tail.display = game.begun, game.begun
        self.way_in.display = not game.begun or self.size.width >= ROOMY
        self.stage.display, self.map.display = staged, not staged and not (game.run and game.run.question)
        self.choices.display = game.voting or game.ended
        self.choices.set_class(not staged and not self.map.display, "whole")
        self.choices.show(self._ballot() if game.voting else self._last_words() if game.ended else [])
        self.seats.show(self.invite.rows())
        self.heading.show(state)
        self.banner.update(self._call())
        self.tail.show(game.session.lines, "")
        self.map.redraw()
        self.code.redraw()
        self.refresh_bindings()
        if beat and beat.before.fighting and staged:
            self.stage.play(beat, self.leybound.settings.reduced_motion, lambda: None, self._stand)
        elif not self.stage.playing:
            self._stand()

    def _stand(self) -> None:
        if self.game.state.phase != "camp" and self.game.begun:
            self.stage.show(self.game.state)

    def _call(self) -> Text:
        game, way_in = self.game, f"  Join at {self.invite.where}, code {self.room.code}"
        if not game.begun:
            return Text(f" {game.state.scenario.name}. Enter begins, and so can any player.", p.GOLD)
        if player := game.player:
            away = "" if player.phones else " (away)"
            call = Text(
                f" {player.name.upper()}{away}: your turn as {game.doer.name}. ",
                f"bold {p.NIGHT} on {p.GOLD}",
            )
        elif game.ended:
            call = Text(" Enter chooses the next game. ", p.GOLD)
        elif game.voting and len(voters := game.voters()) == 1:
            call = Text(f" {voters[0].name} chooses. ", p.INK)
        else:
            call = Text(" The room votes. " if game.voting else " The tactics play. ", p.INK)
        if game.paused or not (self.room.guests.present or game.ended):
            call = Text(" Paused. " if game.paused else " Waiting for a phone. ", f"bold {p.GOLD}")
        return Text.assemble(call, (way_in, p.DIM), no_wrap=True)

    def _ballot(self) -> list[Row]:
        game, run = self.game, self.game.run
        assert run
        title, text = question_words(run, run.question) if run.question else ("", "")
        rows = [Row("", title, "hint"), Row("", text)] if title else []
        for number, choice in enumerate(game.ballot()):
            voters = [guest.name for guest, at in game.votes.items() if at == number]
            said = f"{choice.name}  {game.offer.tag(choice)[0]}  {', '.join(voters)}"
            rows.append(Row("●" * len(voters) or "·", said, "hint" if voters else "plain"))
        return rows

    def _last_words(self) -> list[Row]:
        game, run = self.game, self.game.run
        if run:
            verdict = run.book.journey.victory if run.ending == "won" else gist(record(run))
        else:
            verdict = OUTCOMES[game.state.outcome or "stalemate"]
        return [Row("", verdict, "good"), *game.session.moments()]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        under_way = self.game.begun and not self.game.ended
        wanted = {"go_on": not under_way, "pause": under_way, "hurry": under_way, "invite": self.game.begun}
        return wanted.get(action, True) and super().check_action(action, parameters)

    def look_again(self) -> None:
        self.game.hide(foes_hidden(self))

    def action_go_on(self) -> None:
        self.leybound.choose_hosted() if self.game.ended else self.game.begin()

    def action_pause(self) -> None:
        self.game.paused = not self.game.paused
        self.room.changed()

    def action_hurry(self) -> None:
        self.game.hurry()

    def action_invite(self) -> None:
        self.app.push_screen(Invitation(self.invite))

    def action_seats(self) -> None:
        manage_seats(self.leybound, self.invite)

    def action_log(self) -> None:
        self.app.push_screen(LogBook(list(self.game.session.lines), self.game.state))

    def on_picked(self, picked: Picked) -> None:
        self.app.push_screen(Inspect(self.game.state, picked.id))

    def action_back(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self.leybound.show_title()
            elif answer == 2:
                self.leybound.choose_hosted()

        answers = ["Stay", "Close the room", "Choose another game, and keep the guests"]
        self.app.push_screen(
            Ask("Leave the game?", [Row("", "If you leave it, this game is not kept.")], answers), answered
        )
