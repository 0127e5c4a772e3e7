"""Fitting feats, spells and features to a creature: its weapon, its level, its DCs."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from engine.dice import Dice
from engine.model.sheet import (
    Ability,
    Blow,
    Casting,
    FittedFeature,
    FittedTrigger,
    Fuel,
    Payload,
    Price,
    Training,
    attack_names,
)
from engine.names import slug
from engine.schema.book import Rulebook
from engine.schema.deeds import Deed, Feat, Spell
from engine.schema.effects import (
    AbilityDamage,
    Affliction,
    Check,
    Damage,
    Dispel,
    Effect,
    EnergyDrain,
    Growing,
    Heal,
    Inflict,
    Move,
    Slay,
    flattened,
)
from engine.schema.features import Feature
from engine.schema.fields import STEP, Attribute, at_level
from engine.schema.ground import Laying
from engine.schema.rules import Rules
from engine.sheets.extents import extent_of, with_its_extents
from engine.sheets.totals import plain_modifiers

AnyDeed = TypeVar("AnyDeed", Feat, Spell)

FUELS: dict[str, Fuel] = {"minor": "sp", "major": "sp", "micro": "mp", "macro": "mp"}
MENTAL: tuple[Attribute, ...] = ("int", "wis", "cha")
PHYSICAL: tuple[Attribute, ...] = ("str", "dex")
SLAYING_FORCE, SAPPING_FORCE = 60.0, 3.0
"""Where a death effect, and a point of ability damage, rank among attacks, in points of damage."""


def attack_bonus(training: Training, attribute: Attribute, enhancement: int = 0) -> int:
    if training.attack is not None:
        return training.attack
    return training.base_attack + training.modifiers[attribute] + enhancement


def _feat_dc(training: Training, attributes: Sequence[Attribute], rules: Rules) -> int:
    best = max(training.modifiers[each] for each in attributes)
    return training.dc or rules.base_dc + training.level // 2 + best


def _fitted(effect: Effect, level: int, training: Training, steps: int = 1) -> Effect:
    """An effect with its dice, its duration and all within it worked out for one level."""
    if isinstance(effect, Growing) and effect.plus:
        dice = effect.dice_at(level).plus(effect.plus.value(training.values(level)))
        effect = evolve(effect, dice=dice, per_levels=0, add_level=0, plus=None)
    elif isinstance(effect, Inflict) and effect.lasts_by:
        rounds = max(0 if effect.lasts else 1, effect.lasts_by.value(training.values(level)))
        effect = evolve(effect, lasts=(effect.lasts or Dice()).plus(rounds), lasts_by=None)
    match effect:
        case Damage():
            dice = effect.dice_at(level).scaled(training.might.factor)
            if effect.like and (weapon := _named_weapon(effect.like, training)):
                dice = Dice(weapon.terms + dice.terms, dice.flat + (0 if effect.dice_only else weapon.flat))
            return evolve(effect, dice=dice, per_levels=0, add_level=0, like="")
        case Growing():
            return evolve(effect, dice=effect.dice_at(level), per_levels=0, add_level=0)
        case Heal():
            extra = effect.extra.plus(min(level, effect.add_level))
            return evolve(effect, extra=extra, add_level=0, printed=_grown(effect.printed, level, training))
        case Inflict() if effect.printed or effect.charges or effect.each_turn:
            level = effect.level or level
            charges = _grown(effect.charges, level, training)
            return evolve(
                effect,
                lasts=(effect.lasts or Dice()).plus(effect.per_level * level)
                if effect.per_level
                else effect.lasts,
                per_level=0,
                level=level,
                charges=charges and Growing(dice=charges.dice.times(steps)),
                each_turn=tuple(_fitted(each, level, training) for each in effect.each_turn),
            )
        case Dispel():
            return evolve(effect, spells=_grown(effect.spells, level, training))
        case Check() | Affliction():
            if isinstance(effect, Check) and effect.add_level:
                effect = evolve(effect, cmb=(effect.cmb or 0) + level, add_level=False)
            return evolve(
                effect,
                dc=effect.dc and max(1, effect.dc + training.might.dc),
                effects=tuple(_fitted(each, level, training) for each in effect.effects),
            )
        case _:
            return effect


def _grown(growing: Growing | None, level: int, training: Training) -> Growing | None:
    if growing is None:
        return None
    more = growing.plus.value(training.values(level)) if growing.plus else 0
    return Growing(dice=growing.dice_at(level).plus(more))


def _named_weapon(name: str, training: Training) -> Dice | None:
    """The damage of the attack with this name or reach, or else of its first."""
    named = [
        blow
        for blow in training.weapons
        if {*attack_names(blow), "melee" if blow.melee else "ranged"} & {*map(slug, name.split(" or "))}
    ]
    return next((blow.dice for blow in named or training.weapons), None)


def fit_feature(
    feature: Feature,
    training: Training,
    book: Rulebook,
    weapon: Sequence[Blow],
    condition: str = "",
    charges: int = 0,
) -> FittedFeature:
    """`weapon` is the blow that a trigger's feats attack with."""
    triggers, feature = [], with_its_extents(feature)
    training = evolve(training, level=feature.level) if feature.level else training
    if any(each.by for each in feature.modifiers):
        values = training.values(training.level)
        modifiers = (
            evolve(each, amount=each.by.value(values), by=None) if each.by else each
            for each in feature.modifiers
        )
        feature = evolve(feature, modifiers=tuple(modifiers))
    for number, trigger in enumerate(feature.triggers):
        attributes = PHYSICAL if trigger.when in ("hit", "miss") else MENTAL
        dc = trigger.dc_by.value(training.values(training.level)) if trigger.dc_by else trigger.dc
        dc = (dc or _feat_dc(training, attributes, book.rules)) + training.might.dc
        effects = [_fitted(effect, training.level, training) for effect in trigger.effects]
        outward, inward = (tuple(each for each in effects if each.on == on) for on in ("target", "self"))
        fitted = FittedTrigger(
            key=f"{feature.id}/{number}",
            feature=feature.id,
            name=trigger.name or feature.name,
            trigger=trigger,
            payload=Payload(effects=outward, save=trigger.save, dc=dc, tags=trigger.tags)
            if outward
            else None,
            on_self=Payload(effects=inward, dc=dc) if inward else None,
            feats=tuple(
                fit_feat(feat, training, book.rules, weapon)
                for feat in (*(book.feats[id] for id in trigger.feats), *trigger.actions)
            ),
            condition=condition,
        )
        triggers.append(fitted)
    return FittedFeature(
        id=feature.id,
        name=feature.name,
        modifiers=tuple(plain_modifiers(feature, training.level, charges)),
        triggers=tuple(triggers),
        grants=feature.grants,
    )


