"""Intents that bind, a house rule: a foe says all that it will do, and then does just that or nothing."""

from engine import commands as c
from engine.ai.brute import command_for
from engine.model.creature import FOES, Creature, Intended
from engine.model.state import State
from engine.queries.approach import deed_in
from engine.queries.quoting import refusal_of
from engine.rules.creatures.targeting import standing


def intended(state: State, foe: Creature, command: c.Command) -> Intended | None:
    """None for what is no feat or spell, which is then left open."""
    planned, command = command.planned if isinstance(command, c.InTurn) else None, deed_in(command)
    if not isinstance(command, c.Use | c.Cast):
        return None
    id = command.feat if isinstance(command, c.Use) else command.spell
    target = state.creatures[command.target or foe.id]
    return Intended(id, target.id, target.rank, planned) if id in foe.sheet.abilities else None


def on_its_turn(state: State, foe: Creature, *, swift_spent: bool) -> tuple[State, Creature]:
    state = state.copy()
    state.phase, state.active, state.swift_spent = "turn", foe.id, swift_spent
    return state, state.creatures[foe.id]


def command_of(state: State, foe: Creature, step: Intended) -> c.Command | None:
    """None once it has been foiled. An area keeps to the rank that it was meant for."""
    ability, target = foe.sheet.abilities.get(step.ability), state.creatures.get(step.target)
    if not ability or not target:
        return None
    if ability.deed.area != "one" and target is not foe:
        there = standing(state, target.side)
        target = next((each for each in there if each.rank == step.rank or ability.deed.area == "side"), None)
    if not target or (ability.deed.aim == "foe" and target.status != "up"):
        return None
    command = command_for(ability, target)
    now = state if state.active == foe.id else on_its_turn(state, foe, swift_spent=False)[0]
    if refusal_of(now, command):
        return None
    return c.InTurn((command,), step.planned) if step.planned else command


def by_intent(state: State, foe: Creature) -> c.Command | None:
    """The next step that is left of it. None where the rest of the turn was left open."""
    for step in foe.intent or ():
        swift = (ability := foe.sheet.abilities.get(step.ability)) and ability.deed.swift
        if swift and state.active == foe.id and state.swift_spent:
            continue
        if (command := command_of(state, foe, step)) or not swift:
            return command or c.End()
    return None


def undeclared(state: State) -> list[Creature]:
    return [each for each in state.sides[FOES] if each.intent is None and each.able]
