"""Weighing the modifiers that hold only sometimes, and spreading those that cover others."""

from functools import lru_cache

from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.model.situation import Situation
from engine.model.state import State
from engine.rules.creatures.facts import all_hold, number
from engine.rules.positions.line import distance
from engine.schema.features import Modifier
from engine.sheets.refresh import refresh_stats
from engine.sheets.totals import counted, fixed


def holding(stat: str, bearer: Creature, other: Creature | None, now: Situation) -> list[Modifier]:
    """The situational modifiers to a stat that hold now."""
    return [
        each
        for each in bearer.stats.situational.get(stat, ())
        if all_hold(each.tests, bearer, other, now) and (not each.of or now.damage in each.of)
    ]


def breakdown(
    stat: str, bearer: Creature, other: Creature | None, now: Situation
) -> list[tuple[Modifier, int]]:
    """Every modifier to a stat that counts now, with its amount."""
    amounts = [
        (
            each,
            int(number(each.amount, bearer, now) * each.times)
            if isinstance(each.amount, str)
            else each.amount,
        )
        for each in holding(stat, bearer, other, now)
    ]
    return counted(stat, _always(stat, bearer, now) + amounts)


def _always(stat: str, bearer: Creature, now: Situation) -> list[tuple[Modifier, int]]:
    return fixed(each for each in bearer.stats.always.get(stat, ()) if not each.of or now.damage in each.of)


def added(stat: str, bearer: Creature, other: Creature | None, now: Situation) -> int:
    """What the situation adds to a stat's total."""
    if stat not in bearer.stats.situational:
        return 0
    whole, usual = breakdown(stat, bearer, other, now), counted(stat, _always(stat, bearer, now))
    return sum([amount for _, amount in whole]) - sum([amount for _, amount in usual])


def amount_of(stat: str, bearer: Creature, other: Creature | None, now: Situation) -> int:
    """The whole of one of the stats in `Totals.rare`, as things stand."""
    return bearer.stats.rare.get(stat, 0) + added(stat, bearer, other, now)


def holds(
    state: State, flag: str, bearer: Creature, now: Situation | None = None, other: Creature | None = None
) -> bool:
    """Whether a stat that is true or false holds. The `other` is by default the doer."""
    if flag not in bearer.stats.situational:
        return False
    return bool(holding(flag, bearer, other or (now.doer if now else None), now or Situation(state, bearer)))


def spreads(state: State, doer: Creature, ability: Ability, paid: Price | None = None) -> bool:
    """Whether a deed for one creature covers its whole rank. Without `paid`, it is yet to be paid for."""
    if "spreads" not in doer.stats.situational or state.ground or state.phase == "camp":
        return False
    if ability.deed.area != "one" or ability.deed.aim not in ("foe", "ally") or ability.stock is not None:
        return False
    now = Situation(state, doer, ability.name, ability, paid=paid)
    now.blow = ability.blows[0] if ability.blows else None
    return bool(holding("spreads", doer, None, now))


def refresh_after_gain(state: State, creature: Creature) -> None:
    """`refresh_stats`, where what the creature has gained may hold an aura."""
    refresh_stats(creature)
    state.may_have_auras = True


def spread_auras(state: State) -> None:
    """A standing creature's auras cover the others in a fight. The same one from two bearers counts once."""
    if not state.may_have_auras:
        return
    creatures = state.creatures.values()
    bearers = [each for each in creatures if each.stats.auras]
    if not bearers and not any(each.auras or "foe-turn-start" in each.stats.triggers for each in creatures):
        state.may_have_auras = False
        return
    bearers = [each for each in bearers if each.status == "up"] if state.fighting else []
    if not state.ground:
        # In ranks only a change of bearers changes whom they cover.
        spread = [(each.id, each.stats.auras) for each in bearers]
        if spread == state.auras_spread:
            return
        state.auras_spread = spread
    else:
        state.auras_spread = None
    radius, by_side = state.book.rules.aura_radius, dict[int, tuple[Modifier, ...]]()
    for creature in creatures:
        # In ranks every aura covers the field, so all of a side who bear none are covered alike.
        alike = not (state.ground or creature.stats.auras)
        if not alike or (auras := by_side.get(creature.side)) is None:
            around = [
                (
                    each.stats.auras,
                    each.side == creature.side,
                    distance(each, creature) if state.ground else 0,
                )
                for each in bearers
                if each is not creature
            ]
            auras = _auras_over(tuple(around), creature.stats.auras, radius) if around else ()
            if alike:
                by_side[creature.side] = auras
        if auras != creature.auras:
            creature.auras = auras
            refresh_stats(creature)


@lru_cache(maxsize=2048)
def _auras_over(
    around: tuple[tuple[tuple[Modifier, ...], bool, int], ...], own: tuple[Modifier, ...], usual_radius: int
) -> tuple[Modifier, ...]:
    """`around` has each bearer's auras, whether it is a friend, and how far off it is."""
    found = (
        aura
        for auras, friend, feet in around
        for aura in auras
        if (aura.covers == "foes") != friend
        and not (aura.covers == "side" and aura in own)
        and feet <= (usual_radius if aura.radius is None else aura.radius)
    )
    return tuple(dict.fromkeys(found))
