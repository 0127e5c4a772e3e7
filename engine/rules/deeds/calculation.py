"""The numbers of a deed against a target (C1, F3, F4). The rules roll them, and the forecast weighs them."""

from functools import lru_cache

from attrs import define, evolve

from engine.dice import Dice
from engine.model.creature import Creature
from engine.model.sheet import Ability, Blow, Payload, Sheet, Totals
from engine.model.situation import Situation
from engine.rules.creatures.checks import NO_DEXTERITY
from engine.rules.creatures.facts import all_hold, denied_dex
from engine.rules.creatures.modifiers import added, amount_of, holding, holds
from engine.rules.positions.sight import FLANKING, astray_chance, attack_parts
from engine.schema import effects as fx
from engine.schema.deeds import Spell
from engine.sheets.abilities import fit_spell

WEAPON = "weapon"
"""The type of a weapon's own damage. DR meets it and "physical" alike."""


def attack_roll(now: Situation, blow: Blow, target: Creature) -> tuple[int, int, int, int]:
    """The bonus, the AC, the percent chance of going astray, and the least face that threatens a critical."""
    doer = now.doer
    mine, theirs = doer.stats, target.stats
    bonus = blow.bonus + (mine.melee if blow.melee else mine.ranged)
    ac, miss, blur = theirs.touch_ac if blow.touch else theirs.full_ac, mine.miss, theirs.blur
    threat = blow.critical
    if target.guarding:
        ac += now.state.book.rules.guard_ac
    if not (mine.plain and theirs.plain and target.status == "up"):
        if mine.situational or theirs.stops or target.status == "down":
            ac -= lost_dexterity(now, target)
        if mine.situational:
            bonus += added("attack", doer, target, now)
            miss += added("miss", doer, target, now)
            threat = max(2, threat - added("threat", doer, target, now))
        if theirs.situational:
            ac += added("ac", target, doer, now)
            if not blow.touch:
                ac += added("armour", target, doer, now) + added("natural", target, doer, now)
            blur += added("blur", target, doer, now)
    if now.state.ground:
        bonus += sum([amount for _, amount in attack_parts(now.state, doer, blow, target)])
        miss = max(miss, astray_chance(now.state, doer, blow, target))
    elif now.state.flanking and blow.melee:
        bonus += FLANKING
    if (astray := miss if miss > blur else blur) and holds(now.state, "reroll-miss", doer, now, target):
        astray = astray * astray // 100

    return bonus, ac, astray, 21 if "critical" in theirs.immune else threat


