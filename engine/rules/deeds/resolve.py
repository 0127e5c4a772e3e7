"""A deed that has been paid for takes effect: its check, then attack rolls, resistance, saves and effects.

`engine/queries/outcomes.py` follows the same order, without dice.
"""

from engine.events import Attacked, Log, Unaffected
from engine.model.creature import ActiveCondition, Creature
from engine.model.sheet import Ability, Blow, Price
from engine.model.situation import Situation
from engine.model.state import State
from engine.rng import roll, roll_dice
from engine.rules.costs.anima import defensive_casting, distraction, hindrance, spell_failure
from engine.rules.creatures.checks import check_bonus, d20, passes, saves
from engine.rules.creatures.conditions import interrupt, remove_conditions, use_charges
from engine.rules.creatures.facts import NOTHING
from engine.rules.creatures.modifiers import amount_of, spreads
from engine.rules.creatures.targeting import PRESENT, allowed, covered, drawn_by_lot, standing
from engine.rules.deeds.calculation import (
    as_cast,
    attack_roll,
    blows_of,
    extra_damage,
    image_chance,
    payload_times,
    sanctuary_dc,
    spell_miss,
    spell_resistance,
    weapon_damage,
)
from engine.rules.deeds.landing import deal_damage, fire, land, still_there
from engine.rules.deeds.shoving import carry_doer
from engine.rules.deeds.terrain import lay
from engine.rules.positions.questions import distance, side_by_side, under


def resolve(
    state: State,
    doer: Creature,
    ability: Ability,
    target: Creature,
    log: Log,
    hp_paid: int = 0,
    paid: Price = NOTHING,
) -> None:
    if ability.plain and doer.stats.plain and target.id and not doer.conditions:
        _affect_one(Situation(state, doer, ability.name, ability, hp_paid, paid), ability, target, log)
        return
    if ability.check and not passes(
        state, doer, ability.check, check_bonus(doer, ability.check), ability.check_dc, "feat", log
    ):
        return
    if ability.casting:
        if not _keeps_the_spell(state, doer, ability, log):
            return
        ability = as_cast(doer, ability)
    if doer.stats.situational and spreads(state, doer, ability, paid):
        rank = [each for each in under(state, doer, ability, target) if each.status in PRESENT]
        affect(state, doer, ability, rank, log, hp_paid, paid)
    elif ability.deed.area == "one" and target.id:
        if ability.on_self:
            affect(state, doer, ability, [target], log, hp_paid, paid)
        else:
            _affect_one(Situation(state, doer, ability.name, ability, hp_paid, paid), ability, target, log)
    else:
        pool = roll_dice(state, ability.hd_pool) if ability.hd_pool else None
        affect(state, doer, ability, covered(state, doer, ability, target, pool), log, hp_paid, paid)
    if state.ground:
        if ability.lays:
            lay(state, doer, ability, target, log)
        if (ability.deed.teleports or ability.deed.tramples) and doer.able:
            _carry_doer(state, doer, ability, target, log)
    if doer.conditions and ability.deed.aim == "foe":
        remove_conditions(doer, _is_fragile, log, used_up=True)


def _carry_doer(state: State, doer: Creature, ability: Ability, target: Creature, log: Log) -> None:
    remove_conditions(doer, lambda each: each.condition.held, log)
    interrupt(state, doer, log)
    carry_doer(state, doer, ability, target, log)


def _is_fragile(active: ActiveCondition) -> bool:
    return active.fragile


def _keeps_the_spell(state: State, caster: Creature, spell: Ability, log: Log) -> bool:
    hindered, distracted = hindrance(state, caster, spell), distraction(caster, spell)
    if hindered and not passes(state, caster, "level", *hindered, "hindered", log):
        return False
    if distracted and not passes(state, caster, "level", *distracted, "concentration", log):
        return False
    defensive = defensive_casting(state, caster, spell)
    if defensive and not passes(state, caster, "level", *defensive, "defensive", log):
        return False
    if (failure := spell_failure(caster, spell)) and roll(state, 100) <= failure:
        log.append(Unaffected(caster.id, spell.name, "chance"))
        return False
    return True


def affect(
    state: State,
    doer: Creature,
    ability: Ability,
    targets: list[Creature],
    log: Log,
    hp_paid: int = 0,
    paid: Price = NOTHING,
) -> None:
    """What a deed that works does to each target, and then to the doer."""
    area_rolls: dict[object, int] | None = {} if len(targets) > 1 and not ability.blows else None
    doer_was = doer.status
    for target in targets:
        if doer.status == doer_was or not ability.blows:
            now = Situation(state, doer, ability.name, ability, hp_paid, paid, area_rolls=area_rolls)
            _affect_one(now, ability, target, log)
    if ability.on_self:
        land(Situation(state, doer, ability.name, ability, paid=paid), ability.on_self, doer, log)


