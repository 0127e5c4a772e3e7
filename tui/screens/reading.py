"""Screens that only show things: a creature's sheet, and the log's arithmetic."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from content.loading.rule_texts import rules_in_play
from content.loading.sprites import LARGE
from engine import State
from engine.game.views import hidden_state
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.figures import draw_figure, draw_gauge, gauges
from tui.play.hidden_view import hidden_line, hidden_sheet
from tui.screens.base import Page
from tui.shell import keys
from tui.text.rows import Line, Row
from tui.text.sheets import now_rows, sheet_rows
from tui.text.words import place_words
from tui.widgets.bars import foes_hidden
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows


class Inspect(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,right", "turn(1)", "next", key_display="tab"),
        Binding("shift+tab,left", "turn(-1)", show=False),
        Binding("i,enter", "back", show=False),
        *keys.SCROLLING,
    ]

    def __init__(self, state: State, id: str) -> None:
        super().__init__()
        self.state = state = hidden_state(state) if foes_hidden(self) else state
        self.creatures = [each for each in state.creatures.values() if state.phase != "camp" or not each.side]
        self.at = next((n for n, each in enumerate(self.creatures) if each.id == id), 0)
        self.heading, self.portrait, self.details = (
            Static(classes="title"),
            Picture(self._draw, "portrait"),
            Rows(),
        )

    def compose(self) -> ComposeResult:
        yield from (self.heading, Horizontal(self.portrait, self.details), KeyBar())

    def on_mount(self) -> None:
        self.action_turn(0)

    def _draw(self, width: int, height: int) -> Canvas:
        canvas, creature = Canvas(width, height), self.creatures[self.at]
        draw_figure(canvas, 2, 1 + LARGE // 2, creature, LARGE)
        for row, gauge in enumerate(gauges(creature, foes_hidden(self)), 2 + LARGE // 2):
            draw_gauge(canvas, 1, row, width - 2, gauge)
        return canvas

    def action_turn(self, direction: int) -> None:
        self.at = (self.at + direction) % len(self.creatures)
        creature = self.creatures[self.at]
        placed = bool(self.state.ground)
        where = (
            f"at {place_words(creature.at, creature.height)}" if placed else f"in the {creature.rank} rank"
        )
        self.heading.update(Text(creature.name if self.state.tracked else f"{creature.name}, {where}"))
        if creature.side and foes_hidden(self):
            self.details.show(hidden_sheet(creature))
        else:
            self.details.show(now_rows(self.state, creature) + sheet_rows(self.state.book, creature, placed))
        self.portrait.redraw()


class LogBook(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("l,enter", "back", show=False, priority=True)]

    def __init__(self, lines: Sequence[Line], state: State) -> None:
        super().__init__()
        self.lines, self.texts = lines, rules_in_play(state.book.rules)
        self.menu, self.details = Menu(), Rows(label_width=14)

    def compose(self) -> ComposeResult:
        yield Static("The log: choose a line to see its arithmetic and its rules", classes="title")
        yield from (self.menu, self.details, KeyBar())

    def on_mount(self) -> None:
        self.lines = [*map(hidden_line, self.lines)] if foes_hidden(self) else self.lines
        worked = max((n for n, line in enumerate(self.lines) if line.sums), default=len(self.lines))
        self.menu.show((Entry(line.text, style=p.TONES[line.tone]) for line in self.lines), worked)
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        if self.lines:
            line, texts = self.lines[self.menu.at], self.texts
            rules = [
                Row(id, f"{texts[id].title}. {texts[id].text}", "quiet") for id in line.rules if id in texts
            ]
            self.details.show(
                [Row("", line.text, line.tone), *(Row("=", sum, "anima") for sum in line.sums), *rules]
            )
