"""What the builder's screens share: the live odds, and a view of one entry."""

from attrs import evolve
from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.worker import Worker

from content.editing.editor import CREATURES, Editor, Slot
from engine import begin
from engine.model.sources import Point
from engine.simulation.rating import misses_something_major, rate
from engine.simulation.tally import Tally, Watch
from engine.simulation.trial import Trial
from tui.art import palette as p
from tui.art.camp import Chart, chart_of, draw_map
from tui.art.canvas import Canvas
from tui.art.plan import draw_opening
from tui.reports.terminal import bar
from tui.screens.base import Page
from tui.screens.waiting import in_background
from tui.text.plan_choices import conduct_words
from tui.text.rows import Row
from tui.text.sheets import sheet_rows
from tui.text.words import margin, percent, rating_words
from tui.widgets.odds import hue
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows

ENOUGH = (40, 150, 600)


class LiveOdds(Widget):
    """The builder's odds. The screen in front works them out, afresh at each change."""

    ALLOW_SELECT = False

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self._job: tuple[Tally, Worker[None]] | None = None

    def on_mount(self) -> None:
        self.set_interval(0.25, self._look)

    def _look(self) -> None:
        editor, page = self.editor, self.screen
        assert isinstance(page, Page)
        wanted = editor.tally if editor.has_odds and page.is_active else None
        if self._job and self._job[0] is not wanted:
            self._job[1].cancel()
            self._job = None
        if wanted and not self._job:
            pool, trial, total = page.leybound.pool, Trial(editor.scenario), wanted

            def work(watch: Watch) -> None:
                for runs in ENOUGH:
                    more = pool.tally(trial, range(done := total.runs, runs), lambda _: watch("", None))
                    watch("", None)
                    if total.runs == done:
                        total.absorb(more)

            self._job = total, self.run_worker(in_background(work), thread=True)
        self.refresh()

    def render(self) -> RenderableType:
        editor, line = self.editor, Text(" ", p.DIM, no_wrap=True, overflow="ellipsis")
        if not editor.has_odds:
            return line.append("The odds show here once there are heroes and enemies.")
        if not editor.tally.runs:
            return line.append("Wins …")
        odds = editor.tally.win
        line.append("Wins ").append(percent(odds.rate), f"bold {hue(odds.rate)}")
        line.append(f" {margin(odds)} ").append(bar(odds.rate, 12, hue(odds.rate)))
        line.append(f" loses a hero {percent(editor.tally.mourned / editor.tally.runs)}")
        if not editor.scenario.then and (rating := rate(editor.scenario.heroes, editor.scenario.enemies)):
            line.append(f"  {rating_words(rating)}")
        if misses_something_major((each for _, each in editor.bands()), bool(editor.scenario.ground)):
            line.append("  ! unsure", p.EMBER)
        return line


class View(Vertical):
    """A creature's sheet, the map, or the ground."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.details, self.map = editor, Rows(), Picture(self._draw)
        self._on_the_ground = False

    def compose(self) -> ComposeResult:
        yield from (self.details, self.map)

    def show(self, subject: Slot | str) -> None:
        if subject == Slot("conduct"):
            subject = conduct_words(self.editor.scenario.conduct)
        mapped = isinstance(subject, Slot) and subject.part not in CREATURES
        self._on_the_ground = isinstance(subject, Slot) and subject.part in ("ground", "patches")
        self.map.display, self.details.display = mapped, not mapped
        if mapped:
            self.map.redraw()
        elif isinstance(subject, Slot):
            rows = sheet_rows(
                self.editor.scenario.book, self.editor.creature(subject), bool(self.editor.scenario.ground)
            )
            self.details.show(rows)
        else:
            self.details.show([Row("", subject)])

    @property
    def chart(self) -> Chart:
        return chart_of(self.editor.scenario.site, *self.map.size)

    def place(self, x: int, y: int) -> Point:
        east, north = self.chart.place(x, 2 * y + 0.5)
        return round(2 * east) / 2, round(2 * north) / 2

    def _draw(self, width: int, height: int) -> Canvas:
        if self._on_the_ground:
            return draw_opening(self.editor.scenario, width, height)
        return draw_map(begin(evolve(self.editor.scenario, enemies=()), 0).state, self.chart, False)
