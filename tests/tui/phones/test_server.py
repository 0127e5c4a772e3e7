"""The server, to a client that is no browser."""

import asyncio
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest

from content import load_scenario
from tests.tui.phones.browser import CODE, hosted
from tests.tui.player import at_the_keys, played
from tests.tui.test_cli import leybound
from tui.phones import guards
from tui.play.room.game import SharedGame


@asynccontextmanager
async def client(port):
    async with aiohttp.ClientSession(
        f"http://127.0.0.1:{port}", cookie_jar=aiohttp.CookieJar(unsafe=True)
    ) as session:
        yield session


@asynccontextmanager
async def a_host():
    async with (
        hosted(SharedGame.of_scenario(load_scenario("the-short-cut"), "", 1)) as host,
        client(host.port) as web,
    ):
        yield host, web


@played
async def test_joining_needs_the_code_and_a_seat_needs_its_secret():
    async with a_host() as (host, web):
        assert [(await web.get(each)).status for each in ("/", "/?code=nope", "/ws")] == [403] * 3
        assert (await web.post("/join", data={"code": "", "name": "Eve"})).status == 403
        assert (await web.get("/", params={"code": f" {CODE.lower()}"})).status == 200
        assert not [*host.room.guests]
        assert "Choose a seat" in await (await web.post("/join", data={"code": CODE, "name": "Ana"})).text()


@played
async def test_guessing_is_slowed_and_a_flood_of_it_refused(monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(
        guards.asyncio, "sleep", lambda seconds: waits.append(round(seconds * 4) / 4) or sleep(0)
    )
    monkeypatch.setattr(guards, "time", type("Clock", (), {"monotonic": staticmethod(lambda: 1.0)}))
    check = guards.CodeCheck()
    tries = await asyncio.gather(
        *(check.passes("a", str(n), CODE) for n in range(12)), return_exceptions=True
    )
    assert waits[:6] == [0.25, 0.5, 1, 2, 4, 4] and tries[-1].status == 429
    assert await check.passes("another", CODE, CODE) and len(waits) == 8


@played
async def test_other_sites_are_kept_out_and_no_file_is_reached():
    async with a_host() as (_, web):
        await web.post("/join", data={"code": CODE, "name": "Ana"})
        assert (await web.get("/", headers={"Host": "rebound.example"})).status == 421
        assert (
            await web.post("/join", data={"code": CODE}, headers={"Origin": "http://other.example"})
        ).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await web.ws_connect("/ws", origin="http://127.0.0.1:1")
        assert "frame-ancestors 'none'" in (await web.get("/")).headers["Content-Security-Policy"]
        for path in "/static/..%2Fserver.py", "/static/", "/sprite/..%2F..%2Fx.svg", "/scenery/x.svg":
            assert (await web.get(path)).status == 404
        assert (await web.post("/join", data={"name": "x" * 5000})).status == 413


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["x" * 5000], 1009),
        (["[" * 4000], 1003),
        (['["", "sit", 1]'], 1003),
        (['["", "back", ""]'] * 200, 1013),
    ],
)
@played
async def test_a_page_that_breaks_a_limit_is_cut_off_and_keeps_its_seat(messages, code):
    async with a_host() as (host, web):
        await web.post("/join", data={"code": CODE, "name": "Ana"})
        async with web.ws_connect("/ws") as page:
            await page.send_json(["", "sit", seat := host.room.activity.seats()[0].id])
            for each in messages:
                await page.send_str(each)
            async for _ in page:
                pass
        assert (page.close_code, host.room.guests.at(seat).name) == (code, "Ana")


@played
async def test_the_host_is_asked_before_the_network_is_let_in(monkeypatch):
    monkeypatch.setattr("tui.screens.game_night.hosting.local_addresses", lambda: ["192.168.1.5"])
    for keys, listens_at in (["enter"], "127.0.0.1"), (["down", "enter"], "127.0.0.2"):
        async with at_the_keys() as player:
            await player.pick("Host")
            assert (
                "Phones on this network, at 192.168.1.5" in player.text and player.app.hosting.invite is None
            )
            await player.press(*keys)
            await player.until(lambda: player.app.hosting.invite)
            assert player.app.hosting.invite.server.host == listens_at


@played
async def test_from_the_title_a_guest_joins_and_the_screen_follows(monkeypatch):
    monkeypatch.setattr("tui.screens.game_night.hosting.local_addresses", list)
    async with at_the_keys() as player:
        await player.pick("Host")
        await player.until(lambda: "What will the room play?" in player.text)
        await player.press("enter", "enter")
        host = player.app.hosting.invite.server
        async with client(host.port) as web:
            await web.post("/join", data={"code": host.room.code, "name": "[b]Zoë"})
            async with web.ws_connect("/ws") as page:
                await page.send_json(["", "sit", host.room.activity.seats()[0].id])
                await player.until(lambda: "[b]Zoë" in player.text and host.room.code in player.text)
                await player.press("s", "enter")
                assert not any(each.seat for each in host.room.guests)


@played
async def test_the_command_is_killed_and_resumes():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        sys.executable,
        "-c",
        "from tui.launch import main; main()",
        "host",
        "the-short-cut",
        "--port",
        str(port),
    ]
    async with client(port) as web:
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as first:
            said = first.stdout.readline()
            await web.post("/join", data={"code": said.split("code=")[1].split()[0], "name": "Ana"})
            first.kill()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as second:
            again, page = second.stdout.readline(), await (await web.get("/")).text()
            second.kill()
    assert again == said and "127.0.0.1" in said and "You are Ana" in page


def test_a_bad_code_or_a_taken_port_is_explained():
    assert "letters, digits" in leybound("host", "--code", "a b").stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in leybound("host", "--port", str(taken.getsockname()[1])).stderr
