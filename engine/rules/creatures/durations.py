"""How conditions run out: by their bearer's turns, or by the initiative count on which they began (P5)."""

from attrs import evolve

from engine.events import Log, Ruled
from engine.model.creature import ActiveCondition, Creature, Fate
from engine.model.state import State
from engine.rules.creatures.checks import saves
from engine.rules.creatures.conditions import remove_conditions
from engine.rules.creatures.lasting_harm import settle_body
from engine.rules.creatures.modifiers import refresh_after_gain


def wear_off(state: State, creature: Creature, log: Log) -> None:
    """After its turn, the conditions that count its turns run down, and it may shake some off."""
    kept, ended = [], []
    for each in creature.conditions:
        counts = each.rounds and not each.clock
        if (counts and each.rounds == 1) or (
            (shake := each.shaken_by) and saves(state, creature, shake, each.dc, "shake", log)
        ):
            ended.append(each)
        kept.append(each.timed(each.rounds - 1, "") if counts and each.rounds else each)
    creature.conditions = tuple(kept)
    if ended:
        end_conditions(state, creature, ended, log)


def run_clocks(state: State, whose: Creature, log: Log) -> None:
    """As a creature's place in the order comes round, the printed durations that began there run down."""
    whose.timing = False
    for creature in state.creatures.values():
        if creature.conditions and (
            timed := [each for each in creature.conditions if each.clock == whose.id and each.rounds]
        ):
            creature.conditions = tuple(
                each.timed(each.rounds - 1, whose.id) if each.rounds and each.clock == whose.id else each
                for each in creature.conditions
            )
            whose.timing |= any(each.rounds != 1 for each in timed)
            if ended := [each for each in timed if each.rounds == 1]:
                end_conditions(state, creature, ended, log)
        if creature.notes:
            _run_notes(creature, whose, log)


def _run_notes(creature: Creature, whose: Creature, log: Log) -> None:
    kept = []
    for note in creature.notes:
        if note.clock != whose.id or not note.rounds:
            kept.append(note)
        elif note.rounds > 1:
            kept.append(evolve(note, rounds=note.rounds - 1))
            whose.timing = True
        else:
            log.append(Ruled(creature.id, note.text, "over"))
    creature.notes = tuple(kept)


def end_conditions(state: State, creature: Creature, ended: list[ActiveCondition], log: Log) -> None:
    ids = [each.condition.id for each in ended]
    remove_conditions(creature, lambda each: each.condition.id in ids, log)
    for each in ended:
        if (then := each.condition.then) and (each.upkeep or not each.printed) and not creature.has(then):
            sequel = state.book.conditions[then]
            creature.conditions += (
                ActiveCondition(sequel, sequel.rounds, state.book.rules.shake_dc, creature.id),
            )
    refresh_after_gain(state, creature)
    if creature.hp_shift:
        settle_body(state, creature, Fate(None, "wounds"), log)
