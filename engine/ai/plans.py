"""Following a plan: the first line whose clauses hold and whose order can be carried out."""

import re
from collections.abc import Iterator

from engine import commands as c
from engine.ai.appraisals import worth_of_aim
from engine.ai.brute import command_for
from engine.ai.focus import focus_of, picked
from engine.ai.intents import on_its_turn
from engine.ai.line_options import Weighing
from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.situation import Situation
from engine.model.state import State
from engine.names import slug
from engine.queries.approach import parts_of, usual_way
from engine.queries.quoting import refusal_of
from engine.rules.costs.price import try_quote
from engine.rules.creatures.facts import all_hold
from engine.rules.creatures.targeting import PRESENT, natural_targets
from engine.rules.fight.orders import deeds_named, has_begun, is_pointless, mark_of
from engine.rules.fight.pursuit import fighting
from engine.schema.plans import Order, PlanLine

BARE: dict[str, c.Command] = {
    "guard": c.Guard(),
    "eat": c.Eat(),
    "end": c.End(),
    "flee": c.Flee(),
    "retreat": c.Retreat(),
    "yield": c.Yield(),
}
GAITS: dict[str, type[c.Move] | type[c.Withdraw] | type[c.Run]] = {
    "move": c.Move,
    "withdraw": c.Withdraw,
    "run": c.Run,
}
ANYONE = ("", "ally", "foe", "it", "them")
"""Words that leave the target to the line's clauses, and then to the tactics."""


def by_plan(state: State, doer: Creature) -> c.InTurn | None:
    """Each order is followed once a turn at most. None leaves the rest of the turn to the tactics."""
    if state.active != doer.id or state.phase != "turn":
        state, doer = on_its_turn(state, doer, swift_spent=False)
        doer.fired = tuple(each for each in doer.fired if each[0] != "once-a-round")
    for number, line in enumerate(doer.sheet.profile.plan):
        begun = has_begun(doer, number)
        if line.before or not line.orders or (line.once and not begun and mark_of(number) in doer.fired):
            continue
        if (matched := _matched(state, doer, line)) is None and not begun:
            continue
        done = [n for n in range(len(line.orders)) if mark_of(number, n) in doer.fired]
        for place in range(max(done, default=-1) + 1, len(line.orders)):
            for command in _commands(state, doer, line.orders[place], matched or []):
                if not refusal_of(state, command):
                    return c.InTurn(parts_of(command), (number, place))
    return None


def _matched(state: State, doer: Creature, line: PlanLine) -> list[Creature] | None:
    """Those whom its clauses are true of, or None if any clause fails."""
    found = []
    for clause in line.clauses:
        among = {
            "self": [doer],
            "ally": [each for each in state.sides[doer.side] if each.status in PRESENT],
            "foe": fighting(state, 1 - doer.side),
        }[clause.subject]
        if clause.name or (
            clause.subject == "foe" and clause.test.fact == "standing" and clause.test.negated
        ):
            present = [each for side in state.sides for each in side if each.status in PRESENT]
            foes = [each for each in present if each.side != doer.side]
            among = picked(state, doer, clause.name, present) if clause.name else foes
        fitting = [each for each in among if all_hold([clause.test], doer, each, Situation(state, doer))]
        if len(fitting) < clause.least or (fitting and not clause.least):
            return None
        found += fitting if clause.test.fact != "round" else []
    return found


def _commands(state: State, doer: Creature, order: Order, matched: list[Creature]) -> Iterator[c.Command]:
    """Ways to carry an order out, best first."""
    verb, words, foes = order.verb, order.words, fighting(state, 1 - doer.side)
    if verb in BARE:
        yield BARE[verb]
    elif verb == "improvise":
        yield c.Improvise(" ".join(words))
    elif verb == "fly":
        yield c.Move(0, abs(int(words[0])))
    elif verb == "move" and words[0] == "to":
        everyone = foes + [each for each in state.sides[doer.side] if each.status in PRESENT]
        whom = slug(" ".join(words[1:]))
        near = _meant(state, doer, whom, foes, matched) or picked(state, doer, whom, everyone)
        yield from (c.Move(to=each.id) for each in near)
    elif verb in GAITS:
        yield GAITS[verb](int(words[0]), abs(int(words[1])) if words[1:] else None)
    elif verb == "charge":
        whom, _, feat = " ".join(words).partition("with ")
        yield from (
            c.ChargeAt(each.id, slug(feat) or None) for each in _meant(state, doer, slug(whom), foes, matched)
        )
    elif verb == "parley":
        yield from (c.Parley(each.id) for each in _meant(state, doer, slug(" ".join(words)), foes, matched))
    else:
        abilities, whom = deeds_named(doer.sheet, words)
        for ability in abilities:
            price = try_quote(state, doer, ability)
            if price and not price.overcast and price.hp < max(1, doer.hp):
                yield from _deed(state, doer, ability, whom, matched, words[-1])


def _meant(
    state: State, doer: Creature, whom: str, among: list[Creature], matched: list[Creature]
) -> list[Creature]:
    if whom in ("self", "me"):
        return [doer]
    if whom not in ANYONE:
        return picked(state, doer, whom, among)
    ids = {each.id for each in matched}
    among, focus = [each for each in among if each.id in ids] or among, focus_of(state, doer)
    return sorted(picked(state, doer, "nearest", among), key=lambda each: each is not focus)


def _deed(
    state: State, doer: Creature, ability: Ability, whom: str, matched: list[Creature], last_word: str
) -> Iterator[c.Command]:
    if (
        whom.startswith("at-")
        and whom[3:].isdecimal()
        and len(whom) < 9
        and re.fullmatch(r"[+-]?[0-9]+", last_word)
    ):
        yield (c.Cast if ability.casting else c.Use)(ability.id, at=int(last_word))
        return
    among = [
        each
        for each in natural_targets(state, doer, ability)
        if each.side == doer.side or each.status == "up" or any(each is one for one in matched)
    ]
    if ability.item == "potion" and ability.deed.aim == "ally":  # a plan may have it handed over
        among = [each for each in state.sides[doer.side] if each.status in PRESENT]
    targets = _meant(state, doer, whom.removeprefix("at-"), among, matched)
    if whom in ANYONE and all(each.side == doer.side or each.status == "up" for each in matched):
        if state.ground and ability.deed.area != "one" and ability.deed.aim == "foe" and ability.payload:
            # Where to aim it so that no friend is caught is the tactics' to say.
            yield from (command for _, command in Weighing(state, doer, 1, 0.0, only=ability).choices)
            if ability.force:
                return
        focus = focus_of(state, doer)
        targets.sort(key=lambda each: (each is not focus, -worth_of_aim(state, doer, ability, each)))
    for target in (each for each in targets if not is_pointless(ability, each)):
        if not state.ground:
            yield command_for(ability, target)
        elif way := usual_way(state, doer, ability, target):
            yield way.command(command_for(ability, target), target)
