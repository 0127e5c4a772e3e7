import asyncio
import gc
import json
import re
import socket

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Site

from tests.tui.player import played
from tests.tui.test_cli import leybound
from tui.serving import server


async def until_shown(tab, words):
    seen = b""
    async with asyncio.timeout(120):
        while words not in seen:
            message = await tab.receive()
            assert message.type in (WSMsgType.BINARY, WSMsgType.TEXT), seen
            seen += message.data if message.type == WSMsgType.BINARY else b""


@played
async def test_a_guest_plays_the_next_is_turned_away_and_a_closed_tab_frees_the_seat():
    host = server.Host("127.0.0.1", 0, 1, lambda: None)
    async with Client(Site(await host._make_app())) as browser:
        assert not re.search(r"//\w", await (await browser.get("/")).text())
        with pytest.raises(WSServerHandshakeError, match="403"):
            await browser.ws_connect("/ws", origin="http://127.0.0.1:1")
        async with browser.ws_connect("/ws?width=80&height=24") as tab:
            await until_shown(tab, b"Hot seat")
            await tab.send_str(json.dumps(["stdin", "\r"]))
            await until_shown(tab, b"Choose a fight")
            assert (await browser.get("/")).status == 503
        async with asyncio.timeout(120):
            while (await browser.get("/")).status != 200:
                await asyncio.sleep(0.05)
    # textual-serve leaves a pipe to the collector, which needs the loop to be open still.
    gc.collect()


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
