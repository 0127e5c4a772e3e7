"""Choosing commands. Tactics never roll, so what a foe means to do is what it will do if nothing changes."""

from engine.commands import Command
from engine.creatures.creature import Creature
from engine.state import State
from engine.tactics.brute import brute
from engine.tactics.camping import camping
from engine.tactics.careful import answer, careful


def decide(state: State) -> Command:
    """For whoever holds the turn."""
    if state.phase == "camp":
        return camping(state)
    assert state.active
    creature = state.creatures[state.active]
    return answer(state, creature) if state.phase == "reaction" else plan(state, creature)


def plan(state: State, creature: Creature) -> Command:
    """Heroes are careful. An enemy follows its content, and is a brute where that is silent."""
    tactics = creature.sheet.profile.tactics
    if tactics == "brute" or (tactics is None and not creature.hero):
        return brute(state, creature)
    return careful(state, creature)
