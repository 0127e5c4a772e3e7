"""Whom a deed can be aimed at, and whom it then covers."""

from collections.abc import Sequence
from typing import assert_never

from engine.errors import Refusal
from engine.model.creature import LOT_MASK, Creature
from engine.model.sheet import Ability
from engine.model.situation import Situation
from engine.model.state import MAX_CREATURES, State
from engine.rules.creatures.conditions import room_for
from engine.rules.creatures.facts import all_hold
from engine.rules.creatures.modifiers import spreads
from engine.rules.positions.questions import in_melee_reach, out_of_reach, under
from engine.schema.effects import Alter, Summon

PRESENT = ("up", "down")


def standing(state: State, side: int) -> list[Creature]:
    return [each for each in state.sides[side] if each.status == "up"]


def in_reach(state: State, doer: Creature, melee: bool) -> list[Creature]:
    """The standing foes that an attack could be aimed at."""
    foes = standing(state, 1 - doer.side)
    return [foe for foe in foes if in_melee_reach(state, doer, foe)] if melee else foes


def drawn_by_lot(doer: Creature, candidates: Sequence[Creature]) -> Creature:
    """One of several equal targets. Each doer has its own pick, which holds for the whole fight."""
    if len(candidates) == 1:
        return candidates[0]
    lot, drawn, least = doer.lot, candidates[0], LOT_MASK + 1
    for each in candidates:  # `min` with a key takes twice as long
        if (number := lot * each.lot & LOT_MASK) < least:
            drawn, least = each, number
    return drawn


def front_foe(state: State, doer: Creature) -> Creature | None:
    """`drawn_by_lot` among the foes who stand in the front rank. Most turns ask, so the order is kept."""
    if (foes := state.foes_by_lot.get(doer.id)) is None:
        lot, foes = doer.lot, state.sides[1 - doer.side]
        foes = state.foes_by_lot[doer.id] = sorted(foes, key=lambda each: lot * each.lot & LOT_MASK)
    for each in foes:
        if each.status == "up" and each.rank == "front":
            return each
    return None


def check_aim(state: State, doer: Creature, ability: Ability, target: Creature) -> None:
    if (
        ability.plain
        and target.status == "up"
        and doer.rank == target.rank == "front"
        and target.side != doer.side
        and not (state.ground or doer.stats.stops or target.stats.stops)
        and state.phase == "turn"
    ):
        return  # Most blows go from one front rank to the other, and need no asking.
    aim = ability.deed.aim
    if aim == "dead":
        _check_revival(target)
    elif target.status not in PRESENT:
        raise Refusal(f"{target.name} is {'dead' if target.status == 'dead' else 'out of the fight'}.")
    if target.side != doer.side:
        if state.phase == "camp":
            raise Refusal(f"{target.name} is not at the camp.")
    elif target is doer and ability.deed.attack == "weapon":
        raise Refusal(f"{ability.name} needs a target other than {doer.name}.")
    if reason := out_of_reach(state, doer, ability, target):
        raise Refusal(reason)
    if (ability.deed.requires or doer.stats.stops or target.stats.stops) and (
        reason := barred(state, doer, ability, target)
    ):
        raise Refusal(reason)
    if aim == "self" and target is not doer and not ability.deed.teleports:
        raise Refusal(f"{ability.name} works only on {doer.name}.")
    if ability.payload and ability.deed.area == "one":
        for effect in ability.payload.effects:
            if isinstance(effect, Alter) and not room_for(
                state, target, state.book.alterations[effect.alteration]
            ):
                raise Refusal(f"{target.name} can hold no more helpful alterations; reverse one first.")
            if isinstance(effect, Summon) and not room_to_summon(state, doer):
                raise Refusal("No more creatures can be summoned to this side.")


def barred(state: State, doer: Creature, ability: Ability, target: Creature) -> str:
    """Why this deed can't be aimed at this target, wherever the two stand, or nothing."""
    tests = ability.deed.requires
    if tests and not all_hold(tests, doer, target, Situation(state, doer, ability.name, ability)):
        needs = " It needs a foe in its hold." if ability.deed.keeps_hold else ""
        return f"{ability.name} cannot be used on {target.name} now.{needs}"
    if "attacks" in doer.stats.stops and ability.deed.aim == "foe" and not ability.casting:
        return f"{doer.name} cannot attack now."
    if target is not doer:
        for inside, outside in (doer, target), (target, doer):
            if "reaching" in inside.stats.stops and not (
                inside is doer
                and any(each.source == outside.id for each in inside.conditions if each.condition.held)
            ):
                return f"{inside.name} is cut off from the rest of the fight."
    return ""


def _check_revival(target: Creature) -> None:
    if target.status != "dead":
        raise Refusal(f"{target.name} is not dead.")
    if target.fate and target.fate.death_effect:
        raise Refusal(f"{target.name} died of a death effect, which revival cannot undo.")


def room_to_summon(state: State, doer: Creature) -> int:
    rules = state.book.rules
    if doer.generation >= rules.chain_depth:
        return 0
    summoned = sum(each.summoned for each in standing(state, doer.side))
    return max(0, min(rules.most_summoned - summoned, MAX_CREATURES - len(state.creatures)))


def covered(
    state: State, doer: Creature, ability: Ability, target: Creature, hd_pool: int | None = None
) -> list[Creature]:
    """Everyone under a deed that is aimed at `target`. A pool of Hit Dice that is not given is its mean."""
    if ability.deed.area == "one" and not spreads(state, doer, ability):
        return [target] if target.id else []
    found = [
        each
        for each in under(state, doer, ability, target)
        if each.status in PRESENT and ("reaching" not in each.stats.stops or each is target)
    ]
    if ability.hd_pool is None:
        return found
    left, within = int(ability.hd_pool.mean) if hd_pool is None else hd_pool, []
    for each in sorted(found, key=lambda each: each.sheet.hd):
        if each.status == "up" and each.stats.immune.isdisjoint(ability.deed.tags) and each.sheet.hd <= left:
            left -= each.sheet.hd
            within.append(each)
    return within


def natural_targets(state: State, doer: Creature, ability: Ability) -> list[Creature]:
    """Those whom the deed is meant for. The rules allow others, such as a fireball on a friend."""
    match aim := ability.deed.aim:
        case "self":
            return [doer]
        case "ally" if ability.item == "potion" and state.fighting:  # one who stands drinks its own
            return [each for each in state.sides[doer.side] if each is doer or each.status == "down"]
        case "ally":
            return [each for each in state.sides[doer.side] if each.status in PRESENT]
        case "dead":
            return [each for each in state.sides[doer.side] if each.status == "dead"]
        case "foe":
            return natural_foes(state, doer)
        case _:
            assert_never(aim)


def natural_foes(state: State, doer: Creature) -> list[Creature]:
    foes = [] if state.phase == "camp" else state.sides[1 - doer.side]
    return [each for each in foes if each.status in PRESENT and "fighting" not in each.stats.stops]


def allowed(state: State, doer: Creature, ability: Ability, target: Creature) -> bool:
    try:
        check_aim(state, doer, ability, target)
    except Refusal:
        return False
    return True
