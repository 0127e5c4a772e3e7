"""The strip of live odds at the GM's table."""

from collections.abc import Sequence
from itertools import islice

from rich.console import RenderableType
from rich.text import Text
from textual.widget import Widget

from engine.game.history import Position
from engine.simulation.rating import misses_something_major
from engine.simulation.tally import wilson
from engine.simulation.trial import TACTICS, Tactics
from tui.art import palette as p
from tui.play.rehearsal import Rehearsal
from tui.text.words import margin, percent
from tui.widgets.bars import foes_hidden

HEIGHTS = "▁▂▃▄▅▆▇█"


def hue(chance: float) -> str:
    return p.blend(p.RED, p.GOLD, 2 * chance) if chance < 0.5 else p.blend(p.GOLD, p.GREEN, 2 * chance - 1)


def sparkline(positions: Sequence[Position], tactics: Tactics, width: int) -> Text:
    """A long line is thinned to fit. A dot is a moment that is not worked out yet."""
    if len(positions) > width > 1:
        positions = [positions[round(n * (len(positions) - 1) / (width - 1))] for n in range(width)]
    line = Text(no_wrap=True)
    for chance in (position.chance(tactics) for position in positions):
        if chance is None:
            line.append("·", p.LINE)
        else:
            line.append(HEIGHTS[round(chance * (len(HEIGHTS) - 1))], hue(round(chance, 1)))
    return line


class OddsBar(Widget):
    ALLOW_SELECT = False

    def __init__(self, session: Rehearsal) -> None:
        super().__init__()
        self.session = session

    def render(self) -> RenderableType:
        if foes_hidden(self):
            return Text(" The foes' numbers, intents and odds are hidden. x shows them.", p.DIM)
        now, tactics, width = self.session.history.now, self.session.tactics, self.size.width
        if now.decided is not None and now.state.outcome is None:
            return Text(" There is no fight ahead, so there are no odds.", p.DIM)
        left, right, chance = Text(" Wins ", p.DIM), Text(style=p.DIM), now.chance(tactics)
        left.append(
            "…" if chance is None else percent(chance), f"bold {p.DIM if chance is None else hue(chance)}"
        )
        if tactics in now.odds:
            odds = wilson(*now.odds[tactics])
            left.append(f" {margin(odds)}")
        left.append(f" {tactics} " if now.decided is None else " ")
        left.align("left", 23)
        if misses_something_major(now.state.creatures.values(), bool(now.state.scenario.ground)):
            left.append("! unsure ", p.EMBER)
        for each in TACTICS if now.decided is None else ():
            if each != tactics:
                other = now.chance(each)
                rough = "~" if other is not None and each == "expert" else ""
                right.append(f" {each} {rough}").append(
                    f"{'…' if other is None else percent(other):4}", p.INK
                )
        room = max(0, width - left.cell_len - right.cell_len)
        left.append(sparkline([*islice(now.back(), room)][::-1], tactics, room))
        left.truncate(max(0, width - right.cell_len), pad=True)
        return left + right

    async def on_click(self) -> None:
        await self.screen.run_action("branches")
