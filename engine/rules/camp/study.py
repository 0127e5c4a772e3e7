"""Choosing, refreshing and attuning spells at camp (M2 to M5, A4)."""

from attrs import evolve

from engine.commands import Forget, Memorise, Refresh, Vigil
from engine.errors import Refusal, RuleError
from engine.events import Log, Studied
from engine.model.creature import Creature
from engine.model.state import State
from engine.names import did_you_mean
from engine.rules.camp.rest import pass_hours
from engine.rules.creatures.conditions import set_fatigue
from engine.rules.fight.actions import known_spell
from engine.schema.deeds import Spell
from engine.sheets.build import build_sheet
from engine.sheets.refresh import refresh_stats
from engine.sheets.spellcasting import able_to_cast, level_for


def memory_used(hero: Creature) -> int:
    return sum(each.casting.memory for each in hero.sheet.abilities.values() if each.casting)


def spell_level(hero: Creature, spell: Spell) -> int:
    """The level at which it has a spell, or would have it."""
    held = hero.sheet.abilities.get(spell.id)
    return held.casting.level if held and held.casting else level_for(spell, hero.sheet.casters)


def choices(state: State, hero: Creature) -> list[Spell]:
    """What it holds in mind, what is in its book, and what its divine classes offer."""
    profile = hero.sheet.profile
    found = [
        spell for spell in state.book.spells.values() if spell.id in profile.spells or _sources(hero, spell)
    ]
    return sorted(found, key=lambda spell: (spell_level(hero, spell), spell.name))


def _sources(hero: Creature, spell: Spell) -> set[str]:
    if spell.id in hero.sheet.profile.bonus_spells:
        return {"list"}
    access = {str(caster.calling.access) for caster in able_to_cast(spell, hero.sheet.casters)}
    return access & ({"list", "book"} if spell.id in hero.sheet.profile.book else {"list"})


def memorise(state: State, hero: Creature, command: Memorise, log: Log) -> None:
    spells, profile = state.book.spells, hero.sheet.profile
    if command.spell not in spells:
        raise Refusal(f'There is no spell "{command.spell}".{did_you_mean(command.spell, spells)}')
    spell = spells[command.spell]
    if spell.id in profile.spells:
        raise Refusal(f"{hero.name} has {spell.name} in mind already.")
    sources = _sources(hero, spell)
    if not sources:
        raise Refusal(f"{spell.name} is neither in {hero.name}'s book nor granted at this class and level.")
    if sources == {"book"} and not hero.learning.has_book:
        raise Refusal(f"{hero.name}'s book is not at hand.")
    needed = state.book.rules.spell_memory + spell_level(hero, spell)
    free = hero.sheet.memory - memory_used(hero)
    if needed > free:
        raise Refusal(f"{spell.name} takes {needed} Memory, and {hero.name} has {free} free.")
    _rewrite(state, hero, (*profile.spells, spell.id))
    log.append(Studied(hero.id, "memorised", spell.name))


def forget(state: State, hero: Creature, command: Forget, log: Log) -> None:
    spell = known_spell(hero, command.spell)
    if not (spell.casting and spell.casting.memory):
        raise Refusal(f"{hero.name} knows {spell.name} by nature, and cannot trade it.")
    _rewrite(state, hero, tuple(id for id in hero.sheet.profile.spells if id != spell.id))
    log.append(Studied(hero.id, "forgot", spell.name))


def _rewrite(state: State, hero: Creature, spells: tuple[str, ...]) -> None:
    """A new sheet. What was in mind stays in the book; second nature and attunement outlast forgetting."""
    profile = hero.sheet.profile
    book = tuple(dict.fromkeys(profile.book + profile.spells))
    try:
        hero.sheet = build_sheet(
            evolve(profile, spells=spells, book=book, second_nature=(), attuned=()), state.book
        )
    except RuleError as error:
        raise Refusal(f"{hero.name} cannot: {error.cause}.") from None
    hero.learning = evolve(hero.learning, attuned=hero.learning.attuned.union(profile.attuned))
    refresh_stats(hero)


def refresh(state: State, hero: Creature, command: Refresh, log: Log) -> None:
    if not any(caster.calling.access == "book" for caster in hero.sheet.casters):
        raise Refusal(f"{hero.name} keeps no book or familiar.")
    if not hero.learning.has_book:
        raise Refusal(f"{hero.name}'s book is not at hand.")
    hero.casting_record = evolve(hero.casting_record, refreshed=True)
    log.append(Studied(hero.id, "refreshed"))
    pass_hours(state, state.book.rules.refresh_hours, log)


def vigil(state: State, hero: Creature, command: Vigil, log: Log) -> None:
    """A night awake at a well attunes one spell, in place of the last vigil's, and is fatiguing."""
    spell, site, rules = known_spell(hero, command.spell), state.site, state.book.rules
    if not any(each.kind == "well" and each.distance(site.at) <= rules.at_hand for each in site.sources):
        raise Refusal(f"A vigil is kept within {rules.at_hand:g} miles of a well.")
    if hero.fatigue:
        raise Refusal(f"{hero.name} is too tired to keep a vigil.")
    hero.learning = evolve(hero.learning, vigil=spell.id)
    log.append(Studied(hero.id, "attuned", spell.name))
    set_fatigue(state, hero, 1, log)
    pass_hours(state, rules.vigil_hours, log)
