"""A payload lands: its save, its damage and effects, and the triggers that those set off at once."""

from collections.abc import Collection, Sequence

from attrs import evolve

from engine.events import Afflicted, Harmed, Log, Triggered, Unaffected
from engine.model.creature import ActiveAffliction, Creature
from engine.model.sheet import FittedTrigger, Payload
from engine.model.situation import Situation
from engine.model.state import Queued, State
from engine.rng import roll, roll_dice
from engine.rules.creatures.checks import is_spared, saves
from engine.rules.creatures.conditions import use_charges
from engine.rules.creatures.health import hp_after, restore, wound
from engine.rules.creatures.targeting import PRESENT
from engine.rules.creatures.triggers import extended, is_due, recipients, situation_of, use_of
from engine.rules.deeds.calculation import (
    WEAPON,
    DamageRoll,
    dc_of,
    dr_after,
    effect_damage,
    immune_to_payload,
    inner_payload,
    is_halved,
    lands,
    rebound,
    touches,
)
from engine.rules.deeds.effects import apply_effect, bolster
from engine.rules.deeds.manoeuvres import manoeuvres
from engine.schema import effects as fx
from engine.schema.features import Moment

DOSE_DC = 2


def land(now: Situation, payload: Payload, target: Creature, log: Log, times: int = 1) -> bool:
    """One save for the whole payload, and whether it was made. `times` multiplies a critical."""
    if target.stats.situational and (mirror := rebound(now, payload, target)):
        log.append(Triggered(target.id, "rebounds", mirror.capitalize(), f"{now.cause} rebounds."))
        fire("rebounds", target, now.doer, now, log)
        if now.doer.status in PRESENT:
            # It is only caused by the target, so it can't rebound a second time.
            land(Situation(now.state, target, now.cause, lingering=True), payload, now.doer, log)
        return True
    if immune_to_payload(now, payload, target):
        log.append(Unaffected(target.id, now.cause, "immune"))
        return True
    effects = [effect for effect in payload.effects if touches(now, effect, target)]
    if payload.effects and not effects:
        if now.state.chain is None and not all(effect.needs_an_opening for effect in payload.effects):
            log.append(Unaffected(target.id, now.cause, "beyond"))
        return True
    now.tags, now.dc, dr, saved = payload.all_tags, dc_of(now, payload), now.dr, False
    if payload.check and not _passes_check(now, payload.check, target, log):
        return True
    if payload.save or payload.check:
        now.dr = None  # what has a roll of its own is no part of the hit, and meets DR afresh
    if payload.save:
        if now.state.tracked and is_spared(now.state, target):
            log.append(Unaffected(target.id, now.cause, "beyond"))
            return False
        saved = saves(now.state, target, payload.save, now.dc, "save", log, now)
    tags, dc = now.tags, now.dc
    for effect in effects:
        if not lands(effect, saved) or (
            target.status == "dead" and not isinstance(effect, fx.Revive | fx.Summon)
        ):
            continue
        now.tags, now.dc, now.save = tags, dc, payload.save
        if isinstance(effect, fx.Damage):
            _damage(now, effect, target, times, is_halved(effect, saved), log)
        elif isinstance(effect, fx.Check):
            land(now, inner_payload(now, effect), target, log)
        elif isinstance(effect, fx.Affliction):
            _afflict(now, effect, target, log)
        elif apply_effect(now, effect, target, log, times) and isinstance(effect, fx.Hold):
            fire("grapples", now.doer, target, now, log)
    if payload.save or payload.check:
        now.dr = dr
    return saved


def _passes_check(now: Situation, check: fx.Check, target: Creature, log: Log) -> bool:
    if check.manoeuvre:
        return manoeuvres(now, check, target, log)
    if not (passed := roll(now.state, 100) <= (check.percent or 0)) and now.state.chain is None:
        log.append(Unaffected(target.id, now.cause, "chance"))
    return passed


def _afflict(now: Situation, effect: fx.Affliction, target: Creature, log: Log) -> None:
    """A further dose of the same poison is harder to resist, and lasts longer (P6)."""
    own = Situation(now.state, now.doer, effect.name, dc=now.dc)
    payload = inner_payload(own, effect)
    held = next((each for each in target.afflictions if each.affliction == effect), None)
    if held and "poison" not in effect.tags:
        return
    dc = held.dc + DOSE_DC if held else payload.dc
    if land(own, evolve(payload, dc=dc), target, log) or target.status == "dead":
        return
    left = effect.times and effect.times - (0 if effect.onset else 1)
    if held:
        left = effect.times and (held.left or 0) + effect.times // 2
    others = tuple(each for each in target.afflictions if each.affliction != effect)
    if left != 0:
        target.afflictions = (*others, ActiveAffliction(effect, dc, now.doer.id, left))
        log.append(Afflicted(target.id, effect.name, "worse" if held else "caught"))


def run_afflictions(state: State, creature: Creature, periods: Collection[str], log: Log) -> None:
    """One save against each of its afflictions whose period is among these."""
    for each in creature.afflictions:
        if (affliction := each.affliction).every not in periods or creature.status == "dead":
            continue
        now = Situation(state, state.creatures.get(each.source, creature), affliction.name)
        payload = Payload(effects=affliction.effects, save=affliction.save, dc=each.dc, tags=affliction.tags)
        made = each.saves + 1 if land(now, payload, creature, log) else 0
        after = evolve(each, saves=made, left=each.left and each.left - 1)
        cured = 0 < affliction.cure <= made
        kept = [] if cured or after.left == 0 else [after]
        creature.afflictions = tuple(
            new for old in creature.afflictions for new in (kept if old is each else [old])
        )
        if not kept and creature.status in PRESENT:
            log.append(Afflicted(creature.id, affliction.name, "cured" if cured else "over"))


