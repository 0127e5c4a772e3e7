"""The GM's table: a fight or a camp in which nothing moves until told to, and anything can be undone."""

from itertools import islice
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.message import Message

from content import ContentError
from content.editing.openings import keep_as_opening
from content.language import Undo
from engine import Refusal
from engine import commands as c
from engine.ai.brute import brute
from engine.game.live_odds import MAX_BACK, update_odds
from engine.rules.dispatch import CREATURE_COMMANDS
from tui.play.menus import Opens
from tui.play.rehearsal import Rehearsal
from tui.screens.asking import Ask
from tui.screens.camp import Camp
from tui.screens.fight import Fight
from tui.screens.playing import Playing
from tui.screens.table import jobs as jobs
from tui.screens.table.branches import Branches
from tui.screens.table.prompt import Prompt
from tui.screens.waiting import in_background
from tui.shell import keys
from tui.text.rows import Row
from tui.text.words import OUTCOMES, listed
from tui.widgets.bars import foes_hidden
from tui.widgets.key_bar import KeyBar
from tui.widgets.odds import OddsBar

DELAY = 0.15
"""Seconds that a position must stand before its odds are sought, so that quick keys cost nothing."""


class OddsArrived(Message):
    def can_replace(self, message: Message) -> bool:
        return isinstance(message, OddsArrived)


