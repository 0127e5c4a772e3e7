"""Whether a trigger fires, on whom and in whose name. The rules and the forecast both ask here."""

from typing import assert_never

from attrs import evolve

from engine.model.creature import Creature
from engine.model.sheet import FittedTrigger, Payload
from engine.model.situation import Situation
from engine.model.state import Budget, Chain, State
from engine.rules.creatures.facts import all_hold, is_held_by
from engine.rules.creatures.targeting import PRESENT, standing
from engine.rules.positions.questions import within
from engine.schema.features import Limit

MAX_DEPTH = 8
"""How many triggers may set each other off in a row."""
MAX_FIRINGS = 1000
"""How many one trigger may set off in all."""


def is_due(fitted: FittedTrigger, bearer: Creature, other: Creature | None, now: Situation) -> bool:
    trigger = fitted.trigger
    if trigger.limit and use_of(fitted, other) in bearer.fired:
        return False
    if trigger.when == "foe-turn-start" and other and not within(now.state, bearer, other, trigger.radius):
        return False
    return all_hold(trigger.tests, bearer, other, now)


def use_of(fitted: FittedTrigger, other: Creature | None) -> tuple[Limit, str]:
    """What its bearer notes once the trigger has used its limit up. Some limits are kept for each foe."""
    limit = fitted.trigger.limit
    assert limit
    if limit in ("once-a-foe", "until-saved"):
        return "once-a-day", f"{fitted.key} {other.id if other else ''}"
    return limit, fitted.key


def forget_foe(bearer: Creature, foe: Creature) -> None:
    """A newcomer may have the id of an earlier foe, and owes nothing to that one's limits."""
    bearer.fired = tuple(each for each in bearer.fired if not each[1].endswith(f" {foe.id}"))


def extended(chain: Chain | None, fitted: FittedTrigger, bearer: Creature) -> Chain | None:
    """The chain with this trigger on its end, or None if it may not fire: none ever sets itself off."""
    link = bearer.id, fitted.key
    if chain is None:
        return Chain((link,), Budget(MAX_FIRINGS))
    if link in chain.links or len(chain.links) >= MAX_DEPTH or not chain.budget.left:
        return None
    chain.budget.left -= 1
    return Chain((*chain.links, link), chain.budget)


def renew(creature: Creature, *limits: Limit) -> None:
    creature.fired = tuple(each for each in creature.fired if each[0] not in limits)


def recipients(
    state: State, fitted: FittedTrigger, bearer: Creature, other: Creature | None
) -> list[Creature]:
    def near(side: int) -> list[Creature]:
        return [each for each in standing(state, side) if within(state, bearer, each, fitted.trigger.radius)]

    match lands_on := fitted.trigger.lands_on:
        case "self":
            return [bearer]
        case "other":
            return [other] if other and other.status in PRESENT else []
        case "allies":
            return [each for each in near(bearer.side) if each.id != bearer.id]
        case "side":
            return near(bearer.side)
        case "foes":
            return [] if state.phase == "camp" else near(1 - bearer.side)
        case "held":
            return [
                each
                for each in state.sides[1 - bearer.side]
                if each.status in PRESENT and is_held_by(each, bearer)
            ]
        case _:
            assert_never(lands_on)


def situation_of(
    fitted: FittedTrigger, bearer: Creature, cause: Situation
) -> tuple[Situation, Payload | None]:
    """What a trigger's payload lands in. `cause` is the situation that set it off."""
    state, trigger, payload = cause.state, fitted.trigger, fitted.payload
    if trigger.when == "hit":
        own = Situation(state, bearer, fitted.name, cause.ability, blow=cause.blow, paid=cause.paid)
        return cause if trigger.quiet else own, payload
    # What a condition or an exposure does to the bearer is the work of whoever caused it, at that DC.
    doer, dc = bearer, None
    if trigger.lands_on == "self" and trigger.when == "exposed":
        doer, dc = cause.doer, cause.dc
    elif trigger.lands_on == "self" and fitted.condition:
        for each in bearer.conditions:
            if each.condition.id == fitted.condition:
                doer, dc = state.creatures.get(each.source, bearer), each.dc
                if payload and each.each_turn and trigger.when == "turn-start":
                    payload = evolve(payload, effects=each.each_turn)
    if payload and dc is not None and not trigger.dc:
        payload = evolve(payload, dc=dc)
    return Situation(state, doer, fitted.name, lingering=doer is not bearer), payload
