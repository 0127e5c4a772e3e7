"""The real app, by keys and mouse."""

import pytest

from content.storage.settings import load_settings
from tests.scene import LEYLINE, brann, hero, ilva, post, sael, scenario
from tests.tui.player import at_the_keys, played
from tui.art.formation import form_up
from tui.screens.asking import Ask
from tui.screens.camp import Camp
from tui.screens.fight import Fight
from tui.screens.outcome import Outcome
from tui.screens.scenarios import Scenarios
from tui.screens.title import Title

FIRST = {"initiative": 50}
HARMLESS = {"damage": "0"}


@played
async def test_a_newcomer_goes_from_the_title_to_a_victory_to_camp_and_round_again():
    async with at_the_keys() as player:
        assert isinstance(player.screen, Title)
        await player.press("enter", "enter")
        await player.keep_pressing("a")
        assert (type(player.screen), player.state.outcome) == (Outcome, "victory")
        await player.press("enter")
        assert isinstance(player.screen, Camp)
        await player.press("down", "enter")
        assert player.state.day == 2
        await player.press("escape", "down", "enter")
        assert isinstance(player.screen, Scenarios)
        assert "won L3" in player.text


@played
async def test_a_defeat_says_who_fell_to_what_and_offers_another_go():
    ogre = post(name="Ogre", attacks=[{"name": "club", "bonus": 50, "damage": "99"}])
    async with at_the_keys(scenario(brann(**FIRST), ogre)) as player:
        await player.keep_pressing("enter")
        assert player.state.outcome == "defeat"
        assert "Brann felled by Ogre's club" in player.text
        await player.press("enter")
        assert (type(player.screen), player.state.outcome) == (Fight, None)


@played
async def test_the_free_retreat_is_announced_at_once_and_the_fight_can_be_faced_again():
    async with at_the_keys(scenario(brann(**FIRST, start={"sp": 1, "mp": 0}), post(**HARMLESS))) as player:
        await player.press("r")
        assert "still has 1 SP" in player.text
        assert "RETREAT IS FREE" not in player.text
        await player.press("enter")
        assert "RETREAT IS FREE" in player.text
        await player.press("r")
        assert player.state.outcome == "retreat"
        await player.press("enter", "down", "enter", "down", "enter")
        assert (type(player.screen), player.state.creatures["brann"].sp) == (Fight, 15)


@played
async def test_a_deadly_overcast_states_its_odds_asks_once_and_kills():
    wizard = ilva(**FIRST, fort=0, start={"ap": 0, "overcasts": 2})
    async with at_the_keys(scenario(wizard, post(**HARMLESS))) as player:
        await player.choose("2", "Fireball")
        assert "Fortitude 19 or die, 90%" in player.text
        await player.press("enter")
        assert "90% chance to die" in player.text
        await player.press("enter")
        assert player.state.creatures["post"].hp == 900, "the highlighted answer is the safe one"
        player.load_dice("ilva", 18)
        await player.press("enter", "up", "enter")
        assert "killed by overcasting, a death effect" in player.text


@played
async def test_paying_health_asks_first():
    async with at_the_keys(scenario(brann(**FIRST, sp=0), post(**HARMLESS))) as player:
        await player.press("enter")
        assert isinstance(player.screen, Ask)
        assert "pays 1 HP" in player.text
        await player.press("escape", "enter", "enter")
        assert player.state.creatures["brann"].hp == 14


@played
async def test_the_preview_and_the_intent_give_the_odds_and_one_key_repeats_an_attack():
    foes = post(count=2, ac=16, attack=2, damage="1d2", initiative=-50)
    async with at_the_keys(scenario(brann(**FIRST, attack=5, ac=12, hp=99), foes)) as player:
        assert "50% to hit, 1–6 damage" in player.text
        assert "55% 1–2" in player.text
        await player.press("tab")
        target = player.screen.chooser.target
        player.load_dice("brann", 19, 19)
        await player.press("enter", "enter")
        assert [id for id, each in player.state.creatures.items() if each.side and each.hp < 899] == [target]
        await player.press("l", "home", *["down"] * 2)
        assert "d20 19 + 5 = 24 against AC 16" in player.text


@played
async def test_what_cannot_be_chosen_says_why():
    async with at_the_keys(scenario([ilva(**FIRST, rank="back"), brann()], post())) as player:
        await player.choose("1", "Strike")
        await player.press("enter")
        assert "is in the back rank" in player.text
        assert player.state.active == "ilva"


@played
async def test_the_hint_points_at_a_deed_and_each_lesson_is_given_once():
    async with at_the_keys(scenario(ilva(**FIRST), post(hp=20, count=4))) as player:
        assert "Above each foe" in player.text
        await player.press("1", "h")
        assert player.screen.chooser.choice.name == "Fireball"
    async with at_the_keys(scenario(brann(**FIRST), post())) as player:
        assert "Above each foe" not in player.text


