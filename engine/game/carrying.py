"""A real table's party, carried from one scenario into the next."""

from collections.abc import Iterator

from attrs import evolve

from engine.errors import RuleError
from engine.machine import begin
from engine.model.creature import PARTY, Creature
from engine.model.state import Scenario, State
from engine.names import slug
from engine.rules.camp.rest import pick_active_hero
from engine.rules.creatures.targeting import PRESENT
from engine.schema.book import Rulebook
from engine.schema.fields import TENTHS
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.companions import companion_sheet
from engine.sheets.refresh import refresh_stats
from engine.sheets.spawning import hp_shift, spawn

KEPT = (
    *("name", "status", "fate", "casting_record", "harm", "afflictions", "used", "fired", "healed", "notes"),
    *("negative_hp", "temp_hp", "rations"),
)
"""The fields that mean the same on any sheet."""


def at_the_table(scenario: Scenario, seed: int, earlier: State | None = None) -> State:
    """At camp, before the scenario's first fight, with the party as `earlier` left it."""
    state = begin(evolve(scenario, enemies=()), seed).state
    state.scenario, state.tracked = scenario, True
    if earlier:
        state.creatures |= {each.id: each for each in _carried(scenario, earlier)}
        state.day = earlier.day
        if not scenario.site.sources and not scenario.site.dead_zone and not scenario.enemies:
            state.site = earlier.site
        state.sort_into_sides()
        pick_active_hero(state)
    return state


def _profiles(scenario: Scenario) -> dict[str, Profile]:
    """By id, with the companions that the party brings."""
    companions = [
        companion_sheet(each.sheet, each.name, id, level).profile
        for each in scenario.party
        for id, level in each.sheet.companions
    ]
    return {slug(each.name): each for each in companions} | {
        each.id: each.sheet.profile for each in scenario.party
    }


def _carried(scenario: Scenario, earlier: State) -> Iterator[Creature]:
    """A file that has changed, as after a level, gives the sheet. Otherwise the table's own changes stay."""
    filed, today = _profiles(earlier.scenario), _profiles(scenario)
    for old in earlier.listed(PARTY):
        joined_at_the_table = old.hero and old.id not in filed and old.status in PRESENT
        if old.id in today or joined_at_the_table:
            changed = old.id in today and today[old.id] != filed.get(old.id)
            profiles = [today[old.id]] if changed else [old.sheet.profile, *filter(None, [today.get(old.id)])]
            yield from [*_spawned(profiles, old, scenario.book)][:1]


def _spawned(profiles: list[Profile], old: Creature, book: Rulebook) -> Iterator[Creature]:
    for profile in profiles:
        try:
            yield _worn(spawn(build_sheet(profile, book), PARTY, (), book), old)
        except (RuleError, KeyError):  # it names content that has since left the packs
            continue


def _worn(new: Creature, old: Creature) -> Creature:
    """What was spent stays spent, so a new level's gain is a gain."""
    sheet, book = new.sheet, new.sheet.book
    new = evolve(new, id=old.id, **{name: getattr(old, name) for name in KEPT})
    new.learning = evolve(old.learning, second_nature=old.learning.second_nature | new.learning.second_nature)
    new.conditions = tuple(
        evolve(each, condition=book.conditions[each.condition.id])
        for each in old.conditions
        if each.condition.id in book.conditions
    )
    new.alterations = tuple(
        evolve(each, alteration=book.alterations[each.alteration.id])
        for each in old.alterations
        if each.alteration.id in book.alterations
    )
    new.timing = old.timing
    refresh_stats(new)
    new.hp_shift = hp_shift(new)
    new.hp = old.hp and max(1, new.max_hp - (old.max_hp - old.hp))
    for meter in "sp", "mp", "ap", "mythic_power":
        setattr(new, meter, max(0, getattr(sheet, meter) - getattr(old.sheet, meter) + getattr(old, meter)))
    spent = {
        pool.name: pool.ap * TENTHS - held for pool, held in zip(old.sheet.pools, old.pools, strict=True)
    }
    new.pools = tuple(max(0, pool.ap * TENTHS - spent.get(pool.name, 0)) for pool in sheet.pools)
    stored = [(crystal.id, held) for crystal, held in zip(old.sheet.crystals, old.crystals, strict=True)]
    new.crystals = tuple(
        _take(stored, crystal.id, held) for crystal, held in zip(sheet.crystals, new.crystals, strict=True)
    )
    return new


def _take(stored: list[tuple[str, int]], id: str, otherwise: int) -> int:
    """A hero may carry two crystals of one kind."""
    at = next((number for number, each in enumerate(stored) if each[0] == id), None)
    return otherwise if at is None else stored.pop(at)[1]
