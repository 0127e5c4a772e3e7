"""Initiative, rounds and turns (F1)."""

from operator import attrgetter

from engine.events import FightBegan, Log, RoundBegan, Stirred, TurnBegan, TurnLost
from engine.model.creature import FOES, FRESH, PARTY, Creature
from engine.model.sheet import Sheet
from engine.model.situation import Situation
from engine.model.state import State
from engine.rng import roll
from engine.rules.costs.daily import sustain
from engine.rules.creatures.checks import d20, initiative_bonus
from engine.rules.creatures.conditions import alter, let_go, set_role, stopped_by
from engine.rules.creatures.durations import run_clocks, wear_off
from engine.rules.creatures.health import end_last_stand, lose_one_hp, roll_dying_save
from engine.rules.creatures.modifiers import spread_auras
from engine.rules.creatures.targeting import PRESENT, standing
from engine.rules.creatures.triggers import renew
from engine.rules.deeds.landing import fire, run_afflictions
from engine.rules.deeds.resolve import affect
from engine.rules.deeds.terrain import begin_on_ground, wear_patches
from engine.rules.fight.aftermath import end_fight, settle
from engine.rules.fight.arrivals import bring_in_waves, muster
from engine.rules.fight.compelled import acts_against_its_will, run_in_fear
from engine.rules.fight.house_rules import give_up_spent, keep_floors
from engine.rules.fight.opportunity import provoke
from engine.rules.fight.orders import prepare
from engine.rules.fight.pursuit import end_if_out_of_touch
from engine.rules.positions.line import speed_of, take_places
from engine.schema.ground import Ground
from engine.sheets.abilities import fit_feat


def begin_fight(
    state: State, ambush: int | None, log: Log, ground: Ground | None = None, *, together: bool = False
) -> None:
    muster(state)
    prepare(state, ambush, log)
    state.phase, state.outcome, state.ambush, state.ground = "turn", None, ambush, ground
    state.floors, state.begun = (), ()
    state.draw_lots(state.creatures.values())
    if ground:
        take_places(state, state.creatures.values())
    for each in state.creatures.values():
        each.intent = None
        if each.fired or each.marks:
            renew(each, "once-a-round", "once-a-fight")
            each.marks = frozenset()
    spread_auras(state)
    if state.site.sources and state.site.vein >= state.book.rules.strong_vein:
        _stir(state, log)
    rolls = _roll_initiative(state, together)
    state.order, state.place, state.round = tuple([each[0] for each in rolls]), -1, 1
    state.counts, state.delaying = tuple([(id, face + bonus) for id, face, bonus in rolls]), ()
    ambush, anvil = state.ambush, state.book.rules.anvil
    for each in state.creatures.values() if anvil or ambush is not None else ():
        if each.status == "up" and (anvil or each.side != ambush):
            set_role(each, "unready", True, log)
    log.append(
        FightBegan(tuple(rolls), None if ambush is None else "party" if ambush == PARTY else "enemies")
    )
    log.append(RoundBegan(1))
    for id in state.order:
        if "fight-start" in (each := state.creatures[id]).stats.triggers and each.status == "up":
            state.queue("fight-start", each)
    settle(state, log)
    next_turn(state, log)


def _roll_initiative(state: State, together: bool) -> list[tuple[str, int, int]]:
    """Each creature with its die and its bonus, the first to act first."""
    creatures, shared, rolls = [*state.creatures.values()], dict[Sheet, int](), []
    for each in creatures if state.tracked else sorted(creatures, key=attrgetter("lot")):
        if state.tracked and each.status not in PRESENT:
            face = 1
        elif together and each.side and each.sheet in shared:
            face = shared[each.sheet]
        else:
            face = shared[each.sheet] = d20(state, each)
        rolls.append((each.id, face, initiative_bonus(each)))
    return sorted(rolls, key=lambda each: (-each[1] - each[2], -each[2]))


def _stir(state: State, log: Log) -> None:
    """By a strong vein, glowing stones betray an ambush and the animals are changed (L6)."""
    rules = state.book.rules
    if state.ambush is not None:
        state.ambush = None
        log.append(Stirred("glow"))
    animals = [foe for foe in state.sides[FOES] if foe.sheet.kind == "animal"]
    if animals and rules.mutations:
        log.append(Stirred("mutation"))
        for animal in animals:
            mutation = rules.mutations[roll(state, len(rules.mutations)) - 1]
            alter(state, animal, state.book.alterations[mutation], rules.mutation_cost, log)


def end_turn(state: State, creature: Creature, log: Log) -> None:
    if state.phase == "turn":
        if creature.conditions or creature.stats.triggers or creature.grip:
            _close_turn(state, creature, log)
        creature.intent = None
        if state.floors or state.book.rules.spent_foes_give_up:
            _apply_house_rules(state, log)
        if state.ground and state.phase == "turn":
            creature.actions = FRESH
            end_if_out_of_touch(state, log)
        next_turn(state, log)


def _apply_house_rules(state: State, log: Log) -> None:
    if state.floors:
        keep_floors(state, log)
    if state.book.rules.spent_foes_give_up and state.phase == "turn":
        give_up_spent(state, log)
    if state.unsettled:
        settle(state, log)


