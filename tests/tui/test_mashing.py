"""Random keys, clicks, pastes and resizes. MASHES=3000 makes a long run of it."""

import os
import random

import pytest
from textual import events
from textual.geometry import Size

from content import load_scenario
from tests.tui.player import at_the_keys, played
from tui.night.seats import HotSeat

MASHES = int(os.environ.get("MASHES", 30))
KEYS = [
    *["enter", "down", "a"] * 5,
    *["up", "left", "right", "tab", "escape", "space", "home", "pagedown", "backspace"],
    *["plus", "minus", "question_mark", "f2", "f3"],
    *"1234cghilmnrsvwx",
]
PASTES = ["[b]Zoë[/", "\x1b[31m<b>", "竜" * 40, "x" * 500, "two\nlines"]
SIZES = [(80, 24), (140, 40), (100, 28), (200, 50), (70, 22), (60, 18), (9, 3)]
OPENINGS = {
    "fight": lambda app: app.start(load_scenario("ford-of-cinders")),
    "demo": lambda app: app.show_demo(),
    "hot seat": lambda app: app.resume(HotSeat(load_scenario("low-tide"), 1, {"brann": "Ana", "": "Bo"})),
    "expedition": lambda app: app.set_out("normal", [("warrior", ""), ("wizard", "")], 1),
    "builder": lambda app: app.build(),
}


@pytest.mark.parametrize("place", OPENINGS)
@played
async def test_nothing_that_a_hand_can_do_brings_it_down(place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    luck = random.Random(f"{place} {MASHES}")
    async with at_the_keys(opening=OPENINGS[place]) as player:
        app, pilot = player.app, player.pilot
        monkeypatch.setattr(app, "exit", lambda *args, **kwargs: None)
        for _ in range(MASHES):
            if (roll := luck.random()) < 0.85:
                await pilot.press(luck.choice(KEYS))
            elif roll < 0.93:
                spot = luck.randrange(app.size.width), luck.randrange(app.size.height)
                await pilot.click(offset=spot, button=luck.choice((1, 1, 3)))
            elif roll < 0.96:
                app.post_message(events.Paste(luck.choice(PASTES)))
            else:
                await pilot.resize_terminal(*luck.choice(SIZES))
        await pilot.resize_terminal(80, 24)
        await pilot.pause()
        assert app.is_running and app.size == Size(80, 24) and player.text
