"""What the expedition's house rules do as a turn ends: worked ground, and foes who give up."""

from engine.events import Log, Noted
from engine.model.creature import FOES, Creature
from engine.model.state import Floor, State
from engine.rules.creatures.conditions import immune_to, inflict, remove_condition
from engine.rules.creatures.targeting import standing
from engine.rules.fight.pursuit import leave


def keep_floors(state: State, log: Log) -> None:
    """Whoever is in a worked rank has its condition. The ground is used up with it, as oil is by fire."""
    floors = []
    for floor in state.floors:
        condition = state.book.conditions[floor.condition]
        here = [each for each in standing(state, floor.side) if each.rank == floor.rank]
        if any(each.id in floor.bearers and not each.has(condition.id) for each in here):
            log.append(Noted("cleared", name=condition.id))
            here = []
        else:
            here = [each for each in here if not immune_to(each, condition)]
            floors.append(Floor(floor.side, floor.rank, floor.condition, tuple(each.id for each in here)))
        for each in state.sides[floor.side]:
            if any(each is one for one in here):
                if not each.has(condition.id):
                    inflict(state, each, condition, None, state.book.rules.shake_dc, each.id, log)
            elif each.id in floor.bearers:
                remove_condition(each, condition.id, log)
    state.floors = tuple(floors)


def attacks_left(foe: Creature) -> int | None:
    """How many more of its cheapest attack it can pay for. None for one that never tires."""
    meters = {"sp": (foe.sp, foe.sheet.sp), "mp": (foe.mp, foe.sheet.mp)}
    paid = [each for each in foe.sheet.attacks if each.fuel in meters and meters[each.fuel][1]]
    if not paid or not all(each.cost for each in paid):
        return None
    cheapest = {fuel: min((each.cost for each in paid if each.fuel == fuel), default=0) for fuel in meters}
    return sum(meters[fuel][0] // cost for fuel, cost in cheapest.items() if cost)


def give_up_spent(state: State, log: Log) -> None:
    for foe in standing(state, FOES):
        if attacks_left(foe) == 0:
            log.append(Noted("worn-out", foe.id))
            leave(state, foe, "fled" if foe.sheet.profile.temperament == "flees" else "yielded", None, log)
