"""The step from one state to the next."""

from attrs import frozen

from engine import commands as c
from engine.ai import decide, declare_intents
from engine.errors import Refusal
from engine.events import Event, Log
from engine.model.state import Scenario, State
from engine.rng import stream
from engine.rules.camp import rest
from engine.rules.dispatch import WRONG_PHASE, check_command, dispatch
from engine.rules.fight.turns import begin_fight


@frozen
class Step:
    state: State
    events: tuple[Event, ...]


def begin(scenario: Scenario, seed: int) -> Step:
    """The opening position: the first turn of the fight, or camp if there are no enemies."""
    creatures = {each.id: each.copy() for each in scenario.party + scenario.enemies}
    state = State(scenario, scenario.book, scenario.site, stream(seed, "fight"), creatures)
    log: Log = []
    if scenario.enemies:
        begin_fight(state, scenario.ambush, log, scenario.ground)
        if state.book.rules.binding_intents:
            declare_intents(state)
    else:
        rest.pick_active_hero(state)
    return Step(state, tuple(log))


def step(state: State, command: c.Command) -> Step | Refusal:
    """What a command leads to, or why it can't be done. `state` itself never changes."""
    try:
        return step_or_raise(state, command)
    except Refusal as refusal:
        return refusal.with_traceback(None)


def step_or_raise(state: State, command: c.Command) -> Step:
    """`step`, but a `Refusal` is raised."""
    check_command(command, state.book)
    after, log = state.copy(), list[Event]()
    apply(after, command, log)
    return Step(after, tuple(log))


def apply(state: State, command: c.Command, log: Log) -> None:
    """`step` in place, for callers that copy once a fight. A `Refusal` is raised before anything changes."""
    if type(command) is not c.Auto:
        dispatch(state, command, log)
    else:
        _play_turn(state, log)
    if state.book.rules.binding_intents:
        declare_intents(state)


def _play_turn(state: State, log: Log) -> None:
    if state.phase == "over":
        raise Refusal(WRONG_PHASE["over"])
    # Auto plays on through a swift action or a move, to the end of the turn.
    before = state.phase, state.active, state.turns
    dispatch(state, decide(state), log)
    while state.phase == "turn" and (state.phase, state.active, state.turns) == before:
        dispatch(state, decide(state), log)
