"""A deed from start to finish: refused or paid for, perhaps countered, resolved, and the turn ended."""

from attrs import evolve

from engine.errors import Refusal
from engine.events import Acted, Asked, Foretold, Log
from engine.model.creature import Creature, Omen
from engine.model.sheet import Ability, Price
from engine.model.situation import Situation
from engine.model.state import Pending, State
from engine.rules.costs.counterspell import could_counter
from engine.rules.costs.price import charge, pay_health_and_risks, quote
from engine.rules.creatures.conditions import has_role, let_go
from engine.rules.creatures.health import lose_one_hp
from engine.rules.creatures.targeting import check_aim
from engine.rules.deeds.landing import fire
from engine.rules.deeds.resolve import resolve
from engine.rules.fight.aftermath import settle
from engine.rules.fight.opportunity import provoke
from engine.rules.fight.turns import end_turn
from engine.rules.movement.allowance import as_usable, is_spent, takes_whole_turn
from engine.rules.movement.threats import provokes
from engine.rules.positions.line import marker_at
from engine.schema.features import Moment
from engine.schema.fields import STEP


def aimed_at(state: State, doer: Creature, ability: Ability, target: str | None, at: int | None) -> Creature:
    """The creature that a command names, or what stands for its point."""
    if at is None:
        return state.find(target) if target else doer
    if not state.ground:
        raise Refusal("This fight is in ranks, so aim at a creature.")
    if not takes_a_point(ability):
        raise Refusal(f"{ability.name} is aimed at a creature, not at a point.")
    if at % STEP:
        raise Refusal(f"The line goes in steps of {STEP} feet.")
    return marker_at(doer, at)


def takes_a_point(ability: Ability) -> bool:
    return ability.extent.shape in ("burst", "cone", "line") or ability.deed.teleports or bool(ability.lays)


def perform(state: State, doer: Creature, ability: Ability, target: Creature, log: Log) -> None:
    if state.ground:
        ability = as_usable(doer, ability, target)
    price = quote(state, doer, ability)
    check_aim(state, doer, ability, target)
    if ability.plain and not (state.ground or doer.grip or doer.stats.triggers):
        # Nothing of what follows can come between its price and its rolls, or after them.
        log.append(Acted(doer.id, ability.id, ability.name, target.id, ability.fuel, price))
        charge(state, doer, ability, price, log)
        resolve(state, doer, ability, target, log, price.hp, price)
        finish_action(state, doer, price, log)
        return
    named, at = (target.id, None) if target.id else (doer.id, target.at)
    if ability.deed.omen and must_announce(state, doer, ability):
        doer.omen = Omen(ability.id, named)
        log.append(Foretold(doer.id, ability.name, named, ability.deed.omen, ability.deed.area))
        end_turn(state, doer, log)
        return
    log.append(Acted(doer.id, ability.id, ability.name, named, ability.fuel, price, ability.deed.area, at))
    if doer.grip and not ability.deed.keeps_hold and not ability.deed.swift:
        let_go(state, doer, log, latched_too=False)
    charge(state, doer, ability, price, log)
    if state.ground and provokes(ability) and not _survives_provoking(state, doer, target, log):
        finish_action(state, doer, price, log)
        return
    if ability.casting and (to_ask := could_counter(state, doer, ability)):
        ask(state, Pending(doer.id, ability.id, named, price, to_ask, at), log)
        return
    resolve(state, doer, ability, target, log, price.hp, price)
    whole = state.ground is not None and takes_whole_turn(doer, ability)
    if "casts" in doer.stats.triggers and state.phase == "turn" and is_cast_from_anima(ability):
        waiting = len(state.unsettled)
        _after_deed("casts", state, doer, ability, target, price, log)
        whole = whole or any(each.feats_of for each in state.unsettled[waiting:])
    if "acts" in doer.stats.triggers and state.phase == "turn":
        _after_deed("acts", state, doer, ability, target, price, log)
    if action := ability.deed.action:
        _finish_quick_action(state, doer, action, price, log)
    else:
        finish_action(state, doer, price, log, ability.deed.swift, whole=whole)


def _after_deed(
    moment: Moment, state: State, doer: Creature, ability: Ability, target: Creature, price: Price, log: Log
) -> None:
    now = Situation(state, doer, ability.name, ability, price.hp, paid=price)
    fire(moment, doer, target if target.id else None, now, log)


def walk_away(state: State, log: Log) -> None:
    """What the party does as it takes its free retreat (F6). The fight is as good as over."""
    for hero in state.heroes:
        fire("retreats", hero, None, Situation(state, hero), log)
    state.unsettled = ()


def is_cast_from_anima(ability: Ability) -> bool:
    return ability.fuel == "ap" and not ability.deed.swift and not ability.deed.whole_turn


def _finish_quick_action(state: State, doer: Creature, action: str, price: Price, log: Log) -> None:
    """A free action takes nothing of the turn. In ranks a move action counts as a swift one."""
    turn, spent = state.turns, state.swift_spent
    finish_action(state, doer, price, log, swift=True)
    if (state.turns, state.active) == (turn, doer.id) and (action == "free" or state.ground):
        state.swift_spent = spent
        if action == "move":
            doer.actions = evolve(doer.actions, move=True)
            finish_move(state, doer, log)


def _survives_provoking(state: State, doer: Creature, target: Creature, log: Log) -> bool:
    """Whether the deed can go on. A ray provokes as a shot does, though its spell is cast defensively."""
    was = target.status
    provoke(state, doer, log)
    return state.phase == "turn" and doer.able and target.status == was


def must_announce(state: State, doer: Creature, ability: Ability) -> bool:
    return (
        bool(ability.deed.omen)
        and state.phase != "camp"
        and not (doer.omen and doer.omen.ability == ability.id)
    )


def ask(state: State, pending: Pending, log: Log) -> None:
    state.phase, state.pending, state.active = "reaction", pending, pending.to_ask[0]
    log.append(Asked(pending.to_ask[0], pending.caster, pending.spell))


def finish_action(
    state: State, doer: Creature, price: Price | None, log: Log, swift: bool = False, *, whole: bool = False
) -> None:
    """Every action ends here. A swift one leaves the turn open, and on the line so does a standard one."""
    if price is None:
        if doer.guarding and "guards" in doer.stats.triggers and state.phase == "turn":
            state.queue("guards", doer)
    else:
        if price.hp or price.cost:
            pay_health_and_risks(state, doer, price, log)
        if not doer.hp and doer.status == "up" and state.book.rules.anvil and has_role(doer, "at-zero"):
            lose_one_hp(state, doer, log)
    if state.unsettled or state.ground:
        settle(state, log)
    if swift and doer.able:
        state.swift_spent = True
        return
    doer.omen = None
    if state.ground:
        doer.actions = evolve(doer.actions, standard=True)
        finish_move(state, doer, log, whole=whole)
    else:
        end_turn(state, doer, log)


def finish_move(state: State, doer: Creature, log: Log, *, whole: bool = False) -> None:
    """Ends the turn if that was the last of it. Doing anything but fleeing ends a flight."""
    doer.fleeing, doer.clear = 0, False
    if state.unsettled or doer.displaced:
        settle(state, log)
    if whole or not doer.able or is_spent(doer):
        end_turn(state, doer, log)
