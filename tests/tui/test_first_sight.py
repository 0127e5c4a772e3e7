"""What a player is shown before they know the game: meters, chances, conditions and the map."""

import pytest

from content import load_scenario
from engine import begin
from engine import commands as c
from engine.expedition.foes import boss_of
from engine.queries.preview import preview
from engine.schema.composer import Recipe
from engine.schema.journey import Gain
from tests.engine.expedition.trail import new_run
from tests.scene import Scene, brann, ilva, post, sael, scenario
from tests.tui.player import at_the_keys, played
from tui.art.road import draw_company, draw_road, frame_of
from tui.art.roads import course
from tui.play.menus import Choice, tabs_for, tag_of
from tui.play.meter_lessons import LESSONS, unmet
from tui.text.log import narrate
from tui.text.offer_checks import check_rows
from tui.text.preview import preview_text
from tui.text.words import percent


def words(canvas):
    rows = ("".join(each.text for each in canvas.row(y)) for y in range(canvas.height))
    return " ".join(" ".join(rows).split())


def told(scene):
    return " ".join(line.text for line in narrate(scene.events, scene.state))


def test_the_first_fight_opens_on_a_hero_with_nobody_hurt():
    for seed in range(5):
        state = begin(load_scenario("ford-of-cinders"), seed).state
        assert state.creatures[state.active].hero
        assert all(hero.hp == hero.max_hp for hero in state.heroes)


@played
async def test_a_new_player_meets_one_meter_at_a_time():
    async with at_the_keys(scenario(brann(), post(), ambush="party"), new=True) as player:
        assert LESSONS["hp"] in player.text and player.screen.stage.scene.left_out >= {"sp", "mp"}
        await player.press("enter")
        assert LESSONS["sp"] in player.text and "mp" in player.screen.stage.scene.left_out
        await player.press("3", "down")
        assert LESSONS["mp"] in player.text
        assert unmet(player.app.settings.hints_seen) == {"open", "reserve"}


def test_whoever_has_played_before_keeps_every_meter():
    assert not unmet(["F1"]) and unmet(["L2"]) == set(LESSONS)


@played
async def test_the_cursor_opens_on_what_can_be_done():
    async with at_the_keys(scenario([brann(), ilva()], post(), ambush="party")) as player:
        chooser, state = player.screen.chooser, player.state.copy()
        state.active = "ilva"
        for _ in range(2):
            chooser.offer(state, state.creatures["ilva"], c.Guard())
            assert chooser.command and not chooser.shown.refusal
            chooser.habit.tab, chooser.habit.name = 0, "Strike"


def test_a_menu_gives_a_chance_for_what_has_a_check():
    scene = Scene(sael(), post()).play("turn sael")
    state, doer = scene.state, scene.sael
    choices = {each.name: each for tab in tabs_for(state, doer) for each in tab.choices}
    assert tag_of(state, doer, choices["Firestorm"])[0].endswith("% 5 MP")
    assert "%" not in tag_of(state, doer, choices["Mend"])[0]
    odds = next(row for row in preview_text(state, doer, c.Parley("post"), "").rows if row.label == "Odds")
    assert odds.text.startswith(tag_of(state, doer, choices["Parley"])[0])


@pytest.mark.parametrize("working", ["bind", "push", "sap"])
def test_a_check_and_a_save_are_shown_as_one_chance(working):
    scene, recipe = Scene(sael(), post()).play("turn sael"), Recipe(working, "frost", "side", None)
    state, command = scene.state, c.Compose(recipe, "post")
    figures = preview(state, command)
    whole = percent(figures.works * figures.targets["post"].unsaved)
    assert tag_of(state, scene.sael, Choice("", lambda id: command, ("post",)))[0].startswith(whole)
    assert any(f"{whole} in all" in row.text for row in preview_text(state, scene.sael, command, "").rows)


def test_an_offered_feat_gives_this_heros_chance_and_teaches_nothing_yet():
    run = new_run(party=["shaman"])
    hero = run.living[0]
    feat = next(id for id, each in run.book.feats.items() if each.check and id not in hero.sheet.abilities)
    (row,) = check_rows(run, hero, Gain(feat=feat))
    assert f"% to work for {hero.name}" in row.text and feat not in hero.sheet.abilities


def test_a_condition_that_a_reaction_uses_up_says_so():
    scene = Scene(sael(), post(ac=1, start={"conditions": ["soaked"]}))
    assert "Post is no longer soaked." in told(
        scene.play("turn sael; roll sael 15; improvise hurl frost on post")
    )


def test_a_boon_that_an_attack_uses_up_says_so():
    scene = Scene(ilva(spells=["true-strike"]), post()).play("turn ilva; cast true-strike")
    assert "is used up." in told(scene.play("turn ilva; cast true-strike; turn ilva; use strike post"))


@pytest.mark.parametrize("size", [(80, 10), (100, 14), (140, 21)])
def test_the_map_names_its_boss_and_no_two_roads_touch(size):
    for seed in range(8):
        run = new_run(seed)
        shown, boss = words(draw_road(run, *size, run.here.onward[0])), boss_of(run)
        assert boss.name in shown and boss.rule in shown
        assert ("DZ dead zone" if size[0] == 80 else "42% rest's refill") in shown
        frame, stops = frame_of(run, *size), run.chart.stops
        cells = [
            cell
            for stop in stops[1:]
            for end in stop.onward
            if stops[end].onward
            for cell in course(frame.cell(stop), frame.cell(stops[end]), first=False, last=False)
        ]
        chips = {(x + beside, y) for x, y in map(frame.cell, stops) for beside in (-1, 0, 1)}
        open_road = [cell for cell in cells if cell not in chips]
        assert len(open_road) == len(set(open_road))
        assert all(0 <= y < frame.rows for _, y in chips)


def test_a_tall_screen_shows_each_build():
    run = new_run(party=["warrior"])
    assert "Warrior: no path or relic yet" in words(draw_company(run, 140, 6, ()))
