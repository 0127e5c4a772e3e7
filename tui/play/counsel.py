"""What the menus offer, and what is said of each choice. A kind of game may have its own."""

from engine import State
from engine.commands import Command
from engine.creatures.creature import Creature
from engine.rulebook.composer import Recipe
from engine.tactics import decide
from tui.narration.preview import preview
from tui.narration.rows import Preview
from tui.play.menus import Choice, Look, Tab, tabs_for, tag_of


class Counsel:
    def tabs(self, state: State, doer: Creature, recent: Recipe | None) -> list[Tab]:
        return tabs_for(state, doer, recent)

    def tag(self, state: State, doer: Creature, choice: Choice) -> tuple[str, Look]:
        return tag_of(state, doer, choice)

    def preview(self, state: State, doer: Creature, command: Command, name: str) -> Preview:
        return preview(state, doer, command, name)

    def advice(self, state: State) -> Command:
        return decide(state)
