"""The choice of a fight, and of the party to take into it."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from content import ContentError, load_scenario
from content.editing.drafts import Draft
from content.files.paths import DATA
from content.loading.named_files import saved_parties
from content.loading.scenarios import load_built_in
from engine import Scenario
from tui.art.canvas import Canvas
from tui.art.palette import DIM
from tui.art.vista import draw_vista
from tui.screens.base import Page
from tui.screens.builder.catalogues import parties
from tui.screens.picker import Pick, Picker
from tui.text.rows import Row
from tui.text.words import calling, listed, roster
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows


def _load(path: Path, party: Path | None, guest: bool) -> Scenario | ContentError:
    try:
        return load_built_in(path) if guest else load_scenario(path, party)
    except ContentError as error:
        return error


def _standing(scenario: Scenario) -> tuple[int, bool]:
    """The party's level, and whether it is mythic."""
    sheets = [hero.sheet for hero in scenario.heroes]
    return max(each.level for each in sheets), any(each.mythic_power for each in sheets)


class Scenarios(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "party", "party"),
        Binding("e", "edit", "edit"),
        Binding("plus", "new", "new", key_display="+", tooltip="Build a fight of your own"),
    ]

    def __init__(self, question: str, take: Callable[[Scenario, Path], None], paths: Iterable[Path]) -> None:
        super().__init__(classes="browser")
        self.question, self._take = question, take
        self.paths = list(paths)
        self.scenarios: list[Scenario | ContentError] = []
        self.menu, self.details = Menu(look_first=True), Rows()
        self.heading, self.picture = Static(classes="title"), Picture(self._draw, "vista")

    def compose(self) -> ComposeResult:
        yield Static(self.question, classes="title")
        yield self.picture
        yield Horizontal(self.menu, Vertical(self.heading, self.details))
        yield KeyBar()

    def on_mount(self) -> None:
        self._list()

    def _list(self, at: int | None = None) -> None:
        played = self.leybound.settings.scenarios_won
        self.scenarios = [_load(path, self.leybound.party, self.leybound.guest) for path in self.paths]

        def entry(path: Path, scenario: Scenario | ContentError) -> Entry:
            if isinstance(scenario, ContentError):
                return Entry(path.stem, "faulty")
            level, mythic = _standing(scenario)
            mark = "won " if scenario.name in played else "" if path.is_relative_to(DATA) else "yours "
            if path.parent.name == "game-night" and path.is_relative_to(DATA):
                return Entry(scenario.name, f"{mark}for {len(scenario.heroes)}")
            name = path.stem if names[scenario.name] > 1 and not path.is_relative_to(DATA) else scenario.name
            return Entry(name, f"{mark}{'M' if mythic else 'L'}{level}")

        names = Counter(each.name for each in self.scenarios if isinstance(each, Scenario))
        entries = list(map(entry, self.paths, self.scenarios))
        first = next((n for n, each in enumerate(entries) if each.name not in played), 0)
        self.menu.show(entries, first if at is None else at)
        self.on_option_list_option_highlighted()

    def _draw(self, width: int, height: int) -> Canvas:
        scenario = self.scenarios[self.menu.at] if self.scenarios else None
        return (
            draw_vista(scenario, width, height) if isinstance(scenario, Scenario) else Canvas(width, height)
        )

    def on_option_list_option_highlighted(self) -> None:
        scenario = self.scenarios[self.menu.at]
        self.picture.redraw()
        if isinstance(scenario, ContentError):
            self.heading.update("It cannot be loaded")
            self.details.show(Row("", line, "bad") for line in str(scenario).splitlines())
            return
        (level, mythic), path = _standing(scenario), self.paths[self.menu.at]
        self.heading.update(
            Text.assemble(scenario.name, (f"  {'mythic, ' if mythic else ''}level {level}", DIM))
        )
        rows = [
            Row("", scenario.idea, "anima"),
            Row("", scenario.text),
            Row("Party", listed([f"{each.name} ({calling(each)})" for each in scenario.party]), "party"),
            *(
                Row("Then" if n else "Foes", roster(leg.enemies), "foe")
                for n, leg in enumerate(scenario.legs)
            ),
            Row("File", "" if path.is_relative_to(DATA) else str(path), "quiet"),
        ]
        self.details.show(row for row in rows if row.text)

    def on_option_list_option_selected(self) -> None:
        if self.is_active and isinstance(scenario := self.scenarios[self.menu.at], Scenario):
            self._take(scenario, self.paths[self.menu.at])

    def action_party(self) -> None:
        def chosen(id: str | None) -> None:
            if id is not None:
                self.leybound.party = paths.get(id)
                self._list(self.menu.at)

        paths = saved_parties()
        own = Pick(
            "", "Each fight's own", "", lambda: [Row("", "To make a party of your own, go back and press +.")]
        )
        self.app.push_screen(Picker("Which party?", [own, *parties(paths)]), chosen)

    def action_edit(self) -> None:
        try:
            self.leybound.build(Draft.open(self.paths[self.menu.at], self.leybound.party))
        except ContentError as error:
            self.notify(str(error), severity="error", markup=False)

    def action_new(self) -> None:
        self.leybound.build()

    def action_back(self) -> None:
        self.leybound.leave_scenarios()
