"""Labelled rows of text. Everything goes through Rich's `Text`, so no name is ever read as markup."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from tui.art.figures import short_name
from tui.art.palette import DIM, TONES
from tui.narration.rows import Row


class Rows(VerticalScroll, can_focus=False):
    def __init__(self, rows: Iterable[Row] = (), id: str | None = None, label_width: int = 9) -> None:
        super().__init__(id=id)
        self.rows = list(rows)
        self._label_width = label_width
        self._body = Static(self._table())

    def compose(self) -> ComposeResult:
        yield self._body

    def show(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)
        self._body.update(self._table())
        self.scroll_home(animate=False)

    def _table(self) -> Table:
        table = Table.grid(padding=(0, 1), expand=True)
        labelled = any(row.label for row in self.rows)
        if labelled:
            table.add_column(no_wrap=True)
        table.add_column(ratio=1, overflow="fold")
        for label, text, tone, _ in self.rows:
            cells = Text(short_name(label, self._label_width) if label else "", DIM), Text(text, TONES[tone])
            table.add_row(*cells[not labelled :])
        return table