def fit_feat(
    feat: Feat, training: Training, rules: Rules, weapon: Sequence[Blow] = (), *, harder: int = 0
) -> Ability:
    """A full attack is a `weapon` of several blows, and costs a point for each (V4)."""
    if feat.uses_by or feat.dc_by or feat.to_hit_by:
        feat, weapon = _worked_out(feat, training, training.level, weapon)
    if feat.routine and weapon:
        weapon = _routine(feat, training, weapon[0])
    fuel = FUELS.get(feat.kind, "none")
    cost = feat.cost
    if feat.thrown:
        fuel, cost = "sp", rules.minor_cost[0]
    if feat.attack == "weapon" and len(weapon) > 1:
        cost = min(cost * len(weapon), rules.major_cost[1])
    if feat.extra_attacks and weapon:
        weapon = [*[weapon[0]] * feat.extra_attacks, *weapon]
    if (fuel == "sp" and not rules.exertion) or (fuel == "mp" and not rules.improvised):
        cost = 0
    dc = feat.dc or _feat_dc(training, PHYSICAL if fuel == "sp" else MENTAL, rules)
    if feat.thrown:
        feat = evolve(feat, reach=feat.reach or "ranged")
    steps = 1 + training.base_attack // feat.per_bab if feat.per_bab else 1
    if feat.damage or steps > 1:
        weapon = [_traded(blow, feat.to_hit * (steps - 1), feat.damage * steps) for blow in weapon]
    ability = _fit(feat, training, rules, training.level, dc + harder, fuel, cost, weapon, steps)
    if feat.full or feat.cleaves or feat.known_as:
        ability = evolve(ability, id=feat.known_as or feat.id, full=feat.full, cleaves=feat.cleaves)
    if feat.per_bab:
        ability = evolve(ability, penalty=feat.to_hit * steps)
    if feat.check:
        return evolve(ability, check="str" if fuel == "sp" else "int", check_dc=rules.feat_dc + feat.cost)
    return ability


