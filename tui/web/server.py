"""The game in a browser: a process for each tab, a cap on guests, and none of the host's files."""

import asyncio
import os
import secrets
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web

from tui.phones.guards import own_pages_only
from tui.web.held_game import HeldGame

MAX_COLUMNS, MAX_ROWS = 400, 150
MAX_MESSAGE_BYTES = 64_000
GRACE_SECONDS = 20
"""After this long, a game whose tab has gone gives way to a newcomer who finds every seat taken."""
COOKIE = "leybound-browser"
HEADERS = {"Content-Security-Policy": "frame-ancestors 'none'", "X-Frame-Options": "DENY"}


class Host:
    def __init__(self, host: str, guests: int) -> None:
        self._host, self._guests = host, guests
        self._games: dict[tuple[str, str], HeldGame] = {}
        """By browser and tab, so that an address that is passed on gives a game of its own."""
        self._running: set[asyncio.Task[None]] = set()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[own_pages_only(self._host)])
        app.router.add_get("/", self._page)
        app.router.add_get("/ws", self._seat)
        app.router.add_get("/ws/{game}", self._seat)
        app.router.add_static("/static", str(files("textual_serve") / "static"))
        app.on_response_prepare.append(_forbid_framing)
        app.on_shutdown.append(self._dismiss_guests)
        return app

    async def _dismiss_guests(self, app: web.Application) -> None:
        """Or Ctrl+C would wait for every guest to leave."""
        for game in self._games.values():
            game.over.set()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _held(self, request: web.Request, name: str) -> HeldGame | None:
        game = self._games.get((request.cookies.get(COOKIE, ""), name))
        return game if game and not game.over.is_set() else None

    def _has_room(self) -> bool:
        """A seat is held until its process has ended, so one that gives way is free a little later."""
        if (room := len(self._running) < self._guests) or any(
            each.over.is_set() for each in self._games.values()
        ):
            return room
        left = [each for each in self._games.values() if each.tab is None]
        if (
            left
            and time.monotonic() - (oldest := min(left, key=lambda each: each.left_at)).left_at
            > GRACE_SECONDS
        ):
            oldest.over.set()
        return False

    async def _page(self, request: web.Request) -> web.Response:
        seated = self._held(request, request.query.get("game", "")) or self._has_room()
        page = Path(__file__).with_name("game.html" if seated else "full.html").read_text(encoding="utf-8")
        response = web.Response(text=page, content_type="text/html", status=200 if seated else 503)
        if COOKIE not in request.cookies:
            response.set_cookie(COOKIE, secrets.token_urlsafe(16), httponly=True, samesite="Lax")
        return response

    async def _seat(self, request: web.Request) -> web.WebSocketResponse:
        name, tab = (
            request.match_info.get("game", ""),
            web.WebSocketResponse(heartbeat=15, max_msg_size=MAX_MESSAGE_BYTES),
        )
        try:
            size = _terminal_size(request.query)
        except ValueError:
            raise web.HTTPBadRequest from None
        if not tab.can_prepare(request):
            raise web.HTTPBadRequest
        game = self._held(request, name) or self._start(
            (request.cookies.get(COOKIE, ""), name or secrets.token_hex()), size
        )
        try:
            await tab.prepare(request)
            await game.attach(tab, *size)
            await _pass_on(tab, game)
        except (ValueError, TypeError, OverflowError, RecursionError):  # no browser would send that
            game.over.set()
        finally:
            game.detach(tab)
            if not name:  # no tab can ask for it again
                game.over.set()
            await tab.close()
        return tab

    def _start(self, key: tuple[str, str], size: tuple[int, int]) -> HeldGame:
        def ended(task: asyncio.Task[None]) -> None:
            self._running.discard(task)
            if self._games.get(key) is game:
                del self._games[key]

        if not self._has_room():
            raise web.HTTPServiceUnavailable(text="Every seat is taken.")
        game = self._games[key] = HeldGame()
        self._running.add(task := asyncio.create_task(game.run(*size)))
        task.add_done_callback(ended)
        return game


async def _forbid_framing(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def _terminal_size(asked: Mapping[str, Any]) -> tuple[int, int]:
    width, height = int(asked.get("width", 80)), int(asked.get("height", 24))
    return max(1, min(MAX_COLUMNS, width)), max(1, min(MAX_ROWS, height))


async def _pass_on(tab: web.WebSocketResponse, game: HeldGame) -> None:
    """Until the tab closes."""
    with suppress(ConnectionError):
        async for message in tab:
            match message.json() if message.type == WSMsgType.TEXT else None:
                case ["stdin", str(typed)]:
                    await game.process.send_bytes(typed.encode())
                case ["resize", dict(size)]:
                    await game.process.set_terminal_size(*_terminal_size(size))
                case ["ping", token]:
                    await tab.send_json(["pong", token])
                case ["focus" | "blur" as change, *_]:
                    await (game.process.focus() if change == "focus" else game.process.blur())


def serve(host: str, port: int, guests: int, ready: Callable[[], None]) -> None:
    """Until Ctrl+C. Raises `OSError` if it cannot listen there."""
    with tempfile.TemporaryDirectory() as nowhere:
        os.environ["LEYBOUND_HOME"] = nowhere
        web.run_app(Host(host, guests).application(), host=host, port=port, print=lambda *_: ready())
