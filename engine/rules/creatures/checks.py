"""Saves and checks (C1), and the odds of each."""

from engine.events import Log, Purpose, Rolled, Surged
from engine.model.creature import Creature
from engine.model.situation import Situation
from engine.model.state import State
from engine.rng import roll
from engine.rules.creatures.modifiers import added
from engine.rules.positions.questions import cover_bonus
from engine.schema.fields import Attribute, Save

NO_DEXTERITY = -5
"""The modifier of a score of 0, which the helpless have."""
MADE, FAILED, SPARED, UNROLLED = 900, -900, 901, -901
"""In place of a face at a real table: the GM's word on a roll, or a roll that the table has yet to make."""


def d20(state: State, roller: Creature) -> int:
    """The face that the GM entered for this creature, or else a fresh one."""
    if roller.faces:
        face, roller.faces = roller.faces[0], roller.faces[1:]
        return face
    if state.tracked and not roller.side:
        faces, state.table_rolls = state.table_rolls, state.table_rolls[1:]
        return faces[0] if faces else UNROLLED
    return roll(state, 20)


def is_spared(state: State, creature: Creature) -> bool:
    """Whether the GM has said, in place of its next save, that it is out of range."""
    if spared := state.table_rolls[:1] == (SPARED,) and not creature.side and not creature.faces:
        state.table_rolls = state.table_rolls[1:]
    return spared


def save_bonus(creature: Creature, save: Save, now: Situation | None = None) -> int:
    """With no situation, only what always holds counts."""
    stats = creature.stats
    bonus: int = getattr(stats, save) + (stats.dexterity // 2 if save == "ref" else 0)
    if save == "ref" and ("dexterity" in stats.stops or creature.status == "down"):
        bonus += NO_DEXTERITY - creature.sheet.training.modifiers["dex"] - stats.dexterity // 2
    if now is not None and save == "ref" and now.state.ground and now.ability:
        bonus += cover_bonus(now.state, creature, now.doer)
    if now is not None and stats.situational:
        bonus += added(save, creature, None if now.doer is creature else now.doer, now)
    return bonus


def facing_death(state: State, creature: Creature) -> Situation:
    """The situation of a save against a death effect that nobody else causes."""
    return Situation(state, creature, tags=("death",))


def initiative_bonus(creature: Creature) -> int:
    return creature.stats.initiative + creature.stats.dexterity // 2


def check_bonus(creature: Creature, attribute: Attribute) -> int:
    stats = creature.stats
    shift = {"str": stats.strength, "dex": stats.dexterity}.get(attribute, stats.rare.get(attribute, 0))
    return (creature.sheet.scores[attribute] + shift - 10) // 2 + stats.checks


def saves(
    state: State,
    creature: Creature,
    save: Save,
    dc: int,
    purpose: Purpose,
    log: Log,
    now: Situation | None = None,
) -> bool:
    face, bonus = d20(state, creature), save_bonus(creature, save, now or Situation(state, creature))
    success = face == 20 or (face != 1 and face + bonus >= dc)
    own_dice = state.tracked and not creature.side
    if not success and face != 1 and not own_dice and dc - face - bonus <= (die := surge_die(creature)):
        creature.mythic_power, creature.reacted = creature.mythic_power - 1, True
        log.append(Surged(creature.id, surged := roll(state, die)))
        success = face + (bonus := bonus + surged) >= dc
    cause = now.cause if now and not {"poison", "disease"}.isdisjoint(now.tags) and not now.ability else ""
    log.append(Rolled(creature.id, purpose, save, face, bonus, dc, success, cause))
    return success


def surge_die(creature: Creature) -> int:
    """The sides of the die that it adds to a save that this could rescue, or 0."""
    return creature.stats.rare.get("surge", 0) if creature.mythic_power and not creature.reacted else 0


def chance_to_save(creature: Creature, save: Save, dc: int, now: Situation) -> float:
    bonus, die = save_bonus(creature, save, now), surge_die(creature)
    if not die:
        return save_chance(bonus, dc)
    return sum(save_chance(bonus + face, dc) for face in range(1, die + 1)) / die


def passes(
    state: State, creature: Creature, test: str, bonus: int, dc: int, purpose: Purpose, log: Log
) -> bool:
    """A check, on which a 1 and a 20 are numbers like any other."""
    face = d20(state, creature)
    success = face + bonus >= dc
    log.append(Rolled(creature.id, purpose, test, face, bonus, dc, success))
    return success


def check_chance(bonus: int, dc: int) -> float:
    return max(0, min(20, 21 - dc + bonus)) / 20


def save_chance(bonus: int, dc: int) -> float:
    """For attacks too: a 1 always fails and a 20 always succeeds."""
    return max(1, min(19, 21 - dc + bonus)) / 20
