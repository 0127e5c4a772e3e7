"""Making a creature from a sheet."""

from collections.abc import Container, Iterator
from itertools import chain, repeat

from attrs import evolve

from engine.errors import RuleError
from engine.model.creature import (
    ActiveAlteration,
    ActiveCondition,
    CastingRecord,
    Creature,
    LastingHarm,
    Learning,
)
from engine.model.might import with_might
from engine.model.sheet import Casting, Sheet
from engine.names import numbered
from engine.schema.book import Rulebook
from engine.schema.conditions import FATIGUE
from engine.schema.effects import Effect, Inflict, TemporaryHp
from engine.schema.fields import ATTRIBUTES, TENTHS
from engine.schema.profile import Start
from engine.sheets.abilities import fit_spell
from engine.sheets.refresh import refresh_stats


def spawn(sheet: Sheet, side: int, taken: Container[str], book: Rulebook) -> Creature:
    """A creature from a sheet: rested, unless its profile's `start` says otherwise."""
    profile, start, rules = sheet.profile, sheet.profile.start, book.rules
    id, name = numbered(profile.name, taken)
    ap = None if start.ap is None else round(start.ap * TENTHS)
    if len(set(start.conditions) & set(FATIGUE)) > 1:
        raise RuleError("start.conditions", f"can hold only one of {', '.join(FATIGUE)}")
    alterations = [book.alterations[each] for each in dict.fromkeys(start.alterations)]
    if sum(each.helpful for each in alterations) > rules.helpful_alterations:
        raise RuleError(
            "start.alterations", f"can hold {rules.helpful_alterations} helpful ones at most (I3)"
        )
    conditions = [book.conditions[each] for each in dict.fromkeys(start.conditions)]
    creature = Creature(
        id=id,
        name=name,
        sheet=sheet,
        side=side,
        rank=profile.rank,
        stats=sheet.stats,
        hp=_starting("hp", start.hp and with_might(start.hp, profile.might), sheet.hp),
        sp=_starting("sp", start.sp, sheet.sp),
        mp=_starting("mp", start.mp, sheet.mp),
        ap=_starting("ap", ap, sheet.ap, TENTHS),
        pools=tuple(
            _starting("pools", None if held is None else round(held * TENTHS), pool.ap * TENTHS, TENTHS)
            for pool, held in zip(sheet.pools, chain(start.pools, repeat(None)), strict=False)
        ),
        crystals=_crystals(sheet, round(start.crystals * TENTHS)),
        mythic_power=_starting("mythic_power", start.mythic_power, sheet.mythic_power),
        rations=profile.rations,
        generation=int(profile.ally and not side),
        conditions=(
            *(ActiveCondition(each, each.rounds, rules.shake_dc, id) for each in conditions),
            *(each for each in spells_on(sheet, id) if each.condition not in conditions),
        ),
        alterations=tuple(ActiveAlteration(each, book.alteration_cost(each.id)) for each in alterations),
        casting_record=CastingRecord(casts=start.casts, overcasts=start.overcasts, refreshed=start.refreshed),
        learning=Learning(
            second_nature=frozenset(profile.second_nature),
            has_book=profile.has_book,
            has_pouch=profile.has_pouch,
        ),
    )
    if start.uses or start.ability_damage or start.ability_drain or start.negative_levels:
        _wear(creature, start)
    refresh_stats(creature)
    creature.hp_shift = hp_shift(creature)
    creature.hp = creature.hp and max(1, creature.hp + creature.hp_shift)
    creature.temp_hp = max(
        (round(each.dice.mean) for each, _, _ in _cast_before(sheet) if isinstance(each, TemporaryHp)),
        default=0,
    )
    if not creature.hp or creature.has("unconscious") or "standing" in creature.stats.stops:
        creature.status = "down" if creature.hp or creature.hero else "dead"
        creature.dying = creature.hero and not creature.hp
    return creature


def _wear(creature: Creature, start: Start) -> None:
    """The uses that it has spent and its lasting harm, from earlier fights."""
    stocked = {id for id, each in creature.sheet.abilities.items() if each.stock is not None}
    creature.used = tuple(id for id, times in start.uses.items() if id in stocked for _ in range(times))
    daily = {id: times for id, times in start.uses.items() if id not in stocked}
    creature.casting_record = evolve(creature.casting_record, casts={**start.casts, **daily})
    damage, drain = (
        tuple(lost.get(name, 0) for name in ATTRIBUTES)
        for lost in (start.ability_damage, start.ability_drain)
    )
    creature.harm = LastingHarm(damage, drain, (creature.sheet.book.rules.shake_dc,) * start.negative_levels)


def hp_shift(creature: Creature) -> int:
    """What its CON and its negative levels now add to its HP."""
    now, usual = creature.stats.rare, creature.sheet.stats.rare
    return now.get("hp", 0) + creature.sheet.hd * (now.get("con", 0) // 2 - usual.get("con", 0) // 2)


def _cast_before(sheet: Sheet) -> Iterator[tuple[Effect, int, bool]]:
    """The effects of its constant spells and its buffs, each with its DC and whether it is constant."""
    profile, book = sheet.profile, sheet.book
    for id in (*profile.constant, *profile.start.buffs) if book.rules.ruleset != "waystone" else ():
        spell = sheet.abilities.get(id)
        if spell is None or id in profile.constant:
            level = profile.spell_like_level or profile.caster_level or sheet.level
            casting = Casting(
                level=0, caster_level=level, attribute="cha", magic="arcane", burn=0, usual=True
            )
            spell = fit_spell(book.spells[id], casting, sheet.training, book.rules, sheet.single.blows[0])
        for payload in spell.payload if spell.deed.aim != "foe" else None, spell.on_self:
            for effect in payload.effects if payload else ():
                yield effect, payload.dc if payload else 0, id in profile.constant


def spells_on(sheet: Sheet, id: str, *, constant_only: bool = False) -> list[ActiveCondition]:
    """The spells that it arrives under. No dice are rolled for them, so they have their means."""
    found = {}
    for effect, dc, constant in _cast_before(sheet):
        if isinstance(effect, Inflict) and (constant or not constant_only):
            condition = sheet.book.conditions[effect.condition]
            rounds = round(effect.lasts.mean) if effect.lasts else effect.rounds or condition.rounds
            found[condition.id] = ActiveCondition(
                condition,
                None if constant or (effect.until and not effect.lasts) else rounds,
                dc,
                id,
                printed=True,
                level=effect.level,
                fragile=effect.until == "attack" and not constant,
                charges=round(effect.charges.dice.mean) if effect.charges else 0,
            )
    return list(found.values())


def _starting(meter: str, given: int | None, most: int, unit: int = 1) -> int:
    if given is not None and given > most:
        raise RuleError(f"start.{meter}", f"is {given / unit:g}, above the maximum of {most / unit:g}")
    return most if given is None else given


def _crystals(sheet: Sheet, stored: int) -> tuple[int, ...]:
    _starting("crystals", stored, sum(crystal.capacity for crystal in sheet.crystals) * TENTHS, TENTHS)
    charges = []
    for crystal in sheet.crystals:
        charges.append(min(stored, crystal.capacity * TENTHS))
        stored -= charges[-1]
    return tuple(charges)