def _worked_out(
    deed: AnyDeed, training: Training, level: int, weapon: Sequence[Blow]
) -> tuple[AnyDeed, Sequence[Blow]]:
    """With its formulas as numbers. What `to_hit_by` adds to a weapon is no part of a trade `per_bab`."""
    values = training.values(level)
    to_hit = deed.to_hit_by.value(values) if deed.to_hit_by else 0
    own = deed.attack != "weapon" or (isinstance(deed, Feat) and deed.routine)
    deed = evolve(
        deed,
        uses=max(1, deed.uses_by.value(values)) if deed.uses_by else deed.uses,
        dc=max(1, deed.dc_by.value(values)) if deed.dc_by else deed.dc,
        to_hit=deed.to_hit + (to_hit if own else 0),
        uses_by=None,
        dc_by=None,
        to_hit_by=None,
    )
    return deed, weapon if own else [_traded(blow, to_hit, 0) for blow in weapon]


def _routine(feat: Feat, training: Training, usual: Blow) -> list[Blow]:
    blows, strength = [], training.modifiers["str"]
    for each in feat.routine:
        if each.dice is None:
            blow = evolve(usual, bonus=usual.bonus + each.to_hit)
        else:
            blow = Blow(
                name=each.name,
                bonus=training.base_attack + strength + each.to_hit + training.might.attack,
                dice=each.dice.plus(each.added(strength)).scaled(training.might.factor),
                melee=True,
                qualities=frozenset({"natural"}),
                strength=each.strength,
                reach=STEP,
            )
        blows += [blow] * each.count if each.levels[0] <= training.level <= each.levels[1] else []
    return blows or [usual]


def _traded(blow: Blow, to_hit: int, damage: int) -> Blow:
    """Damage from a feat is shared out as STR's is: half as much again with two hands."""
    added = int(damage * (blow.strength if blow.melee else 1))
    return evolve(blow, bonus=blow.bonus + to_hit, dice=blow.dice and blow.dice.plus(added))


def fit_spell(spell: Spell, casting: Casting, training: Training, rules: Rules, weapon: Blow) -> Ability:
    """A spell-like ability costs no anima. Where there are MP, it costs its level in them (P8, V4)."""
    if spell.uses_by or spell.dc_by or spell.to_hit_by:
        spell, _ = _worked_out(spell, training, casting.caster_level, ())
    dc = spell.dc or rules.base_dc + casting.level + training.modifiers[casting.attribute]
    fuel: Fuel = "mp" if casting.spell_like else "ap"
    cost = rules.spell_cost + casting.level
    if casting.spell_like:
        cost = max(rules.minor_cost[0], min(casting.level, rules.major_cost[1])) if rules.improvised else 0
    ability = _fit(spell, training, rules, casting.caster_level, dc, fuel, cost, [weapon])
    return evolve(ability, casting=casting, simple=False)


