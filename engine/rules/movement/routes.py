"""The way from one point to another: what it costs, what bars it, and whom it provokes (G2 to G4, G6)."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.model.creature import Creature
from engine.model.state import State
from engine.rules.movement.threats import can_strike
from engine.rules.positions.line import (
    direction,
    facing,
    fly_speed,
    ground_of,
    no_room,
    reach_of,
    space_of,
    speed_of,
    standing_at,
    width_at,
)
from engine.rules.positions.sight import UNSEEN, concealment
from engine.schema.fields import STEP
from engine.schema.ground import Patch

Point = tuple[int, int]
"""Feet along the line, and height."""
SHORTEST_CHARGE = 10


class Route(NamedTuple):
    start: Point
    end: Point
    steps: int
    cost: int
    """In feet of speed. Climbing and difficult ground count double."""
    rough: bool
    barred: str
    """Why it can't be taken at any speed, or nothing."""
    crowded: bool
    """Allies fill the width somewhere on the way, which stops a charge."""

    def point(self, step: int) -> Point:
        """A flyer climbs first and comes down last."""
        (at, height), (to, last) = self.start, self.end
        at = min(to, at + step * STEP) if to > at else max(to, at - step * STEP)
        if last == height:
            return at, height
        if last > height:
            return at, min(last, height + step * STEP)
        return at, min(height, last + (self.steps - step) * STEP)


