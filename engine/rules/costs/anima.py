"""What a named spell costs and risks (A3 to A9, A11, M3, M7, L4)."""

from attrs import evolve

from engine.errors import Refusal
from engine.events import Log, Overcast, Studied
from engine.model.creature import Creature, Fate
from engine.model.sheet import Ability, Casting, Price
from engine.model.state import State
from engine.rules.creatures.checks import facing_death, saves
from engine.rules.creatures.conditions import set_fatigue
from engine.rules.creatures.health import die
from engine.rules.movement.threats import strikers
from engine.rules.reckoning import attuned as attuned
from engine.rules.reckoning import burn as burn
from engine.rules.reckoning import reserve_used, spell_price
from engine.rules.reckoning import second_nature as second_nature
from engine.schema.conditions import FATIGUE
from engine.schema.fields import TENTHS, Tenths

DEFENSIVE_DC = 15


def quote_spell(state: State, caster: Creature, spell: Ability) -> Price:
    casting, rules = spell.casting, state.book.rules
    assert casting
    needed = rules.casting_score + casting.level
    if not casting.innate and (score := caster.sheet.scores[casting.attribute]) < needed:
        raise Refusal(
            f"{spell.name} needs {casting.attribute.upper()} {needed}, and {caster.name} has {score}."
        )
    if casting.from_book and not caster.casting_record.refreshed and not second_nature(caster, spell):
        raise Refusal(f"{caster.name} has not refreshed from the book today, so can cast only second nature.")
    if state.site.dead and casting.magic == "arcane" and "dead-casting" not in caster.stats.can:
        raise Refusal("This is a dead zone: with no vein near, arcane spells cannot be cast.")
    price = spell_price(state, caster, spell)
    if price.overcast and caster.sheet.kind == "undead":
        raise Refusal(f"{caster.name} lacks the AP for {spell.name}, and the undead cannot overcast.")
    if price.overcast and not casting.usual:
        raise Refusal(f"{caster.name} lacks the AP, and {spell.name} is too high a spell to overcast.")
    return price


def quote_anima(state: State, caster: Creature, ap: Tenths) -> Price:
    """Anima spent on anything but a spell: it doesn't burn and can't be overcast, but A5 applies."""
    if ap > caster.ap:
        raise Refusal(f"That takes {ap / TENTHS:g} AP, and {caster.name} holds {caster.ap / TENTHS:g}.")
    reserve, will_dc = reserve_used(state, caster, ap)
    return Price(cost=ap, ap=ap, reserve=reserve, will_dc=will_dc)


def spend_anima(caster: Creature, price: Price) -> None:
    caster.ap -= price.ap
    if price.pools:
        caster.pools = tuple(held - spent for held, spent in zip(caster.pools, price.pools, strict=True))


def count_overcast(caster: Creature, price: Price) -> None:
    if price.overcast:
        caster.casting_record = evolve(caster.casting_record, overcasts=price.overcast)


def days_practised(state: State, caster: Creature, spell: str) -> tuple[int, ...]:
    window = state.book.rules.second_nature[1]
    return tuple(day for day in caster.learning.practice.get(spell, ()) if day > state.day - window)


def practise(state: State, caster: Creature, spell: Ability, log: Log) -> None:
    """One credit a day towards second nature (M7)."""
    learning = caster.learning
    if state.day in learning.practice.get(spell.id, ())[-1:] or second_nature(caster, spell):
        return
    days = (*days_practised(state, caster, spell.id), state.day)
    caster.learning = evolve(learning, practice={**learning.practice, spell.id: days})
    if len(days) >= state.book.rules.second_nature[0]:
        caster.learning = evolve(caster.learning, second_nature=learning.second_nature | {spell.id})
        log.append(Studied(caster.id, "second-nature", spell.name))


def hindrance(state: State, caster: Creature, spell: Ability) -> tuple[int, int] | None:
    """The bonus and DC of the check for casting without words, gestures or materials (A11)."""
    casting = spell.casting
    if casting is None or casting.innate or caster.sheet.true_nature:
        return None
    if caster.learning.has_pouch and caster.stats.stops.isdisjoint(("words", "gestures")):
        return None
    bonus = caster.sheet.level + caster.sheet.training.modifiers[casting.attribute]
    return bonus, state.book.rules.hindered_dc + casting.level


def distraction(caster: Creature, spell: Ability) -> tuple[int, int] | None:
    """The bonus and DC of the concentration check for casting while grappled or entangled."""
    casting, rare = spell.casting, caster.stats.rare
    if casting is None or "casting-dc" not in rare or spell.item not in ("", "scroll"):
        return None
    return _concentration(caster, casting), rare["casting-dc"] + casting.level


def defensive_casting(state: State, caster: Creature, spell: Ability) -> tuple[int, int] | None:
    """The bonus and DC of the concentration check for casting where a foe could strike (G4)."""
    casting = spell.casting
    if casting is None or spell.deed.swift or spell.item not in ("", "scroll") or not strikers(state, caster):
        return None
    return _concentration(caster, casting), DEFENSIVE_DC + 2 * casting.level


def _concentration(caster: Creature, casting: Casting) -> int:
    bonus = casting.caster_level + caster.sheet.training.modifiers[casting.attribute]
    return bonus + caster.stats.rare.get("concentration", 0)


def spell_failure(caster: Creature, spell: Ability) -> int:
    """The percent of its spoken spells that go wrong."""
    return 0 if not spell.casting or spell.casting.spell_like else caster.stats.rare.get("spell-failure", 0)


def fatigue_after(caster: Creature, price: Price) -> int:
    """The rung that an overcast, or a failed save for the reserve, leaves it on."""
    if price.overcast:
        return max(caster.fatigue, min(price.overcast, len(FATIGUE) - 1))
    return min(caster.fatigue + 1, len(FATIGUE))


def backlash(state: State, caster: Creature, price: Price, log: Log) -> None:
    """What the reserve or an overcast does to the caster, once the spell has gone off (A5, A6)."""
    if caster.status == "dead":
        return
    if price.overcast:
        log.append(Overcast(caster.id, price.overcast))
        if not price.death_dc:
            set_fatigue(state, caster, fatigue_after(caster, price), log)
        elif not saves(state, caster, "fort", price.death_dc, "overcast", log, facing_death(state, caster)):
            die(state, caster, Fate(None, "overcasting", death_effect=True), log)
    elif price.will_dc and not saves(state, caster, "will", price.will_dc, "reserve", log):
        set_fatigue(state, caster, fatigue_after(caster, price), log)
