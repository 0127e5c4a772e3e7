"""The game asks, warns or remembers, where a player would otherwise lose something."""

from textual import events

from engine import commands as c
from tests.content.importer.blocks import MONSTERS
from tests.scene import brann, ilva, oru, post, sael, scenario
from tests.tui.player import at_the_keys, played
from tests.tui.tour import at
from tui.play.hot_seat import HotSeat

OGRE = post(name="Ogre", damage="9d6", initiative=-50)


@played
async def test_auto_asks_before_the_party_flees():
    party = [brann(initiative=50, start={"hp": 1}), sael(start={"hp": 0})]
    async with at_the_keys(scenario(party, OGRE)) as player:
        await player.press("a")
        assert "Careful play would flee" in player.text and player.state.fighting


@played
async def test_a_cure_that_would_restore_nothing_asks_first():
    async with at_the_keys(scenario(oru(initiative=50), OGRE)) as player:
        await player.choose("2", "Cure light wounds")
        await player.press("enter")
        assert "would restore nothing" in player.text
        await player.press("enter")
        assert player.state.creatures["oru"].ap == player.state.creatures["oru"].sheet.ap


@played
async def test_a_menu_keeps_its_place_while_another_is_looked_at():
    async with at_the_keys(scenario(ilva(initiative=50), OGRE)) as player:
        await player.choose("2", "Daze")
        await player.press("4", "2")
        assert player.screen.chooser.choice.name == "Daze"


@played
async def test_an_announced_blow_stays_in_view():
    king = {"use": "cinder-king", "initiative": 50}
    async with at_the_keys(scenario(brann(hp=900), king)) as player:
        while not player.state.creatures["cinder-king"].omen:
            await player.press("g")
        assert "Royal sentence is coming! Fell or daze Cinder King" in player.text


@played
async def test_escape_on_the_map_goes_back_to_where_the_walk_began():
    async with at("camp") as player:
        await player.press("m", "left")
        assert "enter done" in player.text and player.state.site.at != (0, 0)
        await player.press("escape")
        assert "tab target" in player.text and player.state.site.at == (0, 0)


@played
async def test_escape_does_not_throw_a_pasted_block_away_unasked():
    async with at("paste") as player:
        player.app.post_message(events.Paste(MONSTERS))
        await player.settle()
        await player.press("escape", "enter")
        assert "kiln-drake" in [each.id for each in player.app.editor.scenario.enemies]


@played
async def test_the_banner_names_whoever_is_being_shown():
    session = HotSeat.start(scenario(brann(initiative=50, hp=900), OGRE), 1).seat_again({"brann": "Ann"})
    async with at_the_keys(opening=lambda app: app.resume(session)) as player:
        session.do(c.Guard())
        player.screen.present()
        await player.pilot.pause()
        assert "Ogre is played by the tactics" in player.text


@played
async def test_help_lists_the_keys_of_the_screen_that_asked_and_fits():
    for place, said in ("table", "Tune the enemies"), ("road", "look ahead"), ("builder", "GM's table"):
        async with at(place) as player:
            await player.press("question_mark")
            assert said in player.text and not any(each.overflows for each in player.screen.query("Rows"))
