"""A creature's plan, as lines to add from pick lists, to type, and to put in order."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from content import ContentError
from content.editing.editor import Editor, Slot
from content.files.plan_lines import MAX_LETTERS
from engine.model.creature import Creature
from engine.simulation.rating import idle_lines
from tui.art import palette as p
from tui.screens.asking import AskText
from tui.screens.base import Page
from tui.screens.builder.catalogues import cause_of
from tui.screens.builder.panels import LiveOdds
from tui.screens.picker import Pick, Picker
from tui.shell import keys
from tui.text.deeds import named_words
from tui.text.plan_choices import OTHER_ORDERS, WHEN, deeds_of, order_for, targets_of
from tui.text.rows import Row
from tui.text.words import percent
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.rows import Rows

ADDING = {
    "+ If this, do that": "Each turn it follows the first line that it can. The tactics fill in the rest.",
    "+ Preferred target": "Whom it goes for, where a line or the tactics have a choice.",
    "+ Before the fight": "A spell or a potion that is up when the fight begins, and paid for.",
    "+ Type a line": 'Such as "if ally below 30%: cast cure-light-wounds", or "if round 1: cast haste".',
}


class PlanEditor(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "shift(-1)", show=False, priority=True),
        Binding("right", "shift(1)", "earlier or later", key_display="←→", priority=True),
        keys.REMOVE,
    ]

    def __init__(self, editor: Editor, slot: Slot) -> None:
        super().__init__(classes="browser builder plan")
        self.editor, self.slot = editor, slot
        self.menu, self.details = Menu(look_first=True), Rows()

    def compose(self) -> ComposeResult:
        yield Static(Text(f"{self.creature.sheet.profile.name}'s plan. Escape is done"), classes="title")
        yield from (LiveOdds(self.editor), Horizontal(self.menu, self.details), KeyBar())

    def on_mount(self) -> None:
        self._show(len(self.lines))
        self.set_interval(0.5, self.on_option_list_option_highlighted)

    @property
    def creature(self) -> Creature:
        return self.editor.creature(self.slot)

    @property
    def lines(self) -> list[str]:
        return [each.text for each in self.creature.sheet.profile.plan]

    def _show(self, at: int) -> None:
        self.menu.show([*map(Entry, self.lines), *(Entry(each, style=p.SKY) for each in ADDING)], at)
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        at, lines, total = self.menu.at, self.lines, self.editor.tally
        if at >= len(lines):
            self.details.show([Row("", [*ADDING.values()][at - len(lines)])])
            return
        rows = [Row("", lines[at]), Row("", "Enter changes its words.", "quiet")]
        if total.runs and not self.creature.sheet.profile.plan[at].focus:
            used = total.plans.get((self.creature.sheet.profile.name, at), {"runs": 0})["runs"]
            rows.append(Row("", f"It is followed in {percent(used / total.runs)} of runs.", "anima"))
        notes = idle_lines(self.creature, self.editor.scenario)
        self.details.show(rows + [Row("", each, "bad") for each in notes if f'"{lines[at]}"' in each])

    def _set(self, lines: list[str], at: int) -> str:
        """Gives the cause, if it is refused."""
        try:
            self.editor.set(self.slot, {"plan": lines})
        except ContentError as error:
            return cause_of(error).partition(": ")[2]
        self._show(at)
        return ""

    def _add(self, line: str) -> None:
        if fault := self._set([*self.lines, line.strip()], len(self.lines)):
            self.notify(fault, severity="error", markup=False)

    def on_option_list_option_selected(self) -> None:
        if not self.is_active:
            return
        at, lines = self.menu.at, self.lines
        match at - len(lines):
            case 0:
                self._ask("When?", WHEN, self._ask_deed)
            case 1:
                targets = targets_of(self.creature, None, self.editor.scenario, False)
                del targets[""]
                self._ask("Whom does it prefer?", targets, lambda whom: self._add(f"focus {whom}"))
            case 2:
                self._ask_deed("before: ")
            case _:
                self._type(min(at, len(lines)), lines[at] if at < len(lines) else "")

    def _ask(self, title: str, choices: Mapping[str, str], then: Callable[[str], None]) -> None:
        picks = [Pick(id, name, "", partial(_words, id)) for id, name in choices.items()]
        self.app.push_screen(Picker(title, picks), lambda id: None if id is None else then(id))

    def _ask_deed(self, start: str) -> None:
        def chosen(order: str | None) -> None:
            if order is None:
                return
            aimed = order in deeds or order == "charge"
            targets = targets_of(self.creature, deeds.get(order), self.editor.scenario, before)
            if aimed and len(targets) > 1:
                self._ask("On whom?", targets, lambda whom: self._add(f"{start}{order} {whom}"))
            else:
                self._add(start + order)

        book, before = self.editor.scenario.book, start.startswith("before")
        deeds = {order_for(each): each for each in deeds_of(self.creature, before)}
        picks = [
            Pick(order, each.name, "", partial(_words, named_words(each, book)))
            for order, each in deeds.items()
        ]
        picks += [Pick(id, name, "", partial(_words, id)) for id, name in OTHER_ORDERS.items() if not before]
        self.app.push_screen(Picker("What does it do?", picks), chosen)

    def _type(self, at: int, text: str, fault: str = "") -> None:
        def typed(line: str | None) -> None:
            if line and (cause := self._set([*self.lines[:at], line, *self.lines[at + 1 :]], at)):
                self._type(at, line, cause)

        note = fault or ADDING["+ Type a line"]
        self.app.push_screen(AskText("A line of the plan", text, note=note, longest=MAX_LETTERS), typed)

    def action_shift(self, direction: int) -> None:
        at, lines = self.menu.at, self.lines
        if at < len(lines) and 0 <= at + direction < len(lines):
            lines.insert(at + direction, lines.pop(at))
            self._set(lines, at + direction)

    def action_remove(self) -> None:
        if (at := self.menu.at) < len(lines := self.lines):
            self._set(lines[:at] + lines[at + 1 :], at)


def _words(text: str) -> list[Row]:
    return [Row("", text, "quiet")]
