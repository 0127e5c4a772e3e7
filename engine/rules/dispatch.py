"""The state machine: the modes of play, and the commands that are legal in each.

camp ──fight──▶ turn ◀──counter, pass──▶ reaction
 ▲               │ (victory, defeat, retreat, flee, stalemate)
 └────camp────── over
"""

from collections.abc import Callable

from engine import commands as c
from engine.errors import Refusal
from engine.events import Log
from engine.model.creature import Creature
from engine.model.state import Mode, State
from engine.rules import gm, tracking
from engine.rules.camp import day, rest, study
from engine.rules.creatures.modifiers import spread_auras
from engine.rules.fight import actions, leaving, moving
from engine.rules.fight.orders import note_followed
from engine.rules.magic import crystals, improvising, mythic
from engine.rules.movement.allowance import check_standard
from engine.rules.validation import check_fields
from engine.schema.book import Rulebook

TURN: tuple[Mode, ...] = ("turn",)
REACTION: tuple[Mode, ...] = ("reaction",)
CAMP: tuple[Mode, ...] = ("camp",)
OVER: tuple[Mode, ...] = ("over",)


Handlers = dict[type[c.Command], tuple[tuple[Mode, ...], Callable[..., None]]]

MAX_STEPS = 6
STANDARD = frozenset({c.Guard, c.Eat, c.Attempt, c.Parley, c.Reverse, c.Charge, c.Draw})
"""Standard actions that are neither a feat nor a spell (G3)."""


def _in_turn(state: State, doer: Creature, command: c.InTurn, log: Log) -> None:
    turn, (first, *later) = state.turns, command.steps
    fired, told = doer.fired, len(log)
    if command.planned:
        if command.planned[0] not in range(len(doer.sheet.profile.plan)):
            raise Refusal(f"{doer.name} has no such line in its plan.")
        note_followed(doer, *command.planned, log)
    try:
        dispatch(state, first, log)
    except Refusal:
        doer.fired = fired
        del log[told:]
        raise
    for step in later:
        if state.phase != "turn" or state.turns != turn or state.active != doer.id:
            return
        try:
            dispatch(state, step, log)
        except Refusal:
            return


