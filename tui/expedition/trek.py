"""One sitting of an expedition. Every command is saved before it is shown."""

from collections import Counter, deque
from typing import cast

from content import ContentError
from content.saves import Notes, Save, Saver
from engine import Refusal, Step
from engine.commands import Command
from engine.expedition.machine import advance
from engine.expedition.run import Run
from tui.expedition.counsel import RoadCounsel
from tui.narration.rows import Line, Tone
from tui.play.game import MOST_LINES, Beat, Game
from tui.play.recap import tallied

LINES_SAVED = 12


class Trek(Game):
    counsel: RoadCounsel
    kept = True

    def __init__(self, run: Run, resumed: Save | None = None, notes: Notes = Notes()) -> None:
        self.seed, self.reel = run.seed, [Step(run.state, ())]
        self.lines = deque((Line(text, cast("Tone", tone)) for text, tone in notes.said), MOST_LINES)
        self.counsel = RoadCounsel(run)
        self._saver, self._tally = Saver(resumed), Counter(dict(notes.tally))
        self._stand(run)
        if not resumed:
            self._save([])

    def _stand(self, run: Run) -> None:
        self.run = self.counsel.run = run
        self.state, self.scenario = run.state, run.state.scenario

    def _save(self, coming: list[Line]) -> None:
        said = [(line.text, line.tone) for line in [*self.lines, *coming][-LINES_SAVED:]]
        try:
            self._saver.keep(self.run, Notes(said, [*self._tally.items()]))
        except ContentError as error:
            self.trouble = error.faults[0].cause
        else:
            self.trouble = ""

    def tally(self) -> Counter[str]:
        """Kept as it goes, since a fight may have begun in an earlier sitting."""
        return self._tally

    def do(self, command: Command) -> Beat | Refusal:
        stride = advance(self.run, command)
        if isinstance(stride, Refusal):
            return stride
        beat = self.record(Step(stride.run.state, stride.events))
        earlier = self._tally if beat.before.fighting else Counter[str]()
        self._tally = earlier + tallied(beat.after, beat.events)
        self._stand(stride.run)
        self._save(beat.lines)
        return beat
