"""A creature goes along a route, and meets what lies on it (G3, G4, G9)."""

from attrs import evolve

from engine.events import Gait, Log, Walked
from engine.model.creature import Creature
from engine.model.state import State
from engine.rules.creatures.conditions import let_go
from engine.rules.creatures.modifiers import spread_auras
from engine.rules.deeds.shoving import make_room
from engine.rules.deeds.terrain import suffer
from engine.rules.fight.aftermath import settle
from engine.rules.fight.opportunity import take_opportunity
from engine.rules.movement.routes import Route, hazards_on, provoked_on
from engine.rules.positions.line import no_room
from engine.schema.ground import Patch


def travel(state: State, mover: Creature, route: Route, gait: Gait, log: Log) -> bool:
    """Whether it got there. One that is felled, tripped, seized or shoved on the way stops."""
    log.append(told := Walked(mover.id, gait, route.start, *route.end))
    if mover.grip:
        let_go(state, mover, log, latched_too=False)
    met: list[tuple[int, Creature | Patch]] = [*hazards_on(state, route)]
    if gait != "step":
        met += provoked_on(state, mover, route, first=gait == "withdraw")
    arrived = not met or _run_the_gauntlet(
        state, mover, route, sorted(met, key=lambda each: each[0]), told, log
    )
    if arrived:
        mover.at, mover.height = route.end
        if met and no_room(state, mover, *route.end):  # what it met on the way has put someone there
            make_room(state, mover, log)
    spread_auras(state)
    return arrived


def _run_the_gauntlet(
    state: State,
    mover: Creature,
    route: Route,
    met: list[tuple[int, Creature | Patch]],
    told: Walked,
    log: Log,
) -> bool:
    free = mover.stats.stops
    for step, each in met:
        point = mover.at, mover.height = route.point(step)
        if isinstance(each, Patch):
            suffer(state, each, mover, log)
            settle(state, log)
        else:
            # Leaving several points that one foe threatens gives it one chance in a turn.
            mover.actions = evolve(mover.actions, provoked=(*mover.actions.provoked, each.id), doing="move")
            take_opportunity(state, each, mover, log)
            mover.actions = evolve(mover.actions, doing="")
        halted = not (mover.stats.stops - free).isdisjoint(("moving", "sprinting", "actions"))
        if halted or mover.status != "up" or state.phase != "turn" or (mover.at, mover.height) != point:
            (told.at, told.height), mover.displaced = point, True
            return False
    return True
