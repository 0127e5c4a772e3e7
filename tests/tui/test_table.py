"""The GM's table, by keys."""

import re
from multiprocessing import active_children
from pathlib import Path

import pytest

from content import load_scenario
from content.editing.drafts import Draft
from content.loading.named_files import find_scenario
from engine.simulation.tally import tally
from engine.simulation.trial import Trial
from tests.tui.player import at_the_keys, played
from tui.play.rehearsal import Rehearsal
from tui.screens.asking import Ask
from tui.screens.table.gm_table import GmCamp, GmFight
from tui.screens.table.report import ReportPage

DUEL = """party = { name = "Guard [/]", hp = 20, sp = 99, initiative = 99 }
enemies = { name = "Orc", hp = 24, sp = 99 }  # mean
"""


def at_the_table(text=DUEL, **how):
    return at_the_keys(opening=lambda app: app.rehearse(Draft(text, Path("duel.toml"))), **how)


@played
async def test_the_odds_come_from_workers_that_end_with_the_game():
    others = set(active_children())
    async with at_the_table(own_pool=True) as player:
        await player.until(lambda: "±" in player.text)
        assert (workers := set(active_children()) - others)
    assert not any(each.is_alive() for each in workers)


@pytest.mark.parametrize(("name", "tactics"), [("troll-weather", "careful"), ("a-long-day", "random")])
def test_a_run_that_is_opened_is_the_one_that_was_counted(name, tactics):
    session = Rehearsal(Draft.open(find_scenario(name)))
    trial = Trial(session.scenario, tactics, seed=5)
    for kind, run in tally(trial, range(30)).examples().items():
        counted = tally(trial, range(run, run + 1))
        session.game.open_run(trial, run, kind)
        end = session.history.ahead[-1].state
        assert (end.turns, {end.outcome: 1}) == (counted.turns, counted.outcomes)
        assert [each.hp for each in end.heroes] == [counted.heroes[each.id]["hp"] for each in end.heroes]
        assert kind != "wipe" or end.outcome == "defeat"


@played
async def test_the_gm_plays_both_sides_rewinds_and_compares_the_branches():
    async with at_the_table() as player:
        await player.press("enter")
        assert player.state.active == "orc"
        await player.press("enter", "A")
        first = player.state
        await player.press(*"[[[[]")
        assert (player.state.round, player.state.active) == (1, "orc")
        await player.press("g", "b")
        assert "Orc guards" in player.text and "Branch 2 of 2" in player.text
        await player.press("tab", "end", "enter")
        assert player.state is first


@played
async def test_the_tactics_take_a_side_and_undo_still_stops_on_its_turn():
    async with at_the_table() as player:
        await player.press("s", "down", "enter", "g")
        assert (player.state.round, player.state.active) == (2, "guard")
        await player.press("[")
        assert player.state.active == "orc"


@played
async def test_the_command_line_completes_explains_and_obeys():
    async with at_the_table() as player:
        await player.press(":", "r", "o", "tab", "g", "tab", "9", "9", "enter")
        assert "A d20 shows 1 to 20" in player.text
        await player.press("backspace", "enter")
        assert player.state.creatures["guard"].faces == (9,)
        await player.press(":", *"camp", "enter")
        assert isinstance(player.screen, GmCamp)
        await player.press("[")
        assert isinstance(player.screen, GmFight)


@played
async def test_the_odds_follow_the_position():
    async with at_the_table() as player:
        session = player.app.session
        await player.until(lambda: "careful" in session.history.now.odds)
        await player.press(":", *"set orc hp 1", "enter")
        await player.until(lambda: re.search(r"Wins \d+% [±−]\d", player.text))
        assert session.history.now.chance("careful") > 0.9 > session.history.now.before.chance("careful")


@played
async def test_a_wipe_is_opened_from_the_report_and_the_page_is_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_the_table(DUEL.replace("hp = 20", "hp = 12")) as player:
        await player.press("o")
        await player.until(lambda: isinstance(player.screen, ReportPage))
        await player.press("w", "enter")
        assert "Guard [/]" in (tmp_path / "duel.html").read_text(encoding="utf-8")
        await player.press("w", "enter")
        assert "is there already" in player.text
        await player.press("enter", "escape", "3", "b", "end", "enter")
        assert player.state.outcome == "defeat"
        await player.press("[", "g")
        assert len(player.app.session.history.ends) == 3


@played
async def test_a_key_tunes_the_fight_and_lays_the_table_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_the_table() as player:
        await player.press("t", "enter")
        await player.until(lambda: isinstance(player.screen, Ask))
        await player.press("enter", "enter")
        assert "# mean" in (tmp_path / "duel-tuned.toml").read_text()
        assert player.state.creatures["orc"].hp == load_scenario("duel-tuned.toml").enemies[0].hp < 24


@played
async def test_the_gm_answers_for_a_foe_that_could_counter():
    text = 'party = { use = "ilva", initiative = 99 }\nenemies = "spellbreaker"'
    async with at_the_table(text) as player:
        await player.press(":", *"cast magic-missile spellbreaker", "enter")
        assert (player.state.phase, "Counter it" in player.text) == ("reaction", True)
        await player.press("down", "enter")
        assert player.state.phase == "turn"