def lost_dexterity(now: Situation, target: Creature) -> int:
    """What the target's AC loses when it is denied its DEX, or is helpless and has none."""
    stats, sheet = target.stats, target.sheet
    if "dexterity" in stats.stops:
        whole = sheet.nimble + min(0, sheet.training.modifiers["dex"]) + stats.dexterity // 2
        return whole + stats.rare.get("dodge", 0) - NO_DEXTERITY
    if not denied_dex(target, now):
        return 0
    return max(0, sheet.nimble + stats.dexterity // 2) + stats.rare.get("dodge", 0)


def as_cast(doer: Creature, ability: Ability) -> Ability:
    """A spell at the caster level that negative levels have left (P6)."""
    levels = len(doer.harm.levels)
    return _weakened(doer.sheet, ability, levels) if levels and ability.casting else ability


@lru_cache(maxsize=256)
def _weakened(sheet: Sheet, spell: Ability, levels: int) -> Ability:
    assert spell.casting and isinstance(spell.deed, Spell)
    casting = evolve(spell.casting, caster_level=max(1, spell.casting.caster_level - levels))
    return fit_spell(spell.deed, casting, sheet.training, sheet.book.rules, sheet.single.blows[0])


def blows_of(doer: Creature, ability: Ability) -> tuple[Blow, ...]:
    """A full attack is one blow for the staggered, and longer for the hasted."""
    blows, stats = ability.blows, doer.stats
    if not ability.full:
        return blows
    if "full-attacks" in stats.stops:
        return blows[:1]
    return blows[:1] * stats.rare["extra-attacks"] + blows if "extra-attacks" in stats.rare else blows


def image_chance(now: Situation, target: Creature) -> tuple[int, float]:
    """How many false images the attacker sees, and the chance that a hit finds one."""
    images = amount_of("images", target, now.doer, now)
    return images, images / (images + 1)


def sanctuary_dc(now: Situation, target: Creature) -> int:
    """The Will save that a deed aimed at this foe needs first, or 0."""
    direct = now.ability and now.ability.deed.area == "one" and now.ability.deed.aim == "foe"
    if not direct or not holds(now.state, "sanctuary", target, now):
        return 0
    return max(each.dc for each in target.conditions if each.condition.boon) if target.conditions else 0


@define(unsafe_hash=True)
class DamageRoll:
    """Dice, and everything between their total and the damage that the target takes.

    It never changes, and is not frozen only because a frozen one is slower to make.
    """

    dice: Dice
    type: str
    least: int = 0
    dr: int = 0
    factors: tuple[tuple[float, str], ...] = ()
    """Each with its source."""
    resist: int = 0
    halved: bool = False
    immune: bool = False

    def outcome(self, rolled: int) -> tuple[int, int]:
        """The damage, and the DR that it did not use up."""
        amount = rolled if rolled > self.least else self.least
        if self.immune:
            return 0, self.dr
        if self.halved:
            amount //= 2
        for factor, _ in self.factors:
            amount = int(amount * factor)
        amount = amount - self.resist if amount > self.resist else 0
        return (amount - self.dr, 0) if amount > self.dr else (0, self.dr - amount)

    def notes(self) -> tuple[str, ...]:
        notes = ["halved by the save"] if self.halved else []
        if self.immune:
            return *notes, "immune"
        for factor, source in self.factors:
            notes.append(f"×{factor:g} {source}")
        if self.resist:
            notes.append(f"−{self.resist} resisted")
        if self.dr:
            notes.append(f"−{self.dr} damage reduction")
        return tuple(notes)


def damage_shift(stats: Totals, blow: Blow) -> int:
    """What features always add to its damage."""
    return stats.damage + (int(stats.strength // 2 * blow.strength) if blow.melee else 0)


def weapon_damage(now: Situation, blow: Blow, target: Creature, times: int) -> DamageRoll:
    """`times` multiplies a critical. A hit does at least 1 before defences, unless its dice can do none."""
    dice, doer = blow.dice, now.doer
    assert dice
    if blow.energy:
        return effect_damage(now, fx.Damage(dice=dice, type=blow.energy), target, times)
    now.damage, mine, theirs = WEAPON, doer.stats, target.stats
    least = 1 if dice.terms or dice.flat > 0 else 0
    shift = damage_shift(mine, blow) if mine.strength else mine.damage
    if mine.situational:
        shift += added("damage", doer, target, now)
    if shift:
        dice = dice.plus(shift)
    if times > 1:
        dice = dice.times(times)
    if now.extra:
        dice = dice.plus(now.extra)
    if not theirs.situational and not (theirs.dr and mine.situational):
        return DamageRoll(dice, WEAPON, least, 0 if blow.ignores_dr else theirs.dr)
    return DamageRoll(dice, WEAPON, least, 0 if blow.ignores_dr else _dr(now, target), _factors(now, target))


def payload_times(ability: Ability, blow: Blow, times: int) -> int:
    """A critical multiplies a touch's effects, and doubles a spell that a weapon delivers."""
    return times if not blow.dice else min(2, times) if ability.casting else 1


def effect_damage(
    now: Situation, effect: fx.Damage, target: Creature, times: int = 1, *, halved: bool = False
) -> DamageRoll:
    now.damage = type = effect.type
    dice, stats = effect.dice.times(times) if times > 1 else effect.dice, target.stats
    if now.extra:
        dice = dice.plus(now.extra)
    factors, dr, resist = _factors(now, target), 0, 0
    if now.save == "ref" and effect.half and not effect.despite_save and (skill := evasion(now, target)):
        factors, halved = (*factors, (0.0, "evasion")) if halved else factors, halved or skill > 1
    if type in stats.vulnerable:
        factors += ((now.state.book.rules.vulnerability, "vulnerable"),)
    if not effect.pierce:
        resist = stats.resist.get(type, 0) + added("resist", target, now.doer, now)
        if type == "physical":
            dr = _dr(now, target) if now.dr is None else now.dr
    return DamageRoll(dice, type, 0, dr, factors, resist, halved, type in stats.immune)


def evasion(now: Situation, target: Creature) -> int:
    """1 for evasion and 2 for improved evasion, which the helpless can't use."""
    return (
        0
        if "dexterity" in target.stats.stops or target.status != "up"
        else amount_of("evasion", target, now.doer, now)
    )


def _dr(now: Situation, target: Creature) -> int:
    if holds(now.state, "ignores-dr", now.doer, now, target):
        return 0
    return max(0, target.stats.dr + added("dr", target, now.doer, now))


def _factors(now: Situation, target: Creature) -> tuple[tuple[float, str], ...]:
    if "damage-taken" not in target.stats.situational:
        return ()
    return tuple((each.times, each.source) for each in holding("damage-taken", target, now.doer, now))


def dr_after(now: Situation, roll: DamageRoll, unused: int) -> int | None:
    """What the rest of a hit meets of the target's DR, once this roll has left `unused`."""
    return unused if roll.type == WEAPON or (roll.dr and now.dr is not None) else now.dr


def extra_damage(now: Situation, target: Creature) -> int:
    return added("extra-damage", now.doer, target, now)


def spell_resistance(now: Situation, target: Creature) -> int:
    """The spell resistance that must be beaten, or 0."""
    casting = now.ability and now.ability.casting
    if not casting or not casting.resistible or target.side == now.doer.side:
        return 0
    resistance = target.stats.sr + added("sr", target, now.doer, now)
    return resistance and resistance - now.doer.stats.rare.get("penetration", 0)


def spell_miss(now: Situation, target: Creature) -> int:
    """The percent chance that a spell passes the target by. Short of 100, only one with no damage can."""
    ability = now.ability
    if not ability or not ability.casting or not ability.payload or target.side == now.doer.side:
        return 0
    now.tags = ability.deed.tags
    chance = amount_of("spell-miss", target, now.doer, now)
    if 0 < chance < 100 and any(isinstance(each, fx.Damage) for each in ability.payload.effects):
        return 0
    return chance


def dc_of(now: Situation, payload: Payload) -> int:
    """A spell's DC follows its caster's attribute as that now stands."""
    if not now.ability or now.ability.payload is not payload:
        return payload.dc
    casting, dc = now.ability.casting, payload.dc + added("dc", now.doer, None, now)
    return dc + now.doer.stats.rare.get(casting.attribute, 0) // 2 if casting else dc


def rebound(now: Situation, payload: Payload, target: Creature) -> str:
    """The name of whatever turns a foe's payload back on it, or nothing."""
    if "rebounds" not in target.stats.situational or target.side == now.doer.side or now.lingering:
        return ""
    tags, now.tags = now.tags, payload.all_tags
    found = holding("rebounds", target, now.doer, now)
    now.tags = tags
    return found[0].source if found else ""


def inner_payload(now: Situation, effect: fx.Check | fx.Affliction) -> Payload:
    """What lies behind a check's roll, or behind an affliction's first save."""
    if isinstance(effect, fx.Affliction):
        return Payload(
            effects=() if effect.onset else effect.effects,
            save=effect.save,
            dc=effect.dc or now.dc,
            tags=effect.tags,
        )
    tags = (*effect.tags, effect.manoeuvre) if effect.manoeuvre else effect.tags
    check = None if effect.save else effect
    return Payload(effects=effect.effects, save=effect.save, dc=effect.dc or now.dc, tags=tags, check=check)


def immune_to_payload(now: Situation, payload: Payload, target: Creature) -> bool:
    """Some creatures are immune to whatever needs a Fortitude save, or picks out one creature."""
    if not (immune := target.stats.immune):
        return False
    if "fortitude" in immune and payload.save == "fort" and "objects" not in payload.tags:
        return True
    ability = now.ability
    if "aimed-spells" in immune and ability and ability.casting and ability.deed.area == "one":
        return target.side != now.doer.side
    return not immune.isdisjoint(payload.tags)


def touches(now: Situation, effect: fx.Effect, target: Creature) -> bool:
    """Whether the target is within the limits that an effect sets."""
    return (
        (effect.max_hp is None or target.hp <= effect.max_hp)
        and (effect.max_level is None or target.sheet.hd <= effect.max_level)
        and (not effect.tests or all_hold(effect.tests, now.doer, target, now))
        and (not effect.kinds or target.sheet.kind in effect.kinds)
        and (not effect.against or any(map(target.has, effect.against)))
    )


def lands(effect: fx.Effect, saved: bool) -> bool:
    """Whether any of an effect lands on a target that has made the save, or failed it."""
    if effect.if_saved:
        return saved
    return not saved or effect.despite_save or (isinstance(effect, fx.Damage) and effect.half)


def is_halved(effect: fx.Effect, saved: bool) -> bool:
    return saved and not effect.despite_save and not effect.if_saved
