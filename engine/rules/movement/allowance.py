"""A move and a standard action: what is left of them, and how much of an attack fits (G3)."""

from functools import lru_cache

from attrs import evolve

from engine.commands import Command, Move, Run
from engine.errors import Refusal
from engine.model.creature import Creature
from engine.model.sheet import Ability, Price
from engine.rules.positions.line import distance, speed_of
from engine.schema.deeds import Feat

RUN, FAST_RUN = 4, 5


def has_one_action(creature: Creature) -> bool:
    """As the staggered have, and one who has just stood up."""
    return "full-attacks" in creature.stats.stops


def has_standard(creature: Creature) -> bool:
    spent = creature.actions
    return not spent.standard and not (spent.move and has_one_action(creature))


def has_whole_turn(creature: Creature) -> bool:
    """A 5-foot step leaves it whole."""
    spent = creature.actions
    return not spent.move and not spent.standard and not has_one_action(creature)


def is_spent(creature: Creature) -> bool:
    spent = creature.actions
    both = (spent.move or spent.standard) if has_one_action(creature) else (spent.move and spent.standard)
    return both and not spent.left


def move_left(creature: Creature) -> int:
    """How far its next move can take it."""
    spent = creature.actions
    if spent.stepped or is_spent(creature):
        return 0
    return spent.left if spent.move and spent.standard else speed_of(creature)


def long_move(creature: Creature) -> int:
    """How far it could charge or withdraw now."""
    spent = creature.actions
    if spent.move or spent.standard or spent.stepped:
        return 0
    return speed_of(creature) * (1 if has_one_action(creature) else 2)


def run_speed(creature: Creature) -> int:
    """How far it can go in a whole turn."""
    if has_one_action(creature) or "sprinting" in creature.stats.stops:
        return speed_of(creature) * (1 if has_one_action(creature) else 2)
    return speed_of(creature) * (FAST_RUN if "run" in creature.stats.can else RUN)


def reach_by(doer: Creature, command: Command) -> int:
    """How far a move of this kind could take it now."""
    if isinstance(command, Move):
        return move_left(doer)
    return long_move(doer) and (run_speed(doer) if isinstance(command, Run) else long_move(doer))


def check_standard(doer: Creature) -> None:
    if not has_standard(doer):
        raise Refusal(f"{doer.name} has taken its action. Move, or end the turn.")


def needs_whole_turn(ability: Ability) -> bool:
    """It can't be cut down to one attack, as a full attack can."""
    deed = ability.deed
    if deed.whole_turn or (isinstance(deed, Feat) and (deed.extra_attacks or (deed.full and deed.to_hit_by))):
        return True
    return deed.attack == "weapon" and len(ability.blows) > 1 and not ability.full


def as_it_fits(doer: Creature, ability: Ability, target: Creature, whole: bool) -> Ability:
    """With only the attacks that reach and, short of the `whole` turn, only the first of those."""
    if not ability.full:
        return ability
    feet = distance(doer, target) - doer.stats.rare.get("reach", 0) if ability.melee else 0
    return _cut(ability, feet, whole, doer.sheet.single.cost)


@lru_cache(maxsize=1024)
def _cut(ability: Ability, feet: int, whole: bool, cost_each: int) -> Ability:
    blows = tuple(each for each in ability.blows if not each.reach or each.reach >= feet) or ability.blows
    if whole and len(blows) == len(ability.blows):
        return ability
    blows = blows if whole else blows[:1]
    cost = min(ability.cost, cost_each * len(blows))
    kept, had = (
        sum(max(1.0, each.dice.mean) for each in some if each.dice) for some in (blows, ability.blows)
    )
    return evolve(
        ability,
        name=blows[0].name.capitalize() if " and " in ability.name and len(blows) == 1 else ability.name,
        blows=blows,
        full=whole,
        cost=cost,
        price=Price(sp=min(cost, ability.price.sp), mp=min(cost, ability.price.mp)),
        force=ability.force * kept / had if had else ability.force,
    )


def as_usable(doer: Creature, ability: Ability, target: Creature) -> Ability:
    """The deed as what is left of the turn allows it. Raises `Refusal` where that is not at all."""
    if ability.deed.swift:
        return ability
    check_standard(doer)
    if ability.sprints:
        raise Refusal("On the line a sprint is a run: say how far.")
    if isinstance(ability.deed, Feat) and ability.deed.charge:
        raise Refusal(f"{ability.name} is made by charging.")
    whole = has_whole_turn(doer)
    if not whole and needs_whole_turn(ability):
        raise Refusal(f"{ability.name} takes the whole turn, and {doer.name} has not that much left.")
    return as_it_fits(doer, ability, target, whole)


def takes_whole_turn(doer: Creature, ability: Ability) -> bool:
    several = len(ability.blows) > 1 or "extra-attacks" in doer.stats.rare
    return (ability.full and several) or needs_whole_turn(ability) or ability.deed.teleports
