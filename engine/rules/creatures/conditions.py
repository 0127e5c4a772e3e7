"""Gaining and losing conditions and alterations."""

from collections.abc import Callable

from attrs import evolve

from engine.events import Changed, Fell, Gained, Log, Lost, OmenBroken, Rose, Unaffected
from engine.model.creature import ActiveAlteration, ActiveCondition, Creature, Fate
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rng import roll_dice
from engine.rules.creatures.facts import is_held_by
from engine.rules.creatures.modifiers import refresh_after_gain
from engine.schema.conditions import FATIGUE, Alteration, Condition
from engine.schema.rules import ConditionRole
from engine.sheets.refresh import refresh_stats
from engine.sheets.shorthand import features_of


def stopped_by(creature: Creature, *stops: str) -> Condition | None:
    """The first of its conditions that stops any of these."""
    for each in creature.conditions:
        for feature in features_of(each.condition, creature.sheet.book.rules.shake_dc):
            if any(word in stops for one in feature.modifiers if one.stat == "stops" for word in one.of):
                return each.condition
    return None


def immune_to(creature: Creature, condition: Condition) -> bool:
    immune = creature.stats.immune
    return condition.id in immune or not immune.isdisjoint(condition.tags)


def inflict(
    state: State, target: Creature, condition: Condition, rounds: int | None, dc: int, source: str, log: Log
) -> None:
    if immune_to(target, condition):
        log.append(Unaffected(target.id, condition.name, "immune"))
    elif condition.id in FATIGUE:
        set_fatigue(state, target, max(target.fatigue, FATIGUE.index(condition.id) + 1), log)
    else:
        add_condition(state, target, ActiveCondition(condition, rounds or condition.rounds, dc, source), log)


def inflict_printed(state: State, target: Creature, active: ActiveCondition, log: Log) -> None:
    """With a printed duration. Fear grows worse, and the longer of two durations stands."""
    if immune_to(target, active.condition):
        log.append(Unaffected(target.id, active.condition.name, "immune"))
        return
    if active.condition.id in FATIGUE:
        set_fatigue(state, target, max(target.fatigue, FATIGUE.index(active.condition.id) + 1), log)
        return
    for held in target.conditions:
        worse = active.condition.worsens.get(held.condition.id)
        if worse and held.printed and held.source != active.source:
            active = evolve(active, condition=state.book.conditions[worse])
            break
    held_on = [each for each in target.conditions if each.condition is active.condition and each.printed]
    if active.condition.personal or not (
        held_on
        and active.rounds
        and (held_on[0].rounds or active.rounds + 1) > active.rounds
        and not active.charges
    ):
        add_condition(state, target, active, log)


def add_condition(state: State, target: Creature, active: ActiveCondition, log: Log) -> None:
    """Gives a condition, or renews it if it is there already."""
    condition = active.condition
    if not condition.quiet and not (active.grip and target.has(condition.id)):
        log.append(Gained(target.id, condition.id, active.rounds))
    if active.rounds and active.printed:
        clock = state.creatures[state.active or active.source]
        active, clock.timing = active.timed(active.rounds, clock.id), True
    elif active.rounds and state.phase == "turn" and state.active == target.id:
        # The turn that is under way doesn't count against it.
        active = active.timed(active.rounds + 1, active.clock)
    target.conditions = (*[each for each in target.conditions if not _renews(active, each)], active)
    refresh_after_gain(state, target)
    if target.stats.stops:
        knock_out(
            state,
            target,
            Fate(None if active.source == target.id else active.source, condition.name.lower()),
            log,
        )
    if not target.able:
        interrupt(state, target, log)


def _renews(new: ActiveCondition, old: ActiveCondition) -> bool:
    """Several creatures can each have a hold on one victim."""
    apart = (new.condition.personal or (new.grip and old.grip)) and new.source != old.source
    return new.condition.id == old.condition.id and not apart


def knocked_out(creature: Creature) -> bool:
    return "standing" in creature.stats.stops or creature.has("unconscious")


def knock_out(state: State, creature: Creature, fate: Fate, log: Log) -> None:
    """Fells a creature that a condition has left unable to stand, and has the outcome looked at."""
    if creature.status == "up" and "standing" in creature.stats.stops:
        creature.status, creature.fate, creature.guarding = "down", fate, False
        state.queue("falls", creature, fate.by)
        log.append(Fell(creature.id, fate.by, fate.cause))
        interrupt(state, creature, log)
    elif "fighting" in creature.stats.stops:
        state.queue(None, creature)


def has_role(creature: Creature, role: ConditionRole) -> bool:
    return any(each.source == role for each in creature.conditions)


def set_role(creature: Creature, role: ConditionRole, on: bool, log: Log) -> None:
    """Gives or ends a condition that the rules themselves give, such as being disabled at 0 HP."""
    book = creature.sheet.book
    if not on:
        remove_conditions(creature, lambda each: each.source == role, log)
    elif (id := book.rules.role_conditions.get(role)) and not has_role(creature, role):
        condition = book.conditions[id]
        if role != "unready" or not immune_to(creature, condition):
            others = (each for each in creature.conditions if each.condition is not condition)
            creature.conditions = (*others, ActiveCondition(condition, None, 0, role, printed=True))
            refresh_stats(creature)
            log.extend([] if condition.quiet else [Gained(creature.id, id, None)])


