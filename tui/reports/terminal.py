"""A report with bars, for a terminal or a screen."""

from collections.abc import Iterator

from attrs import frozen
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table as Grid
from rich.text import Text

from tui.art import palette as p
from tui.art.canvas import clip
from tui.reports.model import Cell, Hue, Report, ReportTable

HUES: dict[Hue, str] = {"good": p.GREEN, "bad": p.RED, "anima": p.SKY, "gold": p.GOLD, "quiet": p.VIOLET}
WIDEST = 110


def bar(share: float, width: int, colour: str) -> Text:
    halves = round(2 * width * share)
    filled = "━" * (halves // 2) + "╸" * (halves % 2)
    return Text.assemble((filled, colour), ("·" * (width - len(filled)), p.LINE))


def drawn(report: Report, *, titled: bool = True) -> RenderableType:
    def parts() -> Iterator[RenderableType]:
        if titled:
            yield Text(report.title, f"bold {p.GOLD}")
        yield Text(report.method, p.DIM)
        yield Text.assemble("\n", bar(report.win.rate, 20, p.GREEN), "  ", (report.headline, "bold"))
        yield Text(" ".join(report.verdict))
        yield from (Text(f"! {line}", p.EMBER) for line in report.warnings)
        for table in report.tables:
            yield Text(f"\n{table.title}", f"bold {p.GOLD}")
            yield _Fitted(table)
            if table.note:
                yield Text(table.note, p.DIM)

    return Group(*parts())


@frozen
class _Fitted:
    """The bars share whatever width the words leave."""

    table: ReportTable

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        table, room = self.table, min(WIDEST, options.max_width)
        columns = list(zip(*table.rows, strict=True))
        words = [
            min(
                room // 2 if number == table.wordy else room * 2 // 7,
                max(cell_len(cell.text) for cell in column),
            )
            for number, column in enumerate(columns)
        ]
        barred = [any(cell.bar is not None for cell in column) for column in columns]
        heads = [
            0 if bars else max(map(len, name.split() or [""]))
            for name, bars in zip(table.columns, barred, strict=True)
        ]
        spare = room - sum(map(max, words, heads)) - 2 * len(columns)
        width = max(0, min(30, spare // max(1, sum(barred)) - 1))

        def show(cell: Cell, number: int) -> Text:
            text = Text(clip(cell.text, words[number]))
            if cell.value is not None:
                text.align("right", max(words[number], heads[number]))
            return (
                Text.assemble(text, " ", bar(cell.bar, width, HUES[cell.hue]))
                if cell.bar is not None and width > 1
                else text
            )

        grid = Grid(box=None, padding=(0, 1), pad_edge=False, header_style=p.DIM)
        for number, name in enumerate(table.columns):
            wide = max(words[number], heads[number]) + (width + 1) * (barred[number] and width > 1)
            figures = not barred[number] and columns[number][0].value is not None
            grid.add_column(Text(name, justify="right" if figures else "left"), width=wide)
        for row in table.rows:
            grid.add_row(*(show(cell, number) for number, cell in enumerate(row)))
        yield grid
