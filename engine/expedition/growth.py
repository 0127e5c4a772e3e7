"""Heroes as they set out, and as they change: levels, spells, gear and mythic power."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve

from engine.errors import RuleError
from engine.expedition.recruits import callings_of, recruit_sheet
from engine.expedition.run import Run
from engine.model.creature import PARTY, Creature
from engine.rules.camp.study import memory_used, spell_level
from engine.schema import effects as fx
from engine.schema.book import Rulebook
from engine.schema.deeds import Spell
from engine.schema.gear import Item
from engine.schema.journey import Calling, Gain
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.refresh import refresh_stats
from engine.sheets.spawning import spawn
from engine.sheets.spellcasting import able_to_cast

SCORES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ARMOUR_BORNE = {0.5: 2, 0.75: 6}
"""The heaviest armour for a class with this base attack."""


def enlist(run: Run, calling: str, name: str = "") -> Creature:
    """A recruit takes the place of one of the dead, who is left behind."""
    state = run.state
    hero = spawn(recruit_sheet(run.book, calling, run.level, name), PARTY, run.callings, run.book)
    # One who joins late has come some way along its first path.
    steps = [step for path in callings_of(run.book)[calling].paths for step in path.steps]
    if steps := steps[: run.level - run.book.journey.first_level]:
        rewrite(run.book, hero, traits=(*hero.sheet.profile.traits, *steps))
    gone = next((each.id for each in state.heroes if each.status == "dead"), None)
    state.creatures = {each.id: each for each in state.heroes if each.id != gone} | {hero.id: hero}
    state.sort_into_sides()
    run.callings = {**run.callings, hero.id: calling}
    return hero


def rewrite(book: Rulebook, hero: Creature, /, **changes: Any) -> None:
    """Rebuilds a hero's sheet from a changed profile. Each meter gains what its maximum does."""
    was, hero.sheet = hero.sheet, build_sheet(evolve(hero.sheet.profile, **changes), book)
    for meter in "hp", "sp", "mp", "ap", "mythic_power":
        most = getattr(hero.sheet, meter)
        if meter != "hp" or hero.hp:
            least = 1 if meter == "hp" else 0
            setattr(hero, meter, max(least, min(most, getattr(hero, meter) + most - getattr(was, meter))))
    hero.crystals += (0,) * (len(hero.sheet.crystals) - len(hero.crystals))
    refresh_stats(hero)


def level_up(run: Run, hero: Creature, stamina: int) -> None:
    """Raises a hero to the party's level, putting so many of each level's points into SP.

    One who is there already has its last level's points, which went by the advice, split afresh.
    """
    levels, points = run.level - hero.sheet.level, hero.sheet.profile.stamina_points or 0
    if not levels and (calling := callings_of(run.book)[run.callings[hero.id]]).paths:
        points += stamina - calling.stamina
    rewrite(run.book, hero, level=run.level, stamina_points=points + stamina * levels)


def improve(run: Run, hero: Creature, gain: Gain) -> None:
    book, profile = run.book, hero.sheet.profile
    changes: dict[str, Any] = {}
    if gain.feat:
        changes["feats"] = (*profile.feats, gain.feat)
    if gain.trait:
        changes["traits"] = (*profile.traits, gain.trait)
    if gain.relic:
        changes["relics"] = (*profile.relics, gain.relic)
    if gain.material and profile.materials is not None:
        changes["materials"] = (*profile.materials, gain.material)
    if gain.twist and profile.twists is not None:
        changes["twists"] = (*profile.twists, gain.twist)
    if gain.power:
        changes["mythic"] = (*profile.mythic, gain.power)
        changes["mythic_tier"] = max(1, profile.mythic_tier)
    if gain.attribute:
        changes[SCORES[gain.attribute]] = hero.sheet.scores[gain.attribute] + book.journey.attribute_step
    if gain.item:
        changes["items"] = _equipped(book, profile, book.items[gain.item])
    if gain.spell and can_learn(hero, spell := book.spells[gain.spell]):
        changes["book"] = (*profile.book, spell.id)
        if hero.sheet.casters[0].known or fits(book, hero, spell):
            changes["spells"] = (*profile.spells, spell.id)
    if changes:
        # An event may offer anyone a gift that only some can hold, such as a bow's feat.
        with suppress(RuleError):
            rewrite(book, hero, **changes)


def spell_worth(spell: Spell) -> float:
    kinds = {type(effect) for effect in spell.effects}
    harms = any(isinstance(each, fx.Damage) and each.dice.mean > 2 for each in spell.effects)
    return (
        2.0 * spell.level + (3 + 2 * (spell.area != "one")) * harms + 3 * bool(kinds & {fx.Heal, fx.Summon})
    )


def fits(book: Rulebook, hero: Creature, spell: Spell) -> bool:
    return memory_used(hero) + book.rules.spell_memory + spell_level(hero, spell) <= hero.sheet.memory


def can_learn(hero: Creature, spell: Spell) -> bool:
    sheet = hero.sheet
    if spell.id in sheet.abilities or not able_to_cast(spell, sheet.casters):
        return False
    caster = sheet.casters[0]
    if not caster.known:
        return caster.calling.access == "list" or spell.id not in sheet.profile.book
    held = Counter(each.casting.level for each in sheet.abilities.values() if each.casting)
    level = spell_level(hero, spell)
    return level < len(caster.known) and held[level] < caster.known[level]


def spells_for(book: Rulebook, hero: Creature, beyond: int = 0) -> list[Spell]:
    """The spells of a hero's two highest levels that it could learn now."""
    if not hero.sheet.casters:
        return []
    caster = hero.sheet.casters[0]
    return [
        spell
        for spell in book.spells.values()
        if not spell.niche
        and max(1, caster.usual_level - 1) <= spell_level(hero, spell) <= caster.usual_level + beyond
        and can_learn(hero, spell)
        and (caster.calling.access != "list" or fits(book, hero, spell))
    ]


def feats_for(book: Rulebook, hero: Creature, calling: Calling) -> Iterator[str]:
    shoots = any(not each.melee and each.deed.attack == "weapon" for each in hero.sheet.attacks)
    for id in calling.learns:
        feat = book.feats[id]
        if id not in hero.sheet.abilities and (
            shoots or not (feat.reach == "ranged" and feat.attack == "weapon")
        ):
            yield id


def replaced(book: Rulebook, profile: Profile, item: Item) -> Item | None:
    """The gear that a new item displaces: a hero has one weapon of each reach, and one armour."""
    for held in (book.items[id] for id in profile.items):
        if held.kind == item.kind == "weapon" and held.ranged == item.ranged:
            return held
        if held.stats.armour and item.stats.armour:
            return held
    return None


def _equipped(book: Rulebook, profile: Profile, item: Item) -> tuple[str, ...]:
    old = replaced(book, profile, item)
    return (*(id for id in profile.items if old is None or id != old.id), item.id)


def suits(book: Rulebook, hero: Creature, item: Item) -> bool:
    sheet = hero.sheet
    if item.kind == "potion":
        return True
    if item.id in sheet.profile.items or item.stats.armour > ARMOUR_BORNE.get(
        book.classes[next(iter(sheet.classes))].base_attack, item.stats.armour
    ):
        return False
    if item.attunes:
        return any(id in sheet.abilities for id in item.attunes)
    return bool(sheet.casters) or not (item.capacity or item.ap or item.bonus_cap)
