import re

import pytest
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style

from content import load_scenario
from content.storage.settings import load_settings
from tests.scene import brann, ilva, scenario
from tests.tui.player import at_the_keys, played
from tui.art import palette as p
from tui.art.themes import MIN_CONTRAST, PIXELS, Legible, contrast
from tui.text.rows import Line

SECRETS = {"name": "Thing", "hp": 777, "ac": 27, "sp": 333, "fort": 19, "ref": 19, "will": 19}
CLAW = {"name": "claw", "bonus": 37, "damage": "1d4+3"}
LEAKS = re.compile(r"\b(7[0-7]\d|27|3[23]\d|37|19|1d4)\b|\d%")


def a_thing():
    party = [brann(hp=200, level=1), ilva(hp=200)]
    return scenario(party, SECRETS | {"attacks": [CLAW]}, at=[0, 0])


async def everything_on_offer(player):
    """The text of the fight, of each preview in two menus, of the foe's sheet and of the log."""
    seen = []
    for tab in "12":
        await player.press(tab)
        for _ in player.screen.chooser.choices:
            if "thing" in player.screen.chooser.shown.marked:
                seen.append(player.text)
            await player.press("down")
    await player.press("i")
    for _ in range(3):
        seen += [player.text] * ("Thing, in the" in player.text)
        await player.press("tab")
    await player.press("escape", "l")
    for _ in range(8):
        seen += [player.text] * ("Thing" in player.screen.lines[player.screen.menu.at].text)
        await player.press("up")
    await player.press("escape")
    return re.sub(r"ley \d+%|\d+% to work|\d+/\d+ (?=AP|SP|MP)", "", " ".join(seen))


@pytest.mark.parametrize(("keys", "leaks"), [("x", False), ("xv", False), ("", True)])
@played
async def test_the_hidden_view_leaks_no_number_intent_or_chance(keys, leaks):
    async with at_the_keys(a_thing(), size=(140, 40)) as player:
        await player.press(*keys, "a", "a", "a")
        found = LEAKS.findall(await everything_on_offer(player))
        assert bool(found) == leaks, found


@played
async def test_the_room_view_shows_who_acts_and_one_line():
    async with at_the_keys(load_scenario("ford-of-cinders")) as player:
        chosen = player.screen.chooser.choice.name
        await player.press("v")
        assert f"▸ {player.screen.doer.name.upper()}" in player.text
        assert (player.screen.tail.size.height, player.screen.chooser.choice.name) == (1, chosen)


def least_contrast(player):
    styles = [
        each.style
        for strip in player.screen._compositor.render_strips()[-9:]
        for each in strip
        if any(map(str.isalnum, each.text)) and not PIXELS.issuperset(each.text)
    ]
    return min(contrast(each.color.get_truecolor(), each.bgcolor.get_truecolor()) for each in styles)


@played
async def test_each_theme_is_legible_and_the_choice_is_kept():
    async with at_the_keys(load_scenario("ford-of-cinders")) as player:
        for theme in "light", "high-contrast", "dark":
            await player.press("f3")
            assert load_settings().theme == theme
            assert least_contrast(player) >= MIN_CONTRAST[theme]


@played
async def test_no_color_leaves_only_legible_greys(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with at_the_keys(load_scenario("ford-of-cinders")) as player:
        styles = [each.style for strip in player.screen._compositor.render_strips() for each in strip]
        assert all(len(set(each.bgcolor.get_truecolor())) == 1 for each in styles)
        assert least_contrast(player) >= 3


@pytest.mark.parametrize("paper", [p.NIGHT, p.PANEL, p.RAISED, p.GOLD])
@pytest.mark.parametrize("ink", [p.INK, p.DIM, p.VIOLET, p.ROSE, p.NIGHT])
def test_text_stays_legible_in_sixteen_colours(ink, paper):
    written = Segment("word", Style(color=ink, bgcolor=paper))
    (shown,) = Legible("dark", basic=True, grey=False).apply([written], None)
    colours = (shown.style.color, shown.style.bgcolor)
    assert contrast(*(each.downgrade(ColorSystem.STANDARD).get_truecolor() for each in colours)) >= 3


@played
async def test_a_long_line_for_the_room_keeps_the_deed_and_its_end():
    async with at_the_keys(load_scenario("ford-of-cinders")) as player:
        await player.press("v")
        player.screen.tell([Line(f"Ilva casts. {'A wolf burns. ' * 9}Ilva dies.", "party")])
        await player.settle()
        assert re.search(r"Ilva casts\. (A wolf burns\. )+Ilva dies\.", player.text)


@played
async def test_a_window_too_small_to_play_in_says_so_until_it_grows():
    async with at_the_keys(load_scenario("ford-of-cinders"), size=(50, 12)) as player:
        assert player.text == "This window is too small for Leybound. Please make it 80×24 or more."
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        assert "too small" not in player.text and "HP 25/25" in player.text


@played
async def test_a_view_ends_with_its_game():
    async with at_the_keys(a_thing()) as player:
        await player.press("x", "v")
        player.app.show_title()
        await player.settle()
        assert not player.app.has_class("hidden") and not player.app.has_class("room")
