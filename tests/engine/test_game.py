"""A game under way: seats, versions, undo, and what a hidden view leaves out."""

import pytest
from attrs import asdict

from content import load_scenario
from engine import Game, Refusal, legal_commands, preview, simulate, step
from engine import commands as c
from engine.game.seats import ENEMIES, GM, HEROES, WATCHER
from tests.scene import brann, ilva, post, scenario
from tui.script.report import creature_data


def game(foe=None, **how):
    return Game(scenario([brann(initiative=50), ilva(initiative=25)], foe or post(initiative=-50)), 1, **how)


def test_only_the_seat_that_holds_the_turn_may_act():
    table = game()
    assert [table.view(seat).to_act for seat in ("brann", "ilva", ENEMIES, WATCHER)] == [1, 0, 0, 0]
    for seat in "ilva", ENEMIES, WATCHER:
        assert isinstance(table.submit(seat, table.version, c.Guard()), Refusal)
        assert table.legal_commands(seat) == []
    assert table.submit("brann", table.version, c.Guard()).state.active == "ilva"


def test_the_gms_commands_are_for_the_gm():
    table, cheat = game(), c.SetMeter("post", "hp", 1)
    assert isinstance(table.submit("brann", table.version, cheat), Refusal)
    assert table.submit(GM, table.version, cheat).state.creatures["post"].hp == 1


def test_a_command_sent_twice_acts_once_even_after_an_undo():
    table = game()
    version = table.view(GM).version
    table.submit(GM, version, c.Guard())
    assert "moved on" in table.submit(GM, version, c.Guard()).reason
    table.undo()
    assert "moved on" in table.submit(GM, version, c.Guard()).reason


def test_undo_and_redo_give_the_same_dice():
    table = game()
    opening = table.state
    after = table.submit(GM, table.version, c.Use("strike", "post"))
    assert table.undo() is None and table.state == opening and "nothing" in table.undo().reason
    assert table.redo() is None and table.state == after.state and "nothing" in table.redo().reason
    table.undo()
    assert table.submit(GM, table.version, c.Use("strike", "post")).events == after.events


def test_a_hidden_view_is_the_same_whatever_the_foes_numbers():
    def seen(**numbers):
        table = game(post(initiative=-50, **numbers), hidden=True)
        view = table.submit("brann", table.version, c.Guard())
        foe = view.state.creatures["post"]
        return creature_data(foe), foe.sheet.profile, view.state.scenario.enemies, view.state.rng

    assert seen(hp=40, ac=12, sp=3, will=1) == seen(hp=700, ac=31, sp=9, will=8, dr=5, features=["thorns"])


def test_a_hidden_view_gives_no_ac_and_no_odds_but_the_foes_player_sees_all():
    table = game(post(initiative=-50, ac=31), hidden=True)
    strike = c.Use("strike", "post")
    assert table.preview("brann", strike).price.sp == 1 and not table.preview("brann", strike).targets
    events = table.submit("brann", table.version, strike).events
    assert [asdict(each)["ac"] for each in events if hasattr(each, "ac")] == [0]
    assert table.view(ENEMIES).state.creatures["post"].hp == table.state.creatures["post"].hp


@pytest.mark.parametrize("name", ["ford-of-cinders", "the-hush"])
def test_every_legal_command_is_accepted_and_has_a_preview(name):
    state = Game(load_scenario(name), 1).state
    for _ in range(6):
        for command in (legal := legal_commands(state)):
            assert not isinstance(step(state, command), Refusal)
            assert not isinstance(preview(state, command), Refusal)
        assert c.Guard() in legal or c.Pass() in legal
        state = step(state, c.Auto()).state


def test_simulate_starts_from_a_scenario_or_from_a_position():
    table = game(post(hp=900, attack=50, damage="99", sp=99, mindless=True, initiative=-50), keep="line")
    assert simulate(table.scenario, runs=20).win.rate == 0
    table.submit(GM, table.version, c.SetMeter("post", "hp", 1))
    assert simulate(table.view(HEROES).state, runs=20).win.rate > 0.5


def test_a_hidden_view_gives_no_initiative_count():
    table = game(post(initiative=-50), hidden=True)
    assert table.state.counts and not table.view(HEROES).state.counts
