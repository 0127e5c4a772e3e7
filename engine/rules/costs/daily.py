"""Uses a day, which several deeds may share, and which a power may go on spending each round (P9)."""

from engine.events import Log
from engine.model.creature import CastingRecord, Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.rules.creatures.durations import end_conditions


def pool_of(ability: Ability) -> str:
    return ability.deed.draws_on or ability.id


def uses_left(creature: Creature, ability: Ability) -> int | None:
    """How often it can still be done before a long rest, or None where nothing counts that."""
    deed = ability.deed
    if ability.stock is not None:
        return ability.stock - creature.used.count(ability.id)
    if not deed.uses:
        return None
    return max(0, deed.uses - creature.casting_record.casts.get(pool_of(ability), 0)) // deed.spends


def count_use(creature: Creature, ability: Ability) -> None:
    record, pool = creature.casting_record, pool_of(ability)
    casts = {**record.casts, pool: record.casts.get(pool, 0) + ability.deed.spends}
    creature.casting_record = CastingRecord(casts, record.overcasts, record.meditated, record.refreshed)


def sustain(state: State, creature: Creature, log: Log) -> None:
    """As its turn begins, each sustained power takes another use, or ends."""
    for active in [each for each in creature.conditions if each.upkeep]:
        ability = creature.sheet.abilities.get(active.upkeep)
        if ability and creature.status == "up" and uses_left(creature, ability) != 0:
            count_use(creature, ability)
        else:
            end_conditions(state, creature, [active], log)
