"""What a deed would do, as the figures that a preview shows. Nothing here rolls."""

from collections.abc import Iterator
from math import prod

from attrs import frozen

from engine.model.creature import Creature
from engine.model.sheet import Ability, FittedTrigger, Payload, Price
from engine.model.situation import Situation
from engine.model.state import State
from engine.queries.outcomes import Outcomes, through_chance, unsaved_chance
from engine.rules.costs.anima import defensive_casting, distraction, hindrance, spell_failure
from engine.rules.creatures.checks import check_bonus, check_chance, facing_death, save_bonus, save_chance
from engine.rules.creatures.health import holds_out
from engine.rules.creatures.modifiers import breakdown, holding
from engine.rules.creatures.triggers import is_due
from engine.rules.deeds.calculation import WEAPON, inner_payload, lands, touches
from engine.rules.deeds.manoeuvres import escape_chance
from engine.schema.effects import Check, Damage, Effect, Escape, Inflict, Mark, Slay
from engine.schema.features import Modifier, Moment


@frozen
class Forecast:
    """One deed against one target. Only `fells` and `mean` allow for the deed's own check."""

    hits: tuple[float, ...]
    """The chance of each attack roll."""
    unsaved: float | None
    through: float
    """The chance of beating spell resistance."""
    low: int
    high: int
    """The damage if all of it lands, with no critical."""
    mean: float
    """The HP that the target can expect to lose."""
    fells: float
    slays: bool
    immune: bool
    """To all that the deed could do."""
    beyond: bool
    """The target is outside the limits of all its effects."""
    effects: tuple[Effect, ...]
    """All but damage that could land."""
    triggers: tuple[tuple[str, FittedTrigger, float], ...]
    """What it may set off: the bearer, the trigger, and how often on average."""
    backlash: tuple[tuple[Payload, float], ...]
    """What those triggers send back at the doer."""
    modifiers: tuple[tuple[str, Modifier, int], ...]
    """What features add to its first attack or its payload: the bearer, the modifier and the amount."""


def forecast(state: State, doer: Creature, ability: Ability, target: Creature, hp_paid: int = 0) -> Forecast:
    whole = Outcomes(state, doer, target, "spread").of_deed(ability, hp_paid)
    least = Outcomes(state, doer, target, "least").of_deed(ability, hp_paid)
    most = Outcomes(state, doer, target, "most").of_deed(ability, hp_paid)
    now, payload = Situation(state, doer, ability.name, ability, hp_paid), ability.payload
    works, totals = works_chance(state, doer, ability), whole.spread
    return Forecast(
        hits=tuple(whole.hits),
        unsaved=_first_roll(now, payload, target),
        through=through_chance(now, target),
        low=round(least.damage),
        high=round(most.damage),
        mean=works * sum(amount * chance for amount, chance in totals.items()),
        fells=works * totals.get(whole.stake, 0.0) if whole.stake and not holds_out(state, target) else 0.0,
        slays=any(isinstance(effect, Slay) for effect in (*most.landed, *whole.landed)),
        immune=most.met_immunity
        and not whole.damage
        and all(_is_quiet(state, each) for each in whole.landed),
        beyond=bool(payload)
        and not any(blow.dice for blow in ability.blows)
        and not any(touches(now, each, target) for each in (payload.effects if payload else ())),
        effects=tuple(whole.landed),
        triggers=tuple((who, fitted, times) for (who, fitted), times in whole.fired.items()),
        backlash=tuple(whole.on_doer.items()),
        modifiers=_modifiers(now, ability, target),
    )


def _is_quiet(state: State, effect: Effect) -> bool:
    """Whether an effect only keeps the rules' books."""
    return isinstance(effect, Mark) or (
        isinstance(effect, Inflict) and state.book.conditions[effect.condition].quiet
    )


def _first_roll(now: Situation, payload: Payload | None, target: Creature) -> float | None:
    """The chance of getting past the payload's save, or the check that all of it lies behind."""
    if payload and payload.save:
        return unsaved_chance(now, payload, target)
    match payload.effects if payload else ():
        case [Check() as check]:
            now.dc = payload.dc if payload else 0
            return unsaved_chance(now, inner_payload(now, check), target)
        case [Escape()]:
            return escape_chance(now)
    return None


def _modifiers(now: Situation, ability: Ability, target: Creature) -> tuple[tuple[str, Modifier, int], ...]:
    """Armour and the like, which are in the target's AC for good, are left out."""
    doer, payload, stats = now.doer, ability.payload, []
    now.blow = blow = ability.blows[0] if ability.blows else None
    damages = [each for each in (payload.effects if payload else ()) if isinstance(each, Damage)]
    now.damage = (blow.energy or WEAPON) if blow and blow.dice else damages[0].type if damages else ""
    if blow:
        stats += [(doer, target, "attack"), (target, doer, "ac")]
    if now.damage == WEAPON:
        stats.append((doer, target, "damage"))
    if now.damage:
        stats.append((doer, target, "extra-damage"))
    if payload and payload.save:
        stats.append((target, doer, payload.save))
    found = [
        (bearer.id, modifier, amount)
        for bearer, other, stat in stats
        for modifier, amount in breakdown(stat, bearer, other, now)
        if amount and modifier not in bearer.sheet.stats.always.get(stat, ())
    ]
    factors = holding("damage-taken", target, doer, now) if now.damage else []
    return *found, *((target.id, each, 0) for each in factors)


def set_off_by_felling(state: State, target: Creature) -> Iterator[tuple[Creature, FittedTrigger]]:
    """The triggers of the target and its allies that its fall would fire, each with its bearer."""
    for bearer in state.sides[target.side]:
        moments: tuple[Moment, ...] = ("falls", "dies") if bearer is target else ("ally-falls",)
        for moment in (
            moments if bearer.stats.triggers and (bearer is target or bearer.status == "up") else ()
        ):
            for fitted in bearer.stats.triggers.get(moment, ()):
                if is_due(fitted, bearer, None, Situation(state, bearer)):
                    yield bearer, fitted


def works_chance(state: State, doer: Creature, ability: Ability) -> float:
    """The chance of passing the deed's own check."""
    if ability.check:
        return check_chance(check_bonus(doer, ability.check), ability.check_dc)
    if not ability.casting:
        return 1.0
    hindered = hindrance(state, doer, ability)
    distracted, defensive = distraction(doer, ability), defensive_casting(state, doer, ability)
    chances = [check_chance(*each) for each in (hindered, distracted, defensive) if each]
    return prod(chances) * (1 - spell_failure(doer, ability) / 100)


def whole_chance(works: float, seen: Forecast, ability: Ability) -> float:
    """That the deed passes its own check, and then gets past every roll that could stop a part of it."""
    if seen.immune or seen.beyond:
        return 0.0
    hits = 1 - prod(1 - each for each in seen.hits) if seen.hits else 1.0
    payload = ability.payload
    # A save that only halves the damage has stopped no part of the deed.
    saveless = any(blow.dice for blow in ability.blows) or (
        payload and payload.save and all(lands(each, True) for each in payload.effects)
    )
    return works * seen.through * hits * (1.0 if saveless or seen.unsaved is None else seen.unsaved)


def tiring_chance(state: State, caster: Creature, price: Price) -> float:
    if not price.will_dc:
        return 0.0
    return 1 - save_chance(save_bonus(caster, "will", Situation(state, caster)), price.will_dc)


def death_chance(state: State, caster: Creature, price: Price) -> float:
    if not price.death_dc:
        return 0.0
    return 1 - save_chance(save_bonus(caster, "fort", facing_death(state, caster)), price.death_dc)
