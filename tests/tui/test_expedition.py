import errno
import json
import os

import pytest

from content.storage.saves import Notes, Saver, find_saves
from engine import commands as c
from engine.expedition.foes import band_at
from engine.expedition.run import Sleep, Travel
from tests.engine.expedition.trail import beat_them, do, in_a_fight, meet, new_run
from tests.tui.player import at_the_keys, played
from tests.tui.test_cli import leybound
from tests.tui.tour import at
from tui.play.expedition import ExpeditionSession
from tui.screens.expedition.road import Road
from tui.screens.fight import Fight


def on_the_road(run, **how):
    return at_the_keys(
        opening=lambda app: app.resume(ExpeditionSession(run, notes=Notes([("…", "quiet")]))), **how
    )


@played
async def test_two_keys_set_out_and_the_title_returns_to_the_very_turn():
    async with at_the_keys() as player:
        await player.pick("Expedition")
        await player.press("enter")
        assert "out of either SP or MP" in player.text
        await player.press("enter")
        assert "a rest there refills" in player.text or "dead zone" in player.text
        await player.press("enter", "a")
        was, text = player.state, player.screen.chooser.shown.title
    async with at_the_keys() as player:
        await player.pick("Continue")
        assert (type(player.screen), player.screen.chooser.shown.title) == (Fight, text)
        assert (player.state.rng, player.state.active, player.state.round) == (
            was.rng,
            was.active,
            was.round,
        )


@played
async def test_a_party_of_any_class_with_names_of_your_own():
    async with at_the_keys(opening=lambda app: app.set_up_expedition()) as player:
        await player.press("down", "enter", *"paladin", "enter", *"Zed [/]", "enter", "down", "delete")
        await player.pick("Difficulty")
        await player.pick("Set out")
        run = player.app.session.run
        assert (run.set_out[0], run.size, run.difficulty, run.seed) == (("Zed [/]", "paladin"), 3, "hard", 1)


@played
async def test_words_for_a_material_that_is_not_found_yet_are_told_so():
    async with at("road composer") as player:
        await player.burst(*"freeze them", "enter")
        assert "has not found frost yet" in player.text and type(player.screen).__name__ == "Composer"


@played
async def test_the_cursor_starts_on_a_saved_run():
    Saver().keep(in_a_fight())
    async with at_the_keys(seed=None, opening=lambda app: app.set_up_expedition()) as player:
        await player.press("enter")
        assert player.state.fighting


@played
async def test_an_event_shows_its_price_odds_and_both_outcomes():
    async with on_the_road(meet(new_run(), "the-fallen-bridge")) as player:
        for words in "Brann pays 3 SP", "STR against DC 13: 55%", "+35 coin", "-25% HP":
            assert words in player.text
        await player.press("down", "down", "enter")
        assert "long way round" in player.text
        assert player.app.session.run.question is None


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@played
async def test_a_level_is_taken_with_enter_and_any_stop_can_be_looked_at(size):
    run = in_a_fight()
    run.xp = run.book.journey.level_xp - 1
    async with on_the_road(beat_them(run), size=size) as player:
        while question := player.app.session.run.question:
            assert ("reaches level 4" in player.text) == (question.topic == "level")
            await player.press("enter")
        assert {hero.sheet.level for hero in player.state.heroes} == {4}
        await player.press("m", *["right"] * 10)
        assert band_at(run, len(run.chart.stops) - 1).name in player.text
        await player.press("escape")
        assert isinstance(player.screen, Road) and player.screen.chooser.open


@played
async def test_the_map_and_the_menu_keep_each_others_place():
    run = new_run(3)
    async with on_the_road(run) as player:
        await player.press("down", "m")
        assert player.screen.looking == run.here.onward[1]
        await player.press("down", "escape")
        assert player.screen.chooser.command == Travel(run.here.onward[2])


@played
async def test_the_last_night_asks_first_and_the_recap_is_kept():
    run = new_run(9)
    do(run, *[Sleep()] * run.nights_left)
    async with on_the_road(run) as player:
        await player.choose("4", "Sleep here")
        await player.press("enter")
        assert "breaks the bonds" in player.text
        await player.press("up", "enter")
        assert "Seed 9, on normal" in player.text
        await player.press("enter")
        await player.pick("Past runs")
        assert "Out of time, day 7" in player.text


@played
async def test_a_damaged_save_is_explained_and_the_last_good_one_offered():
    run, saver = new_run(), Saver()
    for coin in 1, 2:
        run.coin = coin
        saver.keep(run, Notes([("…", "quiet")]))
    find_saves()[0].path.write_text("{")
    async with at_the_keys(opening=lambda app: app.go_on()) as player:
        assert "is damaged" in player.text
        await player.press("enter")
        assert player.app.session.run.coin == 1


@played
async def test_a_full_disk_gives_a_warning_and_the_game_goes_on(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with on_the_road(new_run()) as player:
        monkeypatch.setattr(os, "fsync", full)
        await player.press("enter")
        assert (type(player.screen), "NOT SAVED" in player.text) == (Fight, True)


def test_simulate_expedition_depends_on_the_seed_alone():
    words = "simulate", "expedition", "--runs", "3", "--tactics", "brute", "--format", "json"
    one, two = (json.loads(leybound(*words, "--jobs", jobs).stdout) for jobs in "12")
    assert one == two
    assert sum(each["share"] for each in one["ends"]) == pytest.approx(1 - one["win"]["rate"])
    assert one["mechanics"]["hp_paid"]["share"] > 0


@pytest.mark.parametrize("form", ["text", "csv", "markdown", "html"])
def test_the_report_has_every_format(form):
    words = "--runs", "1", "--jobs", "1", "--tactics", "random", "--party", "Psion, bard", "--format", form
    assert "Where runs are lost" in leybound("simulate", "expedition", *words).stdout


def test_resume_with_no_save_says_so():
    result = leybound("expedition", "--resume")
    assert (result.exit_code, "no saved expedition" in result.stderr) == (1, True)


def test_a_fights_tally_outlasts_the_sitting():
    session = ExpeditionSession(in_a_fight())
    while not session.totals():
        session.do(c.Auto())
    run, notes = (save := find_saves()[0]).load()
    assert ExpeditionSession(run, save, notes).totals() == session.totals()
