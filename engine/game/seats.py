"""Seats: who may give which command. A seat is one of these four, or the id of a creature."""

from collections.abc import Container

from engine import commands as c
from engine.model.creature import PARTY, Creature
from engine.model.state import State
from engine.rules.dispatch import CREATURE_COMMANDS

GM = "@gm"
"""Sees everything, and may do anything."""
HEROES = "@party"
ENEMIES = "@enemies"
"""Each plays those of its side that have no player of their own."""
WATCHER = "@watcher"

GM_ONLY = (
    c.Roll,
    c.SetMeter,
    c.SetCondition,
    c.SetKit,
    c.Grant,
    c.Add,
    c.Remove,
    c.Adjust,
    c.SetTemporaryHp,
    c.Damage,
    c.Heal,
    c.Expend,
    c.Act,
    c.Pay,
    c.Sap,
    c.Note,
    c.Hide,
    c.Rename,
    c.Ley,
)


def seat_of(creature: Creature, taken: Container[str]) -> str:
    """The seat that plays it, given those that players have taken."""
    if creature.id in taken or not (creature.hero or creature.side):
        return creature.id
    return ENEMIES if creature.side else HEROES


def side_of(seat: str, state: State) -> int | None:
    if seat in state.creatures:
        return state.creatures[seat].side
    return {HEROES: PARTY, ENEMIES: 1 - PARTY}.get(seat)


def holds_the_turn(seat: str, state: State, taken: Container[str]) -> bool:
    active = state.creatures.get(state.active or "")
    return active is not None and seat in (GM, active.id, seat_of(active, taken))


def may_give(seat: str, command: c.Command, state: State, taken: Container[str]) -> bool:
    """Out of a fight, any of the party's seats may move the whole party on."""
    if seat == GM:
        return True
    if type(command) in CREATURE_COMMANDS or isinstance(command, c.Auto):
        return holds_the_turn(seat, state, taken)
    return not state.fighting and side_of(seat, state) == PARTY and not isinstance(command, GM_ONLY)
