"""Ending a fight without killing: parley, retreat, flight and surrender (F5 to F7, G10, V9)."""

from collections.abc import Iterator

from engine.commands import Flee, Parley, Retreat, Yield
from engine.errors import Refusal
from engine.events import Acted, Log
from engine.model.creature import FOES, PARTY, Creature
from engine.model.sheet import Price
from engine.model.state import State
from engine.rules.costs.price import pay_health_and_risks, spent, try_quote
from engine.rules.creatures.checks import check_bonus, check_chance, passes, save_bonus
from engine.rules.creatures.health import fall
from engine.rules.creatures.targeting import in_reach, standing
from engine.rules.fight.aftermath import end_fight, settle
from engine.rules.fight.moving import run_along, sprint_price
from engine.rules.fight.opportunity import free_attack
from engine.rules.fight.perform import finish_action, walk_away
from engine.rules.fight.pursuit import can_catch, end_in_flight, has_got_away, leave, leave_behind, way_out
from engine.rules.fight.travel import travel
from engine.rules.fight.turns import end_turn
from engine.rules.movement.allowance import has_whole_turn, long_move, move_left, run_speed
from engine.rules.movement.routes import Route
from engine.rules.movement.threats import strikers
from engine.rules.positions.line import speed_of, standing_at
from engine.rules.positions.questions import within
from engine.rules.positions.ranks import in_front
from engine.schema.fields import TENTHS


def parley_terms(state: State, doer: Creature, foe: Creature) -> list[tuple[str, int]]:
    """The parts of the DC, or a `Refusal` if the foe won't listen."""
    rules, profile = state.book.rules, foe.sheet.profile
    if not rules.parley:
        raise Refusal("There is no parley in a fight at this table.")
    if not doer.hero or foe.side != FOES:
        raise Refusal("Only a hero can parley, and only with a foe.")
    if foe.status != "up":
        raise Refusal(f"{foe.name} is past talking.")
    if profile.mindless:
        raise Refusal(f"{foe.name} is mindless and never listens.")
    if not within(state, doer, foe, rules.usual_range):
        raise Refusal(f"{foe.name} is too far to talk to: come within {rules.usual_range} ft.")
    if "words" in doer.stats.stops:
        raise Refusal(f"{doer.name} cannot speak.")
    worn_out = spent(state, foe)
    weakened = worn_out or foe.hurt
    if foe.parleys >= (rules.parley_when_fresh and not profile.boss) + weakened:
        until = "again" if weakened else "until spent or below half HP"
        raise Refusal(f"{foe.name} will not listen {until}.")
    outnumbered = len(standing(state, FOES)) < len(standing(state, PARTY))
    eases = [
        ("spent", rules.parley_spent * worn_out),
        ("hurt", rules.parley_hurt * foe.hurt),
        ("outnumbered", rules.parley_outnumbered * outnumbered),
    ]
    return [
        ("base", rules.parley_dc),
        ("Will", save_bonus(foe, "will")),
        *(each for each in eases if each[1]),
    ]


def least_parley_dc(state: State, foe: Creature) -> int:
    """The DC is no lower than this, which is quicker to find."""
    rules = state.book.rules
    eases = min(0, rules.parley_spent) + min(0, rules.parley_outnumbered) + rules.parley_hurt * foe.hurt
    return rules.parley_dc + save_bonus(foe, "will") + eases


def parley_chance(state: State, doer: Creature, foe: Creature) -> float:
    return check_chance(check_bonus(doer, "cha"), sum(amount for _, amount in parley_terms(state, doer, foe)))


def parley(state: State, doer: Creature, command: Parley, log: Log) -> None:
    foe = state.find(command.target)
    dc = sum(amount for _, amount in parley_terms(state, doer, foe))
    foe.parleys += 1
    log.append(Acted(doer.id, "parley", "Parley", foe.id, "none", Price()))
    if passes(state, doer, "cha", check_bonus(doer, "cha"), dc, "parley", log):
        leave(state, foe, "yielded", doer.id, log)
    finish_action(state, doer, None, log)


def give_up(state: State, doer: Creature, command: Yield, log: Log) -> None:
    if doer.hero:
        raise Refusal("Heroes don't yield; they retreat or flee.")
    leave(state, doer, "yielded", None, log)
    finish_action(state, doer, None, log)


def points_left(state: State, hero: Creature) -> list[str]:
    """What keeps this hero from being out of points, such as `3 SP`. Empty when it is."""
    return [*_points(state, hero)]


