"""A list to choose from, with a note at the right of each line."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from tui.art.canvas import clip
from tui.art.palette import DIM


class Entry(NamedTuple):
    name: str
    note: str = ""
    style: str = ""
    note_style: str = DIM


class Menu(OptionList):
    """Where a choice has a preview, `look_first` makes one click show it and a second take it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "choose", key_display="↑↓"),
        Binding("enter", "select", "take it", key_display="enter"),
    ]

    def __init__(
        self,
        entries: Iterable[Entry] = (),
        id: str | None = None,
        *,
        look_first: bool = False,
        focusable: bool = True,
        notes: float = 0.5,
    ) -> None:
        super().__init__(id=id, compact=True)
        self._entries = list(entries)
        self._look_first, self._notes = look_first, notes
        self.can_focus = focusable

    def on_mount(self) -> None:
        self.show(self._entries, self.at)

    def on_resize(self) -> None:
        self.show(self._entries, self.at)

    @property
    def at(self) -> int:
        return self.highlighted or 0

    def show(self, entries: Iterable[Entry], at: int = 0) -> None:
        self._entries = list(entries)
        at = max(0, min(at, len(self._entries) - 1))
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options([self._line(entry, number == at) for number, entry in enumerate(self._entries)])
            self.highlighted = at if self._entries else None
        self._marked = at
        self.call_after_refresh(self.scroll_to_highlight)

    def _line(self, entry: Entry, chosen: bool) -> Text:
        width = max(8, self.size.width - 3)
        note = clip(entry.note, int(width * self._notes))
        name = clip(entry.name, width - cell_len(note) - bool(note))
        gap = " " * (width - cell_len(name) - cell_len(note))
        return Text.assemble(
            "▸ " if chosen else "  ", (name, entry.style), gap, (note, entry.note_style), no_wrap=True
        )

    def step(self, direction: int) -> None:
        self.show(self._entries, (self.at + direction) % max(1, len(self._entries)))

    def on_option_list_option_highlighted(self) -> None:
        # The marker follows the highlight, since colour never carries meaning alone.
        for number in {self._marked, self.at}:
            if number < len(self._entries):
                self.replace_option_prompt_at_index(
                    number, self._line(self._entries[number], number == self.at)
                )
        self._marked = self.at

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if self._look_first and clicked is not None and clicked != self.highlighted:
            event.prevent_default()
            self.highlighted = clicked
