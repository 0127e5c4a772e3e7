"""A fight for a whole table, with a banner that says whose turn it is."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from engine.commands import Command
from engine.model.creature import FOES
from tui.art import palette as p
from tui.play.hot_seat import HotSeat
from tui.screens.asking import Ask
from tui.screens.fight import Fight
from tui.screens.game_night.seating import Seating
from tui.shell import keys
from tui.text.rows import Row
from tui.widgets.key_bar import KeyBar

COLOURS = (p.GOLD, p.SKY, p.GREEN, p.VIOLET, p.EMBER, p.ROSE)
MAX_OFFERED = 8


class HotSeatFight(Fight):
    BINDINGS: ClassVar[list[BindingType]] = keys.HOT_SEAT
    EASES_IN = False
    session: HotSeat

    def __init__(self, session: HotSeat) -> None:
        super().__init__(session)
        self.banner = Static(id="banner")
        self.stage.by_hand = session.plays
        self.add_class("hot-seat")

    def compose(self) -> ComposeResult:
        heading, stage, chooser, tail, key_bar = super().compose()
        assert isinstance(key_bar, KeyBar)
        key_bar.first = ("down", "enter", "tab", "right", "h", "s", "v", *key_bar.first)
        yield from (heading, stage, self.banner, chooser, tail, key_bar)

    def present(self) -> None:
        session = self.session
        idle = [
            hero.id
            for hero in session.state.heroes
            if hero.status != "up"
            and not hero.dying
            and hero.id in session.game.players.keys() - session.offered_a_foe
        ]
        if idle and session.state.fighting:
            self._offer_a_foe(idle[0])
            return
        super().present()
        if not self.stage.playing:
            self._announce()

    def carry_out(self, command: Command) -> None:
        self._announce()
        super().carry_out(command)

    def _announce(self) -> None:
        """Shows whose turn it is, but not during an animation, when the turn has already passed on."""
        session = self.session
        player, players = (
            session.game.player_of(self.doer),
            list(dict.fromkeys(session.game.players.values())),
        )
        if player and session.state.fighting:
            colour = COLOURS[players.index(player) % len(COLOURS)]
            self.banner.styles.background = colour
            turn = f" {player.upper()}: your turn as {self.doer.name}. "
            self.banner.update(
                Text.assemble(
                    (turn, "bold"), "↑↓ choose, 1–4 more, Enter does it.", style=p.NIGHT, no_wrap=True
                )
            )
        else:
            self.banner.styles.background = p.PANEL
            self.banner.update(
                Text(f" {self.doer.name} is played by the tactics. s joins in.", p.DIM, no_wrap=True)
            )

    def _offer_a_foe(self, hero: str) -> None:
        def answered(answer: int | None) -> None:
            if answer is not None and answer < len(foes):
                session.game.seat(foes[answer].id, player)
            self.present()

        session, player = self.session, self.session.game.players[hero]
        session.offered_a_foe.add(hero)
        self.stage.show(session.state)
        foes = [
            foe
            for foe in session.state.listed(FOES)
            if foe.status == "up" and foe.id not in session.game.players
        ][:MAX_OFFERED]
        fallen = session.state.creatures[hero]
        fate = "is dead" if fallen.status == "dead" else "is down, and stays yours if raised"
        rows = [Row("", f"{fallen.name} {fate}. You can carry on as one of the foes.")]
        self.app.push_screen(
            Ask(f"{player}, change sides?", rows, [*(foe.name for foe in foes), "Sit it out"]), answered
        )

    def passes_through(self, key: str) -> bool:
        return key == "s" or super().passes_through(key)

    def action_seats(self) -> None:
        self.app.push_screen(
            Seating(self.session, begun=True), lambda _: None if self.stage.playing else self.present()
        )
