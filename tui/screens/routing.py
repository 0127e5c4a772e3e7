"""Which screen shows a game."""

from textual.screen import Screen

from engine.expedition.chronicle import record
from tui.expedition.trek import Trek
from tui.night.seats import HotSeat
from tui.play.game import Game
from tui.rehearsal.history import Rehearsal
from tui.screens.camp import Camp
from tui.screens.expedition.ending import Ending
from tui.screens.expedition.road import Road
from tui.screens.fight import Fight
from tui.screens.night.hot_seat import TableFight
from tui.screens.outcome import Outcome
from tui.screens.table.desk import Desk, DeskCamp


def screen_for(game: Game) -> Screen[None]:
    match game, game.state.phase:
        case Rehearsal() as rehearsal, phase:
            return DeskCamp(rehearsal) if phase == "camp" else Desk(rehearsal)
        case Trek(run=run), _ if run.ending:
            last_words = {"won": run.book.journey.victory, "broken": run.book.journey.broken}
            return Ending(record(run), last_words.get(run.ending, ""))
        case _, "over":
            return Outcome(game)
        case Trek() as trek, "camp":
            return Road(trek)
        case _, "camp":
            return Camp(game)
        case HotSeat() as table, _:
            return TableFight(table)
    return Fight(game)
