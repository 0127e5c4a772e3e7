"""Choosing from a long list by searching it."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from content.loading.sprites import LARGE, SMALL, sprite_named
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.figures import Gauge, draw_gauge
from tui.screens.base import Page
from tui.text.rows import Row
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows


class Pick(NamedTuple):
    id: str
    name: str
    note: str
    rows: Callable[[], list[Row]]
    sprite: str | None = None
    gist: str = ""
    """More words for a search to find."""
    locked: str = ""
    """Why it can be read and not chosen."""


class Ticks(NamedTuple):
    """For choosing several. `toggle` gives the reason why not, or nothing."""

    held: Callable[[], Collection[str]]
    toggle: Callable[[str], str]
    gauge: Callable[[], Gauge | None] = lambda: None


class Picker(Page[str | None]):
    """Gives the chosen id. With `ticks` it stays open until Escape."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "choose", key_display="↑↓", priority=True),
        Binding("enter", "take", "select", key_display="enter", priority=True),
    ]

    def __init__(self, title: str, picks: Sequence[Pick], ticks: Ticks | None = None, *, at: int = 0) -> None:
        super().__init__(classes="browser")
        self._first = at
        self.question, self.picks, self.found, self.ticks = title, picks, list(picks), ticks
        self.search = Input(placeholder="type to search", max_length=80, compact=True)
        self.menu, self.details = Menu(look_first=True, focusable=False), Rows()
        self.heading, self.portrait = Static(classes="title"), Picture(self._draw, "plate")
        self.bar = Picture(self._draw_gauge, "gauge")

    def compose(self) -> ComposeResult:
        yield from (Static(Text(self.question), classes="title"), self.bar, self.search)
        yield Horizontal(self.menu, Vertical(self.heading, self.portrait, self.details))
        yield KeyBar()

    def on_mount(self) -> None:
        self.bar.display = bool(self.ticks and self.ticks.gauge())
        self._list(self._first)

    def _draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        if self.found:
            size = LARGE if 2 * height >= LARGE else SMALL
            canvas.paint(2, 0, sprite_named(self.found[self.menu.at].sprite, size))
        return canvas

    def _draw_gauge(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        if self.ticks and (gauge := self.ticks.gauge()):
            draw_gauge(canvas, 1, 0, width - 2, gauge)
        return canvas

    def _list(self, at: int = 0, said: str = "") -> None:
        held = self.ticks.held() if self.ticks else None

        def entry(pick: Pick) -> Entry:
            if held is None:
                return Entry(pick.name, "locked", p.DIM) if pick.locked else Entry(pick.name, pick.note)
            ticked = pick.id in held
            return Entry(f"{'■' if ticked else '·'} {pick.name}", pick.note, p.INK if ticked else p.DIM)

        self.menu.show(map(entry, self.found), at)
        self.bar.redraw()
        self._describe(said)

    def _describe(self, said: str = "") -> None:
        pick = self.found[self.menu.at] if self.found else None
        self.heading.update(Text(pick.name if pick else "Nothing found"))
        notes = [Row("No", said, "bad"), Row("Locked", pick.locked if pick else "", "hint")]
        self.details.show([row for row in notes if row.text] + (pick.rows() if pick else []))
        self.portrait.display = bool(pick and pick.sprite)
        self.portrait.redraw()

    def on_input_changed(self) -> None:
        query = self.search.value.casefold().strip()

        def holds(text: str) -> bool:
            return all(word in text.casefold() for word in query.split())

        found = [each for each in self.picks if holds(f"{each.name} {each.note} {each.gist}")]
        found.sort(key=lambda each: (each.name.casefold() != query, not holds(f"{each.name} {each.note}")))
        if found != self.found:
            self.found = found
            self._list()

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_option_list_option_selected(self) -> None:
        self.action_take()

    def action_move(self, direction: int) -> None:
        self.menu.step(direction)
        self._describe()

    def action_take(self) -> None:
        self.on_input_changed()
        if not (self.found and self.is_active) or self.found[self.menu.at].locked:
            return
        id = self.found[self.menu.at].id
        if self.ticks is None:
            self.dismiss(id)
            return
        said = self.ticks.toggle(id)
        if not said:
            self.search.value, self.found = "", list(self.picks)
        self._list([each.id for each in self.found].index(id), said)
