"""Labelled rows of text. Everything goes through Rich's `Text`, so no name is ever read as markup."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tui.art.figures import short_name
from tui.art.palette import DIM, GOLD, LINE, TONES
from tui.text.rows import Row


class Rows(Widget):
    """It draws its own lines and scroll bar: a table in a container lays the screen out at each key."""

    ALLOW_SELECT = False

    def __init__(self, rows: Iterable[Row] = (), id: str | None = None, label_width: int = 9) -> None:
        super().__init__(id=id)
        self.rows = list(rows)
        self._label_width, self._top, self._at_end = label_width, 0, False
        self._lines: list[list[Segment]] = []

    def show(self, rows: Iterable[Row], *, at_end: bool = False) -> None:
        self.rows, self._top, self._at_end = list(rows), 0, at_end
        self.on_resize()

    def on_resize(self) -> None:
        overflowed, self._lines = self.overflows, self._wrapped(self.size.width)
        if self.overflows:
            self._lines = self._wrapped(self.size.width - 1)
        if self.overflows or overflowed:
            self.screen.query("KeyBar").refresh()
        self.move(len(self._lines) if self._at_end else 0)

    @property
    def overflows(self) -> bool:
        return len(self._lines) > self.size.height > 0

    def move(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._lines) - self.size.height))
        self.refresh()

    def page(self, direction: int) -> None:
        self.move(direction * max(1, self.size.height - 1))

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def on_click(self, event: events.Click) -> None:
        if self.overflows and event.x >= self.outer_size.width - 2:
            self.page(1 if 2 * event.y >= self.outer_size.height else -1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def _wrapped(self, width: int) -> list[list[Segment]]:
        long = {row.label for row in self.rows if cell_len(row.label) > self._label_width}
        among = {row.label for row in self.rows} if long else set()
        short = {label: short_name(label, self._label_width, among) for label in long}
        labels = [short.get(row.label, row.label) for row in self.rows]
        indent, lines = max((cell_len(each) + 1 for each in labels if each), default=0), []
        for label, row in zip(labels, self.rows, strict=True) if width > indent + 1 else ():
            for number, line in enumerate(Text(row.text).wrap(self.app.console, width - indent)):
                margin = Segment(set_cell_size("" if number else label, indent), Style.parse(DIM))
                lines.append([margin, Segment(line.plain, Style.parse(TONES[row.tone]))])
        return lines

    def render_line(self, y: int) -> Strip:
        (width, height), count, style = self.size, len(self._lines), self.rich_style
        line = Strip(self._lines[self._top + y] if self._top + y < count else [])
        if self.overflows:
            more = {
                0: "▲" if self._top else "",
                height - 1: "▼" if self._top + height < count else "",
            }.get(y)
            line = Strip(
                [
                    *line.adjust_cell_length(width - 1),
                    Segment(more or "│", Style.parse(GOLD if more else LINE)),
                ]
            )
        return line.apply_style(style).adjust_cell_length(width, style)
