"""The sums behind a spell's price (A3 to A8). They refuse nothing, so facts can ask for them too."""

from functools import lru_cache

from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.model.state import State
from engine.schema.fields import TENTHS, Tenths

CANTRIP: Tenths = 1
HP_FOR_AP = 2
"""What `blood-magic` pays for each AP that is lacking."""
_price = lru_cache(maxsize=1024)(Price)
"""A frozen price takes longer to make than to find."""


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
    if attuned(caster, spell) or second_nature(caster, spell):
        return 0
    return max(0, casts - caster.stats.rare.get("unburnt", 0)) * casting.burn * TENTHS


def spell_price(state: State, caster: Creature, spell: Ability) -> Price:
    if not spell.casting or not spell.casting.level:
        if caster.ap >= TENTHS:
            return _price(cost=CANTRIP, ap=CANTRIP if state.site.dead else 0)
        return _overcast(state, caster, CANTRIP, 0, ())

    burnt, stats = burn(caster, spell), caster.stats
    base = max(1, spell.cost + stats.rare["spell-cost"]) if "spell-cost" in stats.rare else spell.cost
    left = cost = base * TENTHS + burnt
    drawn = []
    for pool, held in zip(caster.sheet.pools, caster.pools, strict=True):
        drawn.append(min(held, left) if spell.id in pool.spells else 0)
        left -= drawn[-1]
    pools, hp = tuple(drawn), 0
    if left > caster.ap:
        hp = -((caster.ap - left) // TENTHS) * HP_FOR_AP
        if "blood-magic" not in stats.can or spell.heals or hp >= caster.hp:
            return _overcast(state, caster, cost, burnt, pools)
        left = caster.ap
    reserve, will_dc = reserve_used(state, caster, left)
    if will_dc and "blood-reserve" in stats.can and not spell.heals:
        bled = hp - (-reserve // TENTHS)
        hp, will_dc = (bled, 0) if bled < caster.hp else (hp, will_dc)
    return _price(hp=hp, cost=cost, burn=burnt, pools=pools, ap=left, reserve=reserve, will_dc=will_dc)


def reserve_used(state: State, caster: Creature, ap: Tenths) -> tuple[Tenths, int]:
    """How much of this AP comes from the reserve, and the DC of the save for it."""
    used = max(0, ap - max(0, caster.ap - caster.sheet.reserve))
    tiring = used and caster.sheet.kind != "undead"
    return used, state.book.rules.reserve_dc + used // TENTHS if tiring else 0


def _overcast(
    state: State, caster: Creature, cost: Tenths, burnt: Tenths, pools: tuple[Tenths, ...]
) -> Price:
    rules, time = state.book.rules, caster.casting_record.overcasts + 1
    safe = time <= rules.safe_overcasts + caster.stats.rare.get("safe-overcasts", 0)
    death_dc = 0 if safe else rules.overcast_dc + cost // TENTHS
    return _price(cost=cost, burn=burnt, pools=pools, ap=caster.ap, overcast=time, death_dc=death_dc)
