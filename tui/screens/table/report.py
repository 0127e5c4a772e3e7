"""The report, at the table: read it, open one of its fights, or export it."""

from pathlib import Path
from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Static

from content.files.writing import write_text
from engine.simulation.findings import Findings, investigate, look_further
from engine.simulation.tally import Watch
from tui.play.rehearsal import Rehearsal
from tui.reports.encounter import encounter_report
from tui.reports.formats import format_for, render
from tui.reports.run_sheet import run_sheet
from tui.reports.terminal import drawn
from tui.screens.base import Page
from tui.screens.saving import ask_to_save, file_name
from tui.screens.waiting import Waiting, in_background
from tui.widgets.key_bar import KeyBar

RUNS = {"typical": "A typical run", "closest": "The closest run", "wipe": "A wipe"}


class MoreFound(Message):
    def __init__(self, findings: Findings) -> None:
        super().__init__()
        self.findings = findings


class ReportPage(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll(1)", "scroll", key_display="↑↓"),
        Binding("up", "scroll(-1)", show=False),
        *(Binding(str(number), f"open('{name}')", name) for number, name in enumerate(RUNS, 1)),
        Binding("4", "compare", "compare"),
        Binding("5", "sheet", "sheet", tooltip="One page to run the fight from"),
        Binding("w", "export", "save", tooltip="Write it to a file"),
        Binding("o", "back", show=False),
    ]

    def __init__(self, session: Rehearsal, findings: Findings) -> None:
        super().__init__()
        self.session, self.findings, self.report = session, findings, encounter_report(findings)
        self.body, self.heading = Static(drawn(self.report, titled=False)), Static(classes="title")
        self._written = encounter_report
        self.scroller = VerticalScroll(self.body, id="report", can_focus=False)

    def compose(self) -> ComposeResult:
        key_bar = KeyBar()
        key_bar.first = ("w", "5", "1", "2", "3", "4")
        yield from (self.heading, self.scroller, key_bar)

    def on_mount(self) -> None:
        """The verdict is up already. Other openings and what matters most join it when they are done."""

        def work(watch: Watch) -> None:
            self.post_message(MoreFound(look_further(pool, findings, watch)))

        pool, findings = self.leybound.pool, self.findings
        self.heading.update(Text.assemble(self.report.title, ("  finding what matters most…", "dim")))
        self.run_worker(in_background(work), thread=True)

    def on_more_found(self, message: MoreFound) -> None:
        self.heading.update(Text(self.report.title))
        self._show(evolve(message.findings, compared=self.findings.compared))

    def _show(self, findings: Findings) -> None:
        self.findings, self.report = findings, self._written(findings)
        self.body.update(drawn(self.report, titled=False))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open":
            return parameters[0] in self.findings.tally.examples()
        return action != "compare" or not self.findings.compared

    def action_scroll(self, direction: int) -> None:
        self.scroller.scroll_relative(y=3 * direction, animate=False)

    def action_page(self, direction: int) -> None:
        self.action_scroll(direction * max(1, self.scroller.size.height // 3))

    def action_open(self, name: str) -> None:
        if self.is_active:
            trial, run = self.findings.trial, self.findings.tally.examples()[name]
            self.session.game.open_run(trial, run, f"{RUNS[name]}: number {run + 1} of {trial.tactics} play")
            self.dismiss(None)

    def action_sheet(self) -> None:
        """From the report to the sheet, and back. Saving writes whichever is shown."""
        self._written = encounter_report if self._written is run_sheet else run_sheet
        self._show(self.findings)
        self.scroller.scroll_home(animate=False)

    def action_compare(self) -> None:
        def done(findings: Findings | None) -> None:
            if findings:
                self._show(evolve(self.findings, compared=findings.compared))

        pool, trial = self.leybound.pool, self.findings.trial
        waiting = Waiting(
            "Trying all four tactics", lambda watch: investigate(pool, trial, None, True, watch)
        )
        self.app.push_screen(waiting, done)

    def action_export(self) -> None:
        ask_to_save(
            self.app,
            "Export as .html, .md, .csv, .json or .txt",
            Path(file_name(self.report.title, ".html")),
            lambda path: write_text(path, render(self.report, format_for(path))),
            keep=lambda: self.session.draft.inputs,
        )
