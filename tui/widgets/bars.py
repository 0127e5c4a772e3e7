"""The strips of text above and below a fight or a camp."""

import re
from collections.abc import Sequence
from itertools import islice

from rich.console import RenderableType
from rich.text import Text
from textual.widget import Widget

from engine import State
from tui.art import palette as p
from tui.art.canvas import clip
from tui.art.figures import short_name
from tui.narration.log import Line
from tui.narration.words import refill_line


def is_veiled(widget: Widget) -> bool:
    """Whether the GM has hidden the foes' numbers."""
    return widget.app.has_class("veiled")


class Heading(Widget):
    """The scenario, the round, who acts next, and the nearest source: as much of it as fits."""

    state: State | None = None

    def show(self, state: State) -> None:
        self.state = state
        self.refresh()

    def render(self) -> RenderableType:
        state, width = self.state, self.size.width
        if state is None:
            return ""
        camp, roomy = state.phase == "camp", width >= 110
        source = refill_line(state)
        if not roomy and not camp:
            source = "dead zone" if state.site.dead else f"ley {state.site.share:.0%}"
        right = Text(clip(source, width // 2) + " ", p.SKY)
        left = Text(" ", no_wrap=True)
        if roomy or camp:
            left.append(clip(state.scenario.name, width // 4) + "  ", f"bold {p.INK}")
        left.append(f"Camp, day {state.day}  " if camp else f"Round {state.round}  ", p.DIM)
        if state.fighting:
            coming = (state.creatures[id] for id in state.order[state.place :] + state.order[: state.place])
            for number, each in enumerate(each for each in coming if each.status == "up"):
                name = Text(" › " if number else "▸ ", p.DIM if number else p.GOLD)
                name.append(
                    short_name(each.name, 8),
                    f"bold {p.GOLD}" if not number else p.EMBER if each.side else p.INK,
                )
                if left.cell_len + name.cell_len + right.cell_len + 3 > width:
                    left.append(" …", p.DIM)
                    break
                left.append(name)
        left.truncate(max(0, width - right.cell_len), pad=True)
        return left + right


class LogTail(Widget):
    """The newest lines that fit, wrapped afresh at each size, and a hint under them."""

    ALLOW_SELECT = False
    lines: Sequence[Line] = ()
    hint = ""

    def show(self, lines: Sequence[Line], hint: str) -> None:
        self.lines, self.hint = lines, hint
        self.refresh()

    def render(self) -> RenderableType:
        width, height = self.size
        if self.app.has_class("room") and not self.hint:
            told = [line for line in islice(reversed(self.lines), 6) if line.tone != "quiet"][:2][::-1]
            # A death is a line of its own, and means little without the blow before it.
            told = told[-1:] if told and told[-1].tone in ("party", "foe") else told
            said = " ".join(line.veiled if is_veiled(self) else line.text for line in told)
            # Where it is too long, the deed and how it ended matter more than what came between.
            sentences = re.split(r"(?<=\.) ", said)
            while len(sentences) > 2 and len(said) > width:
                del sentences[1]
                said = " ".join(sentences)
            return Text(clip(said, width), "bold", justify="center")
        latest = [*islice(reversed(self.lines), height)][::-1]
        texts = [Text(line.veiled if is_veiled(self) else line.text, p.TONES[line.tone]) for line in latest]
        texts += [Text(self.hint, f"italic {p.GOLD}")] * bool(self.hint)
        rows = [row for text in texts for row in text.wrap(self.app.console, max(1, width))]
        return Text("\n").join(rows[-height:] if height else [])

    async def on_click(self) -> None:
        await self.screen.run_action("log")
