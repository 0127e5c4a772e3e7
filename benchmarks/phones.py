"""`leybound host` in a pseudo-terminal, with twelve guests on loopback.

usage: python benchmarks/phones.py taps|browsers|hour

`taps` times each move from its tap until every guest has been sent it, and `browsers` until twelve pages in
Chromium have laid it out. `hour` is an hour of a new guest every three seconds, sped up.
"""

import argparse
import asyncio
import re
import shutil
import socket
import statistics
import tempfile
import threading
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from terminal import LEYBOUND, Terminal

GUESTS, MOVES, CODE = 12, 40, "BENCH1"
SEATS = ["brann", "kesh", "oru", "ilva", "@enemies"]
THINKING = 0.4
"""Seconds between a guest's taps. The laptop is still playing the last move's animation."""


@asynccontextmanager
async def a_host():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [LEYBOUND, "host", "the-ogres-supper", "--seed", "1", "--code", CODE, "--host", "127.0.0.1"]
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal([*command, "--port", str(port)], (140, 40), Path(home)) as terminal,
    ):
        terminal.wait_for(CODE)

        def drain():
            with suppress(OSError):
                for _ in terminal.chunks(10_000):
                    pass

        threading.Thread(target=drain, daemon=True).start()
        yield f"http://127.0.0.1:{port}", terminal


class Guest:
    """A socket alone, which keeps the page's parts as a phone would."""

    def __init__(self):
        self.parts, self.page, self.heard = {}, None, asyncio.Event()

    async def join(self, url, name):
        self.session = aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True))
        await self.session.post("/join", data={"code": CODE, "name": name})
        self.socket = await self.session.ws_connect("/ws")
        self.listening = asyncio.create_task(self._listen())
        await self.heard.wait()
        return self

    async def _listen(self):
        async for message in self.socket:
            self.show(message.json(), time.time())

    def show(self, page, when):
        self.moved_at = when if not self.page or page["stamp"] != self.page["stamp"] else self.moved_at
        self.page, self.parts, self.at = page, self.parts | page["parts"], when
        self.heard.set()

    async def send(self, action, value):
        await self.socket.send_json([self.page["stamp"], action, value])

    async def tap(self, action, value=""):
        """Gives when it was sent."""
        self.heard.clear()
        sent = time.time()
        await self.send(action, value)
        await self.heard.wait()
        return sent

    async def leave(self):
        await self.session.close()


class BrowserGuest(Guest):
    async def join(self, url, name, browser):
        self.tab = await (await browser.new_context(viewport={"width": 390, "height": 844})).new_page()
        await self.tab.expose_function("shown", self.show)
        await self.tab.goto(f"{url}/?code={CODE}")
        await self.tab.fill("#name", name)
        await self.tab.click("button")
        await self.tab.wait_for_selector("body[data-stamp]")
        await self.tab.evaluate(
            "const real = show; show = (page) => { real(page); document.body.offsetHeight;"
            " shown(page, Date.now() / 1000); }; connect()"
        )
        await self.heard.wait()
        return self

    async def send(self, action, value):
        await self.tab.evaluate("([action, value]) => send(action, value)", [action, value])

    async def leave(self):
        await self.tab.close()


async def move(guests, choices, moves):
    """One turn: a deed is picked and done."""
    await asyncio.sleep(THINKING)
    guest = next((each for each in guests if each.page["call"].startswith("Your turn")), None)
    if guest is None:
        if 'name="again"' in guests[0].parts["dock"]:
            await guests[0].tap("again")
        return
    if line := re.search(r'name="pick" value="([^"]*)" class="line (fine|risky)', guest.parts["dock"]):
        choices.append(-await guest.tap("pick", line[1]) + guest.at)
    before = guest.page["stamp"]
    while guest.page["stamp"] == before:
        key = re.search(r'name="do" value="(\w+)"', guest.parts["dock"])
        sent = await guest.tap("do", key[1]) if key else await guest.tap("auto")
    await asyncio.sleep(THINKING)
    moves.append(max(each.moved_at for each in guests) - sent)


async def taps(join):
    async with a_host() as (url, _):
        guests, choices, moves = [await join(url, f"Guest {number}") for number in range(GUESTS)], [], []
        for guest, seat in zip(guests, SEATS, strict=False):
            await guest.tap("sit", seat)
        while len(moves) < MOVES:
            await move(guests, choices, moves)
        for name, times in ("moves, on every page", moves), ("choices, on the guest's own", choices):
            median, most = (
                1000 * each for each in (statistics.median(times), statistics.quantiles(times, n=20)[-1])
            )
            print(f"{len(times)} {name}: median {median:.0f} ms, 95% within {most:.0f}")
        for guest in guests:
            await guest.leave()


async def browsers():
    from playwright.async_api import async_playwright  # noqa: PLC0415

    async with async_playwright() as driver:
        browser = await driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        await taps(lambda url, name: BrowserGuest().join(url, name, browser))


async def hour():
    async with a_host() as (url, terminal):
        guests, marks = [await Guest().join(url, f"Guest {number}") for number in range(GUESTS)], []
        for guest, seat in zip(guests, SEATS, strict=False):
            await guest.tap("sit", seat)
        playing = asyncio.create_task(_play_for_ever(guests[: len(SEATS)]))
        for number in range(1, 1201):
            await guests.pop(len(SEATS)).leave()
            guests.append(await Guest().join(url, f"Guest {number}"))
            await asyncio.sleep(0.5)
            if number % 200 == 0:
                marks.append(f"{terminal.megabytes()[0]:.0f}")
        assert not playing.done()
        print(f"MB each ten minutes: {' '.join(marks)}")
        for guest in guests:
            await guest.leave()


async def _play_for_ever(guests):
    while True:
        await move(guests, [], [])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["taps", "browsers", "hour"])
    ways = {
        "taps": lambda: taps(lambda url, name: Guest().join(url, name)),
        "browsers": browsers,
        "hour": hour,
    }
    asyncio.run(ways[parser.parse_args().what]())
