"""A game for a whole table at one keyboard, and each player's best moment."""

from typing import NamedTuple

from engine import Game, Refusal
from engine.commands import Command
from engine.game.highlights import merit
from engine.game.seats import ENEMIES, GM, seat_of
from engine.model.creature import Creature
from tui.play.session import Beat, Session
from tui.text.rows import Row
from tui.text.words import abridged

MAX_LETTERS = 70
"""So that five moments fit the outcome at 80×24."""


class Highlight(NamedTuple):
    merit: float
    line: str
    player: str


class HotSeat(Session):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.best: dict[str, Highlight] = {}
        """In this fight, by seat, so that it follows a player who is renamed."""
        self.offered_a_foe: set[str] = set()
        """Fallen heroes whose players have been offered a foe."""

    def seat_again(self, players: dict[str, str]) -> "HotSeat":
        """The players of an earlier game take those of their seats that this one has from the start."""
        for seat in ENEMIES, *(hero.id for hero in self.scenario.heroes):
            self.game.seat(seat, players.get(seat, ""))
        return self

    def plays(self, creature: Creature) -> bool:
        return self.game.player_of(creature) is not None

    def again(self, seed: int | None = None) -> "HotSeat":
        return HotSeat.start(self.scenario, seed).seat_again(self.game.players)

    def do(self, command: Command, seat: str = GM) -> Beat | Refusal:
        doer = self.state.creatures.get(self.state.active or "")
        beat, player = super().do(command, seat), doer and self.game.player_of(doer)
        if isinstance(beat, Refusal):
            return beat
        if self.game.history.now.begins_a_fight:
            self.best, self.offered_a_foe = {}, set()
        elif doer and player and beat.before.fighting:
            seat = seat_of(doer, self.game.players)
            new = Highlight(merit(doer, beat.events, beat.after), _own_lines(beat), player)
            if new.line and (seat not in self.best or new.merit > self.best[seat].merit):
                self.best[seat] = new
        return beat

    def moments(self) -> list[Row]:
        players = self.game.players
        lines = dict.fromkeys(players.values(), "Never got a turn.")
        for seat, highlight in sorted(self.best.items(), key=lambda each: each[1].merit):
            lines[players.get(seat, highlight.player)] = highlight.line
        rows = [Row(player, line, "hint") for player, line in lines.items()]
        return [Row("", "Each player's best moment:", "quiet"), *rows] if rows else []


def _own_lines(beat: Beat) -> str:
    """The log lines of a deed, without those of the turns that followed."""
    own: list[str] = []
    for line in beat.lines:
        if own and (line.tone in ("party", "foe", "quiet") or "F8" in line.rules):
            break
        own.append(line.hidden)
    return abridged(" ".join(own), MAX_LETTERS)
