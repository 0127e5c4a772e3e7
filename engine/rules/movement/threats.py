"""Who could make an attack of opportunity (G4)."""

from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.situation import Situation
from engine.model.state import State
from engine.rules.creatures.modifiers import added
from engine.rules.positions.line import distance, ground_of, is_armed, reach_of, wall_between
from engine.rules.positions.sight import UNSEEN, concealment, has_cover
from engine.schema.deeds import Feat


def is_ready(state: State, foe: Creature) -> bool:
    """Whether it has an attack of opportunity left, and the points for it. Nobody pays HP for one."""
    stats, quick = foe.stats, "combat-reflexes" in foe.stats.can
    more = max(0, foe.sheet.training.modifiers["dex"] + stats.dexterity // 2) if quick else 0
    return (
        foe.opportunities <= more
        and foe.sp >= foe.sheet.single.price.sp
        and is_armed(foe)
        and "opportunities" not in stats.stops
        and (quick or not foe.conditions or not foe.has(state.book.rules.role_conditions.get("unready", "")))
    )


def can_strike(state: State, foe: Creature, mover: Creature) -> bool:
    """Not at one that it can't see, nor at one behind cover."""
    if distance(foe, mover) > reach_of(foe) or not foe.sheet.reach or not is_ready(state, foe):
        return False
    if (ground := ground_of(state)).patches and (
        has_cover(state, mover, foe)
        or concealment(state, foe, mover) >= UNSEEN
        or wall_between(ground, foe, mover)
    ):
        return False
    if "reaching" in mover.stats.stops:
        return False
    if not mover.stats.situational and not foe.stats.situational:
        return True
    now = Situation(state, foe, blow=foe.sheet.single.blows[0])
    blur, miss = (
        mover.stats.blur + added("blur", mover, foe, now),
        foe.stats.miss + added("miss", foe, mover, now),
    )
    return max(blur, miss) < UNSEEN


def strikers(state: State, creature: Creature) -> list[Creature]:
    """The foes who would strike if it dropped its guard where it stands. In ranks there are none."""
    if not state.ground:
        return []
    foes = state.sides[1 - creature.side]
    return [foe for foe in foes if foe.status == "up" and can_strike(state, foe, creature)]


def provokes(ability: Ability) -> bool:
    """Shooting does, and so does using an item. A threatened caster casts defensively instead."""
    deed = ability.deed
    if deed.swift:
        return False
    handled = ability.item in ("potion", "oil") or (isinstance(deed, Feat) and deed.kind == "item")
    return handled or (bool(ability.blows) and not ability.melee)
