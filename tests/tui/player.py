"""Someone at the keyboard of the real app."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual import events

from engine import commands as c
from tui.app import Leybound
from tui.play.meter_lessons import ALL_SEEN
from tui.screens.asking import Ask
from tui.screens.fight import Fight
from tui.widgets.menu import Menu
from tui.workers.worker_pool import WorkerPool


def played(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def state(self):
        return self.app.session.state

    @property
    def text(self):
        """What is on the screen, as one line, without the picture."""
        rows = (strip.text for strip in self.screen._compositor.render_strips())
        return " ".join(" ".join(rows).translate(str.maketrans("▀┃│", "   ")).split())

    async def burst(self, *keys):
        """All at once, as from a fast typist or a slow link."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        await self._see_it_through()

    async def _see_it_through(self):
        await self.until(lambda: not self.app.unfinished_input or self.app.farewell)
        while isinstance(self.screen, Fight) and self.screen.stage.playing:
            await self.pilot.press("space")
        await self.pilot.pause()

    async def until(self, happened):
        """For work in the background. The limit only keeps a fault from hanging the tests."""
        async with asyncio.timeout(120):
            while not happened():
                await self.pilot.pause(0.05)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)  # which has paused already
            await self._see_it_through()

    async def type(self, text):
        await self.pilot.press(*text)
        await self.settle()

    async def click(self, widget, x=0, y=0, **how):
        await self.pilot.click(widget, offset=(x, y), **how)
        await self.settle()

    async def choose(self, tab, name):
        await self.press(tab)
        names = [choice.name for choice in self.screen.chooser.choices]
        await self.press(*["down"] * ((names.index(name) - self.screen.chooser.menu.at) % len(names)))

    async def pick(self, name):
        """The first line of the menu that starts so."""
        menu = self.screen.query(Menu).last()
        at = next(n for n, entry in enumerate(menu._entries) if entry.name.startswith(name))
        await self.pilot.press(*["down" if at > menu.at else "up"] * abs(at - menu.at))
        await self.press("enter")

    async def keep_pressing(self, key):
        for _ in range(100):
            if not isinstance(self.screen, Fight | Ask):
                return
            await self.press("enter" if isinstance(self.screen, Ask) else key)

    def load_dice(self, name, *faces):
        self.app.session.do(c.Roll(name, faces))


class LentPool(WorkerPool):
    """It outlives each app, since starting workers takes longer than most tests do."""

    def close(self):
        pass


# Not `aside`: at a low priority its workers would starve behind the other tests.
lent_pool = functools.cache(lambda: LentPool(2))


@asynccontextmanager
async def at_the_keys(scenario=None, size=(80, 24), seed=1, new=False, own_pool=False, **how):
    """Only a `new` player has the meters still to meet."""
    app = Leybound(scenario, seed, **how)
    if not own_pool:
        app.pool = lent_pool()
    if not new:
        app.settings = app.settings._replace(hints_seen=(*app.settings.hints_seen, *ALL_SEEN))
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player
