"""Choosing commands. Tactics never roll, so what a foe means to do is what it will do if nothing changes."""

from engine.ai.brute import brute
from engine.ai.camping import camping
from engine.ai.careful import answer, careful
from engine.ai.instinct import instinct
from engine.ai.intents import by_intent, intended, on_its_turn, undeclared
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


def whole_turn(state: State, foe: Creature) -> list[Command]:
    """What it would do as things stand: in ranks, its swift deed if it has one, and then its action."""
    if state.ground:
        return [plan(state, foe)]
    commands = []
    for swift_spent in (state.swift_spent and state.active == foe.id), True:
        supposed, twin = on_its_turn(state, foe, swift_spent=swift_spent)
        commands.append(plan(supposed, twin))
        step = intended(supposed, twin, commands[-1])
        if not step or not foe.sheet.abilities[step.ability].deed.swift or swift_spent:
            break
    return commands


def declare_intents(state: State) -> None:
    """Each foe that has no intent takes one."""
    for foe in undeclared(state) if state.phase == "turn" and not state.ground else ():
        steps = (intended(state, foe, command) for command in whole_turn(state, foe))
        foe.intent = tuple(step for step in steps if step)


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
    if creature.intent and (bound := by_intent(state, creature)):
        return bound
    profile = creature.sheet.profile
    tactics = profile.tactics
    if (profile.plan or not creature.side) and (ordered := by_orders(state, creature, tactics != "brute")):
        return ordered
    if tactics == "brute" or (tactics is None and (creature.side or creature.generation)):
        return brute(state, creature)
    return instinct(state, creature) if tactics == "instinct" else careful(state, creature)
