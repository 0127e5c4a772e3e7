"""What keeps a server safe on a shared network: its own name and pages, and limits on guesses and rate."""

import asyncio
import secrets
import socket
import time
from collections import OrderedDict
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from attrs import define, field

FIRST_DELAY, LONGEST_DELAY = 0.25, 4.0
"""Seconds that an address waits after a wrong code. Each further one doubles it."""
FORGIVEN_SECONDS = 300
MAX_WAITING, MAX_ADDRESSES = 8, 1024


def own_pages_only(host: str) -> Middleware:
    """Refuses a request that comes by another site's name, or from another site's page."""
    machine = socket.gethostname().lower()
    names = {"localhost", host.lower(), machine, f"{machine}.local"}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site can point its own name at this machine, but it cannot go by an address or our name.
        try:
            if (name := urlsplit(f"//{request.host}").hostname or "") not in names:
                ip_address(name)
        except ValueError:
            raise web.HTTPMisdirectedRequest(text="Use the address that the host shows.") from None
        if request.headers.get("Origin", f"//{request.host}").partition("//")[2] != request.host:
            raise web.HTTPForbidden(text="Another site's page may not take a seat.")
        return await handler(request)

    return guard


@define
class _Guesser:
    wrong: int = 0
    last: float = 0.0
    waiting: int = 0
    turn: asyncio.Lock = field(factory=asyncio.Lock)


class CodeCheck:
    """After a wrong code, an address's tries are taken one at a time and slowly, the right one too."""

    def __init__(self) -> None:
        self._guessers = OrderedDict[str, _Guesser]()

    async def passes(self, address: str, given: str, code: str) -> bool:
        """Raises 429 for an address that has too many tries waiting."""
        guesser = self._guessers.setdefault(address, _Guesser())
        self._guessers.move_to_end(address)
        if len(self._guessers) > MAX_ADDRESSES:
            self._guessers.popitem(last=False)
        if guesser.waiting >= MAX_WAITING:
            raise web.HTTPTooManyRequests(text="Too many tries at once.", headers={"Retry-After": "10"})
        guesser.waiting += 1
        try:
            async with guesser.turn:
                if time.monotonic() - guesser.last > FORGIVEN_SECONDS:
                    guesser.wrong = 0
                if guesser.wrong:
                    delay = min(LONGEST_DELAY, FIRST_DELAY * 2 ** min(guesser.wrong - 1, 8))
                    await asyncio.sleep(guesser.last + delay - time.monotonic())
                right = secrets.compare_digest(
                    *(each.strip().upper().encode(errors="replace") for each in (given, code))
                )
                if not right:
                    guesser.wrong, guesser.last = guesser.wrong + 1, time.monotonic()
                return right
        finally:
            guesser.waiting -= 1


@define
class Allowance:
    """So many a second, and up to `burst` at once."""

    rate: float
    burst: float
    _owed: float = 0.0
    _last: float = 0.0

    def take(self) -> bool:
        now = time.monotonic()
        self._owed, self._last = max(0.0, self._owed - (now - self._last) * self.rate), now
        if allowed := self._owed + 1 <= self.burst:
            self._owed += 1
        return allowed
