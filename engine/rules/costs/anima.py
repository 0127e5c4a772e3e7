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
from engine.schema.conditions import FATIGUE
from engine.schema.fields import TENTHS, Tenths

CANTRIP: Tenths = 1
DEFENSIVE_DC = 15


def second_nature(caster: Creature, spell: Ability) -> bool:
    return spell.id in caster.learning.second_nature or bool(spell.casting and spell.casting.spontaneous)


def attuned(caster: Creature, spell: Ability) -> bool:
    learning = caster.learning
    return spell.id in caster.sheet.attuned or spell.id in learning.attuned or spell.id == learning.vigil


def burn(caster: Creature, spell: Ability) -> Tenths:
    """What earlier castings add to the next one (A4)."""
    casts, casting = caster.casting_record.casts.get(spell.id), spell.casting
    if not casts or not casting or not casting.level or caster.sheet.kind == "undead":
        return 0
    return 0 if attuned(caster, spell) or second_nature(caster, spell) else casts * casting.burn * TENTHS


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
    dead = state.site.dead
    if dead and casting.magic == "arcane":
        raise Refusal("This is a dead zone: with no vein near, arcane spells cannot be cast.")

    if not casting.level:
        if caster.ap >= TENTHS:
            return Price(cost=CANTRIP, ap=CANTRIP if dead else 0)
        return _overcast(state, caster, spell, Price(cost=CANTRIP))

    burnt = burn(caster, spell)
    left = cost = spell.cost * TENTHS + burnt
    pools = []
    for pool, held in zip(caster.sheet.pools, caster.pools, strict=True):
        pools.append(min(held, left) if spell.id in pool.spells else 0)
        left -= pools[-1]
    if left > caster.ap:
        return _overcast(state, caster, spell, Price(cost=cost, burn=burnt, pools=tuple(pools)))
    reserve, will_dc = _reserve(state, caster, left)
    return Price(cost=cost, burn=burnt, pools=tuple(pools), ap=left, reserve=reserve, will_dc=will_dc)


def quote_anima(state: State, caster: Creature, ap: Tenths) -> Price:
    """Anima spent on anything but a spell: it doesn't burn and can't be overcast, but A5 applies."""
    if ap > caster.ap:
        raise Refusal(f"That takes {ap / TENTHS:g} AP, and {caster.name} holds {caster.ap / TENTHS:g}.")
    reserve, will_dc = _reserve(state, caster, ap)
    return Price(cost=ap, ap=ap, reserve=reserve, will_dc=will_dc)


def _reserve(state: State, caster: Creature, ap: Tenths) -> tuple[Tenths, int]:
    used = max(0, ap - max(0, caster.ap - caster.sheet.reserve))
    tiring = used and caster.sheet.kind != "undead"
    return used, state.book.rules.reserve_dc + used // TENTHS if tiring else 0


def _overcast(state: State, caster: Creature, spell: Ability, price: Price) -> Price:
    rules = state.book.rules
    assert spell.casting
    if caster.sheet.kind == "undead":
        raise Refusal(f"{caster.name} lacks the AP for {spell.name}, and the undead cannot overcast.")
    if not spell.casting.usual:
        raise Refusal(f"{caster.name} lacks the AP, and {spell.name} is too high a spell to overcast.")
    time = caster.casting_record.overcasts + 1
    death_dc = rules.overcast_dc + price.cost // TENTHS if time > rules.safe_overcasts else 0
    return evolve(price, ap=caster.ap, overcast=time, death_dc=death_dc)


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


def backlash(state: State, caster: Creature, price: Price, log: Log) -> None:
    """What the reserve or an overcast does to the caster, once the spell has gone off (A5, A6)."""
    if caster.status == "dead":
        return
    if price.overcast:
        log.append(Overcast(caster.id, price.overcast))
        if not price.death_dc:
            set_fatigue(state, caster, max(caster.fatigue, min(price.overcast, len(FATIGUE) - 1)), log)
        elif not saves(state, caster, "fort", price.death_dc, "overcast", log, facing_death(state, caster)):
            die(state, caster, Fate(None, "overcasting", death_effect=True), log)
    elif price.will_dc and not saves(state, caster, "will", price.will_dc, "reserve", log):
        set_fatigue(state, caster, min(caster.fatigue + 1, len(FATIGUE)), log)