def route_to(state: State, mover: Creature, at: int, height: int) -> Route:
    ground = ground_of(state)
    feet, rise = max(abs(at - mover.at), abs(height - mover.height)), max(0, height - mover.height)
    route = Route((mover.at, mover.height), (at, height), feet // STEP, feet + rise, False, "", False)
    if rise and not fly_speed(mover):
        return route._replace(barred=f"{mover.name} cannot fly.")
    if ground.ceiling is not None and height > ground.ceiling:
        return route._replace(barred=f"The ceiling is {ground.ceiling} ft up.")
    if reason := no_room(state, mover, at, height):
        return route._replace(barred=reason)
    low, high = (at, mover.at) if at < mover.at else (mover.at, at)
    if route.steps > 1 and "pass-through" not in mover.stats.can:
        route = _past_creatures(state, mover, route, low, high)
    for patch in ground.patches:
        if (patch.wall or patch.difficult) and patch.start <= high and patch.end >= low:
            route = _through(patch, mover, route)
    return route


def _past_creatures(state: State, mover: Creature, route: Route, low: int, high: int) -> Route:
    filled: dict[Point, float] = {}
    for each in state.creatures.values():
        if low <= each.at <= high and each.id != mover.id and (space := space_of(each)):
            point = each.at, each.height
            if point in (route.start, route.end) or not _passes(route, point):
                continue
            filled[point] = filled.get(point, 0) + space
            if filled[point] >= width_at(ground_of(state), each.at):
                if each.side != mover.side:
                    return route._replace(barred=f"{each.name} bars the way at {each.at} ft.")
                route = route._replace(crowded=True)
    return route


def _passes(route: Route, point: Point) -> bool:
    if route.start[1] == route.end[1]:
        return point[1] == route.end[1]
    # Until it is over its goal, each step takes it one step along.
    along = abs(point[0] - route.start[0]) // STEP
    steps = range(along, route.steps if point[0] == route.end[0] else min(route.steps, along + 1))
    return any(step and route.point(step) == point for step in steps)


def _steps_in(patch: Patch, route: Route) -> list[int]:
    if route.start[1] != route.end[1]:
        return [step for step in range(1, route.steps + 1) if patch.covers(*route.point(step))]
    way, at = direction(route.start[0], route.end[0]), route.start[0]
    first, last = sorted(way * (edge - at) // STEP for edge in (patch.start, patch.end))
    return [*range(max(1, first), min(route.steps, last) + 1)] if patch.reaches(route.end[1]) else []


def _through(patch: Patch, mover: Creature, route: Route) -> Route:
    inside = _steps_in(patch, route)
    if inside and patch.wall:
        return route._replace(barred=route.barred or f"{patch.name or 'A wall'} bars the way.")
    if not inside or (fly_speed(mover) and not patch.reaches(STEP)):
        return route
    # Two difficult patches on one spot are no worse than one.
    cost = min(route.cost + STEP * len(inside), 2 * STEP * route.steps + route.end[1])
    return route._replace(cost=cost, rough=True)


def provoked_on(state: State, mover: Creature, route: Route, first: int = 0) -> list[tuple[int, Creature]]:
    """Each foe that would strike, with the step before which it would. A withdrawal's `first` is 1."""
    found, (low, high) = [], sorted((route.start[0], route.end[0]))
    way = direction(route.start[0], route.end[0])
    for foe in state.sides[1 - mover.side]:
        reach = reach_of(foe)
        if (
            foe.status != "up"
            or foe.at + reach < low
            or foe.at - reach > high
            or foe.id in mover.actions.provoked
        ):
            continue
        for step in range(max(first, (way * (foe.at - route.start[0]) - reach) // STEP), route.steps):
            at, height = route.point(step)
            if way * (at - foe.at) > reach:
                break
            if abs(height - foe.height) <= reach and can_strike(state, foe, standing_at(mover, at, height)):
                found.append((step, foe))
                break
    return found


def hazards_on(state: State, route: Route) -> list[tuple[int, Patch]]:
    """Each harmful patch that it enters, with the step that does so."""
    return [
        (inside[0], patch)
        for patch in ground_of(state).patches
        if (patch.damage or patch.effects)
        and not patch.covers(*route.start)
        and (inside := _steps_in(patch, route))
    ]


def is_step(mover: Creature, route: Route) -> bool:
    """Whether this would be a 5-foot step."""
    spent = mover.actions
    return route.cost == STEP and not spent.stepped and not spent.move and speed_of(mover) > STEP


def height_within(state: State, mover: Creature, target: Creature, feet: int) -> int:
    """The height nearest its own from which the target is within so many feet."""
    if not fly_speed(mover):
        return mover.height
    height, ceiling = (
        min(max(mover.height, target.height - feet), target.height + feet),
        ground_of(state).ceiling,
    )
    return height if ceiling is None else min(height, ceiling)


def points_within(state: State, mover: Creature, target: Creature, feet: int) -> Iterator[Point]:
    """Where it would have the target within so many feet, from the nearest such point to the farthest."""
    height, way = height_within(state, mover, target, feet), facing(mover, target)
    if abs(height - target.height) <= feet:
        for short in range(min(feet, abs(target.at - mover.at)), -feet - STEP, -STEP):
            yield target.at - way * short, height


def farthest_towards(
    state: State, mover: Creature, goal: Point, speed: int, *, smooth: bool = False
) -> Route | None:
    """As much of the way to a point as its speed, the room and the ground allow."""
    feet = max(abs(goal[0] - mover.at), abs(goal[1] - mover.height))
    whole = Route((mover.at, mover.height), goal, feet // STEP, 0, False, "", False)
    for step in range(min(whole.steps, speed // STEP), 0, -1):
        route = route_to(state, mover, *whole.point(step))
        if route.cost <= speed and not route.barred and not (smooth and route.rough):
            return route
    return None


def charge_route(state: State, mover: Creature, target: Creature, reach: int, most: int) -> Route | str:
    """The way to the first point from which it could strike, or why there can be no charge."""
    if "sprinting" in mover.stats.stops or not most:
        return f"{mover.name} cannot charge now."
    if (point := next(points_within(state, mover, target, reach), None)) is None:
        return f"{target.name} is too high to reach."
    route = route_to(state, mover, *point)
    if route.steps * STEP < SHORTEST_CHARGE:
        return f"A charge needs {SHORTEST_CHARGE} ft to run, and {target.name} is too near."
    if route.cost > most and not route.rough:
        return f"A charge at {target.name} would take {route.cost} ft, and {mover.name} has {most}."
    if route.barred or route.rough or route.crowded:
        return (
            route.barred or f"{'Difficult ground' if route.rough else 'An ally'} is in the way of a charge."
        )
    return f"{mover.name} cannot see {target.name}." if concealment(state, mover, target) >= UNSEEN else route
