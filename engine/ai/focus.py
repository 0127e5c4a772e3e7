"""The foe that a plan would rather go for."""

from engine.ai.threat import threat
from engine.model.creature import LOT_MASK, Creature
from engine.model.state import State
from engine.names import slug
from engine.rules.fight.pursuit import fighting
from engine.rules.positions.questions import distance


def picked(state: State, doer: Creature, whom: str, among: list[Creature]) -> list[Creature]:
    """Those of them that a word means, likeliest first. A name without its number means any of that name."""
    among = sorted(among, key=lambda each: (distance(state, doer, each), doer.lot * each.lot & LOT_MASK))
    match whom:
        case "nearest":
            return among
        case "weakest":
            return sorted(among, key=lambda each: each.hp)
        case "strongest":
            return sorted(among, key=lambda each: -threat(each.sheet) * each.max_hp)
        case "casters":
            return [each for each in among if _casts(each)]
        case "attacker":
            return [each for each in among if each.id == doer.hurt_by]
    named = [each for each in among if whom in (each.id, slug(each.sheet.profile.name))]
    return sorted(named, key=lambda each: each.id != whom)


def _casts(creature: Creature) -> bool:
    return any(
        each.casting and each.casting.level and not each.item for each in creature.sheet.abilities.values()
    )


def focus_of(state: State, doer: Creature) -> Creature | None:
    """By the first `focus` line that anyone fits."""
    for line in doer.sheet.profile.plan:
        if line.focus and (found := picked(state, doer, line.focus, fighting(state, 1 - doer.side))):
            return found[0]
    return None
