"""Distance, reach, speed and room on the line (G1, G2, G5, G6)."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from engine.model.creature import PARTY, Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rules.positions.ranks import RANK_DEPTH
from engine.schema.fields import STEP, Size
from engine.schema.ground import Ground, Patch

SPACES: Mapping[Size, float] = {
    "fine": 0.5, "diminutive": 1, "tiny": 2.5, "small": 5, "medium": 5,
    "large": 10, "huge": 15, "gargantuan": 20, "colossal": 30,
}  # fmt: skip


def ground_of(state: State) -> Ground:
    assert state.ground
    return state.ground


def distance(one: Creature, other: Creature) -> int:
    along, up = abs(one.at - other.at), abs(one.height - other.height)
    return along if along > up else up


def direction(start: int, end: int) -> int:
    return (end > start) - (end < start)


def facing(creature: Creature, other: Creature) -> int:
    """Which way the other lies. For one straight above or below, it is the way that its side came in."""
    return direction(creature.at, other.at) or (1 if creature.side == PARTY else -1)


def standing_at(creature: Creature, at: int, height: int) -> Creature:
    """A copy that stands elsewhere, for asking what would hold there."""
    if creature.at == at and creature.height == height:
        return creature
    moved = creature.copy()
    moved.at, moved.height = at, height
    return moved


def marker_at(doer: Creature, at: int) -> Creature:
    """What stands for a target when an area is aimed at a point on the ground. It has no id."""
    marker = doer.copy()
    marker.id, marker.name, marker.at, marker.height = "", f"The point at {at} ft", at, 0
    return marker


def _hampered(creature: Creature, feet: int) -> int:
    stops = creature.stats.stops
    if not stops:
        return feet
    return 0 if "moving" in stops else -(-feet // 2 // STEP) * STEP if "full-speed" in stops else feet


def wings_of(creature: Creature) -> int:
    """Its fly speed when nothing hampers it."""
    own, rare = creature.sheet.profile.fly, creature.stats.rare
    return max(own, rare["fly"]) if "fly" in rare else own


def fly_speed(creature: Creature) -> int:
    return _hampered(creature, wings_of(creature))


def walking_speed(creature: Creature) -> int:
    """When nothing hampers it."""
    own = creature.sheet.profile.speed
    return own and max(STEP, own + creature.stats.rare.get("speed", 0))


def speed_of(creature: Creature) -> int:
    """How far one move takes it. A flyer skims the ground if that is quicker than walking."""
    stats, profile = creature.stats, creature.sheet.profile
    rare, own = stats.rare, profile.speed
    if not (stats.stops or profile.fly or creature.height or "speed" in rare or "fly" in rare):
        return own
    walk = 0 if creature.height else walking_speed(creature)
    return _hampered(creature, max(walk, wings_of(creature)))


def reach_of(creature: Creature) -> int:
    """How far it threatens, if it is able to."""
    return creature.sheet.reach and creature.sheet.reach + creature.stats.rare.get("reach", 0)


def range_of(doer: Creature, ability: Ability) -> int:
    """How far away the deed can be aimed."""
    extent = ability.extent
    if extent.range is not None:
        return extent.range
    if extent.shape == "path":
        return 2 * speed_of(doer)
    return (extent.reach or doer.sheet.profile.reach or STEP) + doer.stats.rare.get("reach", 0)


def out_of_reach(state: State, doer: Creature, ability: Ability, target: Creature) -> str:
    if target.id == doer.id:
        return ""
    feet, extent = distance(doer, target), ability.extent
    if feet > (most := range_of(doer, ability) or extent.size) and not _is_inside(doer, target):
        return f"{target.name} is {feet} ft away, and {ability.name} reaches {most}."
    if not ability.deed.teleports and (wall := wall_between(ground_of(state), doer, target)):
        return f"{wall.name or 'A wall'} is in the way."
    return ""


def _is_inside(one: Creature, other: Creature) -> bool:
    return "reaching" in one.stats.stops and any(each.source == other.id for each in one.conditions)


def patches_between(ground: Ground, one: Creature, other: Creature) -> Iterator[Patch]:
    """Those that a straight line from one to the other touches."""
    if one.at > other.at:
        one, other = other, one
    for patch in ground.patches:
        if patch.start <= other.at and patch.end >= one.at:
            along, rise = other.at - one.at, other.height - one.height
            ends = max(patch.start, one.at), min(patch.end, other.at)
            heights = [one.height + rise * (at - one.at) // along for at in ends] if along else [one.height]
            if patch.reaches(min(heights) if along else min(one.height, other.height)):
                yield patch


def wall_between(ground: Ground, one: Creature, other: Creature) -> Patch | None:
    return (
        next((each for each in patches_between(ground, one, other) if each.wall), None)
        if ground.patches
        else None
    )


def is_armed(creature: Creature) -> bool:
    """Whether it threatens the ground within its reach."""
    stops = creature.stats.stops
    return creature.status == "up" and (not stops or stops.isdisjoint(_DISARMING))


_DISARMING = ("actions", "attacks", "fighting", "reaching")


def threatens(creature: Creature, other: Creature) -> bool:
    return (reach := reach_of(creature)) > 0 and distance(creature, other) <= reach and is_armed(creature)


def flanks(state: State, doer: Creature, target: Creature) -> bool:
    if "flanking" in target.stats.immune or doer.side == target.side:
        return False
    along, up = doer.at - target.at, doer.height - target.height
    for ally in state.sides[doer.side]:
        opposite = (ally.at - target.at) * along < 0 or (ally.height - target.height) * up < 0
        if opposite and ally.id != doer.id and threatens(ally, target):
            return threatens(doer, target)
    return False


def width_at(ground: Ground, at: int) -> int:
    for patch in ground.patches:
        if patch.width and patch.start <= at <= patch.end:
            return patch.width
    return ground.width


def space_of(creature: Creature) -> float:
    """How much of the width it takes. The fallen and the swallowed take none."""
    if creature.status != "up" or "reaching" in creature.stats.stops:
        return 0
    return _breadth(creature)


def _breadth(creature: Creature) -> float:
    profile = creature.sheet.profile
    return profile.space or SPACES[profile.size]


def no_room(state: State, mover: Creature, at: int, height: int) -> str:
    """Why it can't stand at a point, or nothing. One that is wider than the line squeezes in alone."""
    ground, taken = ground_of(state), 0.0
    for each in state.creatures.values():
        if each.at == at and each.height == height and each.id != mover.id and (space := space_of(each)):
            if each.side != mover.side:
                return f"{each.name} stands there."
            taken += space
    if taken and taken + _breadth(mover) > width_at(ground, at):
        return f"There is no room at {at} ft: it is {width_at(ground, at)} ft wide."
    for patch in ground.patches:
        if patch.wall and patch.covers(at, height):
            return f"{patch.name or 'A wall'} stands there."
    return ""


