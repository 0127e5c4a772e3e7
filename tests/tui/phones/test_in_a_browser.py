"""Real pages, at the size of phones."""

import asyncio

from aiohttp.test_utils import TestServer as Site

from content import load_scenario
from engine.game.seats import ENEMIES
from tests.scene import brann, ilva, post, scenario
from tests.table import ANVIL, Table
from tests.tui.phones.browser import SIDEWAYS, SMALL, Phone, chromium, hosted, needs_chromium
from tests.tui.player import played
from tui.play.room.game import SharedGame
from tui.play.room.table import SharedTable
from tui.web.server import Host

pytestmark = needs_chromium


async def until(happened):
    async with asyncio.timeout(60):
        while not happened():
            await asyncio.sleep(0.01)


async def take_a_turn(phone, game, room):
    """The first deed that can be done, with any question answered yes."""
    version = game.session.game.version
    await phone.page.wait_for_selector(f'body.urgent[data-stamp="{room.stamp(game.player)}"]')
    assert await phone.fits()
    if not await phone.page.locator("#dock .line:not(.closed)").count():
        await phone.tap("Other")
    await phone.page.locator("#dock .line:not(.closed)").first.dispatch_event("click")
    await phone.tap("Do it")
    await until(lambda: game.session.game.version > version or game.player.hand.confirming)
    if game.session.game.version == version:
        await phone.tap("Do it anyway")
        await until(lambda: game.session.game.version > version)


@played
async def test_three_phones_and_a_watcher_play_a_whole_fight():
    game = SharedGame.of_scenario(load_scenario("back-to-back"), "", 1)
    first, second = game.state.heroes
    async with chromium() as browser, hosted(game) as host:
        phones = {
            first.id: await Phone.joined(browser, host.port, "<b>Ana</b>", first.name, SMALL),
            second.id: await Phone.joined(browser, host.port, "Bo", second.name, SIDEWAYS),
            ENEMIES: await Phone.joined(browser, host.port, "Cy", "The foes"),
        }
        watcher = await Phone.joined(browser, host.port, "Di")
        await watcher.says("<b>Ana</b>", "#field")
        while not game.ended:
            await until(lambda: game.player or game.ended)
            if game.player:
                await take_a_turn(phones[game.player.seat], game, host.room)
        for phone in *phones.values(), watcher:
            await phone.says("best moment", "#dock")
            assert not phone.faults and all(f"//127.0.0.1:{host.port}/" in each for each in phone.fetched)
    assert game.state.round > 1


@played
async def test_a_phone_keeps_its_seat_through_a_reload_a_double_tap_and_the_hosts_death():
    duel = scenario(brann(initiative=60, hp=900, sp=99), [post(count=2, attack=-90, initiative=-30)])
    async with chromium() as browser:
        async with hosted(game := SharedGame.of_scenario(duel, "duel", 1)) as host:
            phone = await Phone.joined(browser, port := host.port, "Ana", "Brann", SMALL)
            await phone.tap("Begin")
            await phone.page.reload()
            await phone.page.wait_for_selector("body.urgent")
            await phone.page.get_by_role("button", name="Post 2").tap()
            await phone.says("Post 2:", "#dock")
            await phone.tap("Strike")
            await phone.says("Strike on Post 2", "#dock")
            await phone.page.get_by_role("button", name="Do it").dblclick()
            await phone.says("round 2", "#me")
            assert game.state.creatures["brann"].sp == 98
            await phone.tap("Improvise")
            await phone.page.get_by_label("Say what you do").fill("hurl fire")
            await Phone.joined(browser, port, "Bo")
            await phone.page.keyboard.press("Enter")
            await phone.says("“hurl fire” is read as", "#dock")
            host.room.save()
        await phone.page.get_by_text("Looking for the host").wait_for()
        async with hosted(None, port) as host:
            await phone.page.get_by_text("Looking for the host").wait_for(state="hidden")
            assert "Your turn, Brann" in await phone.text("#call") and "round 2" in await phone.text("#me")
            host.room.dismiss(host.room.activity.player)
            await phone.page.get_by_label("The code on the host's screen").wait_for()


@played
async def test_a_player_at_a_real_table_casts_from_a_page_that_a_screen_reader_can_follow():
    table = Table(ilva(start={"ap": 9}), post(), rules=ANVIL).fight(60)
    async with chromium() as browser, hosted(SharedTable(table.tracker)) as host:
        phone = await Phone.joined(browser, host.port, "Ana", "Ilva")
        spoken = await phone.page.locator("body").aria_snapshot()
        assert 'heading "Your turn, Ilva"' in spoken and 'button "Fireball 4 AP, Will 13"' in spoken
        await phone.tap("Fireball")
        await phone.tap("Cast it")
        await phone.page.get_by_label("Your total").fill("20")
        await phone.page.keyboard.press("Enter")
        await phone.says("burn +3", "#dock")
        host.room.closed = True
        await host._hang_up(None)
        await phone.says("The host has closed the room.")
    assert (table.ilva.ap, table.ilva.fatigue) == (50, 0)


@played
async def test_a_served_game_outlasts_a_reload_and_a_phone_is_told_about_host():
    async with chromium() as browser, Site(Host("127.0.0.1", 1).application()) as site:
        phone = await Phone.opened(browser, str(site.make_url("/")))
        await phone.page.get_by_text("leybound host").wait_for()
        page, drawn = await browser.new_page(viewport={"width": 900, "height": 600}), bytearray()
        page.on(
            "websocket",
            lambda socket: socket.on(
                "framereceived", lambda data: drawn.extend(data if isinstance(data, bytes) else b"")
            ),
        )
        await page.goto(str(site.make_url("/")))
        await until(lambda: b"Hot seat" in drawn)
        await page.keyboard.press("Enter")
        await until(lambda: b"Choose a fight" in drawn)
        drawn.clear()
        await page.reload()
        await until(lambda: b"Choose a fight" in drawn and b"\x1b[?1000h" in drawn)
        right_click = "new MouseEvent('contextmenu', { bubbles: true, cancelable: true })"
        assert not await page.evaluate(
            f"document.querySelector('.xterm-screen').dispatchEvent({right_click})"
        )
