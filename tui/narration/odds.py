"""The chances of one deed against one creature, in words."""

from engine import State
from engine.creatures.creature import Creature
from engine.creatures.health import reactions
from engine.creatures.sheet import Ability
from engine.deeds.effects import shrugs_off, touches
from engine.deeds.forecast import outlook
from engine.rulebook.effects import Damage, Heal
from tui.narration.words import (
    percent,
    span,
)


def odds_words(state: State, doer: Creature, ability: Ability, target: Creature) -> str:
    seen, payload = outlook(state, doer, ability, target), ability.payload
    effects = payload.effects if payload else ()
    if payload and not any(blow.dice for blow in ability.blows):
        if shrugs_off(payload, target):
            return "immune"
        if not any(touches(effect, target) for effect in effects):
            return "no effect on this one"
    parts = [f"{percent(seen.through)} past resistance"] * (seen.through < 1)
    if seen.hit is not None:
        parts.append(f"{percent(seen.hit)} to hit{' each' * (len(ability.blows) > 1)}")
    if seen.unsaved is not None:
        parts.append(f"{percent(seen.unsaved)} unsaved")
    if seen.high or (ability.force and not seen.slays):
        parts.append(f"{span(seen.low, seen.high)} damage")
    if seen.fells > 1e-9:
        parts.append(f"{percent(seen.fells)} to {'fell' if target.hero and not seen.slays else 'kill'}")
    for effect in effects:
        if isinstance(effect, Damage):
            parts += [reaction.text.lower().rstrip(".") for _, reaction in reactions(target, effect.type)]
        elif isinstance(effect, Heal):
            parts.append(
                f"at {target.hp}/{target.sheet.hp} HP" + "; healed once today, so HP only" * target.healed
            )
    return ", ".join(parts)
