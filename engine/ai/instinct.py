"""As an animal or a mindless thing fights: it does its worst to its prey, or to the nearest foe."""

from engine.ai.appraisals import worth_of_aim
from engine.ai.brute import brute, command_for
from engine.ai.focus import focus_of
from engine.ai.line_brute import by_nearness
from engine.ai.line_options import Weighing
from engine.commands import Command
from engine.model.creature import Creature
from engine.model.state import State
from engine.rules.costs.price import spent, try_quote
from engine.rules.creatures.facts import is_held_by
from engine.rules.creatures.targeting import allowed, drawn_by_lot, standing
from engine.rules.positions.ranks import in_front


def instinct(state: State, doer: Creature) -> Command:
    """It picks no target for being weak or dangerous, and never pays in HP while it has another way."""
    if state.ground:
        return _on_the_line(state, doer)
    foes = [foe for foe in standing(state, 1 - doer.side) if "fighting" not in foe.stats.stops]
    near, focus = [foe for foe in foes if in_front(state, foe)], focus_of(state, doer)
    prey = [foe for foe in foes if is_held_by(foe, doer)] or [foe for foe in near if foe is focus] or near
    if not prey or doer.omen:
        return brute(state, doer)
    target, best, chosen = drawn_by_lot(doer, prey), 0.0, None
    for ability in sorted(doer.sheet.abilities.values(), key=lambda each: (not each.full, each.id)):
        aimed_at = target if ability.deed.aim == "foe" else doer
        price = try_quote(state, doer, ability)
        if price and not price.hp and not price.overcast and allowed(state, doer, ability, aimed_at):
            value = worth_of_aim(state, doer, ability, aimed_at)
            if value > 0 and ability.deed.swift:
                return command_for(ability, aimed_at)
            if value > best:
                best, chosen = value, command_for(ability, aimed_at)
    return chosen or brute(state, doer)


def _on_the_line(state: State, doer: Creature) -> Command:
    foes = by_nearness(state, doer)
    prey = [foe for foe in foes if is_held_by(foe, doer)] or foes
    if not prey or doer.omen or doer.fleeing or spent(state, doer):
        return brute(state, doer)
    best = Weighing(state, doer, 1, 0.0, prey[0]).choices
    return best[0][1] if best else brute(state, doer)
