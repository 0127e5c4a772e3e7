"""Hosting where there is no terminal: the address and the fight's story, as lines of text."""

import asyncio
from collections.abc import Callable

from tui.phones.network import join_url, shown_addresses
from tui.phones.server import PhoneServer
from tui.play.room.game import SharedGame
from tui.play.room.guests import Guest
from tui.play.session import Beat


def host_plainly(server: PhoneServer, say: Callable[[str], None]) -> None:
    """Until Ctrl+C. Raises `OSError` if it cannot listen."""
    asyncio.run(_host(server, say))


async def _host(server: PhoneServer, say: Callable[[str], None]) -> None:
    def tell(beat: Beat) -> None:
        for line in beat.lines:
            say(line.text)

    def follow(only: Guest | None) -> None:
        if isinstance(game := server.room.activity, SharedGame):
            game.on_beat = tell

    follow(None)
    server.room.watchers.append(follow)
    async with server.listening():
        url = join_url(shown_addresses(server.host)[0], server.port, server.room.code)
        say(f"Join at {url} (code {server.room.code}). Ctrl+C stops.")
        await server.keep_time()
