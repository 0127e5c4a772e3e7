"""Who can catch whom: the way away, the end of a chase, and a fight that nobody can go on with (G10)."""

from engine.events import Left, Log
from engine.model.creature import FOES, PARTY, Creature, Fate
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rules.costs.daily import uses_left
from engine.rules.creatures.conditions import interrupt
from engine.rules.creatures.facts import is_held_by
from engine.rules.creatures.health import die
from engine.rules.fight.aftermath import end_fight, settle
from engine.rules.movement.allowance import run_speed
from engine.rules.movement.routes import Route, farthest_towards
from engine.rules.positions.line import (
    distance,
    fly_speed,
    ground_of,
    patches_between,
    range_of,
    reach_of,
    speed_of,
    standing_at,
    wall_between,
    wings_of,
)
from engine.schema.fields import STEP

FLEEING_HEIGHT = 20


def fighting(state: State, side: int) -> list[Creature]:
    return [each for each in state.sides[side] if each.status == "up" and "fighting" not in each.stats.stops]


def way_out(state: State, runner: Creature, speed: int, *, smooth: bool = False) -> Route | None:
    """The route that takes it furthest from the nearest foe, if any gains ground."""
    foes, ceiling = fighting(state, 1 - runner.side), ground_of(state).ceiling
    height = max(runner.height, FLEEING_HEIGHT) if fly_speed(runner) else 0
    height = height if ceiling is None else min(height, ceiling)

    def gap(at: int, height: int) -> int:
        there = standing_at(runner, at, height)
        return min([distance(there, foe) for foe in foes], default=0)

    back = -1 if runner.side == PARTY else 1
    routes = [
        farthest_towards(state, runner, (runner.at + way * speed, height), speed, smooth=smooth)
        for way in (back, -back)
    ]
    best = max(filter(None, routes), key=lambda each: gap(*each.end), default=None)
    return best if best and gap(*best.end) > gap(runner.at, runner.height) else None


def follows(foe: Creature) -> bool:
    """Heroes let a beaten foe go, and so does a foe that would itself give up."""
    return foe.side == FOES and foe.sheet.profile.temperament == "fights-on"


def can_catch(state: State, chaser: Creature, runner: Creature, rounds: int) -> bool:
    """With a charge now, or by being the faster in so many more rounds."""
    reach = max(STEP, reach_of(chaser))
    if not chaser.able or wall_between(ground_of(state), chaser, runner):
        return False
    if runner.height > chaser.height + reach and not fly_speed(chaser):
        return False
    gain = max(0, run_speed(chaser) - run_speed(runner)) * rounds
    return distance(chaser, runner) <= 2 * speed_of(chaser) + reach + gain


def has_got_away(state: State, runner: Creature) -> bool:
    left = state.book.rules.chase_rounds - (state.round - runner.fleeing)
    return left <= 0 or not any(
        can_catch(state, each, runner, left if follows(each) else 0)
        for each in fighting(state, 1 - runner.side)
        if runner.side == FOES or follows(each) or distance(each, runner) <= reach_of(each)
    )


def captor_of(state: State, hero: Creature) -> Creature | None:
    """At a Pathfinder table, a hero whom a foe holds fast is left behind."""
    foes = state.sides[FOES] if state.book.rules.anvil and "moving" in hero.stats.stops else ()
    return next((foe for foe in foes if is_held_by(hero, foe)), None)


def leave_behind(state: State, hero: Creature, log: Log) -> bool:
    if hero.hero and hero.status != "dead" and (captor := captor_of(state, hero)):
        die(state, hero, Fate(captor.id, "hold, when the party fled"), log)
        return True
    return False


def end_in_flight(state: State, log: Log) -> None:
    state.phase = "over"  # so that a pursuer who drops dead doesn't turn flight into victory
    settle(state, log)
    end_fight(state, "fled" if any(hero.status == "up" for hero in state.heroes) else "defeat", log)


def leave(state: State, creature: Creature, how: str, by: str | None, log: Log) -> None:
    creature.status, creature.fate, creature.omen = "gone", Fate(by, how), None
    state.queue("leaves", creature, by)
    log.append(Left(creature.id, "fled" if how == "fled" else "yielded"))
    interrupt(state, creature, log)


def end_if_out_of_touch(state: State, log: Log) -> None:
    """After each turn: the party may have got away, or neither side may be able to reach the other."""
    party = state.sides[PARTY]
    if any(each.fleeing for each in party):
        runners = [each for each in party if each.hero and each.able and speed_of(each)]
        for hero in runners:
            hero.clear = bool(hero.fleeing) and (hero.clear or has_got_away(state, hero))
        if runners and all(hero.clear for hero in runners):
            for hero in party:
                leave_behind(state, hero, log)
            end_in_flight(state, log)
            return
    if not state.waiting and not any(_in_touch(state, side) for side in (PARTY, FOES)):
        end_fight(state, "stalemate", log)


def _in_touch(state: State, side: int) -> bool:
    for each in state.sides[side]:
        if each.status == "up" or (each.status == "down" and not each.hero):  # it may yet rise
            for foe in state.sides[1 - side]:
                if foe.status == "up" and could_ever_reach(state, each, foe):
                    return True
    return False


def could_ever_reach(state: State, doer: Creature, target: Creature) -> bool:
    """With any deed that it has left, from anywhere that it could go, once all that passes has passed."""
    ground, flies = ground_of(state), wings_of(doer) > 0
    walls = [each for each in patches_between(ground, doer, target) if each.wall and not each.until]
    if any(not (flies and each.height) for each in walls):
        return any(each.deed.teleports and _is_left(doer, each) for each in doer.sheet.abilities.values())
    along = 0 if flies or doer.sheet.profile.speed else abs(doer.at - target.at)
    gap = max(along, 0 if flies else target.height)
    return gap <= STEP or any(
        each.deed.aim == "foe" and (range_of(doer, each) or each.extent.size) >= gap and _is_left(doer, each)
        for each in doer.sheet.abilities.values()
    )


def _is_left(doer: Creature, ability: Ability) -> bool:
    return uses_left(doer, ability) != 0
