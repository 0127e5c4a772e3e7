"""Phones in a real browser, and a host for them in the test's own loop."""

import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from tui.phones.server import PhoneServer
from tui.play.room.opening import open_room

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
CODE = "MOSS42"
UPRIGHT, SMALL, SIDEWAYS = (390, 844), (360, 640), (844, 390)
PATIENCE_MS = 60_000


@asynccontextmanager
async def hosted(activity, port=0):
    """With no `activity`, the room that was saved goes on."""
    room = open_room(0, CODE)
    if activity:
        room.play(activity)
    room.activity.pace = 0
    server = PhoneServer(room, "127.0.0.1", port)
    async with server.listening():
        clock = asyncio.create_task(server.keep_time())
        yield server
        assert not clock.done(), clock.exception()
        clock.cancel()


@asynccontextmanager
async def chromium():
    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        await browser.close()


class Phone:
    def __init__(self, page):
        self.page, self.faults, self.fetched = page, [], []
        page.on("pageerror", self.faults.append)
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on("request", lambda request: self.fetched.append(request.url))

    @classmethod
    async def opened(cls, browser, url, size=UPRIGHT):
        viewport = {"width": size[0], "height": size[1]}
        context = await browser.new_context(viewport=viewport, is_mobile=True, has_touch=True)
        context.set_default_timeout(PATIENCE_MS)
        phone = cls(await context.new_page())
        await phone.page.goto(url)
        return phone

    @classmethod
    async def joined(cls, browser, port, name, seat=None, size=UPRIGHT):
        phone = await cls.opened(browser, f"http://127.0.0.1:{port}/?code={CODE}", size)
        await phone.page.get_by_label("Your name").fill(name)
        await phone.page.get_by_role("button", name="Join").tap()
        await phone.page.wait_for_selector("body[data-stamp]")
        if seat:
            await phone.tap(seat)
            await phone.page.wait_for_selector("[name=stand]", state="attached")
        return phone

    async def tap(self, words, within="#dock"):
        """By the keyboard's way, since the page takes two quick taps in one place for one."""
        await self.page.locator(f"{within} button", has_text=words).first.dispatch_event("click")

    async def says(self, words, where="body"):
        await self.page.locator(where, has_text=words).wait_for()

    async def text(self, where="body"):
        return await self.page.locator(where).inner_text()

    async def fits(self):
        """Nothing runs off sideways, and each button is large enough for a thumb."""
        return await self.page.evaluate(
            """document.documentElement.scrollWidth <= innerWidth
            && [...document.querySelectorAll("#dock button")].map((each) => each.getBoundingClientRect())
            .every((each) => each.height >= 44 && each.width >= 44)"""
        )
