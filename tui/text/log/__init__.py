"""Events as sentences. A deed and what comes of it make one line, which opens to its arithmetic."""

from collections.abc import Iterable, Sequence

from engine import events as e
from engine.game.views import hidden_events
from engine.model.state import State
from tui.text.log.deeds import DeedTeller
from tui.text.log.scenes import SceneTeller
from tui.text.rows import Line


def narrate(events: Sequence[e.Event], state: State) -> list[Line]:
    """`state` is the one that the events led to."""
    lines, hidden = (_Teller(state).lines_of(each) for each in (events, hidden_events(events, state)))
    for line, told in zip(lines, hidden, strict=True):
        line.hidden = told.text
    return [line for line in lines if line.text]


class _Teller(DeedTeller, SceneTeller):
    def lines_of(self, events: Iterable[e.Event]) -> list[Line]:
        for event in events:
            if not self.tell_deed(event) and not self.tell_fate(event):
                self.tell_scene(event)
        return self.lines