def _affect_one(now: Situation, ability: Ability, target: Creature, log: Log) -> None:
    """When the target of a weapon's attacks falls, those that are left go to another foe in reach (P4)."""
    doer, blows = now.doer, ability.blows
    if target.stats.situational and not _dares(now, target, log):
        return
    if doer.stats.situational:
        now.extra = extra_damage(now, target)
    if not blows:
        _land_payload(now, ability, target, 1, log)
        return
    if doer.conditions or "extra-attacks" in doer.stats.rare:
        blows = blows_of(doer, ability)
    now.target_was, now.first = target.status, ability.full
    if len(blows) == 1 and not ability.cleaves:
        now.blow, now.tags = blows[0], ability.deed.tags
        _attack(now, ability, now.blow, target, log)
        return
    doer_was = doer.status
    struck: list[Creature] = []
    for blow in blows * (1 + ability.cleaves):
        if now.blow and (ability.cleaves or target.status != now.target_was):
            struck.append(target)
            if (another := _next_target(now, ability, struck)) is None:
                return
            target, now.target_was, now.hits, now.resisted = another, another.status, (), None
        now.begin_attack(blow)
        hit = _attack(now, ability, blow, target, log)
        if doer.status != doer_was or (ability.cleaves and not hit):
            return


def _attack(now: Situation, ability: Ability, blow: Blow, target: Creature, log: Log) -> int:
    """One roll and all that comes of it. It gives 0 for a miss."""
    doer = now.doer
    if times := _roll_attack(now, blow, target, log):
        _hit(now, ability, blow, target, times, log)
    elif doer.stats.triggers or target.stats.triggers:
        fire("miss", doer, target, now, log)
        fire("dodges", target, doer, now, log)
    if doer.conditions:
        remove_conditions(doer, _is_fragile, log, used_up=True)
    return times


def _dares(now: Situation, target: Creature, log: Log) -> bool:
    if "confused" in target.stats.situational and now.ability and now.ability.blows:
        target.provoked_by = now.doer.id
    dc = sanctuary_dc(now, target)
    return not dc or saves(now.state, now.doer, "will", dc, "sanctuary", log)


def _next_target(now: Situation, ability: Ability, struck: list[Creature]) -> Creature | None:
    state, doer, last = now.state, now.doer, struck[-1]
    if ability.deed.area != "one" or last.side == doer.side or ability.deed.requires or state.tracked:
        return None
    foes = [
        foe
        for foe in standing(state, 1 - doer.side)
        if not any(foe is each for each in struck)
        and (not ability.cleaves or side_by_side(state, foe, last))
        and (
            not state.ground or not ability.melee or distance(state, doer, foe) <= distance(state, doer, last)
        )
        and "fighting" not in foe.stats.stops
        and allowed(state, doer, ability, foe)
    ]
    return drawn_by_lot(doer, foes) if foes else None


def _hit(now: Situation, ability: Ability, blow: Blow, target: Creature, times: int, log: Log) -> None:
    state, doer = now.state, now.doer
    now.cause = blow.feat or blow.name
    now.hits += (blow.name,)
    now.dc = state.book.rules.shake_dc
    if blow.wounds:
        damage = weapon_damage(now, blow, target, times)
        deal_damage(now, damage, roll_dice(state, damage.dice), target, log)
    if blow.riders or doer.stats.triggers:
        fire("hit", doer, target, now, log, blow.riders)
    if ability.payload and still_there(target, now.target_was):
        now.cause = ability.name
        _land_payload(now, ability, target, payload_times(ability, blow, times), log)
    if target.stats.triggers:
        fire("struck", target, doer, now, log)


def _roll_attack(now: Situation, blow: Blow, target: Creature, log: Log) -> int:
    """How many times over the blow's damage is rolled: 0 for a miss, more than 1 for a critical."""
    state, doer = now.state, now.doer
    bonus, ac, astray, threat = attack_roll(now, blow, target)
    face = d20(state, doer) if doer.faces or state.tracked else roll(state, 20)
    if face == 1 or (face + bonus < ac and face != 20):
        log.append(Attacked(doer.id, target.id, blow.name, face, bonus, ac, "miss", None))
        return 0
    if astray > 0 and roll(state, 100) <= astray:
        log.append(Attacked(doer.id, target.id, blow.name, face, bonus, ac, "astray", None))
        return 0
    if target.conditions and (images := image_chance(now, target)[0]) and roll(state, images + 1) > 1:
        log.append(Attacked(doer.id, target.id, blow.name, face, bonus, ac, "image", None))
        for each in target.conditions:
            if each.condition.wears == "images":
                use_charges(target, each, 1, log)
        return 0
    confirm = None
    if face >= threat:
        confirm, bonus_to_confirm = d20(state, doer), bonus + amount_of("confirm", doer, target, now)
        if confirm == 20 or (confirm != 1 and confirm + bonus_to_confirm >= ac):
            log.append(Attacked(doer.id, target.id, blow.name, face, bonus, ac, "critical", confirm))
            now.critical = True
            return blow.multiplier
    log.append(Attacked(doer.id, target.id, blow.name, face, bonus, ac, "hit", confirm))
    return 1


def _land_payload(now: Situation, ability: Ability, target: Creature, times: int, log: Log) -> None:
    if ability.payload is None:
        return
    if ability.casting and now.resisted is None and (resistance := spell_resistance(now, target)):
        level = ability.casting.caster_level
        now.resisted = not passes(now.state, now.doer, "level", level, resistance, "resistance", log)
    if now.resisted:
        return
    if ability.casting and (chance := spell_miss(now, target)) and roll(now.state, 100) <= chance:
        log.append(Unaffected(target.id, now.cause, "chance"))
        return
    land(now, ability.payload, target, log, times)
