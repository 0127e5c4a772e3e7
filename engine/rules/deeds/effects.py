"""Carrying out each effect in the vocabulary but damage, checks and afflictions, which are `landing.py`'s."""

from typing import assert_never

from attrs import evolve

from engine.dice import Dice
from engine.events import (
    Afflicted,
    Arrived,
    Bolstered,
    Divided,
    Drained,
    Log,
    Moved,
    Noted,
    PhaseBegan,
    Reacted,
    Rolled,
    Unaffected,
)
from engine.model.creature import UNHARMED, ActiveCondition, Creature, Fate, Intended
from engine.model.situation import Situation
from engine.model.state import MAX_CREATURES, Floor, State
from engine.names import slug
from engine.rng import roll_dice
from engine.rules.creatures.checks import d20
from engine.rules.creatures.conditions import (
    alter,
    immune_to,
    inflict,
    inflict_printed,
    interrupt,
    loosen_holds,
    named,
    remove_conditions,
)
from engine.rules.creatures.health import die, restore
from engine.rules.creatures.lasting_harm import (
    drain_levels,
    heal_ability,
    immune_to_sapping,
    keep_levels,
    sap,
    settle_body,
)
from engine.rules.creatures.modifiers import refresh_after_gain
from engine.rules.creatures.targeting import room_to_summon
from engine.rules.deeds.manoeuvres import escape, take_hold
from engine.rules.deeds.shoving import arrive, put, shoved_to
from engine.schema import effects as fx
from engine.schema.conditions import Condition
from engine.schema.fields import ATTRIBUTES, TENTHS, Rank
from engine.schema.rules import Rules
from engine.sheets.build import enemy_sheet
from engine.sheets.refresh import grown
from engine.sheets.spawning import spawn

DISPEL_DC = 11
"""Plus the caster level of the spell."""


def is_immune(effect: fx.Effect, doer: Creature, target: Creature) -> bool:
    immune = target.stats.immune
    match effect:
        case fx.Slay():
            return "death" in immune and not effect.ordinary
        case fx.Move():
            return target.id != doer.id and "move" in immune
        case fx.Inflict() | fx.Hold():
            return immune_to(target, target.sheet.book.conditions[effect.condition])
        case fx.AbilityDamage():
            return immune_to_sapping(effect, target)
        case _:
            return isinstance(effect, fx.EnergyDrain) and "energy-drain" in immune


def meant_for(state: State, target: Creature) -> list[tuple[Creature, Intended]]:
    """The foes' intents that are aimed at it alone."""
    return [
        (foe, step)
        for foe in state.sides[1 - target.side]
        for step in (foe.intent or () if foe.able else ())
        if step.target == target.id
        and (ability := foe.sheet.abilities.get(step.ability))
        and ability.deed.area == "one"
    ]


def _intercept(state: State, doer: Creature, target: Creature, log: Log) -> None:
    for foe, meant in (drawn := meant_for(state, target) if target is not doer else []):
        foe.intent = tuple(
            evolve(each, target=doer.id) if each is meant else each for each in foe.intent or ()
        )
    log.append(Noted("intercepted", doer.id, amount=len(drawn)))


def _cover(state: State, effect: fx.Cover, target: Creature, log: Log) -> None:
    """A rank has one floor, which the end of the turn lays on those in it."""
    if not state.book.rules.worked_ground or state.ground or not state.fighting:
        return
    place = target.side, target.rank
    old = next((each for each in state.floors if (each.side, each.rank) == place), None)
    if old and old.condition == effect.condition:
        return
    for each in state.sides[target.side] if old else ():
        remove_conditions(each, lambda active: bool(old and active.condition.id == old.condition), log)
    state.floors = (*(each for each in state.floors if each is not old), Floor(*place, effect.condition))
    log.append(Noted("covered", target.id, effect.condition))