def _points(state: State, hero: Creature) -> Iterator[str]:
    rules = state.book.rules
    meters = ([(hero.sp, "SP")] if rules.exertion else []) + ([(hero.mp, "MP")] if rules.improvised else [])
    if rules.retreat == "either" and not all(amount for amount, _ in meters):
        return
    for amount, name in meters:
        if amount:
            yield f"{amount} {name}"
    for spell in hero.sheet.abilities.values():
        if (
            spell.casting
            and spell.casting.level
            and (price := try_quote(state, hero, spell))
            and not price.overcast
        ):
            yield f"{(hero.ap + sum(price.pools)) / TENTHS:g} AP"
            return


def can_run_out(state: State) -> bool:
    """With no SP, no MP and no caster, a party never had points to run out of (H)."""
    rules = state.book.rules
    return not rules.anvil and (
        rules.exertion
        or rules.improvised
        or any(
            each.casting and each.casting.level
            for hero in state.heroes
            for each in hero.sheet.abilities.values()
        )
    )


def retreat_is_free(state: State) -> bool:
    return (
        state.fighting
        and can_run_out(state)
        and not any(hero.status == "up" and any(_points(state, hero)) for hero in state.heroes)
    )


def retreat(state: State, doer: Creature, command: Retreat, log: Log) -> None:
    if doer.side != PARTY:
        raise Refusal(f"It is {doer.name}'s turn, and only the party can retreat.")
    if not can_run_out(state):
        raise Refusal("At this table there is no free retreat, so the party can only flee.")
    for hero in state.heroes:
        if hero.status == "up" and (held := points_left(state, hero)):
            raise Refusal(
                f"{hero.name} still has {' and '.join(held)}, so the party cannot retreat for free."
            )
    walk_away(state, log)
    end_fight(state, "retreat", log)


def flight_price(state: State, hero: Creature) -> Price | None:
    """None for a hero who can't pay, and would be dragged out at 0 HP."""
    try:
        return sprint_price(state, hero)
    except Refusal:
        return None


def parting_price(state: State, foe: Creature) -> Price | None:
    """A parting attack is paid for like any other, and only one that fights on will pay in health."""
    if not foe.able or not in_front(state, foe):
        return None
    price = try_quote(state, foe, foe.sheet.single)
    return None if price and price.hp and foe.sheet.profile.temperament != "fights-on" else price


def flight_route(state: State, doer: Creature) -> tuple[Route | None, Price | None]:
    """A run with its price or, if it is threatened, a withdrawal, until that has proved too slow."""
    price = flight_price(state, doer)
    runs = price and price.hp < doer.hp and has_whole_turn(doer) and "sprinting" not in doer.stats.stops
    walk = way_out(state, doer, long_move(doer) or move_left(doer))
    foes, there = strikers(state, doer), standing_at(doer, *walk.end) if walk else doer
    pressed = state.round > doer.fleeing > 0 and any(can_catch(state, foe, there, 0) for foe in foes)
    if runs and long_move(doer) and (pressed or not foes):
        run = way_out(state, doer, run_speed(doer), smooth=True)
        if run and (not walk or run.steps > walk.steps):
            return run, price
    return walk, None


def _flee_on_the_line(state: State, doer: Creature, log: Log) -> None:
    route, price = flight_route(state, doer) if speed_of(doer) else (None, None)
    if route is None and (doer.side == FOES or (speed_of(doer) and strikers(state, doer))):
        raise Refusal(f"{doer.name} has no way out.")
    for each in state.heroes if doer.side == PARTY else [doer]:
        each.fleeing = each.fleeing or state.round
    if route and price:
        run_along(state, doer, route, price, log)
    else:
        log.append(Acted(doer.id, "flee", "Flee", doer.id, "none", Price()))
        if route:
            travel(state, doer, route, "withdraw" if long_move(doer) else "move", log)
    if doer.side == FOES and doer.status == "up" and has_got_away(state, doer):
        leave(state, doer, "fled", None, log)
    settle(state, log)
    doer.omen = None
    end_turn(state, doer, log)


def flee(state: State, doer: Creature, command: Flee, log: Log) -> None:
    if state.ground:
        _flee_on_the_line(state, doer, log)
        return
    if doer.side != PARTY:
        leave(state, doer, "fled", None, log)
        finish_action(state, doer, None, log)
        return
    for hero in state.sides[PARTY]:
        if not leave_behind(state, hero, log) and hero.hero and hero.able:
            price = flight_price(state, hero) or Price(sp=hero.sp)
            log.append(Acted(hero.id, "flee", "Flee", hero.id, "sp", price))
            dragged = flight_price(state, hero) is None
            hero.sp -= price.sp
            if dragged:
                fall(state, hero, None, "overexertion", log)
            pay_health_and_risks(state, hero, price, log)
    pursuers = [(foe, toll) for foe in state.sides[FOES] if (toll := parting_price(state, foe))]
    for number, (foe, toll) in enumerate(pursuers):
        if runners := in_reach(state, foe, melee=True):
            free_attack(state, foe, runners[number % len(runners)], "Parting attack", toll, log)
    end_in_flight(state, log)
