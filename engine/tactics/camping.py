"""The next sensible thing to do at camp."""

from engine import commands as c
from engine.camp.rest import refill
from engine.rulebook.fields import TENTHS
from engine.state import State


def camping(state: State) -> c.Command:
    """Takes what is to be had short of sleeping, and then sleeps."""
    hero = state.creatures.get(state.active or "")
    if hero is None or not hero.able:
        return c.Rest()
    bookish = any(caster.calling.access == "book" for caster in hero.sheet.casters)
    if bookish and hero.learning.has_book and not hero.aura.refreshed:
        return c.Refresh()
    rested = all(each.status != "down" and not each.hurt and not each.weariness for each in state.heroes)
    if rested and not hero.aura.meditated and refill(state, hero):
        return c.Meditate()
    # What the night will put back anyway is better kept in a crystal.
    spare = min(hero.ap - hero.sheet.reserve, hero.ap + int(state.site.share * hero.sheet.ap) - hero.sheet.ap)
    room = [
        each.capacity * TENTHS - held for each, held in zip(hero.sheet.crystals, hero.crystals, strict=True)
    ]
    if (amount := min(spare, max(room, default=0))) > 0:
        return c.Charge(amount)
    return c.Rest()