def _close_turn(state: State, creature: Creature, log: Log) -> None:
    if creature.grip == "stale":
        let_go(state, creature, log, latched_too=False)
    if "turn-end" in creature.stats.triggers:
        fire("turn-end", creature, None, Situation(state, creature), log)
        settle(state, log)
    if not creature.hp:
        end_last_stand(state, creature, log)
    wear_off(state, creature, log)
    if state.unsettled or state.ground:
        settle(state, log)
    spread_auras(state)


def next_turn(state: State, log: Log) -> None:
    """Goes on through the order until someone can act or the fight is over."""
    while state.phase == "turn":
        state.place = place = state.place + 1
        if place == len(state.order):
            _next_round(state, log)
            continue
        creature = state.creatures[state.order[place]]
        if state.ground and state.ground.patches:
            wear_patches(state, creature, log)
        if creature.status not in PRESENT:
            if creature.timing:
                run_clocks(state, creature, log)
                settle(state, log)
            continue
        if state.ambush is not None and creature.side != state.ambush:
            continue
        if begin_turn(state, creature, log):
            return


def _next_round(state: State, log: Log) -> None:
    rules = state.book.rules
    if state.round >= rules.last_round and not state.tracked:
        end_fight(state, "stalemate", log)
        return
    state.round, state.place, state.ambush, state.active = state.round + 1, -1, None, None
    log.append(RoundBegan(state.round))
    if state.waiting:
        bring_in_waves(state, log)
    if state.site.sources and state.round % rules.quake_rounds == 0 and state.site.shaking:
        log.append(Stirred("quake"))
        for creature in standing(state, PARTY) + standing(state, FOES):
            quake = fit_feat(state.book.feats[rules.quake], creature.sheet.training, rules)
            affect(state, creature, quake, [creature], log)
        settle(state, log)


def begin_turn(state: State, creature: Creature, log: Log) -> bool:
    """False if the creature can't act, in which case its turn is over already."""
    if state.begun and creature.id in state.begun:
        return _resume_turn(state, creature, log)
    state.active, state.swift_spent = creature.id, creature.reacted
    creature.guarding = creature.reacted = False
    log.append(TurnBegan(creature.id))
    if creature.fired:
        renew(creature, "once-a-round")
    if state.ground and not _begin_on_the_line(state, creature, log):
        return False
    if (
        creature.status != "up"
        or creature.stats.triggers
        or creature.conditions
        or creature.timing
        or creature.afflictions
        or creature.grip
        or state.may_have_auras
        or state.delaying
    ):
        _upkeep(state, creature, log)
        if state.phase != "turn":
            return False
        if state.tracked:
            return creature.status in PRESENT
        if not creature.able or (creature.stats.situational and acts_against_its_will(state, creature, log)):
            settle(state, log)
            _lose_turn(state, creature, log)
            return False
    state.turns += 1
    return True


def _resume_turn(state: State, creature: Creature, log: Log) -> bool:
    """What is due at its start has been done once already."""
    state.begun, state.active = tuple(id for id in state.begun if id != creature.id), creature.id
    log.append(TurnBegan(creature.id))
    if not (goes_on := creature.able or state.tracked):
        _lose_turn(state, creature, log)
    return goes_on


def _begin_on_the_line(state: State, creature: Creature, log: Log) -> bool:
    """False if that is the end of the fight, or of the creature."""
    creature.actions, creature.opportunities = FRESH, 0
    begin_on_ground(state, creature, log)
    if any(each.condition.provokes for each in creature.conditions) and creature.able and speed_of(creature):
        provoke(state, creature, log)
    if state.unsettled:
        settle(state, log)
    return state.phase == "turn" and creature.status in PRESENT


def _upkeep(state: State, creature: Creature, log: Log) -> None:
    """Durations run down, and then come its own triggers, its foes' auras, its poisons and its dying."""
    dying_of, sunk = creature.fate if creature.dying else False, creature.negative_hp
    if state.delaying:
        state.delaying = tuple(id for id in state.delaying if id != creature.id)
    if creature.timing:
        run_clocks(state, creature, log)
    if creature.conditions:
        set_role(creature, "unready", False, log)
        sustain(state, creature, log)
    creature.grip = creature.grip and "stale"
    if creature.negative_hp and creature.status == "up":
        lose_one_hp(state, creature, log)
    if "turn-start" in creature.stats.triggers:
        fire("turn-start", creature, None, Situation(state, creature), log)
    for foe in state.sides[1 - creature.side] if state.may_have_auras else ():
        if "foe-turn-start" in foe.stats.triggers and foe.status == creature.status == "up":
            fire("foe-turn-start", foe, creature, Situation(state, foe), log)
    if creature.afflictions:
        run_afflictions(state, creature, ("round",), log)
    # A hero who is felled by those triggers makes no save until its next turn, nor one who is still burning.
    if creature.dying and creature.fate is dying_of and creature.negative_hp <= sunk:
        roll_dying_save(state, creature, log)
    if state.unsettled or state.ground:
        settle(state, log)


def _lose_turn(state: State, creature: Creature, log: Log) -> None:
    creature.intent = None
    if creature.status == "up":
        state.turns += 1
        if holding := stopped_by(creature, "actions"):
            log.append(TurnLost(creature.id, holding.id))
        if state.ground and state.phase == "turn" and "flee" in creature.stats.can:
            run_in_fear(state, creature, log)
    if creature.conditions or creature.stats.triggers or creature.grip:
        _close_turn(state, creature, log)
