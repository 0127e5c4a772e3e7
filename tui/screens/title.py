"""The title."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import OptionList

from content.files.paths import any_saves
from content.loading.sprites import LARGE, SMALL, sprite_named
from tui import late
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.lettering import HEIGHT, banner
from tui.art.scenery import backdrop
from tui.screens.base import Page
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture

CAST = ("wizard", "shaman", "rogue", "warrior", None, "cinder-wolf", "skeleton", "hexer")


class Title(Page[None]):
    CSS_PATH = None

    def compose(self) -> ComposeResult:
        yield Picture(self._draw)
        yield Center(Menu(self._ways()))
        yield KeyBar()

    def _ways(self) -> dict[Entry, Callable[[], object]]:
        app = self.leybound
        ways: list[tuple[bool, Entry, Callable[[], object]]] = [
            (not app.guest and any_saves(), Entry("Continue", "the expedition"), app.go_on),
            (True, Entry("Play", "one fight"), app.choose_fight),
            (not app.guest, Entry("Expedition", "an hour's run"), app.set_up_expedition),
            (True, Entry("Hot seat", "for a table"), app.choose_hot_seat),
            (not app.guest, Entry("Host", "with phones"), app.host),
            (True, Entry("Demo", "sit and watch"), app.show_demo),
            (not app.guest, Entry("Rehearse", "for the GM"), app.choose_rehearsal),
            (not app.guest, Entry("Track", "a real fight"), app.open_tracker),
            (not app.guest, Entry("Build", "your own"), app.build),
            (True, Entry("More…", "help, looks"), self._more),
            (True, Entry("Quit"), app.exit),
        ]
        return {entry: act for offered, entry, act in ways if offered}

    def _more(self, at: int = 0) -> None:

        def chosen(answer: int | None) -> None:
            if answer is not None:
                [*ways.values()][answer]()
            if answer in (2, 3):
                self._more(answer)

        app, settings = self.leybound, self.leybound.settings
        ways: dict[str, Callable[[], object]] = {
            "How to play": app.action_help,
            "Codex": app.action_codex,
            f"Theme: {settings.theme}": app.action_next_theme,
            f"Reduced motion: {'on' if settings.reduced_motion else 'off'}": lambda: app.action_toggle_motion(
                False
            ),
        }
        if not app.guest:
            ways["Replays"] = app.choose_replay
        app.push_screen(late.Ask("More", [], list(ways), at), chosen)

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
