"""The part of the application that handles keys strictly in the order in which they were typed."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.message_pump import MessagePump
from textual.widget import Widget

from tui.shell.appearance import Appearance

MAX_WAIT = 1.0
"""Seconds to wait for a busy widget, so that none can hold the keys up for good."""


class OrderedInput(Appearance):
    """Textual gives letters to a box and bound keys to the app, so in a burst one may overtake another."""

    def __init__(self, *, guest: bool) -> None:
        super().__init__(guest=guest)
        self.unfinished_input: deque[events.Event] = deque()
        """The key that is being handled, and those that wait for it."""

    async def on_event(self, event: events.Event) -> None:
        if event.is_forwarded or not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        self.unfinished_input.append(event)
        if len(self.unfinished_input) == 1:
            await self._handle_first()

    async def _handle_first(self) -> None:
        widgets = self._key_path()
        await super().on_event(self.unfinished_input[0])
        # Not a coroutine yet, since the key may be the one that quits, and then it is never run.
        finish: Callable[[], Any] = partial(self._finish, widgets)
        self.run_worker(finish, group="input")

    async def _finish(self, widgets: list[MessagePump]) -> None:
        """Waits for the key to bubble up, for what its action posted, and for any screen that it opened."""
        await _drain(widgets)
        widgets = []
        while widgets != (widgets := self._key_path()):
            await _drain(widgets)
        self.call_later(self._handle_next)

    async def _handle_next(self) -> None:
        self.unfinished_input.popleft()
        if self.unfinished_input:
            await self._handle_first()

    def _key_path(self) -> list[MessagePump]:
        return [*(self.focused or self.screen).ancestors_with_self] if self.screen_stack else []


async def _drain(widgets: list[MessagePump]) -> None:
    """Until each in turn has handled the messages that it holds, or has closed."""
    for widget in widgets:
        reached = asyncio.get_running_loop().create_future()
        if widget.is_running and widget.call_later(_reach, reached):
            closed = [widget.task] if isinstance(widget, Widget) else []
            await asyncio.wait([reached, *closed], timeout=MAX_WAIT, return_when=asyncio.FIRST_COMPLETED)


def _reach(future: asyncio.Future[None]) -> None:
    """Textual reads each callback's signature, which is slow for a built-in such as `set_result`."""
    future.set_result(None)
