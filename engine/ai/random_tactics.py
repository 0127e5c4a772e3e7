"""Anything legal, at anyone it is meant for. It never flees, or it would seldom see a fight out."""

from engine import commands as c
from engine.ai.appraisals import repertoire
from engine.ai.footwork import END
from engine.ai.line_brute import advance
from engine.ai.options import Option
from engine.model.creature import Creature
from engine.model.sheet import Ability
from engine.model.state import State
from engine.queries.approach import usual_way
from engine.queries.quoting import refusal_of
from engine.rng import stream
from engine.rules.costs.price import try_quote
from engine.rules.creatures.targeting import allowed, natural_targets
from engine.rules.fight.leaving import retreat_is_free
from engine.schema.composer import Recipe


def random_tactics(state: State, doer: Creature) -> c.Command:
    # A digest of the generator differs from fight to fight, yet tells nothing of the rolls to come.
    pick = stream(state.rng, f"whim {state.turns} {state.swift_spent}")
    if state.phase == "reaction":
        return c.Counter() if pick % 2 else c.Pass()
    deeds = [
        deed for kind in repertoire(state, doer) for deed in kind.deeds if try_quote(state, doer, deed[0])
    ]
    pick, at = divmod(pick, len(deeds) + 1)
    if state.ground:
        return _on_the_line(state, doer, deeds[at:], pick)
    for ability, recipe in deeds[at:]:
        if targets := [
            each for each in natural_targets(state, doer, ability) if allowed(state, doer, ability, each)
        ]:
            return Option(0.0, ability, recipe, targets[pick % len(targets)]).command
    return c.Retreat() if retreat_is_free(state) else c.Guard()


def _on_the_line(
    state: State, doer: Creature, deeds: list[tuple[Ability, Recipe | None]], pick: int
) -> c.Command:
    for ability, recipe in deeds:
        if (targets := natural_targets(state, doer, ability)) and not ability.sprints:
            target = targets[pick % len(targets)]
            if way := usual_way(state, doer, ability, target):
                command = way.command(Option(0.0, ability, recipe, target).command, target, END)
                if not refusal_of(state, command):
                    return command
    return c.Retreat() if retreat_is_free(state) else advance(state, doer, None)
