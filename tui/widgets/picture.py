"""A widget that shows a canvas."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from textual.filter import LineFilter
from textual.strip import Strip
from textual.widget import Widget

from tui.art.canvas import Canvas

if TYPE_CHECKING:
    from tui.app import Leybound


class Picture(Widget):
    """`draw` is given the widget's size, and is called again only after `redraw` or a resize."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Canvas], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._canvas: Canvas | None = None

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A night scene stays one, even in the light theme."""
        return cast("Leybound", self.app).filters_for_pictures()

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if y >= height or cast("Leybound", self.app).cramped:
            return Strip.blank(width)
        if self._canvas is None or (self._canvas.width, self._canvas.height) != (width, height):
            self._canvas = self._draw(width, height)
        return Strip(self._canvas.row(y), width)
