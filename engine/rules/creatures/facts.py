"""Looking up each of the facts that `engine/schema/facts.py` lists, and testing it."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence

from engine.model.creature import Creature
from engine.model.sheet import Price, attack_names
from engine.model.situation import Situation
from engine.rules.positions.questions import concealed, distance, flanks, in_front
from engine.rules.reckoning import spell_price
from engine.schema.facts import FACTS, Comparison, Test
from engine.schema.fields import SIZES, TENTHS

Lookup = Callable[[Creature, Situation], bool | float | Collection[str]]
"""Gives a flag's truth, a number, or the words that hold."""


POINT_BLANK = 30
NOTHING = Price()
ALIGNED = {"l": "lawful", "c": "chaotic", "g": "good", "e": "evil", "n": "neutral"}


def _qualities(_: Creature, now: Situation) -> Collection[str]:
    if not now.blow or not now.blow.dice:
        return ()
    return now.blow.qualities | now.doer.stats.qualities if now.doer.stats.qualities else now.blow.qualities


def _magical(who: Creature, now: Situation) -> bool:
    if "magic" in _qualities(who, now):
        return True
    if now.blow and now.blow.dice and not now.blow.energy and now.damage in ("", "weapon"):
        return False
    return "magical" in now.tags or bool(now.ability and now.ability.fuel in ("mp", "ap"))


def _caster_level(who: Creature, now: Situation) -> int:
    return now.ability.casting.caster_level if now.ability and now.ability.casting else who.sheet.level


def is_held_by(creature: Creature, holder: Creature) -> bool:
    return any(each.grip in ("held", "latched") and each.source == holder.id for each in creature.conditions)


def denied_dex(creature: Creature, now: Situation) -> bool:
    """By a condition of its own, or by an attacker that it can't see."""
    if "dodging" in creature.stats.stops or creature.status == "down":
        return True
    catching = now.doer.stats.situational.get("catches", ()) if now.doer.id != creature.id else ()
    return any(all_hold(each.tests, now.doer, creature, now) for each in catching)


def _flanked(creature: Creature, now: Situation) -> bool:
    return (not now.blow or now.blow.melee) and flanks(now.state, now.doer, creature)


def _off_guard(creature: Creature, now: Situation) -> bool:
    open_to_it = denied_dex(creature, now) or _flanked(creature, now)
    return open_to_it and not concealed(now.state, now.doer, creature)


def _distance(_: Creature, now: Situation) -> int:
    return distance(now.state, *now.pair) if now.pair else 0


def _price(now: Situation) -> Price:
    """What was paid for the spell or, in a forecast, what would be."""
    if now.paid:
        return now.paid
    return (
        spell_price(now.state, now.doer, now.ability) if now.ability and now.ability.fuel == "ap" else NOTHING
    )


def _held(who: Creature, now: Situation, meter: str) -> int:
    """The doer's points count as they were before it paid, which is how a preview sees them."""
    held: int = getattr(who, meter)
    return held + (getattr(now.paid, meter) if now.paid and who.id == now.doer.id else 0)


def _allies(who: Creature, now: Situation) -> list[Creature]:
    return [each for each in now.state.sides[who.side] if each.id != who.id]


def _alone(who: Creature, now: Situation) -> bool:
    return not any(each.status == "up" and each.rank == who.rank for each in _allies(who, now))


def _allies_down(who: Creature, now: Situation) -> int:
    return sum(each.status in ("down", "dead") and not each.summoned for each in _allies(who, now))


