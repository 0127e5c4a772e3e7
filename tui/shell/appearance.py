"""The part of the application that holds the settings, and says how every screen looks."""

from collections.abc import Sequence
from typing import Any, get_args

from textual import events
from textual.filter import LineFilter, Monochrome
from textual.theme import Theme

from content.storage.settings import ThemeName, load_settings, save_changes
from tui.art import palette as p
from tui.art.themes import Harmless, Legible
from tui.shell.recorder import Recorder

WIDTHS = [(0, "-narrow"), (100, "-wide")]
HEIGHTS = [(0, "-short"), (28, "-middling"), (36, "-tall")]
MIN_WIDTH, MIN_HEIGHT = 70, 22
"""A little under the size that screens are made for, which a status bar or a scroll bar may eat into."""
THEMES: tuple[ThemeName, ...] = get_args(ThemeName)
NIGHT = Theme(
    name="leybound",
    primary=p.VIOLET,
    secondary=p.SKY,
    accent=p.GOLD,
    error=p.ROSE,
    foreground=p.INK,
    background=p.NIGHT,
    surface=p.PANEL,
    panel=p.RAISED,
    variables={"scrollbar": p.LINE, "scrollbar-background": p.PANEL},
)


class Appearance(Recorder):
    HORIZONTAL_BREAKPOINTS = WIDTHS
    VERTICAL_BREAKPOINTS = HEIGHTS

    def __init__(self, *, guest: bool) -> None:
        super().__init__(guest=guest)
        self.settings = load_settings()
        self.register_theme(NIGHT)
        self.theme = NIGHT.name
        self._for_text = self._for_pictures = list(super().get_line_filters())

    def on_mount(self) -> None:
        self._tint()

    @property
    def cramped(self) -> bool:
        return self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT

    async def on_event(self, event: events.Event) -> None:
        """Behind the notice of a small window, a key would do things that nobody can see."""
        unseen = self.cramped and isinstance(event, events.InputEvent | events.Paste)
        if not unseen or getattr(event, "key", "") == "ctrl+q":
            await super().on_event(event)

    def on_app_focus(self) -> None:
        """A browser's tab that was reloaded has a blank terminal."""
        if self.is_web:
            self.screen.refresh()

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        if not self.guest:
            save_changes(**changes)

    def _tint(self) -> None:
        def filters(theme: ThemeName) -> list[LineFilter]:
            needed = basic or self.no_color or theme != "dark"
            return [Harmless(), *([Legible(theme, basic=basic, grey=self.no_color)] if needed else [])]

        textuals = [each for each in super().get_line_filters() if not isinstance(each, Monochrome)]
        theme = self.settings.theme
        basic = self.console.color_system in ("standard", "windows") and not self.is_headless
        self._for_text = textuals + filters(theme)
        self._for_pictures = filters("dark" if theme == "light" else theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._for_text

    def filters_for_pictures(self) -> Sequence[LineFilter]:
        return self._for_pictures

    def _repaint(self) -> None:
        for screen in self.screen_stack:
            for widget in screen.walk_children(with_self=True):
                widget.refresh()

    def action_next_theme(self) -> None:
        self.change_settings(theme=THEMES[(THEMES.index(self.settings.theme) + 1) % len(THEMES)])
        self._tint()
        self._repaint()

    def action_toggle_motion(self, announce: bool = True) -> None:
        self.change_settings(reduced_motion=not self.settings.reduced_motion)
        if announce:
            self.notify(f"Reduced motion is {'on' if self.settings.reduced_motion else 'off'}.", timeout=2)

    def action_view(self, name: str) -> None:
        self.toggle_class(name)
        if name == "hidden":
            self.notify(f"The foes' numbers are {'hidden' if self.has_class(name) else 'shown'}.", timeout=2)
        self._repaint()