def use_charges(creature: Creature, active: ActiveCondition, used: int, log: Log) -> None:
    if used >= active.charges:
        remove_conditions(creature, lambda each: each is active, log, used_up=True)
    elif used > 0:
        worn = evolve(active, charges=active.charges - used)
        creature.conditions = tuple(worn if each is active else each for each in creature.conditions)
        refresh_stats(creature)


def let_go(state: State, holder: Creature, log: Log, *, latched_too: bool = True) -> None:
    """Ends its hold on whoever it holds."""
    grips = ("held", "latched") if latched_too else ("held",)
    for other in state.creatures.values() if holder.grip else ():
        remove_conditions(other, lambda each: each.grip in grips and each.source == holder.id, log)
    loosen_holds(state, log)


def loosen_holds(state: State, log: Log) -> None:
    """Frees each holder who no longer holds anyone."""
    creatures = state.creatures.values()
    for holder in creatures:
        if holder.grip and not any(each.status != "dead" and is_held_by(each, holder) for each in creatures):
            holder.grip = None
            remove_conditions(holder, lambda each: each.grip == "holder", log)


def named(*ids: str) -> Callable[[ActiveCondition], bool]:
    return lambda each: each.condition.id in ids


def remove_conditions(
    creature: Creature, which: Callable[[ActiveCondition], bool], log: Log, *, used_up: bool = False
) -> None:
    lifted = [each for each in creature.conditions if which(each)]
    if lifted:
        creature.conditions = tuple(each for each in creature.conditions if not which(each))
        refresh_stats(creature)
        told = dict.fromkeys(each.condition.id for each in lifted if not each.condition.quiet)
        log.extend(Lost(creature.id, id, used_up) for id in told if not creature.has(id))
        if creature.status == "down" and creature.hp and not knocked_out(creature):
            creature.status, creature.fate = "up", None
            log.append(Rose(creature.id, creature.hp))


def remove_condition(creature: Creature, id: str, log: Log) -> None:
    remove_conditions(creature, lambda each: each.condition.id == id, log)


def set_fatigue(state: State, creature: Creature, rung: int, log: Log) -> None:
    """Stands a creature on one rung of A5's ladder."""
    if rung == creature.fatigue:
        return
    condition = state.book.conditions[FATIGUE[rung - 1]]
    others = tuple(each for each in creature.conditions if each.condition.id not in FATIGUE)
    creature.conditions = (*others, ActiveCondition(condition, None, 0, creature.id))
    refresh_after_gain(state, creature)
    log.append(Gained(creature.id, condition.id, None))
    if condition.id == "unconscious" and creature.status == "up":
        creature.status, creature.fate = "down", Fate(None, "casting fatigue")
        state.queue("falls", creature)
        log.append(Fell(creature.id, None, "casting fatigue"))
        interrupt(state, creature, log)
    elif (
        condition.id != "unconscious"
        and creature.status == "down"
        and creature.hp
        and not knocked_out(creature)
    ):
        creature.status, creature.fate = "up", None
        log.append(Rose(creature.id, creature.hp))


def interrupt(state: State, creature: Creature, log: Log) -> None:
    """A creature that is felled, stopped or moved loses what it was preparing and lets go of what it held."""
    if creature.omen:
        recharge(state, creature, creature.sheet.abilities[creature.omen.ability])
        creature.omen = None
        log.append(OmenBroken(creature.id))
    gripped = creature.grip
    for other in state.sides[1 - creature.side]:
        if other.conditions:
            gripped = gripped or other.grip
            remove_conditions(other, lambda each: each.condition.held and each.source == creature.id, log)
    if gripped:
        let_go(state, creature, log)


def recharge(state: State, creature: Creature, ability: Ability) -> None:
    deed = ability.deed
    if (deed.recharge or deed.recharge_dice or deed.action == "free") and state.fighting:
        wait = roll_dice(state, deed.recharge_dice) if deed.recharge_dice else deed.recharge + 1
        key = ability.deed.waits_with or ability.id
        others = (each for each in creature.recharging if each[0] != key)
        creature.recharging = (*others, (key, state.round + wait))


def room_for(state: State, creature: Creature, alteration: Alteration) -> bool:
    if not alteration.helpful or creature.holds(alteration.id):
        return True
    return (
        sum(each.alteration.helpful for each in creature.alterations) < state.book.rules.helpful_alterations
    )


def alter(state: State, target: Creature, alteration: Alteration, cost: int, log: Log) -> None:
    if not room_for(state, target, alteration):
        log.append(Unaffected(target.id, alteration.name, "full"))
        return
    if not target.holds(alteration.id):
        target.alterations += (ActiveAlteration(alteration, cost),)
        refresh_after_gain(state, target)
    log.append(Changed(target.id, alteration.id, True))
