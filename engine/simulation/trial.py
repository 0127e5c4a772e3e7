"""What to simulate, and how each of its runs is played."""

from collections.abc import Callable
from math import dist
from typing import Literal, get_args

from attrs import evolve, frozen

from engine import commands as c
from engine.ai import by_orders, decide, plan
from engine.ai.brute import brute
from engine.ai.careful import careful
from engine.ai.expert import expert
from engine.ai.random_tactics import random_tactics
from engine.machine import Step, begin
from engine.model.creature import Creature
from engine.model.sources import Point
from engine.model.state import Scenario, State
from engine.rng import stream

Tactics = Literal["random", "brute", "careful", "expert"]
TACTICS: tuple[Tactics, ...] = get_args(Tactics)
_HEROES: dict[Tactics, Callable[[State, Creature], c.Command]] = {
    "random": random_tactics,
    "brute": brute,
    "careful": careful,
    "expert": expert,
}


def choose(state: State, tactics: Tactics) -> c.Command:
    """The command for whoever holds the turn. Past their plans, heroes play by `tactics`."""
    if state.phase == "turn":
        doer = state.creatures[state.active or ""]
        if doer.side or doer.generation:
            return plan(state, doer)
        if doer.sheet.profile.plan or state.scenario.conduct.runs != "when-losing":
            return by_orders(state, doer, tactics in ("careful", "expert")) or _HEROES[tactics](state, doer)
        return _HEROES[tactics](state, doer)
    if (
        state.phase == "reaction"
        and tactics == "random"
        and (doer := state.creatures[state.active or ""]).hero
    ):
        return random_tactics(state, doer)
    if state.phase == "over":
        return c.Camp()
    return decide(state)


def finished(state: State) -> bool:
    """Whether a run is over: after the day's last leg, or the first fight that the party doesn't win."""
    if state.phase == "turn" or state.phase == "reaction":
        return False
    return state.next_leg is None or (state.phase == "over" and state.outcome != "victory")


@frozen
class Trial:
    """A scenario from its start, or a position in one, played by some tactics."""

    start: Scenario | State
    tactics: Tactics = "careful"
    seed: int = 1
    detailed: bool = False
    """Its tally counts every deed and every save too, which takes a little longer."""

    @property
    def scenario(self) -> Scenario:
        return self.start if isinstance(self.start, Scenario) else self.start.scenario

    def opening(self, run: int) -> Step:
        """A run's first step. It is the same for all tactics, so that they are compared on like dice."""
        if isinstance(self.start, Scenario):
            return begin(self.start, self.seed_of(run))
        state = self.start.copy()
        state.rng, state.turns = stream(self.seed_of(run), "fight"), 0
        return Step(state, ())

    def seed_of(self, run: int) -> int:
        return self.seed * 1_000_000_000 + run


def camped_nearer(day: Scenario) -> Scenario | None:
    """The same day with each rest at the nearest spot that refills most, or None if that gains nothing."""

    def best_spot(at: Point) -> Point:
        spots = [at, *(source.nearest(at) for source in day.site.sources)]
        return max(spots, key=lambda spot: (round(day.site.moved(spot).share, 2), -dist(at, spot)))

    legs = tuple(evolve(leg, at=best_spot(leg.at)) if leg.rest else leg for leg in day.then)
    return evolve(day, then=legs) if [leg.at for leg in legs] != [leg.at for leg in day.then] else None
