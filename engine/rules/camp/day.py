"""Leaving camp: back to the last fight, or on to the next leg of the day."""

from engine.commands import Fight, Goto, Onward, Rest
from engine.errors import Refusal
from engine.events import Log
from engine.model.state import Leg, State
from engine.names import numbered
from engine.rules.camp.rest import goto, rest
from engine.rules.creatures.triggers import forget_foe
from engine.rules.fight.turns import begin_fight


def fight_again(state: State, command: Fight, log: Log) -> None:
    """The party goes back as it is now, and finds the enemies as they first were."""
    leg = state.scenario.legs[state.leg]
    if not leg.enemies:
        raise Refusal("There is nobody here to fight.")
    check_standing(state)
    if not state.tracked:
        state.site = state.site.moved(leg.at)
    engage(state, leg, log, together=command.together)


def onward(state: State, command: Onward, log: Log) -> None:
    if (leg := state.next_leg) is None:
        raise Refusal("The day has nothing more in store.")
    if not leg.rest:
        check_standing(state)
    state.leg += 1
    if leg.at != state.site.at:
        goto(state, Goto(*leg.at), log)
    if leg.rest:
        rest(state, Rest(), log)
    elif leg.enemies:
        engage(state, leg, log)


def check_standing(state: State) -> None:
    if not any(hero.status == "up" for hero in state.heroes):
        raise Refusal("No hero is on their feet.")


def engage(state: State, leg: Leg, log: Log, *, together: bool = False) -> None:
    kept = (each for each in state.listed(0) if each.hero or each.status == "up" or each.sheet.profile.ally)
    state.creatures = {each.id: each for each in kept}
    for pattern in leg.enemies:
        foe = pattern.copy()
        if foe.id in state.creatures:
            foe.id, foe.name = numbered(foe.name, state.creatures)
        state.creatures[foe.id] = foe
        for hero in state.heroes:
            forget_foe(hero, foe)
    begin_fight(state, leg.ambush, log, None if state.tracked else leg.ground, together=together)
