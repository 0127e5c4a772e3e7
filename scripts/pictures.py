"""Remakes the pictures in docs/pictures by playing the real app. Needs pillow, Chromium and DejaVu Sans Mono.

usage: python -m scripts.pictures [NAME...]
"""

import asyncio
import io
import os
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from content import load_scenario
from content.editing.drafts import Draft
from content.loading.named_files import find_scenario
from content.loading.packs import built_in_library
from tests.tui.phones.browser import Phone, chromium, hosted
from tui.app import Leybound
from tui.play.meter_lessons import ALL_SEEN
from tui.play.room.game import SharedGame

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
CELL = 9, 18
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 15) for bold in (False, True)}
EIGHTHS = "▁▂▃▄▅▆▇█"


def photograph(app):
    wide, high = CELL
    image = Image.new("RGB", (app.size.width * wide, app.size.height * high))
    pen = ImageDraw.Draw(image)
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for column, (letter, style) in enumerate(cells):
            left, top, right, bottom = (
                column * wide,
                row * high,
                (column + 1) * wide - 1,
                (row + 1) * high - 1,
            )
            ink = (style.color or style.bgcolor).get_truecolor()
            pen.rectangle((left, top, right, bottom), style.bgcolor.get_truecolor())
            if letter == "▀":
                pen.rectangle((left, top, right, top + high // 2 - 1), ink)
            elif letter in EIGHTHS:
                pen.rectangle(
                    (left, bottom + 1 - high * (EIGHTHS.index(letter) + 1) // 8, right, bottom), ink
                )
            else:
                pen.text((left, top), letter, ink, FONTS[bool(style.bold)])
    return image


async def fight():
    app = Leybound(load_scenario("ford-of-cinders"), seed=4)
    app.settings = app.settings._replace(hints_seen=ALL_SEEN)
    async with app.run_test(size=(130, 36)) as pilot:
        await pilot.pause()
        while not (app.screen.chooser.open and app.session.state.active == "ilva"):
            await pilot.press("a" if app.screen.chooser.open else "space")
        await pilot.press("2")
        await pilot.pause(0.2)
        photograph(app).save(FOLDER / "fight.png", optimize=True)


async def ground():
    app = Leybound(load_scenario("one-plank-wide"), seed=4)
    async with app.run_test(size=(130, 36)) as pilot:
        await pilot.pause()
        while not (
            app.screen.chooser.open and (state := app.session.state).round > 1 and state.active == "brann"
        ):
            await pilot.press("a" if app.screen.chooser.open else "space")
        await pilot.pause(0.2)
        photograph(app).save(FOLDER / "ground.png", optimize=True)


async def table():
    app = Leybound(seed=4, opening=lambda app: app.rehearse(Draft.open(find_scenario("by-heart"))))
    async with app.run_test(size=(130, 36)) as pilot:
        await pilot.press("A", "A")
        while "expert" not in app.session.history.now.odds:
            await pilot.pause(0.5)
        await pilot.pause(0.2)
        photograph(app).save(FOLDER / "table.png", optimize=True)


async def tracker():
    path = find_scenario("the-sunken-lane")
    app = Leybound(seed=4, opening=lambda app: app.track_scenario(load_scenario(path), path))
    async with app.run_test(size=(100, 28)) as pilot:
        await pilot.press(*["enter"] * 4)
        for entry in "a", "!f shaken 3", "7g":
            await pilot.press(*entry, "enter")
            while app.screen.asked:
                await pilot.press("enter")
        while not (app.screen.odds.outlook and app.screen.odds.outlook.runs > 100):
            await pilot.pause(0.5)
        await pilot.press(*"21efG fire")
        await pilot.pause(0.2)
        photograph(app).save(FOLDER / "tracker.png", optimize=True)


async def phones():
    pages = []

    async def shoot(phone, words):
        await phone.says(words)
        await asyncio.sleep(0.5)
        pages.append(Image.open(io.BytesIO(await phone.page.screenshot())))

    fight = SharedGame.of_scenario(load_scenario("the-ogres-supper"), "", 4)
    async with chromium() as browser, hosted(fight) as host:
        phone = await Phone.joined(browser, host.port, "Ana", "Ilva")
        await phone.tap("Begin")
        await phone.tap("Spells")
        await shoot(phone, "Magic missile")
        await phone.tap("Magic missile")
        await shoot(phone, "Do it")
        host.room.play(road := SharedGame.of_expedition(built_in_library().book, 4))
        road.begin()
        await shoot(phone, road.ballot()[0].name)
    wide, high, gap = *pages[0].size, 16
    image = Image.new("RGBA", (len(pages) * (wide + gap) - gap, high))
    for number, page in enumerate(pages):
        image.paste(page, (number * (wide + gap), 0))
    image.save(FOLDER / "phones.png", optimize=True)


async def demo():
    """The first act, at twice its pace."""
    app, frames = Leybound(seed=3, guest=True, opening=lambda app: app.show_demo()), []
    async with app.run_test(size=(100, 28)) as pilot:
        await pilot.pause()
        watch = app.screen
        while watch.at < 9:
            watch.wind(0.2)
            await pilot.pause()
            frames.append(photograph(app))
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(frames[::10])))
    for number, frame in enumerate(frames[::10]):
        strip.paste(frame, (0, number * frame.height))
    palette = strip.quantize(255, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "demo.gif", save_all=True, append_images=rest, duration=100, loop=0, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LEYBOUND_HOME"] = home
        for picture in fight, ground, table, tracker, phones, demo:
            if picture.__name__ in sys.argv[1:] or not sys.argv[1:]:
                asyncio.run(picture())
