"""One browser tab's game, in a process of its own, which waits some minutes for its tab to come back."""

import asyncio
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import suppress

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

QUIT_SECONDS, HOLD_SECONDS = 5, 300
_MODE = re.compile(rb"\x1b\[\?(\d{1,4})[hl]")


class HeldGame:
    def __init__(self) -> None:
        self.tab: web.WebSocketResponse | None = None
        """Test it with `is None`: some versions of aiohttp take an open socket for false."""
        self.left_at = time.monotonic()
        """When its last tab went."""
        self.over = asyncio.Event()
        self._modes: dict[bytes, bytes] = {}
        self._started = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        # -P keeps the current folder off the path, so that no file there can stand in for the game's.
        words = [sys.executable, "-P", "-m", "tui.web.guest"]
        self.process = AppService(
            subprocess.list2cmdline(words) if os.name == "nt" else f"exec {shlex.join(words)}",
            write_bytes=self._send,
            write_str=self._send,
            close=self._quit,
            download_manager=DownloadManager(),
        )

    async def run(self, width: int, height: int) -> None:
        """Until the guest quits, stays away too long, or `over` is set."""
        try:
            await self.process.start(width, height)
            self._started.set()
            await self.over.wait()
        finally:
            self._started.set()
            await self._stop()
            if self.tab is not None:
                await self.tab.close()

    async def attach(self, tab: web.WebSocketResponse, width: int, height: int) -> None:
        """A new page has a blank terminal, so it is told the modes again and the game redraws."""
        old, self.tab = self.tab, tab
        if self._timer:
            self._timer.cancel()
        await self._started.wait()
        if self._modes:
            await self._send(b"".join(self._modes.values()))
            await self.process.set_terminal_size(width, height)
            await self.process.focus()
        if old is not None:
            await old.close()

    def detach(self, tab: web.WebSocketResponse) -> None:
        if self.tab is tab or self.tab is None:
            self.tab, self.left_at = None, time.monotonic()
            if self._timer:
                self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(HOLD_SECONDS, self.over.set)

    async def _quit(self) -> None:
        self.over.set()

    async def _send(self, data: bytes | str) -> None:
        # Output must be read to its end even when the tab is gone, or the process blocks on it for ever.
        if isinstance(data, bytes):
            self._modes |= {found[1]: found[0] for found in _MODE.finditer(data)}
        if self.tab is not None:
            with suppress(ConnectionError):
                await (self.tab.send_bytes(data) if isinstance(data, bytes) else self.tab.send_str(data))

    async def _stop(self) -> None:
        """Asks the game to quit, and kills it if it doesn't."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.process.stop(), QUIT_SECONDS)
        # textual-serve has no public way to its process, and never waits for it.
        if process := getattr(self.process, "_process", None):
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
