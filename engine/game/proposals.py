"""At a real table: what an entry would do, as far as the next roll that a player has to make."""

from collections.abc import Sequence

from attrs import frozen

from engine import commands as c
from engine import events as e
from engine.errors import Refusal
from engine.machine import apply
from engine.model.state import State
from engine.rng import Rng, stream
from engine.rules.creatures.checks import FAILED, MADE, UNROLLED
from engine.rules.creatures.targeting import PRESENT
from engine.rules.dispatch import check_command


@frozen
class DueRoll:
    """`purpose` is a `Rolled` event's, or `initiative`, `attack` or `confirm`."""

    who: str
    purpose: str
    test: str
    bonus: int
    dc: int | None = None
    cause: str = ""

    def face_for(self, total: int) -> int:
        """A player calls out the total, which may hold bonuses that the program knows nothing of."""
        face = max(-99, min(99, total - self.bonus))
        return max(1, min(20, face)) if self.purpose in ("attack", "confirm") else face

    def ruled(self, *, made: bool) -> int:
        if self.purpose in ("attack", "confirm"):
            return max(2, self.face_for(self.dc or 0)) if made else 1
        return MADE if made else FAILED


@frozen
class Proposal:
    """With a roll `due`, `events` stop short of it, and `after` is good only for names."""

    before: State
    commands: tuple[c.Command, ...]
    faces: tuple[int, ...]
    after: State
    events: tuple[e.Event, ...]
    due: DueRoll | None

    def answered(self, face: int) -> "Proposal":
        return propose(self.before, self.commands, (*self.faces, face))

    def rolled(self, salt: int) -> "Proposal":
        """The program rolls for the player. `salt` tells this entry from others with the same dice."""
        return self.answered(1 + Rng(stream(self.before.rng, f"table {salt} {len(self.faces)}")).below(20))


def propose(state: State, commands: Sequence[c.Command], faces: Sequence[int] = ()) -> Proposal:
    """`faces` answer the party's rolls in the order in which they come. Raises `Refusal`."""
    after, log = state.copy(), list[e.Event]()
    after.table_rolls = tuple(faces)
    for command in commands:
        check_command(command, state.book)
        if _fell_meanwhile(command, state, after):
            continue
        apply(after, command, log)
        for at, event in enumerate(log):
            if due := _due(event, log[:at], after):
                return Proposal(state, tuple(commands), tuple(faces), after, tuple(log[:at]), due)
    after.table_rolls = ()
    return Proposal(state, tuple(commands), tuple(faces), after, tuple(log), None)


def try_proposing(state: State, commands: Sequence[c.Command], faces: Sequence[int]) -> Proposal | None:
    try:
        return propose(state, commands, faces)
    except Refusal:
        return None


def _fell_meanwhile(command: c.Command, before: State, now: State) -> bool:
    """One target of a blast may take another with it."""
    was = before.creatures.get(command.name) if isinstance(command, c.Damage) else None
    return was is not None and was.status in PRESENT and now.creatures[was.id].status not in PRESENT


def _due(event: e.Event, earlier: Sequence[e.Event], state: State) -> DueRoll | None:
    match event:
        case e.FightBegan(initiative=rolls):
            bonuses = {id: bonus for id, face, bonus in rolls if face == UNROLLED}
            return next(
                (DueRoll(id, "initiative", "", bonuses[id]) for id in state.creatures if id in bonuses), None
            )
        case e.Rolled(face=face) if face == UNROLLED:
            cause = event.cause or (_last_cause(earlier) if event.purpose == "save" else "")
            return DueRoll(event.who, event.purpose, event.test, event.bonus, event.dc, cause)
        case e.Attacked(face=face, confirm=confirm) if UNROLLED in (face, confirm):
            purpose = "attack" if face == UNROLLED else "confirm"
            return DueRoll(event.who, purpose, event.weapon, event.bonus, event.ac)
    return None


def _last_cause(events: Sequence[e.Event]) -> str:
    for event in reversed(events):
        if isinstance(event, e.Acted | e.Triggered):
            return event.name
        if isinstance(event, e.TurnBegan):
            break
    return ""
