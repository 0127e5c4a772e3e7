"""An expedition at this keyboard. Every command is saved before it is shown."""

from collections import Counter, deque
from typing import cast

from content import ContentError
from content.storage.saves import Notes, Save, Saver
from engine import Refusal
from engine.commands import Command
from engine.expedition.run import Run
from engine.game.game import ExpeditionGame
from engine.game.highlights import hero_totals
from engine.game.seats import GM
from tui.play.road_menus import RoadMenus
from tui.play.session import MAX_LINES, Beat, Session
from tui.text.rows import Line, Tone

LINES_SAVED = 12


class ExpeditionSession(Session):
    game: ExpeditionGame
    menus: RoadMenus
    kept = True

    def __init__(self, run: Run, resumed: Save | None = None, notes: Notes = Notes()) -> None:
        super().__init__(ExpeditionGame(run))
        self.lines = deque((Line(text, cast("Tone", tone)) for text, tone in notes.said), MAX_LINES)
        self.menus = RoadMenus(run)
        self._saver, self._totals = Saver(resumed), Counter(dict(notes.tally))
        if not resumed:
            self._save([])

    @property
    def run(self) -> Run:
        return self.game.run

    def _save(self, coming: list[Line]) -> None:
        said = [(line.text, line.tone) for line in [*self.lines, *coming][-LINES_SAVED:]]
        try:
            self._saver.keep(self.run, Notes(said, [*self._totals.items()]))
        except ContentError as error:
            self.trouble = error.faults[0].cause
        else:
            self.trouble = ""

    def totals(self) -> Counter[str]:
        """Kept as it goes, since a fight may have begun before the save was resumed."""
        return self._totals

    def do(self, command: Command, seat: str = GM) -> Beat | Refusal:
        if isinstance(beat := super().do(command, seat), Refusal):
            return beat
        earlier = self._totals if beat.before.fighting else Counter[str]()
        self._totals, self.menus.run = earlier + hero_totals(beat.after, beat.events), self.run
        self._save(beat.lines)
        return beat