LOOKUPS: Mapping[str, Lookup] = {
    "melee": lambda _, now: bool(now.blow and now.blow.melee),
    "ranged": lambda _, now: bool(now.blow and not now.blow.melee),
    "weapon": lambda _, now: bool(now.blow and now.blow.dice),
    "critical": lambda _, now: now.critical,
    "spell": lambda _, now: bool(now.ability and now.ability.casting),
    "magical": _magical,
    "area": lambda _, now: bool(now.ability and now.ability.deed.area != "one") or "area" in now.tags,
    "first of many": lambda _, now: now.first,
    "caster level": _caster_level,
    "attack": lambda _, now: attack_names(now.blow) if now.blow else (),
    "quality": _qualities,
    "damage": lambda _, now: (now.damage,),
    "tag": lambda _, now: now.tags,
    "hits so far": lambda _, now: now.hits.count(now.blow.name) if now.blow else 0,
    "hp paid": lambda _, now: now.hp_paid,
    "overcast": lambda _, now: bool(_price(now).overcast),
    "burn": lambda _, now: _price(now).burn // TENTHS,
    "reserve": lambda _, now: _price(now).reserve // TENTHS,
    "improvised": lambda _, now: bool(now.ability and "/" in now.ability.id),
    "healing": lambda _, now: bool(now.ability and now.ability.heals),
    "deed": lambda _, now: now.ability.id.split("/") if now.ability else (),
    "fuel": lambda _, now: (now.ability.fuel,) if now.ability else (),
    "cost": lambda _, now: now.ability.cost if now.ability else 0,
    "spell level": lambda _, now: now.ability.casting.level if now.ability and now.ability.casting else 0,
    "guarding": lambda who, _: who.guarding,
    "alone": _alone,
    "announcing": lambda who, _: who.omen is not None,
    "boss": lambda who, _: who.sheet.profile.boss,
    "hostile": lambda who, now: bool(now.pair and who.side != now.pair[0].side),
    "sp": lambda who, now: _held(who, now, "sp"),
    "mp": lambda who, now: _held(who, now, "mp"),
    "ap": lambda who, now: _held(who, now, "ap") // TENTHS,
    "sp percent": lambda who, now: 100 * _held(who, now, "sp") / (who.sheet.sp or 1),
    "mp percent": lambda who, now: 100 * _held(who, now, "mp") / (who.sheet.mp or 1),
    "fatigue": lambda who, _: who.fatigue,
    "ailments": lambda who, _: sum(not each.boon and not each.quiet for each in who.held_conditions),
    "appeals": lambda who, _: who.parleys,
    "allies down": _allies_down,
    "dead zone": lambda _, now: now.state.site.dead,
    "vein": lambda _, now: 100 * now.state.site.vein,
    "standing": lambda who, _: who.status == "up",
    "dead": lambda who, _: who.status == "dead",
    "losing hp": lambda who, now: who.hp > 0 or now.state.book.rules.anvil,
    "able": lambda who, _: who.able,
    "mobile": lambda who, _: who.able and "moving" not in who.stats.stops,
    "denied dex": denied_dex,
    "distance": _distance,
    "point blank": lambda who, now: now.state.ground is not None and _distance(who, now) <= POINT_BLANK,
    "on the line": lambda _, now: now.state.ground is not None,
    "flanked": _flanked,
    "off guard": _off_guard,
    "charging": lambda who, _: who.actions.doing == "charge",
    "moving": lambda who, _: who.actions.doing == "move",
    "airborne": lambda who, now: bool(who.height and now.state.ground),
    "in front": lambda who, now: in_front(now.state, who),
    "held": lambda who, now: is_held_by(who, now.doer),
    "holding": lambda who, _: who.grip is not None,
    "summoned": lambda who, _: who.summoned,
    "keyword": lambda who, _: who.stats.keywords,
    "alignment": lambda who, _: [ALIGNED[letter] for letter in who.sheet.profile.alignment],
    "hd": lambda who, _: who.sheet.hd,
    "size": lambda who, _: SIZES[who.sheet.profile.size],
    "kind": lambda who, _: (who.sheet.kind,),
    "has": lambda who, _: [each.condition.id for each in who.conditions],
    "under": lambda who, now: [
        each.condition.id for each in who.conditions if now.pair and each.source == now.pair[0].id
    ],
    "unmoved": lambda who, _: not who.actions.move and "full-attacks" not in who.stats.stops,
    "marked": lambda who, _: who.marks,
    "rank": lambda who, _: (who.rank,),
    "hp": lambda who, _: who.hit_points,
    "hp percent": lambda who, _: 100 * who.hit_points / who.max_hp,
    "ap percent": lambda who, now: 100 * _held(who, now, "ap") / (who.sheet.ap or 1),
    "level": lambda who, _: who.sheet.level,
    "round": lambda _, now: now.state.round,
}
COMPARISONS: Mapping[Comparison, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def all_hold(tests: Sequence[Test], bearer: Creature, other: Creature | None, now: Situation) -> bool:
    """Whether every test holds. Where there is no `other`, a test of it fails and its negation holds."""
    now.pair = (bearer, other) if other else None
    for test in tests:
        who = other if test.other else bearer
        if (who is not None and _holds(test, who, bearer, now)) == test.negated:
            return False
    return True


def _holds(test: Test, who: Creature, bearer: Creature, now: Situation) -> bool:
    value = LOOKUPS[test.fact](who, now)
    if isinstance(value, bool):
        return value
    if not isinstance(value, (int, float)):
        return any(map(value.__contains__, test.words))
    if FACTS[test.fact].kind != "number":
        return bool(value)
    return COMPARISONS[test.comparison](
        value, test.number + (number(test.versus, bearer, now) if test.versus else 0)
    )


def number(fact: str, bearer: Creature, now: Situation) -> int:
    value = LOOKUPS[fact](bearer, now)
    assert isinstance(value, int | float)
    return int(value)
