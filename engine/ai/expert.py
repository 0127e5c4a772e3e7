"""Tries careful's best few choices on fresh dice, a round ahead, and takes the one that turns out best."""

from engine import commands as c
from engine.ai import decide
from engine.ai.careful import answer, careful, choices
from engine.ai.footwork import GUARD
from engine.ai.morale import upper_hand
from engine.ai.options import SWIFT_FIRST, thrift_of
from engine.ai.threat import HORIZON, parts_of, threat
from engine.model.creature import FOES, PARTY, Creature
from engine.model.state import State
from engine.rng import stream
from engine.rules.creatures.targeting import standing
from engine.rules.dispatch import dispatch
from engine.rules.fight.aftermath import is_lost
from engine.rules.fight.leaving import retreat_is_free
from engine.rules.positions.questions import in_front
from engine.schema.fields import TENTHS

CANDIDATES = 4
FACES = ((3, 8, 13, 18), (5, 16, 1, 11))
"""The deed's own d20 in each trial: all candidates face the first row, and the best two the second."""
MAX_STEPS = 10
PLAYOUTS, PLAYOUT_STEPS = 8, 40
TRUST = 0.5
"""The weight of careful's own estimate, which has no noise, beside that of the trials."""
LIFE = 0.3
"""What a hero's life is worth, in victories."""
EASY, MIN_THRIFT = 3.0, 0.2
"""The upper hand at which it hoards points as careful does. The closer the fight, the freer it spends."""
GRIM = 0.3
"""The upper hand below which it thinks of fleeing."""


def expert(state: State, doer: Creature) -> c.Command:
    if state.phase == "reaction":
        return answer(state, doer)
    if doer.omen or doer.fleeing:
        return careful(state, doer, may_leave=False)
    # Its dice come from what is on the table, never from the fight's own generator.
    dice = stream(state.turns, " ".join(str(each.hp) for side in state.sides for each in side))
    edge = upper_hand(state)
    if state.ground:
        # A flight takes rounds here, and can't be tried in one step.
        if isinstance(usual := careful(state, doer), c.Flee | c.Retreat):
            return usual
    elif state.scenario.conduct.runs == "when-losing" and (way_out := _leave(state, edge, dice)):
        return way_out
    thrift = min(thrift_of(state, doer), max(MIN_THRIFT, edge / EASY))
    found = choices(state, doer, CANDIDATES, thrift)
    if not found or found[0][0] > SWIFT_FIRST or edge > 20:
        return found[0][1] if found else usual if state.ground else c.Guard()
    found = [each for each in found if each[0] > found[0][0] / 4]
    if in_front(state, doer):
        found.append((found[-1][0], GUARD if state.ground else c.Guard()))
    if len(found) == 1:
        return found[0][1]
    scores = {command: 0.0 for _, command in found}
    for row, faces in enumerate(FACES):
        for estimate, command in found:
            trials = [
                _trial(state, command, faces, number, dice + row, thrift) for number in range(len(faces))
            ]
            scores[command] += TRUST * estimate + sum(trials) / len(trials)
        found = sorted(found, key=lambda each: -scores[each[1]])[:2]
    return found[0][1]


def _imagined(state: State, dice: int) -> State:
    state = state.copy()
    state.rng = dice
    for each in state.creatures.values():
        each.faces = ()
    return state


def _stand_fast(state: State) -> c.Command:
    doer = state.creatures[state.active or ""]
    return careful(state, doer, may_leave=False) if doer.hero and state.phase == "turn" else decide(state)


def _trial(
    state: State, command: c.Command, faces: tuple[int, ...], number: int, dice: int, thrift: float
) -> float:
    """Plays one choice a round ahead. Each turn has the same dice for every choice, so luck cancels out."""
    dice = stream(dice, str(number))
    doer, state = state.active, _imagined(state, dice)
    for place, each in enumerate(state.sides[PARTY] + state.sides[FOES]):
        each.faces = (faces[(number + place) % len(faces)],)
    dispatch(state, command, [])
    for each in state.creatures.values():
        each.faces = ()
    for _ in range(MAX_STEPS):
        if not state.fighting or (state.active == doer and state.phase == "turn"):
            break
        state.rng = dice ^ (state.place + 1) << 40
        dispatch(state, _stand_fast(state), [])
    return sum([_worth(each, thrift) for each in state.sides[0]]) - sum(
        [_worth(each) for each in standing(state, FOES)]
    )


def _worth(creature: Creature, thrift: float = 1.0) -> float:
    """What a position is worth to a creature's side, in points of health."""
    sheet = creature.sheet
    turn = threat(sheet)
    if creature.status != "up":
        if not creature.hero:
            return 0.0
        return -2.0 * (sheet.hp + turn) if creature.status == "dead" else -turn * (1 + creature.failures)
    share = creature.hp / creature.max_hp
    if creature.hero:
        value: float = (sheet.hp + HORIZON * turn) * (0.25 + 0.75 * share**0.7)
        points = (creature.sp + creature.mp) * 0.3 * (1 + sheet.level / 6) + 0.45 * creature.ap / TENTHS
        value += thrift * (points - 4 * len(creature.used))
        value -= 4 * creature.casting_record.overcasts
    else:
        value = creature.hp + HORIZON * turn * (0.5 + 0.5 * share) * (1.8 if creature.omen else 1)
        value += 0.4 * min(creature.sp, 10) + 0.4 * creature.ap / TENTHS
    for active in creature.conditions:
        condition = active.condition
        each = condition.worth * turn + abs(parts_of(sheet, condition)[1])
        value += each * min(active.rounds or 2, 2) * (1 if condition.boon else -1)
    for held in creature.alterations:
        value += 2 * held.alteration.worth * turn * (1 if held.alteration.helpful else -1)
    return value


def _leave(state: State, edge: float, dice: int) -> c.Command | None:
    """Where things look bad, it plays the fight to its end a few times before it gives up."""
    free = edge < 1 and retreat_is_free(state)
    if not free and (edge > GRIM or not any(hero.hurt for hero in state.heroes)):
        return None
    way_out = c.Retreat() if free else c.Flee()
    staying = leaving = 0.0
    for number in range(PLAYOUTS):
        stayed, left = (_imagined(state, stream(dice, f"playout {number}")) for _ in range(2))
        dispatch(left, way_out, [])
        for _ in range(PLAYOUT_STEPS):
            if stayed.fighting:
                dispatch(stayed, _stand_fast(stayed), [])
        staying += (stayed.outcome == "victory") - LIFE * heroes_lost(stayed)
        leaving -= LIFE * heroes_lost(left)
        if staying > leaving + 1:
            return None
    return way_out if leaving > staying else None


def heroes_lost(state: State) -> int:
    return sum(is_lost(state, hero) for hero in state.heroes)
