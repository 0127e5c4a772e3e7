"""The game as players see it when the GM hides the enemies' numbers, intents and odds."""

import re

from engine import State
from engine.commands import Command, Counter
from engine.model.creature import Creature
from engine.schema.composer import Recipe
from tui.play.menu_source import MenuSource
from tui.play.menus import Choice, Look, Tab
from tui.text.rows import Line, PreviewText, Row
from tui.text.words import health_in_words

HIDDEN = "The GM has hidden that."


def hidden_line(line: Line) -> Line:
    return Line(line.hidden, line.tone, [], line.rules)


def hidden_sheet(foe: Creature) -> list[Row]:
    ails = [each.name.lower() for each in foe.held_conditions if each.shown]
    ails += [each.alteration.name.lower() for each in foe.alterations]
    return [
        Row("Looks", ", ".join([health_in_words(foe), *ails])),
        Row("", "The GM has hidden the rest.", "quiet"),
    ]


class HiddenMenus(MenuSource):
    def __init__(self, plain: MenuSource) -> None:
        self.plain = plain

    def tabs(self, state: State, doer: Creature, recent: Recipe | None) -> list[Tab]:
        return self.plain.tabs(state, doer, recent)

    def advice(self, state: State) -> Command:
        return self.plain.advice(state)

    def tag(self, state: State, doer: Creature, choice: Choice) -> tuple[str, Look]:
        tag, look = self.plain.tag(state, doer, choice)
        # A chance would give away the numbers of the foe that it is worked out against.
        tag = re.sub(r"^[<>]?\d+% ?", "", tag) if state.fighting else tag
        return ("", "closed" if look == "closed" else "fine") if doer.side else (tag, look)

    def preview(self, state: State, doer: Creature, command: Command, name: str) -> PreviewText:
        shown = self.plain.preview(state, doer, command, name)
        if doer.side:
            refusal = "It cannot do that now." if shown.refusal else ""
            return PreviewText(shown.title, [Row("", refusal or HIDDEN, "quiet")], shown.marked, refusal)
        at_a_foe = isinstance(command, Counter) or any(state.creatures[id].side for id in shown.marked)
        shown.rows = [row for row in shown.rows if not (at_a_foe and row.secret)]
        return shown