def nearest_room(state: State, creature: Creature, at: int, height: int, rather: int) -> int:
    """The nearest point with room for it. Of two, the one in the direction `rather`."""
    points = (at + way * steps * STEP for steps in count() for way in (rather, -rather))
    return next(point for point in points if not no_room(state, creature, point, height))


def nearest_foe(state: State, creature: Creature) -> Creature | None:
    foes = [
        each
        for each in state.sides[1 - creature.side]
        if each.status == "up" and "fighting" not in each.stats.stops
    ]
    return min(foes, key=lambda foe: distance(creature, foe), default=None)


def take_places(state: State, creatures: Iterable[Creature]) -> None:
    """G1's places. Those with their own come first, then the toughest, and the rest spill backwards."""
    ground = ground_of(state)
    waiting = sorted(
        creatures,
        key=lambda each: (each.sheet.profile.start.at is None, each.rank == "back", -each.hp, each.lot),
    )
    for each in waiting:
        each.height = -STEP  # out of everyone's way, until its turn comes
    for each in waiting:
        start, back = each.sheet.profile.start, -1 if each.side == PARTY else 1
        if start.at is None:
            at = (0 if each.side == PARTY else ground.distance) + back * RANK_DEPTH * (each.rank == "back")
        elif each.side == PARTY or not ground.further:
            at = start.at
        else:
            at = (direction(0, start.at) or back) * max(STEP, abs(start.at) + ground.further)
        height = start.height if ground.ceiling is None else min(start.height, ground.ceiling)
        height, back = height if wings_of(each) else 0, back if each.side == PARTY or at > 0 else -1
        while no_room(state, each, at, height):
            at += back * STEP
        each.at, each.height = at, height
