"""A game under way. Screens, plain play and other programs show `view` and call `submit`."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from attrs import evolve

from engine.commands import Command
from engine.errors import Refusal
from engine.expedition.machine import advance
from engine.expedition.run import Run
from engine.game.history import History, Keep
from engine.game.seats import GM, holds_the_turn, may_give, seat_of, side_of
from engine.game.views import View, hidden_events, hidden_state, without_dice
from engine.machine import Step, begin, step, step_or_raise
from engine.model.creature import FOES, Creature
from engine.model.state import Scenario, State
from engine.queries.legal import legal_commands
from engine.queries.preview import Preview, preview
from engine.simulation.trial import Trial, choose, finished


class Game:
    """With `hidden`, only the GM and those who play foes see the foes' numbers."""

    def __init__(self, scenario: Scenario, seed: int, *, hidden: bool = False, keep: Keep = "line") -> None:
        self.scenario, self.seed, self.hidden = scenario, seed, hidden
        self.history = History(self._opening(), keep)
        self.players: dict[str, str] = {}
        """Names, by seat."""

    def _opening(self) -> Step:
        return begin(self.scenario, self.seed)

    def _step(self, command: Command) -> Step | Refusal:
        return step(self.state, command)

    def __copy__(self) -> Self:
        """A copy that stays at this position. What lies ahead of it, and the list of branches, are shared."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), history=copy(self.history), players=dict(self.players))
        return other

    @property
    def state(self) -> State:
        """The whole truth, as the GM sees it."""
        return self.history.now.state

    @property
    def version(self) -> int:
        return self.history.version

    def seat(self, seat: str, name: str) -> None:
        """Gives a seat to a player. No name gives it back."""
        self.players = {key: each for key, each in (self.players | {seat: name}).items() if each}

    def player_of(self, creature: Creature) -> str | None:
        return self.players.get(seat_of(creature, self.players))

    def _hidden_from(self, seat: str) -> bool:
        return self.hidden and seat != GM and side_of(seat, self.state) != FOES

    def view(self, seat: str) -> View:
        state, events, hidden = self.state, self.history.now.events, self._hidden_from(seat)
        to_act = holds_the_turn(seat, state, self.players)
        if hidden:
            state, events = hidden_state(state), hidden_events(events, state)
        elif seat != GM:
            state = without_dice(state)
        return View(self.version, state, events, to_act, hidden)

    def legal_commands(self, seat: str) -> list[Command]:
        return [each for each in legal_commands(self.state) if may_give(seat, each, self.state, self.players)]

    def preview(self, seat: str, command: Command) -> Preview | Refusal:
        """In a hidden view it has the price, and no odds against foes."""
        seen = self._not_allowed(seat, command) or preview(self.state, command)
        if isinstance(seen, Refusal) or not self._hidden_from(seat):
            return seen
        creatures = self.state.creatures
        return evolve(seen, targets={id: each for id, each in seen.targets.items() if not creatures[id].side})

    def _not_allowed(self, seat: str, command: Command) -> Refusal | None:
        if may_give(seat, command, self.state, self.players):
            return None
        return Refusal("That is not for this seat to do now.")

    def submit(self, seat: str, version: int, command: Command) -> View | Refusal:
        """`version` is that of the view that the command was chosen from, so a repeated one acts once."""
        if version != self.version:
            return Refusal("The game has moved on since that was chosen.")
        if refusal := self._not_allowed(seat, command):
            return refusal
        position = self.history.tried(command)
        if position is None:
            if isinstance(result := self._step(command), Refusal):
                return result
            position = self.history.add(self.history.now, command, result)
        self.history.go_to(position)
        return self.view(seat)

    def undo(self) -> Refusal | None:
        return self.history.undo()

    def redo(self) -> Refusal | None:
        return self.history.redo()

    def continue_from(self, steps: Sequence[Step]) -> None:
        """Takes a fight that was played elsewhere as its own past."""
        last = Step(evolve(steps[-1].state.copy(), scenario=self.scenario), steps[-1].events)
        for number, each in enumerate([*steps[:-1], last]):
            self.history.go_to(self.history.add(self.history.now if number else None, None, each))

    def open_run(self, trial: Trial, run: int, title: str) -> None:
        """Plays a simulated run again as a branch, and stands at its start."""
        history = self.history
        fork = None if trial.start is self.scenario else history.now
        first = position = history.add(fork, None, trial.opening(run), title)
        while not finished(position.state):
            command = choose(position.state, trial.tactics)
            position = history.add(position, command, step_or_raise(position.state, command))
        history.go_to(first)

    def start_again(self, seed: int, title: str) -> None:
        """As a branch of its own."""
        self.history.go_to(self.history.add(None, None, begin(self.scenario, seed), title))


class ExpeditionGame(Game):
    """What is done on an expedition stays done."""

    def __init__(self, run: Run) -> None:
        self.run = run
        super().__init__(run.state.scenario, run.seed, keep="fight")

    def _opening(self) -> Step:
        return Step(self.run.state, ())

    def _step(self, command: Command) -> Step | Refusal:
        if isinstance(result := advance(self.run, command), Refusal):
            return result
        self.run, self.scenario = result.run, result.run.state.scenario
        return Step(result.run.state, result.events)

    def undo(self) -> Refusal:
        return Refusal("An expedition has no undo.")
