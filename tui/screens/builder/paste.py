"""The paste box: stat blocks in, enemies out."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static, TextArea

from content import ContentError
from content.packs import load_library
from content.reading.faults import Fault
from content.reading.files import MOST_BYTES
from content.statblocks.importing import Imported, import_blocks, own_folder
from content.writing import Occupied
from tui.narration.deeds import named_words
from tui.narration.rows import Row
from tui.narration.words import listed
from tui.screens.asking import Ask
from tui.screens.base import Page
from tui.widgets.key_bar import KeyBar
from tui.widgets.rows import Rows

PATIENCE = 0.2


class PasteBox(Page[list[str] | None]):
    """Gives the ids of the enemies that it added to the user's packs."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "keep", "add them", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self.box = TextArea(compact=True, placeholder="Paste here: one block, or many.")
        self.details = Rows()
        self.read: list[Imported] = []
        self.faults: list[Fault] = []

    def compose(self) -> ComposeResult:
        yield Static("Paste Pathfinder stat blocks, then Ctrl+S", classes="title")
        yield from (Horizontal(self.box, self.details), KeyBar())

    def on_mount(self) -> None:
        self._patience = self.set_interval(PATIENCE, self._read, pause=True)

    def on_text_area_changed(self) -> None:
        self._patience.reset()

    def _read(self) -> None:
        self._patience.pause()
        text, library, rows = self.box.text.replace("\r\n", "\n").replace("\r", "\n"), load_library(), []
        found = list(import_blocks(text, "", library, set())) if 0 < len(text) <= MOST_BYTES else []
        self.read = [each for each in found if isinstance(each, Imported)]
        self.faults = [each for each in found if isinstance(each, Fault)]
        if len(text) > MOST_BYTES:
            rows.append(Row("No", f"The limit is {MOST_BYTES:,} letters at a time.", "bad"))
        rows += [Row("No", str(each), "bad") for each in self.faults]
        for each in self.read:
            sheet, figures = each.sheet, each.block.figures
            rows.append(Row("Read", f"{each.block.name}, CR {each.block.cr}", "good"))
            rows.append(Row("", f"HP {sheet.hp}, AC {figures['ac']}, SP {sheet.sp}"))
            rows += [Row("", named_words(deed, library.book)) for deed in sheet.attacks]
            if library.is_built_in("enemies", each.id):
                rows.append(Row("", "It will take the place of the built-in enemy of that name.", "hint"))
            rows += [Row("Ignored", "; ".join(sheet.profile.ignored), "foe")] * bool(sheet.profile.ignored)
        self.details.show(rows)

    def action_keep(self) -> None:
        self._read()
        if self.read:
            self._write(force=False)

    def _write(self, *, force: bool) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self._write(force=True)
            elif answer == 0:
                self._done()

        there = []
        for each in self.read:
            try:
                each.save(own_folder(), force=force)
            except Occupied:
                there.append(each.block.name)
            except ContentError as error:
                self.details.show([Row("No", str(error), "bad")])
                return
        if there:
            rows = [Row("", f"You have imported {listed(there[:20])} before, and it differs.")]
            self.app.push_screen(Ask("Replace it?", rows, ["Keep the old one", "Replace it"]), answered)
        else:
            self._done()

    def action_back(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 0:
                self.action_keep()
            elif answer == 1:
                self.dismiss(None)

        self._read()
        if self.read:
            self.app.push_screen(Ask("Add what was pasted?", [], ["Add it", "Throw it away"]), answered)
        else:
            self.dismiss(None)

    def _done(self) -> None:
        for fault in self.faults[:3]:
            self.notify(f"Left out: {fault}", severity="warning", markup=False)
        self.dismiss([each.id for each in self.read])