def _fit(
    deed: Deed,
    training: Training,
    rules: Rules,
    level: int,
    dc: int,
    fuel: Fuel,
    cost: int,
    weapon: Sequence[Blow],
    steps: int = 1,
) -> Ability:
    melee = deed.reach == "melee" if deed.reach else fuel == "sp" and deed.aim == "foe"
    blows: tuple[Blow, ...] = ()
    if deed.attack == "weapon" and deed.dice:
        dice, bonus = deed.dice.scaled(training.might.factor), weapon[0].bonus
        weapon = [
            Blow(
                name=deed.name.lower(),
                bonus=bonus,
                dice=dice,
                melee=deed.reach != "ranged",
                qualities=weapon[0].qualities,
            )
        ]
    if deed.attack == "weapon":
        melee = weapon[0].melee
        blows = tuple(
            evolve(
                blow, bonus=blow.bonus + deed.to_hit, dice=blow.dice and blow.dice.more_dice(deed.weapon_dice)
            )
            for blow in weapon
        )
    elif deed.attack == "touch":
        bonus = attack_bonus(training, "str" if melee else "dex") + deed.to_hit + training.might.attack
        blows = (Blow(name=deed.name.lower(), bonus=bonus, dice=None, melee=melee, touch=True),)
    if deed.bonus is not None:
        blows = tuple(evolve(blow, bonus=deed.bonus + training.might.attack) for blow in blows)
    blows *= at_level(deed.blows_by_level, level) if deed.blows_by_level else deed.blows
    dc += training.might.dc

    effects = [_fitted(effect, level, training, steps) for effect in deed.effects]
    outward = tuple(effect for effect in effects if effect.on == "target")
    inward = tuple(effect for effect in effects if effect.on == "self")
    sprints = fuel == "sp" and deed.aim == "self" and any(isinstance(effect, Move) for effect in effects)
    return Ability(
        id=deed.id,
        name=deed.name,
        deed=deed,
        fuel=fuel,
        cost=cost,
        price=Price(sp=cost if fuel == "sp" else 0, mp=cost if fuel == "mp" else 0),
        melee=melee,
        blows=blows,
        payload=Payload(effects=outward, save=deed.save, dc=dc, tags=deed.tags) if outward else None,
        on_self=Payload(effects=inward, dc=dc) if inward else None,
        heals=deed.heals,
        sprints=sprints,
        hd_pool=deed.hd_pool.dice_at(level) if deed.hd_pool else None,
        force=_force(blows, outward) if deed.aim == "foe" else 0.0,
        simple=fuel in ("sp", "mp")
        and not (sprints or deed.swift or deed.recharge or deed.recharge_dice or deed.uses),
        extent=extent_of(deed, blows, melee, level, rules),
        lays=deed.lays and _laying(deed.lays, level, dc, training),
        needs_ground=deed.needs_ground
        or (isinstance(deed, Feat) and deed.charge)
        or not (deed.effects or deed.attack),
    )


def _laying(laying: Laying, level: int, dc: int, training: Training) -> Laying:
    return evolve(
        laying,
        effects=tuple(_fitted(each, level, training) for each in laying.effects),
        dc=laying.dc or dc,
        rounds=(laying.rounds or 0) + laying.per_level * level or None,
        per_level=0,
    )


def _force(blows: Sequence[Blow], effects: tuple[Effect, ...]) -> float:
    payloads = [rider.payload for blow in blows for rider in blow.riders if rider.payload]
    riders = [effect for payload in payloads for effect in payload.effects]
    landing = [*flattened([*riders, *effects * max(1, len(blows))])]
    return (
        sum(max(blow.dice.mean, 1.0) for blow in blows if blow.dice)
        + sum(each.dice.mean for each in landing if isinstance(each, Damage) and not each.needs_an_opening)
        + SAPPING_FORCE
        * sum(each.dice.mean for each in landing if isinstance(each, AbilityDamage | EnergyDrain))
        + SLAYING_FORCE * any(isinstance(each, Slay) for each in landing)
    )
