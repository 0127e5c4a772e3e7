"""A creature's figures as they now stand, against a foe with nothing special about it."""

from functools import lru_cache

from attrs import evolve

from engine.model.creature import Creature
from engine.model.sheet import Ability, Blow
from engine.model.situation import Situation
from engine.model.state import State
from engine.rules.deeds.calculation import attack_roll, blows_of, weapon_damage
from engine.schema.book import Rulebook
from engine.schema.profile import Profile
from engine.sheets.build import build_sheet
from engine.sheets.spawning import spawn


@lru_cache(maxsize=4)
def _anyone(book: Rulebook, side: int) -> Creature:
    return spawn(build_sheet(Profile(name="Anyone"), book), side, (), book)


def armour_class(state: State, creature: Creature, *, touch: bool = False, flat: bool = False) -> int:
    now = Situation(state, _anyone(state.book, 1 - creature.side))
    now.begin_attack(blow := Blow(name="blow", bonus=0, dice=None, melee=True, touch=touch))
    if flat:
        creature = evolve(creature, stats=evolve(creature.stats, stops=creature.stats.stops | {"dodging"}))
    return attack_roll(now, blow, creature)[1]


def blows_now(state: State, creature: Creature, ability: Ability) -> list[Blow]:
    """Each with its whole bonus and its whole damage."""
    found, foe = [], _anyone(state.book, 1 - creature.side)
    now = Situation(state, creature, ability.name, ability)
    for blow in blows_of(creature, ability):
        now.begin_attack(blow)
        bonus, _, _, threat = attack_roll(now, blow, foe)
        dice = weapon_damage(now, blow, foe, 1).dice if blow.wounds else None
        found.append(evolve(blow, bonus=bonus, dice=dice, critical=threat))
    return found
