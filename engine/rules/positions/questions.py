"""What the rest of the rules ask about position, whether ranks or the line answers."""

from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rules.positions import areas, line, ranks, sight
from engine.schema.fields import STEP


def distance(state: State, one: Creature, other: Creature) -> int:
    return line.distance(one, other) if state.ground else ranks.distance(state, one, other)


def out_of_reach(state: State, doer: Creature, ability: Ability, target: Creature) -> str:
    """Why the deed can't get from one to the other, or nothing."""
    if not state.ground:
        return ranks.out_of_reach(state, doer, ability, target)
    picked_out = (
        state.ground.patches and ability.deed.area == "one" and not ability.blows and not ability.melee
    )
    if picked_out and target.id and target.side != doer.side and not sees(state, doer, target):
        return f"{doer.name} cannot see {target.name}."
    return line.out_of_reach(state, doer, ability, target)


def in_melee_reach(state: State, doer: Creature, other: Creature) -> bool:
    if state.ground:
        return line.distance(doer, other) <= (line.reach_of(doer) or STEP)
    if doer.side == other.side:
        return doer.rank == other.rank
    return ranks.in_front(state, doer) and ranks.in_front(state, other)


def nearest(state: State, doer: Creature, foes: list[Creature]) -> list[Creature]:
    """Those of them who are in the front rank, or else all. On the line, those who are least far."""
    if not state.ground:
        return [foe for foe in foes if foe.rank == "front"] or foes
    least = min([line.distance(doer, foe) for foe in foes], default=0)
    return [foe for foe in foes if line.distance(doer, foe) == least]


def side_by_side(state: State, one: Creature, other: Creature) -> bool:
    return line.distance(one, other) <= STEP if state.ground else one.rank == other.rank


def in_front(state: State, creature: Creature) -> bool:
    """On the line nobody has a rank to stand behind."""
    return state.ground is not None or ranks.in_front(state, creature)


def within(state: State, one: Creature, other: Creature, radius: int | None) -> bool:
    """Whether an aura gets from one to the other. In ranks every aura covers the field."""
    if not state.ground:
        return True
    return line.distance(one, other) <= (state.book.rules.aura_radius if radius is None else radius)


def under(state: State, doer: Creature, ability: Ability, target: Creature) -> list[Creature]:
    """Everyone in the area of a deed."""
    return areas.under(state, doer, ability, target) if state.ground else ranks.under(state, ability, target)


def flanks(state: State, doer: Creature, target: Creature) -> bool:
    return state.flanking or (state.ground is not None and line.flanks(state, doer, target))


def concealed(state: State, viewer: Creature, target: Creature) -> bool:
    return state.ground is not None and sight.concealment(state, viewer, target) > 0


def sees(state: State, viewer: Creature, target: Creature) -> bool:
    return not state.ground or sight.concealment(state, viewer, target) < sight.UNSEEN


def cover_bonus(state: State, target: Creature, against: Creature) -> int:
    """To a Reflex save."""
    return sight.COVER_REFLEX if state.ground and sight.has_cover(state, target, against) else 0