CREATURE_COMMANDS: Handlers = {
    c.Use: (TURN + CAMP, actions.use),
    c.Cast: (TURN + CAMP, actions.cast),
    c.Attempt: (TURN + CAMP, actions.attempt),
    c.Eat: (TURN + CAMP, actions.eat),
    c.Improvise: (TURN + CAMP, improvising.improvise),
    c.Compose: (TURN + CAMP, improvising.cast_recipe),
    c.Favourite: (TURN + CAMP, improvising.keep_favourite),
    c.Reverse: (TURN + CAMP, improvising.reverse),
    c.Charge: (TURN + CAMP, crystals.charge_crystal),
    c.Draw: (TURN + CAMP, crystals.draw_crystal),
    c.MageStrike: (TURN, mythic.mage_strike),
    c.Guard: (TURN, actions.guard),
    c.Move: (TURN, moving.move),
    c.Withdraw: (TURN, moving.withdraw),
    c.Run: (TURN, moving.run),
    c.ChargeAt: (TURN, moving.charge_at),
    c.InTurn: (TURN, _in_turn),
    c.End: (TURN, actions.end),
    c.Delay: (TURN, actions.delay),
    c.Parley: (TURN, leaving.parley),
    c.Retreat: (TURN, leaving.retreat),
    c.Flee: (TURN, leaving.flee),
    c.Yield: (TURN, leaving.give_up),
    c.Counter: (REACTION, mythic.counter),
    c.Pass: (REACTION, mythic.let_pass),
    c.Meditate: (CAMP, rest.meditate),
    c.Refresh: (CAMP, study.refresh),
    c.Memorise: (CAMP, study.memorise),
    c.Forget: (CAMP, study.forget),
    c.Vigil: (CAMP, study.vigil),
}
TABLE_COMMANDS: Handlers = {
    c.Rest: (CAMP, rest.rest),
    c.Wait: (CAMP, rest.wait),
    c.Carry: (CAMP, rest.carry),
    c.Fight: (CAMP, day.fight_again),
    c.Onward: (CAMP, day.onward),
    c.Camp: (TURN + OVER, rest.make_camp),
    c.Goto: (TURN + CAMP + OVER, rest.goto),
    c.Turn: (TURN + CAMP, gm.give_turn),
    c.Roll: (TURN + REACTION + CAMP + OVER, gm.load_dice),
    c.SetMeter: (TURN + CAMP + OVER, gm.set_meter),
    c.SetCondition: (TURN + CAMP + OVER, gm.set_condition),
    c.SetTemporaryHp: (TURN + CAMP + OVER, gm.set_temporary_hp),
    c.Damage: (TURN + CAMP + OVER, gm.damage),
    c.Heal: (TURN + CAMP + OVER, gm.heal),
    c.Initiative: (TURN, gm.set_initiative),
    c.Expend: (TURN + CAMP + OVER, gm.expend),
    c.SetKit: (TURN + CAMP + OVER, gm.set_kit),
    c.Grant: (TURN + CAMP + OVER, gm.grant),
    c.Add: (TURN + CAMP, gm.add),
    c.Put: (TURN, gm.put_at),
    c.Remove: (TURN + CAMP, gm.remove),
    c.Adjust: (TURN + CAMP + OVER, gm.adjust),
    c.Act: (TURN + CAMP, tracking.act),
    c.Pay: (TURN + CAMP + OVER, tracking.pay),
    c.Sap: (TURN + CAMP + OVER, tracking.sap_or_restore),
    c.Note: (TURN + CAMP + OVER, tracking.note),
    c.Hide: (TURN + CAMP + OVER, tracking.hide),
    c.Rename: (TURN + CAMP + OVER, tracking.rename),
    c.Ley: (TURN + CAMP + OVER, tracking.set_ley),
}
WRONG_PHASE: dict[Mode, str] = {
    "turn": "That cannot be done in the middle of a fight.",
    "reaction": "A spell hangs in the air: answer with counter or pass first.",
    "camp": "That cannot be done at camp.",
    "over": "The fight is over; make camp to go on.",
}


COMMANDS = frozenset({*CREATURE_COMMANDS, *TABLE_COMMANDS, c.Auto})


def check_command(command: c.Command, book: Rulebook) -> None:
    """Raises `Refusal` for what no state would accept, since any program may build a command."""
    if type(command) not in COMMANDS:
        raise Refusal(f"{command!r:.80} is no command of the game's.")
    if not isinstance(command, c.InTurn):
        check_fields(command, book)
        return
    if not isinstance(command.steps, tuple) or not 0 < len(command.steps) <= MAX_STEPS:
        raise Refusal(f"InTurn takes a tuple of 1 to {MAX_STEPS} steps.")
    planned = command.planned
    if planned is not None and (not isinstance(planned, tuple) or [*map(type, planned)] != [int, int]):
        raise Refusal("InTurn's planned is two whole numbers, or None.")
    for step in command.steps:
        if type(step) not in CREATURE_COMMANDS or isinstance(step, c.InTurn):
            raise Refusal(f"{step!r:.80} is no step of a turn.")
        check_fields(step, book)


def dispatch(state: State, command: c.Command, log: Log) -> None:
    """Carries out any command but `Auto`, in place. A `Refusal` is raised before anything changes."""
    entry = CREATURE_COMMANDS.get(type(command))
    phases, carry_out = entry or TABLE_COMMANDS[type(command)]
    if state.phase not in phases:
        raise Refusal("There is no spell to answer." if phases == REACTION else WRONG_PHASE[state.phase])
    if entry is None:
        carry_out(state, command, log)
        state.may_have_auras, state.auras_spread = True, None
        spread_auras(state)
        return
    if state.active is None:
        raise Refusal("No hero is on their feet.")
    doer = state.creatures[state.active]
    if state.phase == "camp" and not doer.able:
        raise Refusal(f"{doer.name} is {'helpless' if doer.status == 'up' else doer.status} and cannot act.")
    if state.ground and type(command) in STANDARD:
        check_standard(doer)
    carry_out(state, doer, command, log)
    if state.may_have_auras:
        spread_auras(state)
