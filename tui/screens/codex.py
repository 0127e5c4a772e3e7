"""The codex: the rules and all the content, searchable."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from content.sprites import LARGE, SMALL, sprite_named
from engine.rulebook.book import Rulebook
from tui.art.canvas import Canvas
from tui.narration.codex import pages, search
from tui.narration.rows import Row
from tui.screens.base import Page
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows


class Codex(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "choose", key_display="↑↓", priority=True),
        Binding("tab", "section", "next section", key_display="tab"),
    ]

    def __init__(self, book: Rulebook, *, veiled: bool = False) -> None:
        super().__init__(classes="browser")
        self.found = self.pages = [
            page for page in pages(book) if not (veiled and page.section in ("enemy", "feat"))
        ]
        self.menu, self.details = Menu(focusable=False), Rows()
        self.heading, self.portrait = Static(classes="title"), Picture(self._draw, "plate")

    def compose(self) -> ComposeResult:
        yield Static("Codex", classes="title")
        yield Input(
            placeholder="Search: overcast, troll, spell fire, rule rest…", max_length=80, compact=True
        )
        yield Horizontal(self.menu, Vertical(self.heading, self.portrait, self.details))
        yield KeyBar()

    def on_mount(self) -> None:
        self._list()

    def _list(self) -> None:
        self.menu.show(Entry(page.title, page.section) for page in self.found)
        self.on_option_list_option_highlighted()

    def _draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        if self.found:
            canvas.paint(
                2, 0, sprite_named(self.found[self.menu.at].sprite, LARGE if 2 * height >= LARGE else SMALL)
            )
        return canvas

    def on_input_changed(self, event: Input.Changed) -> None:
        self.found = search(self.pages, event.value)
        self._list()

    def on_option_list_option_highlighted(self) -> None:
        page = self.found[self.menu.at] if self.found else None
        self.heading.update(Text(page.title if page else "Nothing found"))
        self.details.show(page.rows() if page else [Row("", "Try fewer words.", "quiet")])
        self.portrait.display = bool(page and page.sprite)
        self.portrait.redraw()

    def action_move(self, direction: int) -> None:
        self.menu.step(direction)
        self.on_option_list_option_highlighted()

    def action_section(self) -> None:
        at, found = self.menu.at, self.found
        self.action_move(
            next((n - at for n in range(at, len(found)) if found[n].section != found[at].section), -at)
        )