def marks_after(effect: fx.Mark, marks: frozenset[str]) -> frozenset[str]:
    return marks - {slug(effect.mark)} if effect.clear else marks | {slug(effect.mark)}


def apply_effect(now: Situation, effect: fx.Effect, target: Creature, log: Log, times: int = 1) -> bool:
    """Carries an effect out, and says whether it did. `times` multiplies a critical."""
    state, doer, book = now.state, now.doer, now.state.book
    if is_immune(effect, doer, target):
        name = (
            book.conditions[effect.condition].name if isinstance(effect, fx.Inflict | fx.Hold) else now.cause
        )
        log.append(Unaffected(target.id, name, "immune"))
        return False
    fate = Fate(None if doer is target else doer.id, now.cause)
    match effect:
        case fx.Damage() | fx.Check() | fx.Affliction():
            raise TypeError("these may set off triggers, so they go through `land`")
        case fx.Heal():
            _heal(now, effect, target, log)
        case fx.Inflict():
            _inflict(now, effect, target, log)
        case fx.Cure():
            _cure(now, effect, target, log)
        case fx.Dispel():
            _dispel(now, effect, target, log)
        case fx.AbilityDamage():
            if now.critical and now.blow and not now.blow.wounds:  # it is all that the attack does
                times = now.blow.multiplier
            sap(state, target, effect, max(1, roll_dice(state, effect.dice.times(times))), fate, log)
        case fx.EnergyDrain():
            levels = roll_dice(state, effect.dice.times(2 if now.critical else 1))
            drain_levels(state, target, levels, effect.dc, fate, log)
            if effect.feeds and doer.status == "up":
                bolster(doer, doer.temp_hp + effect.feeds * levels, log)
        case fx.Restoration():
            _restoration(now, effect, target, log)
        case fx.TemporaryHp():
            bolster(target, max(target.temp_hp, roll_dice(state, effect.dice)), log)
        case fx.Hold():
            take_hold(now, effect, target, log)
        case fx.Escape():
            escape(now, log)
        case fx.Split():
            _split(now, target, log)
        case fx.Cover():
            _cover(state, effect, target, log)
        case fx.Exert():
            points = getattr(target, effect.meter) + (now.ability.cost if now.ability else 0)
            _drain(now, fx.Drain(meter=effect.meter, dice=Dice(flat=points)), target, log)
            condition = book.conditions[effect.condition]
            effort = ActiveCondition(condition, 1, 0, doer.id, True, doer.id, charges=points, fragile=True)
            inflict_printed(state, target, effort, log)
        case fx.Intercept():
            _intercept(state, doer, target, log)
        case fx.Move():
            _move(now, effect, target, log)
        case fx.Alter():
            cost = now.ability.cost if now.ability else book.alteration_cost(effect.alteration)
            alter(state, target, book.alterations[effect.alteration], cost, log)
        case fx.Drain() | fx.Restore() if not book.rules.has_meter(effect.meter):
            pass
        case fx.Drain():
            _drain(now, effect, target, log)
        case fx.Restore():
            amount = roll_dice(state, effect.dice) * (TENTHS if effect.meter == "ap" else 1)
            if target.meter(effect.meter)[1]:
                restore(target, now.cause, log, **{effect.meter: amount})
        case fx.Summon():
            _summon(now, effect, log)
        case fx.Slay():
            die(state, target, Fate(doer.id, now.cause, death_effect=not effect.ordinary), log)
        case fx.Revive():
            if target.status == "dead" and not (target.fate and target.fate.death_effect):
                target.negative_hp, target.harm, target.hp_shift = 0, UNHARMED, 0
                refresh_after_gain(state, target)
                restore(target, now.cause, log, hp=max(1, int(target.max_hp * effect.share)))
        case fx.Transform():
            _transform(now, effect, target, log)
        case fx.Mark():
            target.marks = marks_after(effect, target.marks)
        case fx.Grow():
            target.sheet = grown(target.sheet, effect.feats, effect.traits)
            refresh_after_gain(state, target)
            log.append(PhaseBegan(target.id, effect.text))
        case _:
            assert_never(effect)
    if (
        target.hp_shift
        or target.stats.rare.get("con")
        or "hp" in target.stats.rare
        or isinstance(effect, fx.Restoration)
    ):
        settle_body(state, target, fate, log)
    return True


