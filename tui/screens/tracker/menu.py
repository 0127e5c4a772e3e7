"""The tracker's menu: what is done less often than once a turn."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from attrs import evolve

from engine import commands as c
from engine.game.outlook import Outlook
from engine.model.creature import FOES
from engine.queries.quoting import refusal_of
from engine.rules.creatures.targeting import standing
from engine.rules.tracking import ordinary_leyline
from tui.play.tracker import Tracker
from tui.screens.asking import Ask
from tui.shell.routes import Routes
from tui.text.tracker import easing_words
from tui.text.words import counted, percent, roster

Ways = dict[str, Callable[[], None]]


class Desk(Protocol):
    def carry_out(self, *commands: c.Command) -> None: ...

    def begin(self, text: str) -> None: ...

    def action_export(self) -> None: ...


def open_menu(app: Routes, tracker: Tracker, outlook: Outlook | None, desk: Desk) -> None:
    state = tracker.state
    ways = _in_a_fight(tracker, outlook, desk) if state.fighting else _between_fights(app, tracker, desk)
    _choose(app, state.scenario.name, ways | {"Save the evening's log": desk.action_export})


def _choose(app: Routes, title: str, ways: Ways) -> None:
    app.push_screen(Ask(title, [], [*ways]), lambda at: None if at is None else [*ways.values()][at]())


def _in_a_fight(tracker: Tracker, outlook: Outlook | None, desk: Desk) -> Ways:
    end: Ways = {"End the fight": partial(desk.carry_out, c.Camp())}
    ways: Ways = {
        "Add a creature": partial(desk.begin, ":add "),
        "Remove one": partial(desk.begin, ":remove "),
        "Rename one": partial(desk.begin, ":rename "),
        "Change an initiative": partial(desk.begin, "#"),
    }
    if outlook and outlook.easing:
        ways[f"Ease it, as if {easing_words(outlook.easing)}"] = partial(
            desk.carry_out, *outlook.easing.commands
        )
    won = not standing(tracker.state, FOES) or not any(each.status == "up" for each in tracker.state.heroes)
    return end | ways if won else ways | end


def _between_fights(app: Routes, tracker: Tracker, desk: Desk) -> Ways:
    state, ways = tracker.state, Ways()
    if state.phase == "over":
        return {"End the fight": partial(desk.carry_out, c.Camp())}
    foes, again = state.scenario.legs[state.leg].enemies, Ways()
    if foes:
        again[f"Roll initiative against {roster(foes)}"] = partial(desk.carry_out, c.Fight())
        if len({each.sheet for each in foes}) < len(foes):
            again["The same, with one roll for each kind of foe"] = partial(
                desk.carry_out, c.Fight(together=True)
            )
        if tracker.watched_by_players:
            hiding = [c.Hide(each.id) for each in foes if each.sheet.profile.arrives == 1]
            again["Roll initiative, with the foes unseen"] = partial(desk.carry_out, c.Fight(), *hiding)
    if leg := state.next_leg:
        ways[f"Go on to: {leg.name}"] = partial(desk.carry_out, c.Onward())
    ways["Another scenario, with the party as it is"] = partial(app.choose_tracked, tracker)
    ways["A fight against anyone"] = partial(desk.begin, ":add ")
    ways["Rest for the night"] = partial(_where, app, tracker, desk, c.Rest())
    for hero in state.heroes:
        if hero.able and not refusal_of(evolve(state, active=hero.id), c.Meditate()):
            ways[f"{hero.name} meditates"] = partial(
                _where, app, tracker, desk, c.Turn(hero.id), c.Meditate()
            )
    ways["An hour passes"] = partial(desk.carry_out, c.Wait())
    ways["Rehearse a fight, with the party as it is"] = partial(app.rehearse_from, tracker)
    return ways | again if state.round else again | ways


def _where(app: Routes, tracker: Tracker, desk: Desk, *commands: c.Command) -> None:
    state = tracker.state
    usual = state.book.rules.sources["leyline"]
    ways: Ways = {
        f"Here, where anima refills {percent(state.site.share)}": partial(desk.carry_out, *commands)
    }
    for miles in range(min(8, int(usual.range))):
        place = f"{counted(miles, 'mile')} from a leyline" if miles else "On a leyline"
        share = ordinary_leyline(state.book.rules, (0, 0), miles).share((0, 0))
        ways[f"{place}: {percent(share)}"] = partial(desk.carry_out, c.Ley(miles), *commands)
    ways["Far from any"] = partial(desk.carry_out, c.Ley(), *commands)
    _choose(app, "Where?", ways)