class GmTable(Playing):
    BINDINGS: ClassVar[list[BindingType]] = keys.TABLE
    TOPIC = "table"
    session: Rehearsal

    def __init__(self, session: Rehearsal) -> None:
        super().__init__(session)
        self.odds = OddsBar(session)
        self.add_class("table")

    def compose(self) -> ComposeResult:
        heading, *rest, key_bar = super().compose()
        assert isinstance(key_bar, KeyBar)
        key_bar.first = ("a", "left_square_bracket", "u", "o", "t", "colon", "b", "s", *key_bar.first)
        yield from (heading, self.odds, *rest, key_bar)

    def on_mount(self) -> None:
        self._delay = self.set_interval(DELAY, self._update_odds, pause=True)

    def look_ahead(self) -> None:
        self.odds.refresh()
        self._look_away()
        self._delay.reset()

    def _look_away(self) -> None:
        self._delay.pause()
        self.workers.cancel_group(self, "odds")

    def _update_odds(self) -> None:
        self._look_away()
        session, pool = self.session, self.leybound.pool
        now, tactics = session.history.now, session.tactics
        others = [*islice(now.back(), MAX_BACK), *session.history.ahead]
        others += [
            each for end in reversed(session.history.ends[-8:]) for each in islice(end.back(), MAX_BACK)
        ]
        others = [*dict.fromkeys(others)]

        def tell() -> None:
            self.post_message(OddsArrived())

        work = in_background(lambda watch: update_odds(pool, now, others, tactics, watch, tell))
        self.run_worker(work, group="odds", thread=True)

    def on_odds_arrived(self) -> None:
        self.odds.refresh()

    def settle(self) -> None:
        """Shows the position after an undo or a change of branch, on the other screen if need be."""
        self.session.retell()
        if (self.session.state.phase == "camp") == isinstance(self, Camp):
            self.say("")
            self.present()
        else:
            self.leybound.resume(self.session)

    def teach(self, *first: str) -> None:
        """The GM gets no lessons on the rules."""

    def _cannot(self, undo: Undo) -> str:
        refusal = self.session.history.cannot(redo=undo.again)
        return refusal.reason if refusal else ""

    def _leapt(self, refusal: Refusal | None) -> None:
        if refusal:
            self.say(refusal.reason)
        else:
            self.settle()

    def action_undo(self) -> None:
        self._leapt(self.session.game.undo())

    def action_redo(self) -> None:
        self._leapt(self.session.game.redo())

    def action_auto(self) -> None:
        self.carry_out(self.session.suggested())

    def action_command(self) -> None:
        def typed(command: c.Command | Undo | None) -> None:
            if isinstance(command, Undo):
                (self.action_redo if command.again else self.action_undo)()
            elif command:
                self.carry_out(command)

        self.app.push_screen(Prompt(self.session.state, self.leybound.typed, self._cannot), typed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Turns off the keys that would show players what the GM has hidden."""
        if foes_hidden(self) and action in ("branches", "job", "edit", "plan"):
            return False
        return super().check_action(action, parameters)

    def action_branches(self) -> None:
        self.app.push_screen(Branches(self.session), lambda _: self.settle())

    def action_edit(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self.leybound.build(self.session.draft)

        if self.session.history.played:
            rows = [Row("", "The branches here are not kept.")]
            self.app.push_screen(Ask("Go to the builder?", rows, ["Stay", "Go"]), answered)
        else:
            answered(1)

    def action_seats(self) -> None:
        jobs.seats(self.leybound, self.session, self.settle)

    def action_job(self, name: str) -> None:
        if any(leg.enemies for leg in self.session.scenario.legs):
            self._look_away()
            (jobs.tune if name == "tune" else jobs.report)(self.leybound, self.session, self.settle)
        else:
            self.say("This scenario has no enemies, so there is nothing to win.")

    def action_back(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self.leybound.choose_rehearsal()

        if not (self.chooser.open and self.chooser.step_out()):
            rows = [Row("", "Its branches are not kept.")]
            self.app.push_screen(Ask("Leave the table?", rows, ["Stay", "Leave"]), answered)


class GmCamp(GmTable, Camp):
    def present(self) -> None:
        super().present()
        self.look_ahead()

    def open_screen(self, opens: Opens) -> None:
        if opens == "leave":
            self.action_back()
        else:
            super().open_screen(opens)


class GmFight(GmTable, Fight):
    BINDINGS: ClassVar[list[BindingType]] = keys.TABLE_FIGHT
    EASES_IN = False
    _playing_on = False
    """A deed was just done, so a side that the tactics play takes its turns."""

    def present(self) -> None:
        session = self.session
        while self._playing_on and session.state.fighting and self.doer.side not in session.by_hand:
            if not self._hurrying:
                self.action_auto()
                return
            self._at_once()
        self._playing_on = False
        state = session.state
        if state.phase == "camp":
            self.leybound.resume(session)
            return
        self.heading.show(state)
        self.stage.show(state)
        self.look_ahead()
        if state.outcome:
            ways = Row("", "[ goes back a step, b to any moment, and Enter on to camp.", "quiet")
            self.chooser.close(OUTCOMES[state.outcome], [ways])
        else:
            self.chooser.offer(state, self.doer, brute(state, self.doer) if state.phase == "turn" else None)
        if not session.history.now.before:
            ahead = "] steps through it; act at any turn to take over."
            self.say(
                ahead
                if session.history.now.after
                else "Act for anyone, or let tactics play a turn (a) or a round (A)."
            )

    def _at_once(self) -> None:
        self.session.do(self.session.suggested())
        self.tell(self.session.lines_of(self.session.history.now))

    def carry_out(self, command: c.Command) -> None:
        self._playing_on = type(command) in CREATURE_COMMANDS or isinstance(command, c.Auto)
        if self._playing_on and not self.leybound.settings.reduced_motion:
            super().carry_out(command)
            self.look_ahead()
        elif isinstance(beat := self.session.do(command), Refusal):
            self.say(beat.reason)
        else:
            self._hurrying = True
            self.tell(beat.lines)
            self.present()

    def _skip(self, event: events.Event) -> None:
        """At the table a key both ends the animation and does its own work, unless that is to act."""
        if isinstance(event, events.Key) and event.key in keys.HURRIED and self.stage.playing:
            self._hurrying = True
            self.stage.skip()
        else:
            super()._skip(event)

    def action_act(self) -> None:
        if self.session.state.phase == "over":
            self.carry_out(c.Camp())
        else:
            super().action_act()

    def action_auto(self) -> None:
        if self.session.state.fighting:
            super().action_auto()

    def action_plan(self) -> None:
        played = self.session.played_by_hand()
        editor = self.leybound.editor_of(self.session.draft) if played else None
        try:
            names = keep_as_opening(editor, played) if editor else []
        except ContentError as error:
            self.say(str(error))
            return
        if editor and names:
            self.leybound.build(editor.draft)
            self.app.notify(
                f"Those rounds are now in the plan of {listed(names)}, and any older are gone; u undoes it.",
                markup=False,
            )
        else:
            self.say("Play a turn or a round by hand first. P then makes it the opening of the plan.")

    def action_round(self) -> None:
        round = self.session.state.round
        while self.session.state.fighting and self.session.state.round == round:
            self._at_once()
        self.present()
