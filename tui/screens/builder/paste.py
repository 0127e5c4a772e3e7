"""The paste box: stat blocks or files in, monsters and characters out."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static, TextArea

from content import ContentError
from content.files.dropped import dropped_files
from content.files.faults import Fault
from content.files.reading import MAX_BYTES
from content.files.writing import Occupied
from content.importer.importing import Imported, import_blocks, import_file, own_folder
from content.importer.portfolio import is_portfolio
from content.loading.library import Library
from content.loading.packs import load_library
from engine.model.creature import FOES
from engine.sheets.spawning import spawn
from tui.screens.asking import Ask
from tui.screens.base import Page
from tui.text.deeds import named_words
from tui.text.rows import Row
from tui.text.sheets import defence_words, gap_rows
from tui.text.words import listed
from tui.widgets.key_bar import KeyBar
from tui.widgets.rows import Rows

DELAY = 0.2
PASTED = 100
"""Letters that come at once in a paste, and never by typing."""


def _reading(imported: Imported, library: Library) -> list[Row]:
    """Every figure that was read, in a stat block's order, to be checked against the text beside it."""
    block = imported.base or imported.block
    sheet, figures, book = imported.sheet, block.figures, library.book
    saves = ", ".join(f"{save.capitalize()} {figures[save]:+}" for save in ("fort", "ref", "will"))
    scores = (f"{name.capitalize()} {score or '–'}" for name, score in block.scores.items())
    deeds = [
        each for each in sheet.abilities.values() if not each.casting and each.id != book.rules.single_feat
    ]
    replaces = library.is_built_in("enemies", imported.id)
    rows = [
        Row("Read", imported.title, "good"),
        Row("", "It will take the place of the built-in enemy of that name." if replaces else "", "hint"),
        Row("Changed", " ".join(imported.changes), "hint"),
        Row("Init", f"{figures['initiative']:+}"),
        Row("Defence", f"AC {figures['ac']}, touch {sheet.stats.ac}; hp {sheet.hp}"),
        Row("", saves),
        Row("", "; ".join(defence_words(spawn(sheet, FOES, (), book)))),
        *(Row("Attack", named_words(each, book)) for each in deeds if each.force),
        Row(
            "Spells",
            ", ".join(each.name.lower() for each in sheet.abilities.values() if each.casting),
            "anima",
        ),
        Row("Plays", ", ".join(dict.fromkeys(each.name.lower() for each in sheet.profile.features))),
        Row("Scores", ", ".join(scores)),
        *gap_rows(sheet.profile),
    ]
    return [*(row for row in rows if row.text), Row("", "")]


class BlockArea(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        """A block that is pasted after another begins on a line of its own, or its name would be lost."""
        if self.cursor_location[1] and self.cursor_at_end_of_text and "\n" in event.text.replace("\r", "\n"):
            self.insert("\n\n")


class PasteBox(Page[list[Imported] | None]):
    """Gives what it added to the user's packs. With `foes`, a pasted character is one too."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "keep", "add them", priority=True)]

    def __init__(self, text: str = "", *, foes: bool = False) -> None:
        super().__init__()
        self.foes = foes
        hint = "Paste one block or many, or drop a file here, or type its path. A Hero Lab .por will do."
        self.box = BlockArea(text, compact=True, placeholder=hint)
        self.details = Rows()
        self.read: list[Imported] = []
        self.faults: list[Fault] = []
        self._length = 0

    def compose(self) -> ComposeResult:
        yield Static("Paste Pathfinder stat blocks, or drop a file, then Ctrl+S", classes="title")
        yield from (Horizontal(self.box, self.details), KeyBar())

    def on_mount(self) -> None:
        self._delay = self.set_interval(DELAY, self._read, pause=not self.box.text)

    def on_text_area_changed(self) -> None:
        self._delay.reset()

    def _read(self) -> None:
        self._delay.pause()
        text, library, rows = self.box.text.replace("\r\n", "\n").replace("\r", "\n"), load_library(), []
        found = list(self._found(text, library)) if 0 < len(text) <= MAX_BYTES else []
        self.read = [each for each in found if isinstance(each, Imported)]
        self.faults = [each for each in found if isinstance(each, Fault)]
        if len(text) > MAX_BYTES:
            rows.append(Row("No", f"The limit is {MAX_BYTES:,} letters at a time.", "bad"))
        rows += [Row("No", str(each), "bad") for each in self.faults]
        if self.read[1:]:
            rows += [*(Row("Found", each.title, "good") for each in self.read), Row("", "")]
        for each in self.read:
            rows += _reading(each, library)
        self.details.show(rows)
        if self.read and len(text) - self._length > PASTED and self.read[0].line <= text.count("\n"):
            # The block belongs beside its reading, and a paste leaves the box at its end.
            self.box.scroll_to(
                y=self.box.wrapped_document.location_to_offset((self.read[0].line - 1, 0)).y, animate=False
            )
        self._length = len(text)

    def _found(self, text: str, library: Library) -> Iterator[Imported | Fault]:
        taken: set[str] = set()
        named = Path(text.strip().strip("\"'"))
        paths = dropped_files(text) or ([named] if is_portfolio(named) else [])
        for path in paths:
            found = import_file(path, library, taken)
            yield from found if is_portfolio(path) else map(self._on_its_side, found)
        if not paths:
            yield from map(self._on_its_side, import_blocks(text, "", library, taken))

    def _on_its_side(self, found: Imported | Fault) -> Imported | Fault:
        return evolve(found, role="foe") if self.foes and isinstance(found, Imported) else found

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
        self.dismiss(self.read)
