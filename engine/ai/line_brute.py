"""A brute on the line: its hardest attack at the nearest foe, by the usual way there."""

from engine import commands as c
from engine.ai.focus import focus_of
from engine.ai.footwork import (
    END,
    GUARD,
    afterwards,
    arms_of,
    close_in,
    closing_point,
    quarry_of,
    safe_height,
)
from engine.model.creature import LOT_MASK, Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.queries.approach import Way, closing, going_to, usual_way
from engine.rules.creatures.targeting import barred, covered
from engine.rules.fight.pursuit import fighting
from engine.rules.movement.allowance import has_standard, long_move, move_left
from engine.rules.movement.routes import farthest_towards
from engine.rules.positions.line import distance, facing, range_of, reach_of
from engine.schema.fields import STEP


def by_nearness(state: State, doer: Creature) -> list[Creature]:
    """Its plan's focus comes first. Among equals each doer has its own pick, as in ranks."""
    foes, focus = fighting(state, 1 - doer.side), focus_of(state, doer)
    return sorted(
        foes, key=lambda foe: (foe is not focus, distance(doer, foe), doer.lot * foe.lot & LOT_MASK)
    )


def way_for(
    state: State, doer: Creature, attack: Ability, foes: list[Creature]
) -> tuple[Way, Creature] | None:
    """At the first of these foes that it can bring the attack to, without catching more friends than foes."""
    limit = (range_of(doer, attack) or attack.extent.size) + (long_move(doer) or move_left(doer))
    for foe in foes:
        if distance(doer, foe) > limit:
            continue
        if (attack.deed.requires or doer.stats.stops or foe.stats.stops) and barred(state, doer, attack, foe):
            continue
        way = _from_the_air(state, doer, attack, foe) or usual_way(state, doer, attack, foe)
        if way and attack.deed.area != "one" and not _spares_friends(state, way, foe):
            way = closing(state, doer, attack, foe, STEP)
            way = way if way and _spares_friends(state, way, foe) else None
        if way:
            return way, foe
    return None


def _from_the_air(state: State, doer: Creature, attack: Ability, foe: Creature) -> Way | None:
    if attack.melee or not (height := safe_height(state, doer)) or doer.height >= height:
        return None
    return going_to(state, doer, attack, foe, (doer.at, height)) or going_to(
        state, doer, attack, foe, (foe.at - facing(doer, foe) * height, height)
    )


def _spares_friends(state: State, way: Way, foe: Creature) -> bool:
    caught = covered(state, way.there, way.ability, foe)
    return 3 * sum(each.side == way.there.side for each in caught) < len(caught)


def attack_command(state: State, doer: Creature, way: Way, foe: Creature, deed: c.Command) -> c.Command:
    """One who would rather be in melee throws as it comes."""
    arms = arms_of(doer.sheet)
    if way.gait == "stay" and not way.ability.melee and arms.melee > way.ability.force and not arms.shy:
        quarry = quarry_of(state, doer)
        goal = quarry and closing_point(state, doer, quarry, max(reach_of(doer), reach_of(quarry)) + STEP)
        route = goal and farthest_towards(state, doer, goal, move_left(doer))
        way = (going_to(state, doer, way.ability, foe, route.end) if route else None) or way
    return way.command(deed, foe, *afterwards(state, way, arms.shy))


def advance(state: State, doer: Creature, attack: Ability | None) -> c.Command:
    """For one that can bring no attack to bear."""
    if not has_standard(doer):
        return END
    foe, feet = quarry_of(state, doer), range_of(doer, attack) or attack.extent.size if attack else STEP
    if foe and distance(doer, foe) <= feet:
        feet = STEP  # something is in the way
    return (close_in(state, doer, foe, feet, eager=True) if foe else None) or GUARD
