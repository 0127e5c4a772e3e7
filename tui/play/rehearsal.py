"""A game at the GM's table, whose log follows undo, redo and changes of branch."""

from collections import deque
from itertools import islice
from weakref import WeakKeyDictionary, WeakSet

from content.editing.drafts import Draft
from engine import Game, Refusal
from engine.commands import Command
from engine.game.history import Position
from engine.game.seats import GM
from engine.model.creature import FOES, PARTY
from engine.simulation.trial import Tactics, choose
from tui.play.seeds import fresh_seed
from tui.play.session import MAX_LINES, Beat, Session
from tui.text.log import narrate
from tui.text.rows import Line


class Rehearsal(Session):
    def __init__(self, draft: Draft, seed: int | None = None) -> None:
        super().__init__(Game(draft.scenario(), fresh_seed() if seed is None else seed, keep="branches"))
        self.draft, self.history = draft, self.game.history
        self.history.now.title = "The opening"
        self.tactics: Tactics = "careful"
        self.by_hand = {PARTY, FOES}
        self._suggested: Command | None = None
        self._by_the_gm = WeakSet[Position]()
        self._lines = WeakKeyDictionary({self.history.now: self.opening_lines()})

    def suggested(self) -> Command:
        """What the tactics would do now."""
        self._suggested = choose(self.state, self.tactics)
        return self._suggested

    def do(self, command: Command, seat: str = GM) -> Beat | Refusal:
        result = super().do(command, seat)
        if not isinstance(result, Refusal) and command is not self._suggested:
            self._by_the_gm.add(self.history.now)
        return result

    def played_by_hand(self) -> list[Position]:
        """Those on the way to this position that the GM gave the command for."""
        return [each for each in self.history.now.path() if each in self._by_the_gm]

    def lines_of(self, position: Position) -> list[Line]:
        if position not in self._lines:
            title = [Line(position.title, "quiet")] if position.title else []
            self._lines[position] = title + narrate(position.events, position.state)
        return self._lines[position]

    def retell(self) -> None:
        """Rebuilds the log from the line of play that leads to the present position."""
        lines = (line for each in self.history.now.back() for line in reversed(self.lines_of(each)))
        self.lines = deque(reversed([*islice(lines, MAX_LINES)]), MAX_LINES)
