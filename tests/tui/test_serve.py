import asyncio
import json
import re
import socket

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Site

from tests.tui.player import played
from tests.tui.test_cli import leybound
from tui.web import server


async def until_shown(tab, words):
    seen = b""
    async with asyncio.timeout(120):
        while words not in seen:
            message = await tab.receive()
            assert message.type in (WSMsgType.BINARY, WSMsgType.TEXT), seen
            seen += message.data if message.type == WSMsgType.BINARY else b""


async def until_free(browser):
    async with asyncio.timeout(120):
        while (await browser.get("/")).status != 200:
            await asyncio.sleep(0.05)


@played
async def test_a_guest_plays_the_next_is_turned_away_and_a_closed_tab_frees_the_seat():
    async with Client(Site(server.Host("127.0.0.1", 1).application())) as browser:
        assert not re.search(r"//\w", await (await browser.get("/")).text())
        with pytest.raises(WSServerHandshakeError, match="403"):
            await browser.ws_connect("/ws", origin="http://127.0.0.1:1")
        async with browser.ws_connect("/ws?width=80&height=24") as tab:
            await until_shown(tab, b"Hot seat")
            await tab.send_str(json.dumps(["stdin", "\r"]))
            await until_shown(tab, b"Choose a fight")
            full = await browser.get("/")
            assert (full.status, "<h2>Every seat is taken" in await full.text()) == (503, True)
        await until_free(browser)


@played
async def test_a_game_that_is_left_waits_for_its_own_tab_and_then_gives_way(monkeypatch):
    async with Client(Site(server.Host("127.0.0.1", 1).application())) as browser:
        await browser.get("/")
        async with browser.ws_connect("/ws/7") as tab:
            await until_shown(tab, b"Hot seat")
        assert [(await browser.get(each)).status for each in ("/", "/?game=8", "/?game=7")] == [503, 503, 200]
        browser.session.cookie_jar.clear()
        assert (await browser.get("/?game=7")).status == 503
        monkeypatch.setattr(server, "GRACE_SECONDS", 0)
        await until_free(browser)


@played
async def test_a_strange_host_name_is_refused_and_no_page_can_be_framed():
    async with Client(Site(server.Host("127.0.0.1", 1).application())) as browser:
        for host, status in ("localhost:1", 200), ("[::1]", 200), ("rebound.example", 421), ("[", 421):
            page = await browser.get("/", headers={"Host": host})
            assert (page.status, page.headers["X-Frame-Options"]) == (status, "DENY")


@played
async def test_a_vast_terminal_is_cut_down_and_nonsense_frees_the_seat():
    async with Client(Site(server.Host("127.0.0.1", 1).application())) as browser:
        async with browser.ws_connect("/ws?width=99999&height=99999") as tab:
            await tab.send_json(["resize", {"width": 10**9, "height": 10**9}])
            await until_shown(tab, b"Hot seat")
            await tab.send_json(["resize", {"width": "wide"}])
            async for _ in tab:
                pass
        await until_free(browser)


def test_a_taken_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = leybound("serve", "--port", str(port))
    assert (result.exit_code, result.stderr.strip()) == (
        2,
        f"Port {port} is taken. Choose another with --port.",
    )


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setattr("tui.cli.hosting.find_spec", lambda name: None)
    assert 'pip install ".[serve]"' in leybound("serve").stderr


@pytest.mark.parametrize(
    ("flags", "host", "warned"), [((), "127.0.0.1", False), (("--host", "0.0.0.0"), "0.0.0.0", True)]
)
def test_listening_widely_takes_a_flag_and_brings_a_warning(monkeypatch, flags, host, warned):
    asked = []
    monkeypatch.setattr(server, "serve", lambda host, *rest: asked.append(host))
    assert ("Warning" in leybound("serve", *flags).stderr, asked) == (warned, [host])
