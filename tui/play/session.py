"""A game at this keyboard, with its log in words."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from attrs import evolve, frozen

from engine import Game, Refusal, Scenario, State, Step
from engine.commands import Command
from engine.events import Event
from engine.game.highlights import hero_totals
from engine.game.seats import GM
from engine.model.creature import Creature
from tui.play.menu_source import MenuSource
from tui.play.seeds import fresh_seed
from tui.text.log import narrate
from tui.text.rows import Line, Row

MAX_LINES = 1000


@frozen
class Beat:
    """What one command did, to be shown."""

    before: State
    after: State
    events: tuple[Event, ...]
    lines: list[Line]

    @classmethod
    def of(cls, before: State, result: Step) -> "Beat":
        return cls(before, result.state, result.events, narrate(result.events, result.state))


class Session:
    menus = MenuSource()
    kept = False
    """Whether it is saved as it goes."""
    replayable = True
    """Whether its seed would give it again."""
    trouble = ""
    """Why the last command could not be saved."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.lines = deque(self.opening_lines(), MAX_LINES)

    @classmethod
    def start(cls, scenario: Scenario, seed: int | None = None) -> Self:
        return cls(Game(scenario, fresh_seed() if seed is None else seed, keep="fight"))

    @classmethod
    def taken_over(cls, steps: Sequence[Step], lines: Iterable[Line]) -> Self:
        scenario, first = steps[-1].state.scenario, steps[0].state
        if not scenario.party:
            # An expedition's fight has no scenario to start again from, so its first position stands for one.
            scenario = evolve(first.scenario, party=tuple(first.heroes), enemies=tuple(first.listed(1)))
        session = cls.start(scenario)
        session.game.continue_from(steps)
        session.lines, session.replayable = deque(lines, MAX_LINES), False
        return session

    def __copy__(self) -> Self:
        """A copy that later commands to this one do not change."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), game=copy(self.game))
        return other

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def scenario(self) -> Scenario:
        return self.game.scenario

    def opening_lines(self) -> list[Line]:
        lines = narrate(self.game.history.now.events, self.state)
        return [Line(self.scenario.text, "quiet"), *lines] if self.scenario.text else lines

    def again(self, seed: int | None = None) -> "Session":
        return Session.start(self.scenario, seed)

    def plays(self, creature: Creature) -> bool:
        """Whether a person chooses for it."""
        return creature.hero

    def moments(self) -> list[Row]:
        """What the outcome says of each player."""
        return []

    def totals(self) -> Counter[str]:
        steps = self.game.history.last_fight()
        return hero_totals(self.state, (event for each in steps for event in each.events))

    def do(self, command: Command, seat: str = GM) -> Beat | Refusal:
        """The caller adds the beat's lines to `lines`, when the moment comes to show them.

        Everyone at one keyboard shares the GM's seat.
        """
        before, view = self.state, self.game.submit(seat, self.game.version, command)
        now = self.game.history.now
        return view if isinstance(view, Refusal) else Beat.of(before, Step(now.state, now.events))
