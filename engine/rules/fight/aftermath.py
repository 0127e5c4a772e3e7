"""What follows from a deed before anyone acts again: the triggers that waited, and the outcome (D3, F8).

Moments are taken in the order in which they came. What their triggers cause joins the end of the queue.
"""

from engine.events import Acted, FightEnded, Log, Triggered
from engine.model.creature import FOES, PARTY, Creature
from engine.model.sheet import Ability, FittedTrigger
from engine.model.situation import Situation
from engine.model.state import Outcome, Queued, State
from engine.rules.costs.price import charge, pay_health_and_risks, try_quote
from engine.rules.creatures.conditions import remove_condition
from engine.rules.creatures.modifiers import spread_auras
from engine.rules.creatures.targeting import PRESENT, allowed, covered, drawn_by_lot, in_reach, standing
from engine.rules.creatures.triggers import extended, is_due
from engine.rules.deeds.landing import activate
from engine.rules.deeds.resolve import affect, resolve
from engine.rules.deeds.terrain import settle_ground
from engine.rules.positions.questions import nearest, out_of_reach
from engine.schema.features import Moment

LAST_MOMENTS = {"dead": ("falls", "dies"), "gone": ("leaves",)}
"""What still fires for a creature that is out of the fight."""


def settle(state: State, log: Log) -> None:
    while _unsettled(state, log):
        queued, state.unsettled = state.unsettled[0], state.unsettled[1:]
        creature, other = state.creatures[queued.who], state.creatures.get(queued.other or "")
        if state.may_have_auras:
            spread_auras(state)
        if queued.feats_of:
            state.chain = queued.chain
            _use_feats(state, queued.feats_of, creature, other, log)
        elif queued.moment and queued.triggers:
            _fire(state, queued, queued.moment, creature, other, log)
        if queued.moment == "falls":
            _tell_of_fall(state, queued, creature, other, log)
        state.chain = None
    if state.phase == "turn" and (outcome := decided(state)):
        end_fight(state, outcome, log)


def _unsettled(state: State, log: Log) -> bool:
    if state.ground:
        settle_ground(state, log)
    return bool(state.unsettled)


def _tell_of_fall(state: State, queued: Queued, fallen: Creature, by: Creature | None, log: Log) -> None:
    if by and by.stats.triggers:
        _fire(state, queued, "kills", by, fallen, log)
    for side in state.sides:
        for each in side:
            if each.stats.triggers and each.status == "up" and each is not fallen:
                if each.side == fallen.side:
                    _fire(state, queued, "ally-falls", each, by, log)
                else:
                    _fire(state, queued, "foe-falls", each, fallen, log)


def _fire(
    state: State, queued: Queued, moment: Moment, bearer: Creature, other: Creature | None, log: Log
) -> None:
    for fitted in queued.triggers if moment == queued.moment else bearer.stats.triggers.get(moment, ()):
        if bearer.status not in PRESENT and moment not in LAST_MOMENTS[bearer.status]:
            return
        now = Situation(state, bearer)
        if not is_due(fitted, bearer, other, now):
            continue
        # A trigger with a limit ends by itself, so a row of bursting beetles may be any length.
        state.chain = extended(None if fitted.trigger.limit else queued.chain, fitted, bearer)
        if state.chain:
            activate(fitted, bearer, other, now, log)
            _use_feats(state, fitted, bearer, other, log)


def _use_feats(
    state: State, fitted: FittedTrigger, bearer: Creature, other: Creature | None, log: Log
) -> None:
    trigger = fitted.trigger
    for ability in fitted.feats:
        if trigger.free or ability.fuel == "none":
            if other and other.status != "up" and trigger.when == "grapples":
                continue
            log.append(Triggered(bearer.id, ability.id, ability.name, trigger.text or ability.deed.text))
            affect(state, bearer, ability, _free_targets(state, bearer, ability, other), log)
            continue
        price = try_quote(state, bearer, ability) if bearer.able else None
        if price and not price.hp and (target := _paid_target(state, bearer, ability, other)):
            if not trigger.quiet and not trigger.effects:
                log.append(Triggered(bearer.id, fitted.feature, fitted.name, trigger.text))
            area = ability.deed.area
            log.append(Acted(bearer.id, ability.id, ability.name, target.id, ability.fuel, price, area))
            charge(state, bearer, ability, price, log)
            resolve(state, bearer, ability, target, log)
            pay_health_and_risks(state, bearer, price, log)


def _paid_target(state: State, bearer: Creature, ability: Ability, other: Creature | None) -> Creature | None:
    """The other party to the moment if that is a foe in reach, or else any foe in reach."""
    if ability.deed.aim != "foe":
        return bearer if allowed(state, bearer, ability, bearer) else None
    foes = [foe for foe in standing(state, 1 - bearer.side) if allowed(state, bearer, ability, foe)]
    if any(foe is other for foe in foes):
        return other
    return drawn_by_lot(bearer, foes) if foes else None


def _free_targets(state: State, bearer: Creature, ability: Ability, other: Creature | None) -> list[Creature]:
    """One foe means the other party to the moment, such as the killer, and a rank means the front rank."""
    deed = ability.deed
    if deed.aim in ("self", "dead"):
        return [bearer]
    if deed.aim == "ally":
        return [each for each in covered(state, bearer, ability, bearer) if each.status in PRESENT]
    if state.phase == "camp":
        return []
    foes = in_reach(state, bearer, melee=False)
    front = nearest(state, bearer, foes)
    if state.ground and not (other and deed.area == "one"):
        front = [foe for foe in front if not out_of_reach(state, bearer, ability, foe)]
    if deed.area != "one":
        return covered(state, bearer, ability, front[0]) if front else []
    if other and other.status in PRESENT and other.side != bearer.side:
        return [other]
    return [drawn_by_lot(bearer, front)] if front else []


def decided(state: State) -> Outcome | None:
    if state.tracked:
        return None if any(each.status in PRESENT for each in state.creatures.values()) else "defeat"
    for hero in state.sides[PARTY]:
        if hero.status == "up" and not hero.generation and "fighting" not in hero.stats.stops:
            break
    else:
        return "defeat"
    if state.waiting and any(each.side == FOES for each in state.waiting):
        return None
    for foe in state.sides[FOES]:
        if foe.status == "up" and "fighting" not in foe.stats.stops:
            return None
    return "victory"


def is_lost(state: State, hero: Creature) -> bool:
    """Dead, or left on the field by a defeat."""
    return hero.status == "dead" or (hero.status != "gone" and state.outcome == "defeat")


def end_fight(state: State, outcome: Outcome, log: Log) -> None:
    state.phase, state.outcome, state.active, state.pending = "over", outcome, None, None
    for floor in state.floors:
        for each in state.sides[floor.side]:
            remove_condition(each, floor.condition, log)
    state.floors = ()
    log.append(FightEnded(outcome, state.round))
