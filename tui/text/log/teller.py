"""Building the lines of the log."""

import re

from engine.model.state import State
from tui.text.rows import Line, Tone

_NUMERAL = re.compile(r"[IVX]+")


def lowered(name: str) -> str:
    """A name within a sentence. Its roman numerals stay capitals."""
    return " ".join(word if _NUMERAL.fullmatch(word) else word.lower() for word in name.split(" "))


class Teller:
    def __init__(self, state: State) -> None:
        self.state = state
        self.lines: list[Line] = []
        self.open: Line | None = None
        """The deed that further events belong to."""
        self.aimed_at = ""

    def name(self, id: str | None) -> str:
        return self.state.creatures[id].name if id in self.state.creatures else str(id)

    def friendly(self, id: str) -> bool:
        return id in self.state.creatures and not self.state.creatures[id].side

    def whom(self, target: str, area: str) -> str:
        if self.state.ground:
            return self.name(target)
        if area == "side":
            return "the party" if self.friendly(target) else "the foes"
        return self.name(target) + ("'s rank" if area == "rank" else "")

    def start(self, text: str, tone: Tone = "plain", rule: str = "", *sums: str) -> Line:
        self.alone(text, tone, rule, *sums)
        self.open = self.lines[-1]
        return self.open

    def alone(self, text: str, tone: Tone, rule: str = "", *sums: str) -> None:
        self.aside(text, tone, rule, *sums)
        self.open = None

    def aside(self, text: str, tone: Tone, rule: str = "", *sums: str) -> None:
        """A line after the deed's, which leaves the deed open to what else comes of it."""
        self.lines.append(Line(text, tone, [*sums], [rule] if rule else []))

    def add(self, text: str, rule: str = "", *sums: str) -> None:
        line = self.open or self.start("")
        line.text = f"{line.text} {text}".strip()
        line.sums += sums
        if rule and rule not in line.rules:
            line.rules.append(rule)
