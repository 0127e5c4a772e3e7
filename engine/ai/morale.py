"""When the party leaves a fight: at the point that it has agreed on, or once the fight looks lost."""

from engine import commands as c
from engine.ai.footwork import arms_of, can_flee, could_close_with
from engine.ai.threat import HORIZON, threat
from engine.model.creature import FOES, PARTY, Creature
from engine.model.state import State
from engine.rules.costs.price import try_quote
from engine.rules.creatures.targeting import standing
from engine.rules.fight.house_rules import attacks_left
from engine.rules.fight.leaving import retreat_is_free
from engine.rules.fight.pursuit import fighting, follows
from engine.rules.movement.allowance import run_speed

OUTMATCHED, BEHIND = 1 / 6, 2 / 3
"""A fight is lost below this upper hand, once the party's share of its HP is below this much of the foes'."""


def agreed_flight(state: State, doer: Creature) -> c.Command | None:
    """The way out, once the party has come to the point at which it runs."""
    heroes = state.heroes
    down = sum(hero.status in ("down", "dead") for hero in heroes)
    come = {
        "one-down": down >= 1,
        "half-down": 2 * down >= len(heroes),
        "one-dead": any(hero.status == "dead" for hero in heroes),
        "half-hp": 2 * sum(hero.hp for hero in heroes) < sum(hero.max_hp for hero in heroes),
    }
    if not come.get(state.scenario.conduct.runs):
        return None
    if retreat_is_free(state):
        return c.Retreat()
    return c.Flee() if not state.ground or can_flee(state, doer) else None


def upper_hand(state: State) -> float:
    """How long the foes would need to finish the party, over how long the party would need."""
    health, force = [0.0, 0.0], [0.0, 0.0]
    for side in PARTY, FOES:
        for each in standing(state, side):
            share = _staying_power(each) if side == FOES else 1.0
            health[side] += share * (each.hp or 1)
            force[side] += share * threat(each.sheet)
    edge = health[PARTY] * force[PARTY] / (health[FOES] * force[FOES] or 1)
    return max(edge, _outlasting(state)) if state.book.rules.spent_foes_give_up else edge


def _staying_power(foe: Creature) -> float:
    """For one that leaves when it is spent: the share of the next rounds in which it can hit its hardest."""
    if foe.sheet.profile.temperament == "fights-on" or attacks_left(foe) is None:
        return 1.0
    points = {"sp": foe.sp, "mp": foe.mp}
    hardest = {each.fuel: each.cost for each in reversed(foe.sheet.attacks)}
    rounds = max(
        points[fuel] / cost if cost and fuel in points else HORIZON for fuel, cost in hardest.items()
    )
    return min(1.0, rounds / HORIZON)


def looks_lost(state: State) -> bool:
    """A hero is down, and both the fight so far and what is left on each side speak against the party.

    Sheets alone overrate a crowd that a fireball has thinned, or one that seldom hits.
    """
    return (
        any(hero.status != "up" for hero in state.heroes)
        and _health_left(state, PARTY) < BEHIND * _health_left(state, FOES)
        and upper_hand(state) < OUTMATCHED
    )


def _health_left(state: State, side: int) -> float:
    """As a share of all that the side has brought."""
    brought = [each for each in state.sides[side] if not each.summoned]
    left = sum(each.hp for each in brought if each.status == "up")
    return left / (sum(each.max_hp for each in brought) or 1)


def _outlasting(state: State) -> float:
    """The party's HP, over what the foes can still do before they give up."""
    left = [(attacks_left(foe), threat(foe.sheet)) for foe in standing(state, FOES)]
    if any(attacks is None for attacks, _ in left):
        return 0.0
    return sum(hero.hp for hero in state.heroes) / (sum((n or 0) * each for n, each in left) or 1)


def flight_from_defeat(state: State, doer: Creature) -> c.Command | None:
    """For a party that has agreed on no point of its own."""
    if state.scenario.conduct.runs != "when-losing":
        return None
    if retreat_is_free(state) and upper_hand(state) < 1:
        return c.Retreat()
    lost = looks_lost(state)
    if state.ground:
        return (
            c.Flee()
            if ((lost and not outrun(state)) or is_helpless(state)) and can_flee(state, doer)
            else None
        )
    return c.Flee() if lost else None


def outrun(state: State) -> bool:
    """Whether some foe that would follow is faster than every hero."""
    fastest = max(run_speed(hero) for hero in standing(state, PARTY))
    return any(follows(foe) and run_speed(foe) > fastest for foe in fighting(state, FOES))


def is_helpless(state: State) -> bool:
    """Whether the party is being hurt from where none of it can strike back."""
    foes, party = fighting(state, FOES), standing(state, PARTY)
    if not all(foe.height and arms_of(foe.sheet).ranged for foe in foes):
        return False
    hurt = any(hero.hurt or hero.status != "up" for hero in state.heroes)
    return hurt and not any(
        could_close_with(hero, foe) or _can_shoot(state, hero) for hero in party if hero.able for foe in foes
    )


def _can_shoot(state: State, hero: Creature) -> bool:
    prices = (try_quote(state, hero, each) for each in hero.sheet.attacks if not each.melee)
    return any(price and not price.overcast for price in prices)
