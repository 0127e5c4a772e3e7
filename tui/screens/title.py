"""The title, and the choice of a fight."""

from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical
from textual.widgets import OptionList, Static

from content.scenarios import load_scenario
from content.shelf import built_in_scenarios
from engine import Scenario
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.figures import LARGE, SMALL, draw_line_up, sprite_named
from tui.art.lettering import HEIGHT, banner
from tui.art.scenery import backdrop
from tui.narration.deeds import Row
from tui.narration.words import calling, listed, roster
from tui.screens.base import Page
from tui.widgets.bars import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows

CAST = ("wizard", "shaman", "rogue", "warrior", None, "cinder-wolf", "skeleton", "hexer")


class Title(Page[None]):
    def compose(self) -> ComposeResult:
        yield Picture(self._draw)
        yield Center(Menu(self._ways()))
        yield KeyBar()

    def _ways(self) -> dict[Entry, Callable[[], object]]:
        app = self.leybound
        return {
            Entry("Play"): app.choose_fight,
            Entry("Rehearse", "for the GM"): app.choose_rehearsal,
            Entry("How to play"): app.action_help,
            Entry("Codex"): app.action_codex,
            Entry("Reduced motion", "on" if app.settings.reduced_motion else "off"): app.action_toggle_motion,
            Entry("Quit"): app.exit,
        }

    def _draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height, backdrop("marches", width, height, height - 2, 1.0))
        scale, size = (2, LARGE) if width >= 130 and height >= 24 else (1, LARGE if height >= 17 else SMALL)
        top = max(1, (height - 2 - size // 2 - HEIGHT * scale // 2 - 2) // 2)
        banner(canvas, 2 * top, "leybound", p.SKY, "#8a62e8", scale)
        canvas.centre(
            0, top + (HEIGHT * scale + 1) // 2 + scale - 1, width, "Every feat has its price.", p.GOLD
        )
        cast = CAST if width >= len(CAST) * size else CAST[2:-1]
        step = min(size + 2, width // len(cast))
        for number, name in enumerate(cast):
            if name:
                pixels = sprite_named(name, size)
                facing = pixels if number < cast.index(None) else tuple(row[::-1] for row in pixels)
                canvas.paint((width - step * len(cast)) // 2 + step * number, 2 * (height - 2) - size, facing)
        return canvas

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            [*self._ways().values()][event.option_index]()
            self.query_one(Menu).show(self._ways(), event.option_index)

    def action_back(self) -> None:
        self.query_one(Menu).show(self._ways(), len(self._ways()) - 1)


class Scenarios(Page[None]):
    def __init__(self, question: str, take: Callable[[Scenario, Path], None]) -> None:
        super().__init__(classes="browser")
        self.question, self._take = question, take
        self.paths = list(built_in_scenarios().values())
        self.scenarios = [load_scenario(path) for path in self.paths]
        self.menu, self.details = Menu(look_first=True), Rows()
        self.heading, self.picture = Static(classes="title"), Picture(self._draw, "vista")

    @property
    def scenario(self) -> Scenario:
        return self.scenarios[self.menu.at]

    def compose(self) -> ComposeResult:
        yield Static(self.question, classes="title")
        yield self.picture
        yield Horizontal(self.menu, Vertical(self.heading, self.details))
        yield KeyBar()

    def on_mount(self) -> None:
        played = self.leybound.settings.scenarios_won

        def entry(scenario: Scenario) -> Entry:
            level = max(hero.sheet.level for hero in scenario.party)
            mythic = any(hero.sheet.mythic_power for hero in scenario.party)
            return Entry(
                scenario.name, f"{'won ' * (scenario.name in played)}{'M' if mythic else 'L'}{level}"
            )

        first = next((n for n, each in enumerate(self.scenarios) if each.name not in played), 0)
        self.menu.show(map(entry, self.scenarios), first)
        self.on_option_list_option_highlighted()

    def _draw(self, width: int, height: int) -> Canvas:
        scenario, site = self.scenario, self.scenario.site
        anima = 0.0 if site.dead else 0.15 + round(site.share, 1)
        canvas = Canvas(width, height, backdrop(scenario.scenery, width, height, height - 1, anima))
        size = LARGE if width >= 120 and height >= 10 else SMALL
        party = sorted(scenario.party, key=lambda each: each.rank == "front")
        foes = sorted(scenario.enemies, key=lambda each: each.rank == "back")
        left = (width - 4) * len(party) // (len(party) + len(foes))
        draw_line_up(canvas, 0, left, height - 1, party, size)
        draw_line_up(canvas, left + 4, width - left - 4, height - 1, foes, size)
        return canvas

    def on_option_list_option_highlighted(self) -> None:
        scenario = self.scenario
        self.heading.update(Text(scenario.name))
        self.details.show(
            [
                Row("", scenario.idea, "anima"),
                Row("", scenario.text),
                Row("Party", listed([f"{each.name} ({calling(each)})" for each in scenario.party]), "party"),
                *(
                    Row("Then" if number else "Foes", roster(leg.enemies), "foe")
                    for number, leg in enumerate(scenario.legs)
                    if leg.enemies
                ),
            ]
        )
        self.picture.redraw()

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self._take(self.scenario, self.paths[self.menu.at])

    def action_back(self) -> None:
        self.app.switch_screen(Title())
