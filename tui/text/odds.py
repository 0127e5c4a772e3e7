"""The chances of one deed against one creature, in words."""

from collections.abc import Sequence

from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.queries.forecast import Forecast
from engine.rules.creatures.conditions import immune_to
from engine.schema.effects import AbilityDamage, EnergyDrain, Heal, Transform
from tui.text.words import percent, span


def why_futile(seen: Forecast) -> str:
    """Why the deed would do nothing to this target, however the dice fell, or nothing."""
    if seen.immune:
        return "immune"
    return "no effect on this one" if seen.beyond else ""


def chance_words(hits: Sequence[float]) -> str:
    """`60%` where all agree, `60/35%` for a few that differ, and `10–60%` for many."""
    chances = [
        percent(each).removesuffix("%") for each in (hits if len(hits) <= 4 else (min(hits), max(hits)))
    ]
    return f"{chances[0] if len(set(chances)) == 1 else ('/' if len(hits) <= 4 else '–').join(chances)}%"


def odds_words(seen: Forecast, ability: Ability, target: Creature) -> str:
    if futile := why_futile(seen):
        return futile
    parts = [f"{percent(seen.through)} past resistance"] if seen.through < 1 else []
    if seen.hits:
        chances = [percent(each) for each in seen.hits]
        same = len(set(chances)) == 1
        parts.append(f"{chance_words(seen.hits)} to hit{' each' if same and len(chances) > 1 else ''}")
    if seen.unsaved is not None:
        parts.append(
            f"{percent(seen.unsaved)} "
            f"{'save fails' if ability.payload and ability.payload.save else 'to succeed'}"
        )
    if seen.high or (ability.force and not seen.slays and not seen.effects):
        parts.append(f"{span(seen.low, seen.high)} damage")
    if seen.fells > 1e-9:
        parts.append(f"{percent(seen.fells)} to {'fell' if target.hero and not seen.slays else 'kill'}")
    for effect in seen.effects:
        if isinstance(effect, Transform) and target.has(effect.condition):
            into = target.sheet.book.conditions[effect.into] if effect.into else None
            if into and immune_to(target, into):
                parts.append(f"immune to {into.name.lower()}")
            else:
                parts.append(effect.text.lower().rstrip("."))
        elif isinstance(effect, AbilityDamage):
            parts.append(f"{effect.dice} {effect.ability.upper()}")
        elif isinstance(effect, EnergyDrain):
            parts.append("drains levels")
        elif isinstance(effect, Heal):
            parts.append(
                f"at {target.hit_points}/{target.max_hp} HP"
                + ("; healed once today, so HP only" if target.healed else "")
            )
    return ", ".join(parts)
