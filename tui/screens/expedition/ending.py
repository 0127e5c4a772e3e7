"""The recap of an expedition, just ended or long past."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList

from content.loading.packs import load_library
from content.loading.sprites import LARGE, SMALL, sprite_named
from engine.expedition.records import Record
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.lettering import HEIGHT, banner
from tui.art.scenery import backdrop
from tui.play.progress import progress_before
from tui.screens.base import Page
from tui.screens.outcome import COLOURS
from tui.text.progress import standing_rows
from tui.text.rows import Row
from tui.text.run_recap import record_rows
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows


def draw_callings(canvas: Canvas, callings: list[tuple[str, bool]], size: int) -> None:
    """Those who are not alive stand faded."""
    step = size + size // 4
    for number, (calling, alive) in enumerate(callings):
        fade = partial(p.blend, other=p.NIGHT, share=0.0 if alive else 0.65)
        x = (canvas.width - step * len(callings)) // 2 + step * number
        canvas.paint(x, 2 * (canvas.height - 1) - size, sprite_named(calling, size), fade)


class Ending(Page[None]):
    def __init__(self, record: Record, farewell: str) -> None:
        super().__init__()
        self.record, self.farewell = record, farewell
        party = [(calling, name) for name, calling in record.set_out]
        self.ways: dict[Entry, Callable[[], None]] = {
            Entry("Another run"): self.action_back,
            Entry("The same seed"): lambda: self.leybound.set_out(
                record.difficulty, party, record.seed, vows=record.vows, start=record.start
            ),
            Entry("The title"): lambda: self.leybound.show_title(),
        }

    def compose(self) -> ComposeResult:
        rows = [Row("", self.farewell)] if self.farewell else []
        # Today's content, since a run's own may be older than any vow or kit that it opens.
        rows += standing_rows(load_library().book, self.record, progress_before(self.record))
        rows += record_rows(self.record)
        yield from (Picture(self._draw), Horizontal(Menu(self.ways), Rows(rows)), KeyBar())

    def _draw(self, width: int, height: int) -> Canvas:
        record, won = self.record, self.record.ending == "won"
        canvas = Canvas(width, height, backdrop(record.scenery, width, height, height - 1, float(won)))
        word, size = "victory" if won else "defeat", LARGE if height >= 14 else SMALL
        banner(canvas, max(0, (2 * height - 2 - size - HEIGHT) // 2), word, *COLOURS[word])
        alive = record.ending != "fallen"
        draw_callings(canvas, [(calling, living and alive) for _, calling, living in record.heroes], size)
        return canvas

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            [*self.ways.values()][event.option_index]()

    def action_back(self) -> None:
        self.leybound.set_up_expedition(vows=self.record.vows, start=self.record.start)
