"""The codex: the rules and all the content, searchable."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from engine.expedition.discoveries import Discoveries
from engine.schema.book import Rulebook
from tui.screens.picker import Pick, Picker
from tui.text.codex import pages
from tui.text.progress import met_words


class Codex(Picker):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "section", "next section", key_display="tab")]

    def __init__(self, book: Rulebook, *, hidden: bool = False, found: Discoveries | None = None) -> None:
        """`found` is what a player has met. A GM gives none, and sees everything."""
        picks = [
            Pick("", page.title, page.section, page.rows, page.sprite, page.gist)
            for page in pages(book, found)
            if not (hidden and page.section in ("enemy", "feat"))
        ]
        super().__init__(f"Codex · {met_words(found)}" if found else "Codex", picks)
        self.search.placeholder = "Search: overcast, relic, spell fire, rule rest…"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take" and super().check_action(action, parameters)

    def action_take(self) -> None:
        """Does nothing: the codex is only for reading."""

    def action_section(self) -> None:
        at, found = self.menu.at, self.found
        self.action_move(
            next((n - at for n in range(at, len(found)) if found[n].note != found[at].note), -at)
        )
