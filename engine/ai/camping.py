"""The next sensible thing to do at camp."""

from collections.abc import Iterator

from engine import commands as c
from engine.ai.brute import command_for
from engine.ai.worth import cost
from engine.model.creature import PARTY, Creature
from engine.model.situation import Situation
from engine.model.state import State
from engine.queries.forecast import works_chance
from engine.rules.camp.rest import refill, refill_share
from engine.rules.costs.price import try_quote
from engine.rules.creatures.targeting import PRESENT, allowed
from engine.rules.deeds.calculation import touches
from engine.rules.magic.crystals import room_in_crystals
from engine.schema.effects import Effect, Heal, Restore

WELL_ENOUGH = 0.7


def camping(state: State) -> c.Command:
    """Takes what is to be had short of sleeping, and then sleeps. With a day to finish, it presses on."""
    if leg := state.next_leg:
        return (None if leg.rest else tend(state)) or c.Onward()
    hero = state.creatures.get(state.active or "")
    if hero is None or not hero.able:
        return c.Rest()
    bookish = any(caster.calling.access == "book" for caster in hero.sheet.casters)
    if bookish and hero.learning.has_book and not hero.casting_record.refreshed:
        return c.Refresh()
    rested = all(each.status != "down" and not each.hurt and not each.fatigue for each in state.heroes)
    if rested and not hero.casting_record.meditated and refill(state, hero):
        return c.Meditate()
    return stowing(state, hero) or c.Rest()


def stowing(state: State, hero: Creature) -> c.Charge | None:
    """A command that stores in a crystal the anima that the night would refill anyway."""
    regained = int(refill_share(state, hero) * hero.sheet.ap)
    spare = min(hero.ap - hero.sheet.reserve, hero.ap + regained - hero.sheet.ap)
    amount = min(spare, max(room_in_crystals(hero), default=0))
    return c.Charge(amount) if amount > 0 else None


def tend(state: State) -> c.Command | None:
    """Between fights: wakes and raises the fallen, heals the worst hurt, and empties crystals."""
    heroes = [each for each in state.sides[PARTY] if each.hero]
    if any(hero.has("unconscious") and hero.hp for hero in heroes):
        return c.Wait()
    for hero in heroes:
        if hero.able and hero.ap * 2 < hero.sheet.ap and any(hero.crystals):
            return c.Draw() if hero.id == state.active else c.Turn(hero.id)
    patients = [hero for hero in heroes if hero.status in PRESENT and hero.hp < WELL_ENOUGH * hero.max_hp]
    cures = [
        (value, healer, command)
        for patient in patients
        for healer in heroes
        if healer.able
        for value, command in _cures(state, healer, patient)
    ]
    if not cures:
        return None
    _, healer, command = max(cures, key=lambda cure: cure[0])
    return command if healer.id == state.active else c.Turn(healer.id)


def _cures(state: State, healer: Creature, patient: Creature) -> Iterator[tuple[float, c.Command]]:
    """Ways to heal at camp, where the cheapest is best. Potions are kept for the fallen."""
    for _, ability in sorted(healer.sheet.abilities.items()):
        if not ability.heals or ability.deed.aim == "foe" or (ability.stock is not None and patient.hp):
            continue
        price = try_quote(state, healer, ability)
        if (
            not price
            or price.overcast
            or (price.will_dc and patient.hp)
            or not allowed(state, healer, ability, patient)
        ):
            continue
        mended = sum(
            _mends(state, effect)
            for effect in ability.deed.effects
            if touches(Situation(state, healer), effect, patient)
        )
        mended = min(mended, patient.max_hp - patient.hit_points) * works_chance(state, healer, ability)
        if mended > cost(state, healer, price) or (mended and not patient.hp):
            yield (
                (2 - patient.hp / patient.max_hp) * mended / (1 + cost(state, healer, price)),
                command_for(ability, patient),
            )


def _mends(state: State, effect: Effect) -> float:
    if effect.on == "self":
        return 0.0
    if isinstance(effect, Heal):
        return state.book.rules.healing.mean + effect.extra.mean
    return effect.dice.mean if isinstance(effect, Restore) and effect.meter == "hp" else 0.0
