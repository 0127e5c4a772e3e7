"""Choosing commands. Tactics never roll, so what a foe means to do is what it will do if nothing changes."""

from engine.ai.brute import brute
from engine.ai.camping import camping
from engine.ai.careful import answer, careful
from engine.ai.instinct import instinct
from engine.ai.morale import agreed_flight, flight_from_defeat
from engine.ai.plans import by_plan
from engine.commands import Command
from engine.model.creature import Creature
from engine.model.state import State


def decide(state: State) -> Command:
    """The command that tactics choose for whoever holds the turn."""
    if state.phase == "camp":
        return camping(state)
    assert state.active
    creature = state.creatures[state.active]
    return answer(state, creature) if state.phase == "reaction" else plan(state, creature)


def by_orders(state: State, creature: Creature, wary: bool) -> Command | None:
    """What the GM has laid down: the party's point of flight, and then the creature's own plan.

    A `wary` hero leaves a lost fight whatever its plan says.
    """
    if creature.omen or creature.fleeing:
        return None
    if (
        creature.hero
        and state.scenario.conduct.runs != "when-losing"
        and (out := agreed_flight(state, creature))
    ):
        return out
    if not creature.sheet.profile.plan or not (planned := by_plan(state, creature)):
        return None
    return (flight_from_defeat(state, creature) if wary and creature.hero else None) or planned


def plan(state: State, creature: Creature) -> Command:
    """Past its orders a hero is careful, and an enemy follows its content or is a brute."""
    profile = creature.sheet.profile
    tactics = profile.tactics
    if (profile.plan or not creature.side) and (ordered := by_orders(state, creature, tactics != "brute")):
        return ordered
    if tactics == "brute" or (tactics is None and (creature.side or creature.generation)):
        return brute(state, creature)
    return instinct(state, creature) if tactics == "instinct" else careful(state, creature)