def bolster(creature: Creature, temp_hp: int, log: Log) -> None:
    creature.temp_hp = temp_hp
    log.append(Bolstered(creature.id, temp_hp))


def _inflict(now: Situation, effect: fx.Inflict, target: Creature, log: Log) -> None:
    state, condition = now.state, now.state.book.conditions[effect.condition]
    if not (effect.printed or effect.charges or effect.each_turn):
        inflict(state, target, condition, effect.rounds, now.dc, now.doer.id, log)
        return
    active = ActiveCondition(
        condition,
        max(1, roll_dice(state, effect.lasts))
        if effect.lasts
        else None
        if effect.until or effect.sustained
        else effect.rounds or condition.rounds,
        now.dc,
        now.doer.id,
        printed=effect.printed,
        shake=effect.shake,
        level=effect.level,
        fragile=effect.until == "attack",
        charges=roll_dice(state, effect.charges.dice) if effect.charges else 0,
        each_turn=effect.each_turn,
        upkeep=now.ability.id if effect.sustained and now.ability and target is now.doer else "",
    )
    inflict_printed(state, target, active, log)


def is_cured(effect: fx.Cure, condition: Condition) -> bool:
    return condition.id in effect.conditions or any(tag in effect.tags for tag in condition.tags)


def _cure(now: Situation, effect: fx.Cure, target: Creature, log: Log) -> None:
    remove_conditions(target, lambda each: is_cured(effect, each.condition), log, used_up=True)
    for each in target.afflictions:
        if any(tag in effect.tags for tag in each.affliction.tags):
            target.afflictions = tuple(other for other in target.afflictions if other is not each)
            log.append(Afflicted(target.id, each.affliction.name, "cured"))
    if target.stats.stops or now.doer.grip or any(each.grip for each in now.state.sides[1 - target.side]):
        loosen_holds(now.state, log)


def _dispel(now: Situation, effect: fx.Dispel, target: Creature, log: Log) -> None:
    """One check is held against each spell from the strongest down. On a friend it ends hostile spells."""
    state, doer = now.state, now.doer
    hostile = effect.spells is not None and target.side == doer.side
    spells = [
        each
        for each in target.conditions
        if each.condition.dispellable
        and (bool(each.level) and not each.condition.boon if hostile else each.condition.boon)
    ]
    if effect.spells and spells:
        level = now.ability.casting.caster_level if now.ability and now.ability.casting else doer.sheet.level
        dcs = {each.condition.id: DISPEL_DC + (each.level or target.sheet.level) for each in spells}
        face = d20(state, doer)
        spells = sorted(
            (each for each in spells if face + level >= dcs[each.condition.id]), key=lambda each: -each.level
        )
        log.append(Rolled(doer.id, "dispel", "level", face, level, min(dcs.values()), bool(spells)))
        del spells[roll_dice(state, effect.spells.dice) :]
    remove_conditions(target, named(*(each.condition.id for each in spells)), log)


def _restoration(now: Situation, effect: fx.Restoration, target: Creature, log: Log) -> None:
    harm = target.harm
    if effect.dice:
        worst = max(
            ATTRIBUTES, key=lambda each: harm.damage[ATTRIBUTES.index(each)] / target.sheet.scores[each]
        )
        heal_ability(target, worst, roll_dice(now.state, effect.dice), False, now.cause, log)
    else:
        for ability in ATTRIBUTES:
            heal_ability(target, ability, harm.lost(ability), effect.drain, now.cause, log)
    keep_levels(target, harm.levels[effect.levels :], now.cause, log)


