"""One hero, enemy or source, or the encounter itself, as lines to type into."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from content import ContentError
from content.editing.editor import Editor, Slot
from content.files.structure import plain_text
from tui.art import palette as p
from tui.screens.base import Page
from tui.screens.builder.catalogues import cause_of, classes, ticking
from tui.screens.builder.panels import LiveOdds, View
from tui.screens.builder.plan import PlanEditor
from tui.screens.picker import Picker
from tui.text.fields import Changes, Field
from tui.text.form_fields import fields_of, moved_to
from tui.text.words import listed
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu


class Form(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)", show=False),
        Binding("down,tab", "move(1)", "field", key_display="↑↓"),
        Binding("enter", "enter", "set", key_display="enter", priority=True),
        Binding("left", "nudge(-1)", show=False, priority=True),
        Binding("right", "nudge(1)", "adjust", key_display="←→", priority=True),
        Binding("delete", "reset", "reset", key_display="del", priority=True),
    ]

    def __init__(self, editor: Editor, slot: Slot, at: int = 0) -> None:
        super().__init__(classes="browser builder")
        self.editor, self.slot, self._at = editor, slot, at
        self.fields = fields_of(editor, slot)
        self.heading, self.help = Static(classes="title"), Static(id="usage")
        self.menu, self.view = Menu(look_first=True, focusable=False, notes=0.7), View(editor)
        self.line = Input(max_length=500, compact=True)

    def compose(self) -> ComposeResult:
        yield from (self.heading, LiveOdds(self.editor), Horizontal(self.menu, self.view))
        yield from (self.help, self.line, KeyBar())

    def on_mount(self) -> None:
        self._show(self._at)

    @property
    def field(self) -> Field:
        return self.fields[self.menu.at]

    def _show(self, at: int, said: str = "") -> None:
        self.fields = fields_of(self.editor, self.slot)
        name = {"ground": "Ground", "conduct": "The party"}.get(self.slot.part, self.fields[0].shown)
        self.heading.update(Text(f"{name}: type a value and Enter. Escape is done"))
        given = [self.editor.given(self.slot, each.key) is not None for each in self.fields]
        self.menu.show(
            (
                Entry(each.label + (" •" if own else ""), each.shown, note_style=p.INK if own else p.DIM)
                for each, own in zip(self.fields, given, strict=True)
            ),
            at,
        )
        self.view.show(self.slot)
        self._prompt(said)

    def _prompt(self, said: str = "") -> None:
        self.help.update(Text(said, p.RED) if said else Text(self.field.help, p.GOLD))
        self.line.placeholder = f"{self.field.label}: {self.field.shown}"

    def _set(self, changes: Changes | str, onward: int = 0) -> bool:
        """Sets the chosen field, which parses any text."""
        try:
            if isinstance(changes, str):
                if self.field.read is None:
                    raise ValueError("Nothing is typed here: Enter alone opens the list.")
                changes = self.field.read(changes)
            dropped = self.editor.set(self.slot, changes)
        except (ValueError, ContentError) as error:
            self._prompt(cause_of(error))
            return False
        self.line.value = ""
        if onward and self.field.key == "class" and "level" in changes:
            onward += 1  # or the first score would be typed into Level
        self._show(self.menu.at + onward, f"That leaves out {listed(dropped)}." if dropped else "")
        return True

    def _commit(self, onward: int = 0) -> bool:
        typed = plain_text(self.line.value)
        return not typed or self._set(typed, onward)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While there is text in the box, these keys are the box's."""
        if action in ("nudge", "reset") and self.line.value:
            return False
        return super().check_action(action, parameters)

    def action_move(self, direction: int) -> None:
        if self._commit():
            self.menu.step(direction)
            self._prompt()

    def action_enter(self) -> None:
        field, at = self.field, self.menu.at
        if self.line.value.strip():
            self._commit(onward=1)
        elif field.catalogue == "classes":
            picker = Picker("Which class?", classes(self.editor.scenario.book))
            self.app.push_screen(picker, self._take_class)
        elif field.catalogue == "plan":
            self.app.push_screen(PlanEditor(self.editor, self.slot), lambda _: self._show(at + 1))
        elif field.catalogue:
            self.app.push_screen(
                ticking(self.editor, self.slot, field.catalogue), lambda _: self._show(at + 1)
            )
        else:
            self.action_move(1)

    def _take_class(self, id: str | None) -> None:
        if id:
            self._set({"classes": None, "class": id}, 1)

    def action_nudge(self, direction: int) -> None:
        if text := self.field.nudged(direction):
            self._set(text)

    def action_reset(self) -> None:
        if "." in self.field.key:
            self._set("none" if self.field.key == "start.at" else "0")
            return
        self._set({self.field.key: None} | ({"classes": None} if self.field.key == "class" else {}))

    def action_back(self) -> None:
        """What was typed is kept if it can be; if not, Escape clears it first."""
        if self._commit():
            super().action_back()
        else:
            self.line.value = ""
            self._prompt()

    def on_option_list_option_highlighted(self) -> None:
        self.line.value = ""
        self._prompt()

    def on_option_list_option_selected(self) -> None:
        self.action_enter()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.view.map and self.slot.part in ("top", "sources"):
            sources = self.editor.scenario.site.sources
            source = sources[self.slot.number] if self.slot.part == "sources" else None
            self._set(moved_to(source, self.view.place(*event.screen_offset - self.view.map.region.offset)))