def _damage(now: Situation, effect: fx.Damage, target: Creature, times: int, halved: bool, log: Log) -> None:
    doer, damage = now.doer, effect_damage(now, effect, target, times, halved=halved)
    if not effect.dice.high:
        # A gust does no harm, but it is still wind to a flame.
        fire("exposed", target, doer, now, log)
        return
    if now.area_rolls is None:
        rolled = roll_dice(now.state, damage.dice)
    elif (key := (id(effect), damage.dice)) in now.area_rolls:
        rolled = now.area_rolls[key]
    else:
        rolled = now.area_rolls[key] = roll_dice(now.state, damage.dice)
    taken = deal_damage(now, damage, rolled, target, log)
    if effect.leech and taken and doer.hp and doer.side != target.side:
        if effect.temporary:
            bolster(doer, max(doer.temp_hp, int(taken * effect.leech)), log)
        elif doer.hp < doer.max_hp:
            restore(doer, now.cause, log, hp=int(taken * effect.leech))


def deal_damage(now: Situation, damage: DamageRoll, rolled: int, target: Creature, log: Log) -> int:
    """Deals rolled damage, fires the target's triggers, and gives the HP that it lost."""
    amount, unused = damage.outcome(rolled)
    now.dr, now.extra = dr_after(now, damage, unused), 0
    taken = amount if amount < target.hp else target.hp
    left = (
        target.hp - amount
        if amount < target.hp and not target.temp_hp
        else hp_after(now.state, target, amount)
    )
    by = None if now.doer is target else now.doer.id
    notes = damage.notes() if amount != rolled or damage.dr or damage.type != WEAPON or damage.factors else ()
    log.append(Harmed(target.id, by, now.cause, damage.type, damage.dice, rolled, amount, left, notes))
    wound(now.state, target, amount, by, now.cause, log, now)
    if target.sheet.profile.plan and now.doer.side != target.side:
        target.hurt_by = by
    if target.conditions or now.doer.conditions:
        _wear_charges(now, damage, rolled, amount, target, log)
    if amount and now.doer.stats.triggers and now.doer is not target and not now.lingering:
        fire("wounds", now.doer, target, now, log)
    if target.stats.triggers:
        if amount:
            fire("damaged", target, now.doer, now, log)
        fire("exposed", target, now.doer, now, log)
    return taken


def _wear_charges(
    now: Situation, damage: DamageRoll, rolled: int, amount: int, target: Creature, log: Log
) -> None:
    for each in target.conditions:
        if each.charges and each.condition.wears == "dr" and damage.dr:
            use_charges(target, each, evolve(damage, dr=0).outcome(rolled)[0] - amount, log)
        elif each.charges and each.condition.wears == "resist" and damage.resist >= each.charges:
            use_charges(target, each, evolve(damage, resist=0).outcome(rolled)[0] - amount, log)
    for each in now.doer.conditions:
        if each.condition.wears == "cutting" and each.source == target.id and damage.type == WEAPON:
            use_charges(now.doer, each, amount, log)


def still_there(target: Creature, was: str | None) -> bool:
    """Whether the rest of a hit lands. It does on the fallen, unless that would be a dying failure (D1)."""
    spared = target.hero and not target.sheet.book.rules.anvil
    return target.status == was or (target.status == "down" and not spared)


def fire(
    moment: Moment,
    bearer: Creature,
    other: Creature | None,
    now: Situation,
    log: Log,
    more: Sequence[FittedTrigger] = (),
) -> None:
    """The bearer's triggers for a moment, and then `more`. Their feats wait until the deed is over."""
    state, other = now.state, None if other is bearer else other
    for fitted in (*bearer.stats.triggers.get(moment, ()), *more):
        trigger = fitted.trigger
        if moment in ("hit", "wounds", "grapples"):
            # An attack made in dying still carries its riders.
            if other and trigger.lands_on == "other" and not still_there(other, now.target_was or "up"):
                continue
        elif bearer.status not in PRESENT:
            return
        if is_due(fitted, bearer, other, now) and (chain := extended(state.chain, fitted, bearer)):
            before, state.chain = state.chain, chain
            activate(fitted, bearer, other, now, log)
            state.chain = before
            if fitted.feats:
                state.unsettled += (
                    Queued(None, bearer.id, other.id if other else None, chain, feats_of=fitted),
                )


def activate(
    fitted: FittedTrigger, bearer: Creature, other: Creature | None, cause: Situation, log: Log
) -> None:
    """Uses up its limit and lands its effects, unless there is nobody for them."""
    trigger, targets = fitted.trigger, recipients(cause.state, fitted, bearer, other)
    if not targets and not fitted.on_self and not fitted.feats:
        return
    if trigger.limit and trigger.limit != "until-saved":
        bearer.fired += (use_of(fitted, other),)
    if not trigger.quiet and trigger.effects:
        log.append(Triggered(bearer.id, fitted.feature, fitted.name, trigger.text))
    now, payload = situation_of(fitted, bearer, cause)
    if payload:
        if len(targets) > 1 and now is not cause:
            now.area_rolls = {}
        for target in targets:
            if land(now, payload, target, log) and trigger.limit == "until-saved":
                bearer.fired += (use_of(fitted, target),)
    if fitted.on_self:
        land(Situation(now.state, bearer, now.cause), fitted.on_self, bearer, log)
