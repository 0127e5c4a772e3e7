"""The tracker's entry line, and the odds above it."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widgets import Input, Static

from content.language import MAX_LETTERS
from content.quick_entry import SIGNS
from content.storage.campaigns import Moment
from engine.game.outlook import LIKELY, Outlook, as_rehearsed, outlooks
from engine.simulation.rating import misses_something_major
from engine.simulation.tally import Runner, Watch
from tui.art import palette as p
from tui.screens.waiting import in_background
from tui.text.tracker import odds_words

DELAY = 0.6
"""Seconds that a position must stand before its odds are sought, so that quick entries cost nothing."""
ANSWERS = "-0123456789sfo"


class EntryLine(Input):
    """It always has the keys. While it is empty, it leaves the letters to the screen."""

    asking = False
    """It waits for a player's roll."""

    def __init__(self) -> None:
        super().__init__(max_length=MAX_LETTERS, compact=True, select_on_focus=False)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not super().check_consume_key(key, character) or character is None:
            return False
        return (
            bool(self.value)
            or (self.asking and character != "?")
            or character in SIGNS
            or character.isdecimal()
        )

    def on_key(self, event: events.Key) -> None:
        taken = self.check_consume_key(event.key, event.character)
        if event.is_printable and (
            not taken or (self.asking and (event.character or "").lower() not in ANSWERS)
        ):
            event.prevent_default()

    def write(self, text: str) -> None:
        self.value, self.cursor_position = text, len(text)


class OddsLine(Static):
    class Arrived(Message):
        def __init__(self, moment: Moment, outlook: Outlook) -> None:
            super().__init__()
            self.moment, self.outlook = moment, outlook

    outlook: Outlook | None = None
    """Of the present position."""
    wanted = True

    def __init__(self, pool: Callable[[], Runner]) -> None:
        super().__init__()
        self._pool, self._words = pool, ""
        self._moment: Moment | None = None

    def on_mount(self) -> None:
        self._delay = self.set_interval(DELAY, self._seek, pause=True)

    def follow(self, moment: Moment) -> None:
        """The last figures stay, dimmed, until there are new ones."""
        self._delay.pause()
        self.workers.cancel_group(self, "odds")
        self._moment, self.outlook = moment, None
        if not moment.state.fighting:
            self._say("")
        elif not self.wanted:
            self.update(Text("The odds are hidden. x shows them.", p.DIM))
        else:
            self._delay.reset()
            self._say(self._words, p.LINE)

    def _say(self, words: str, colour: str = p.DIM) -> None:
        self._words = words
        self.update(Text(words, colour), layout=False)

    def _seek(self) -> None:
        self._delay.pause()
        moment = self._moment
        assert moment
        state = as_rehearsed(moment.state, acted=moment.acted)
        if not state.fighting:
            self._say("")
            return
        pool = self._pool()

        def work(watch: Watch) -> None:
            for each in outlooks(pool, state, watch):
                self.post_message(self.Arrived(moment, each))

        self.run_worker(in_background(work), group="odds", thread=True)

    def on_odds_line_arrived(self, message: Arrived) -> None:
        if message.moment is self._moment and self.wanted:
            self.outlook = message.outlook

            up = [each for each in message.moment.state.creatures.values() if each.status == "up"]
            unsure = " (unsure)" if misses_something_major(up, on_the_line=False) else ""
            self._say(odds_words(self.outlook) + unsure, p.GOLD if self.outlook.wipe >= LIKELY else p.DIM)
