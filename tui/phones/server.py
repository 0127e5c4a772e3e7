"""The phones' server. It holds no rules: it passes taps to the room, and sends back each guest's page."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from aiohttp import WSCloseCode, WSMsgType, web

from content.loading.sprites import sprites
from engine import Refusal
from tui.art.scenery import LANDS
from tui.phones.guards import Allowance, CodeCheck, own_pages_only
from tui.phones.pages import Pages, document
from tui.phones.pictures import scenery_svg, sprite_svg
from tui.play.room.guests import MAX_NAME, Guest
from tui.play.room.room import Room

MAX_MESSAGE_BYTES = 4096
TAPS_A_SECOND, TAPS_AT_ONCE = 10, 30
JOINS_A_SECOND, JOINS_AT_ONCE = 2, 40
MAX_PAGES = 3
"""Open at once, for one guest."""
TICK, HEARTBEAT, SEND_SECONDS = 0.05, 5, 10
COOKIE_SECONDS = 24 * 3600
DISMISSED, REPLACED, CLOSED = 4001, 4002, 4003
"""Why a page's socket is closed: its guest has left or has opened others, or the room is closed for good."""
STATIC = {"phone.css": "text/css", "phone.js": "text/javascript"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host};"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {"X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
_QUIET = logging.getLogger(__name__)
"""A stranger's malformed request is no news to the host, and would be printed over the screen."""
_QUIET.disabled = True


class _Phone:
    """One open page. It is sent the newest state when it is ready for more, so a slow one holds nobody up."""

    def __init__(self, guest: Guest, socket: web.WebSocketResponse) -> None:
        self.guest, self.socket, self.stale = guest, socket, asyncio.Event()


