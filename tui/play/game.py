"""One sitting: a scenario, where it stands, and what has been said."""

import secrets
from collections import deque

from attrs import frozen

from engine import Refusal, Scenario, State, begin, step
from engine.commands import Command
from engine.events import Event, FightBegan
from tui.narration.log import Line, narrate
from tui.play.counsel import Counsel

MOST_LINES = 1000


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


@frozen
class Beat:
    """One command's worth of story."""

    before: State
    after: State
    events: tuple[Event, ...]
    lines: list[Line]


class Game:
    counsel = Counsel()
    kept = False
    """Whether it is saved as it goes."""
    trouble = ""
    """Why the last command could not be saved."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        self.scenario = scenario
        self.seed = fresh_seed() if seed is None else seed
        opening = begin(scenario, self.seed)
        self.state = opening.state
        self.fight_events = list(opening.events)
        self.lines = deque(narrate(opening.events, self.state), MOST_LINES)
        if scenario.text:
            self.lines.appendleft(Line(scenario.text, "quiet"))

    def do(self, command: Command) -> Beat | Refusal:
        """The caller adds the beat's lines to `lines`, when the moment comes to show them."""
        result = step(self.state, command)
        if isinstance(result, Refusal):
            return result
        beat = Beat(self.state, result.state, result.events, narrate(result.events, result.state))
        if any(isinstance(event, FightBegan) for event in result.events):
            self.fight_events = []
        if self.state.fighting or result.state.fighting:
            self.fight_events += result.events
        self.state = result.state
        return beat
