"""What a tracker's entry is filled in with: a creature's likely deed, and whom it is for."""

from attrs import evolve

from engine import commands as c
from engine.ai import plan
from engine.model.creature import Creature
from engine.model.state import State
from engine.rules.creatures.targeting import covered, standing
from engine.rules.tracking import deeds_of


def likely_deed(state: State, doer: Creature) -> c.Act | None:
    """What tactics would have it do now, or else its hardest attack on the first foe who stands."""
    played = evolve(state.copy(), tracked=False, active=doer.id, swift_spent=True)
    twin, foes = played.creatures[doer.id], standing(played, 1 - doer.side)
    command = plan(played, twin) if foes and twin.able and played.fighting else None
    command = command.steps[0] if isinstance(command, c.InTurn) else command
    if isinstance(command, c.Use | c.Cast):
        ability = twin.sheet.abilities.get(command.feat if isinstance(command, c.Use) else command.spell)
        if ability and not ability.sprints:
            targets = covered(played, twin, ability, played.creatures[command.target or doer.id])
            return c.Act(doer.id, ability.id, tuple(each.id for each in targets))
    return c.Act(doer.id, doer.sheet.attacks[0].id, (foes[0].id,)) if foes and doer.sheet.attacks else None


def retargeted(state: State, act: c.Act, deed: str) -> tuple[str, ...]:
    """Whom another of its deeds would be aimed at: the same creatures, if it is meant for their side."""
    doer = state.creatures[act.name]
    ability = deeds_of(doer)[deed]
    if ability.deed.aim != "foe":
        return (doer.id,)
    foes = [id for id in act.targets if state.creatures[id].side != doer.side]
    foes = foes or [each.id for each in standing(state, 1 - doer.side)[:1]]
    return tuple(foes[:1] if ability.deed.area == "one" else foes)