class PhoneServer:
    def __init__(self, room: Room, host: str, port: int) -> None:
        self.room, self.host, self.port = room, host, port
        self._pages, self._codes = Pages(room), CodeCheck()
        self._joins = Allowance(JOINS_A_SECOND, JOINS_AT_ONCE)
        self._taps = WeakKeyDictionary[Guest, Allowance]()
        self._phones: list[_Phone] = []
        self._failure: asyncio.Future[None] | None = None

    @property
    def _cookie(self) -> str:
        return f"leybound-{self.port}"

    def application(self) -> web.Application:
        app = web.Application(middlewares=[own_pages_only(self.host)], client_max_size=MAX_MESSAGE_BYTES)
        app.router.add_get("/", self._front_door)
        app.router.add_post("/join", self._join)
        app.router.add_get("/ws", self._connect)
        app.router.add_get("/static/{name}", _static)
        app.router.add_get("/sprite/{id}.svg", _sprite)
        app.router.add_get("/scenery/{id}.svg", _scenery)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._hang_up)
        return app

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        """Raises `OSError` if it cannot listen there. With a port of 0 it takes any."""
        runner = web.AppRunner(self.application(), access_log=None, logger=_QUIET, shutdown_timeout=1)
        await runner.setup()
        self.room.watchers.append(self._changed)
        try:
            await web.TCPSite(runner, self.host, self.port).start()
            self.port = runner.addresses[0][1]
            yield
        finally:
            self.room.watchers.remove(self._changed)
            await runner.cleanup()

    async def keep_time(self) -> None:
        """Runs the room's clock until it is cancelled. An error of the program's own is raised from here."""
        self._failure = asyncio.get_running_loop().create_future()
        while not self._failure.done():
            await asyncio.sleep(TICK)
            self.room.tick()
        await self._failure

    def _fail(self, error: Exception) -> None:
        if self._failure is None:
            raise error
        if not self._failure.done():
            self._failure.set_exception(error)

    def _changed(self, only: Guest | None) -> None:
        # The page that has buttons to work out is the slowest, so the others go first.
        for phone in sorted(self._phones, key=lambda each: self.room.waits_for(each.guest)):
            if only in (None, phone.guest):
                phone.stale.set()

    async def _hang_up(self, app: web.Application) -> None:
        code = CLOSED if self.room.closed else WSCloseCode.GOING_AWAY
        await asyncio.gather(*(each.socket.close(code=code) for each in [*self._phones]))

    # Coming in

    def _guest(self, request: web.Request) -> Guest | None:
        return self.room.guests.with_secret(request.cookies.get(self._cookie, ""))

    async def _front_door(self, request: web.Request) -> web.Response:
        guest, code = self._guest(request), request.query.get("code")
        if code is not None and not await self._codes.passes(request.remote or "", code, self.room.code):
            return _html("door", 403, fault="That is not tonight's code.")
        if guest:
            return _html("game", page=self._pages.page(guest))
        if code is None:
            return _html("door", 403, fault="")
        return _html("join", code=self.room.code, fault="", longest=MAX_NAME)

    async def _join(self, request: web.Request) -> web.Response:
        if request.content_type != "application/x-www-form-urlencoded":
            raise web.HTTPUnsupportedMediaType
        try:
            form = await request.post()
        except (ValueError, LookupError):
            raise web.HTTPBadRequest from None
        if not await self._codes.passes(request.remote or "", str(form.get("code", "")), self.room.code):
            return _html("door", 403, fault="That is not tonight's code.")
        onward = web.Response(status=303, headers={"Location": "/"})
        if self._guest(request):
            return onward
        if not self._joins.take():
            raise web.HTTPTooManyRequests(text="Too many are joining at once.", headers={"Retry-After": "2"})
        try:
            secret = self.room.admit(str(form.get("name", "")))
        except Refusal as refusal:
            return _html("join", 409, code=self.room.code, fault=refusal.reason, longest=MAX_NAME)
        onward.set_cookie(self._cookie, secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        return onward

    # Playing

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if (guest := self._guest(request)) is None:
            raise web.HTTPForbidden(text="Join first, with the host's code.")
        allowance = self._taps.setdefault(guest, Allowance(TAPS_A_SECOND, TAPS_AT_ONCE))
        if not allowance.take():
            raise web.HTTPTooManyRequests
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT, max_msg_size=MAX_MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        self._phones.append(phone := _Phone(guest, socket))
        sending = asyncio.create_task(self._keep_up(phone))
        self.room.connect(guest, 1)
        try:
            for old in [each for each in self._phones if each.guest is guest][:-MAX_PAGES]:
                await old.socket.close(code=REPLACED)
            async for message in socket:
                if message.type != WSMsgType.TEXT or (tap := _read_tap(message.data)) is None:
                    await socket.close(code=WSCloseCode.UNSUPPORTED_DATA)
                elif not allowance.take():
                    await socket.close(code=WSCloseCode.TRY_AGAIN_LATER)
                elif guest in self.room.guests:
                    self.room.tap(guest, *tap)
        except Exception as error:
            self._fail(error)
        finally:
            sending.cancel()
            self._phones.remove(phone)
            self.room.connect(guest, -1)
        return socket

    async def _keep_up(self, phone: _Phone) -> None:
        sent: dict[str, str] = {}
        try:
            while await phone.stale.wait() and phone.guest in self.room.guests:
                phone.stale.clear()
                page = self._pages.page(phone.guest)
                changed = {name: html for name, html in page.parts.items() if sent.get(name) != html}
                sent = page.parts
                async with asyncio.timeout(SEND_SECONDS):
                    await phone.socket.send_json(page._replace(parts=changed)._asdict())
        except (ConnectionError, TimeoutError):
            await phone.socket.close()
        except Exception as error:
            self._fail(error)
        else:
            await phone.socket.close(code=DISMISSED)


def _read_tap(text: str) -> tuple[str, str, str] | None:
    """A stamp, an action and its value."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case [str(stamp), str(action), str(value)]:
                return stamp, action, value
    return None


def _html(name: str, status: int = 200, **values: object) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    return web.Response(
        text=document(name, **values), status=status, content_type="text/html", headers=headers
    )


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Only a Host that passed the guard gets a page, but an error's headers are set too.
    host = request.host if response.status < 400 else "localhost"
    response.headers.update(HEADERS | {"Content-Security-Policy": POLICY.format(host=host)})


async def _static(request: web.Request) -> web.Response:
    if (name := request.match_info["name"]) not in STATIC:
        raise web.HTTPNotFound
    text = (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")
    return web.Response(text=text, content_type=STATIC[name])


def _picture(svg: str) -> web.Response:
    return web.Response(text=svg, content_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


async def _sprite(request: web.Request) -> web.Response:
    if (id := request.match_info["id"]) not in sprites():
        raise web.HTTPNotFound
    return _picture(sprite_svg(id))


async def _scenery(request: web.Request) -> web.Response:
    if (id := request.match_info["id"]) not in LANDS:
        raise web.HTTPNotFound
    return _picture(scenery_svg(id))