def _split(now: Situation, target: Creature, log: Log) -> None:
    state = now.state
    if target.hp > 1 and target.status == "up" and len(state.creatures) < MAX_CREATURES:
        twin = spawn(target.sheet.ungranted or target.sheet, target.side, state.creatures, state.book)
        twin.hp = target.hp = target.hp // 2
        log.append(Divided(target.id, target.hp))
        twin.rank, twin.generation = target.rank, target.generation or int(target.hero)
        if state.ground:
            arrive(state, twin, target)
        state.admit(twin)
        log.append(Arrived(twin.id, twin.name, target.id))


def healing_dice(effect: fx.Heal, rules: Rules) -> Dice:
    """All the HP that it restores."""
    if rules.anvil and effect.printed:
        return effect.printed.dice
    return Dice(rules.healing.terms + effect.extra.terms, rules.healing.flat + effect.extra.flat)


def _heal(now: Situation, effect: fx.Heal, target: Creature, log: Log) -> None:
    if now.state.book.rules.anvil:
        restore(target, now.cause, log, hp=roll_dice(now.state, healing_dice(effect, now.state.book.rules)))
        remove_conditions(target, lambda each: each.condition.healed, log)
        return
    amount = roll_dice(now.state, now.state.book.rules.healing)
    points = 0 if target.healed else amount
    # Healing that finds both meters full doesn't use up V8's once.
    target.healed = target.healed or target.sp < target.sheet.sp or target.mp < target.sheet.mp
    restore(target, now.cause, log, hp=amount + roll_dice(now.state, effect.extra), sp=points, mp=points)
    remove_conditions(target, lambda each: each.condition.healed, log)


def destination(effect: fx.Move, target: Creature) -> Rank:
    if effect.to == "front" or effect.to == "back":
        return effect.to
    return target.rank if effect.to != "other" else "back" if target.rank == "front" else "front"


def _move(now: Situation, effect: fx.Move, target: Creature, log: Log) -> None:
    state, told = now.state, len(log)
    if state.ground:
        put(target, *shoved_to(state, effect, now.doer, target), "forced", log)
    elif (rank := destination(effect, target)) != target.rank:
        target.rank = rank
        log.append(Moved(target.id, rank))
    if len(log) > told and effect.to != "closer":
        remove_conditions(target, lambda each: each.condition.held, log)
        interrupt(state, target, log)


def _drain(now: Situation, effect: fx.Drain, target: Creature, log: Log) -> None:
    held, _ = target.meter(effect.meter)
    taken = max(0, min(held, roll_dice(now.state, effect.dice) * (TENTHS if effect.meter == "ap" else 1)))
    if taken:
        setattr(target, effect.meter, held - taken)
        log.append(Drained(target.id, now.doer.id, **{effect.meter: taken}))
        if effect.feeds and now.doer.status == "up" and now.doer.meter(effect.meter)[1]:
            restore(now.doer, now.cause, log, **{effect.meter: taken})


def _summon(now: Situation, effect: fx.Summon, log: Log) -> None:
    state, doer = now.state, now.doer
    for _ in range(min(effect.count, room_to_summon(state, doer))):
        creature = spawn(enemy_sheet(effect.creature, state.book), doer.side, state.creatures, state.book)
        creature.generation = doer.generation + 1
        if state.ground:
            arrive(state, creature, doer, sent=doer.status == "up")
        state.admit(creature)
        log.append(Arrived(creature.id, creature.name, doer.id))


def _transform(now: Situation, effect: fx.Transform, target: Creature, log: Log) -> None:
    if target.has(effect.condition):
        log.append(Reacted(target.id, effect.condition, effect.text))
        remove_conditions(target, named(effect.condition), [])
        if effect.into:
            inflict(now.state, target, now.state.book.conditions[effect.into], None, now.dc, now.doer.id, log)
