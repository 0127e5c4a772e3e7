"""textual-serve, with a cap on guests, a page that needs no internet, and none of the host's files."""

import asyncio
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web
from textual_serve.server import Server


class Host(Server):
    def __init__(self, host: str, port: int, guests: int, ready: Callable[[], None]) -> None:
        # -P keeps the current folder off the path, so that no file there can stand in for the game's.
        words = [sys.executable, "-P", "-m", "tui.serving.guest"]
        command = subprocess.list2cmdline(words) if os.name == "nt" else f"exec {shlex.join(words)}"
        super().__init__(command, host, port, "Leybound", templates_path=Path(__file__).parent)
        self._most, self._ready = guests, ready
        self._seated: set[asyncio.Task[Any]] = set()

    def initialize_logging(self) -> None:
        """Only errors are worth the host's attention, and they go to standard error by default."""

    async def on_startup(self, app: web.Application) -> None:
        asyncio.get_running_loop().call_later(0.1, self._ready)

    async def on_shutdown(self, app: web.Application) -> None:
        """Or Ctrl+C would wait for every guest to leave."""
        for guest in self._seated:
            guest.cancel()

    async def handle_index(self, request: web.Request) -> web.StreamResponse:
        if len(self._seated) >= self._most:
            raise web.HTTPServiceUnavailable(text="Every seat is taken. Try again when somebody has left.")
        return await super().handle_index(request)

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if urlsplit(request.headers.get("Origin", f"//{request.host}")).netloc != request.host:
            raise web.HTTPForbidden(text="Another site's page may not take a seat.")
        if len(self._seated) >= self._most:
            raise web.HTTPServiceUnavailable(text="Every seat is taken.")
        guest = asyncio.current_task()
        assert guest
        self._seated.add(guest)
        try:
            return await super().handle_websocket(request)
        finally:
            self._seated.remove(guest)


def serve(host: str, port: int, guests: int, ready: Callable[[], None]) -> None:
    """Raises `OSError` if it cannot listen there."""
    with tempfile.TemporaryDirectory() as nowhere:
        os.environ["LEYBOUND_HOME"] = nowhere
        Host(host, port, guests, ready).serve()
