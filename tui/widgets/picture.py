"""A widget that shows a canvas."""

from collections.abc import Callable

from textual.strip import Strip
from textual.widget import Widget

from tui.art.canvas import Canvas


class Picture(Widget):
    """`draw` is given the widget's size, and is called again only after `redraw` or a resize."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Canvas], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._canvas: Canvas | None = None

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if y >= height:
            return Strip.blank(width)
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = self._draw(width, height)
        return Strip(self._canvas.row(y), width)