@played
async def test_the_mouse_chooses_aims_acts_and_inspects():
    async with at_the_keys(
        scenario(ilva(**FIRST), [post(**HARMLESS), post(name="Rock", **HARMLESS)])
    ) as player:
        screen = player.screen
        await player.click(".tabs", 3)
        assert screen.chooser.choice.name == "Strike"
        await player.click(".tabs", 11)
        await player.click(screen.chooser.menu, 4, 1)
        assert (screen.chooser.choice.name, player.state.creatures["ilva"].ap) == ("Magic missile", 160)
        spot = form_up(player.state, *screen.stage.size).spots["rock"]
        await player.click(screen.stage, spot.x + 2, spot.feet)
        await player.click(screen.stage, spot.x + 2, spot.feet)
        assert player.state.creatures["rock"].hp < 900
        await player.click(screen.stage, spot.x + 2, spot.feet, button=3)
        assert "Rock, in the front rank" in player.text
        await player.click("KeyBar", 65)
        assert player.screen is screen


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@played
async def test_four_heroes_and_eight_foes_fit_whole_and_after_a_resize(size):
    foes = [post(name="Imp", hp=9, count=7), post(name="Hexer", rank="back")]
    async with at_the_keys(
        scenario([{"use": "brann", **FIRST}, "kesh", "sael", "ilva"], foes), (100, 30)
    ) as player:
        await player.pilot.resize_terminal(*size)
        await player.settle()
        stage = " ".join(
            player.screen.stage.render_line(y).text for y in range(player.screen.stage.size.height)
        )
        for words in "Brann", "Kesh", "Sael", "Ilva", "Imp 7", "Hexer", "open", "res":
            assert words in stage
        assert "more" not in stage


@played
async def test_a_larger_crowd_scrolls_to_the_target():
    async with at_the_keys(scenario(brann(**FIRST), post(name="Imp", hp=9, count=30))) as player:
        assert "more ›" in player.text
        while player.screen.chooser.target != "imp-30":
            await player.press("left")
        assert "‹ more" in player.text


@played
async def test_names_show_as_typed_on_every_screen():
    party = brann(**FIRST, sp=0, damage="99") | {"name": "Zoë [/]"}
    async with at_the_keys(
        scenario(party, post(name="Orc [boss]", hp=1), name="[b]Ford"), (140, 40)
    ) as player:
        player.load_dice("zoë", 19)
        assert all(name in player.text for name in ("Zoë [/]", "Strike on Orc [boss]", "[b]Ford"))
        for keys, name in [
            ("i", "Orc [boss],"),
            ("escape enter", "Zoë [/] lacks"),
            ("enter", "killed by Zoë [/]'s"),
            ("l", "Zoë [/] attacks Orc [boss]"),
            ("escape enter", "Zoë [/]"),
            ("3 enter", "Zoë [/] improvises"),
        ]:
            await player.press(*keys.split())
            assert name in player.text


@played
async def test_the_composer_prices_as_it_goes_reads_a_phrase_and_keeps_a_favourite():
    async with at_the_keys(scenario(sael(**FIRST, mp=20), post(**HARMLESS))) as player:
        await player.press("3", "enter")
        assert "1 MP of your 20" in player.text
        await player.press("right", "right", "down")
        assert "3 MP of your 20" in player.text
        assert "INT 13: 40% to work" in player.text
        await player.type("hurl fiire")
        await player.press("enter")
        assert 'nearest: "fire"' in player.text
        await player.press(*["backspace"] * 5)
        await player.type("water")
        await player.press("ctrl+f")
        await player.type("Splash")
        await player.press("enter", "enter")
        assert player.state.creatures["post"].has("soaked")
        assert player.screen.chooser.choice.name == "Splash"


@played
async def test_a_counterspell_is_a_prompt_and_mage_strike_a_menu():
    magus = ilva(ap=100, mythic_tier=1, mythic=["flexible-counterspell", "mage-strike"])
    hexer = hero("Hexer", "wizard", level=5, int=16, hp=200, spells=["fireball"], **FIRST)
    async with at_the_keys(scenario(magus, hexer)) as player:
        assert "Hexer is casting Fireball" in player.text
        player.load_dice("ilva", 19)
        await player.press("enter")
        assert (player.state.creatures["ilva"].hp, player.state.creatures["ilva"].mythic_power) == (31, 4)
        await player.choose("2", "Mage Strike")
        await player.press("enter")
        assert "no swift action" in player.text


@played
async def test_at_camp_walking_shows_what_a_rest_would_give_and_spells_are_chosen_against_memory():
    wizard = ilva(start={"ap": 0, "casts": {"fireball": 1}}, book=["sleep"])
    async with at_the_keys(scenario(wizard, at=[4, 0], sources=[LEYLINE])) as player:
        assert "+8 AP" in player.text
        await player.press("m", "left", "left", "enter")
        assert player.state.site.at == (3, 0)
        assert "+10 AP" in player.text
        await player.choose("4", "Choose spells…")
        await player.press("enter")
        assert "10/29" in player.text
        assert "burn +3 0/90" in player.text
        await player.press("end", "up", "enter")
        assert "12/29" in player.text


@played
async def test_an_animation_plays_by_itself_and_reduced_motion_is_kept():
    async with at_the_keys(scenario([brann(**FIRST), sael(initiative=25)], post(initiative=-50))) as player:
        await player.pilot.press("f2", "g")
        assert player.screen.stage.scene.still
        while not player.screen.chooser.open:
            await player.pilot.pause(0.05)
        assert player.state.active == "sael"
    assert load_settings().reduced_motion


@played
async def test_the_codex_finds_rules_with_their_rulings_and_help_lists_the_keys():
    async with at_the_keys() as player:
        await player.pick("More")
        await player.pick("Codex")
        await player.type("overcasting")
        assert "A6 Overcasting †" in player.text
        await player.press("escape", "question_mark")
        assert "Retreat, once it's free" in player.text
        assert "Ctrl+Q quits" in player.text


@played
async def test_auto_asks_before_an_overcast_that_could_kill():
    wizard = ilva(**FIRST, fort=30, tactics="reckless", damage="0", mp=0, start={"ap": 0, "overcasts": 2})
    async with at_the_keys(scenario(wizard, post(hp=15, damage="30"))) as player:
        await player.press("a")
        assert isinstance(player.screen, Ask) and "chance to die" in player.text
        assert player.state.creatures["ilva"].casting_record.overcasts == 2
