"""The fight."""

from typing import ClassVar

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from engine import Refusal
from engine import commands as c
from engine.ai import decide
from engine.ai.brute import brute
from engine.ai.footwork import GUARD
from engine.queries.quoting import price_of, refusal_of
from engine.rules.costs.counterspell import pending_spell
from engine.rules.fight.leaving import retreat_is_free
from engine.schema.fields import STEP
from tui.play.line_menus import point_in
from tui.play.meter_lessons import LESSONS, next_lesson, overdue, paid_from, unmet
from tui.play.session import Session
from tui.screens.asking import Ask
from tui.screens.playing import Playing
from tui.shell import keys
from tui.text.intent import intent_of, omen_words
from tui.text.rows import Line, PreviewText, Row
from tui.widgets.bars import foes_hidden
from tui.widgets.key_bar import KeyBar
from tui.widgets.learners_stage import LearnersStage
from tui.widgets.stage import PickedPoint


class Fight(Playing):
    BINDINGS: ClassVar[list[BindingType]] = keys.FIGHT
    EASES_IN = True
    """Whether a new player meets the meters one at a time. A table needs them all from the start."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stage = LearnersStage(session.state)
        self._paid: set[str] = set()
        self._choosing = False
        self._hurrying = False
        self._retreat_told = False

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.stage, self.chooser, self.tail, KeyBar())

    def on_mount(self) -> None:
        self.stage.unmet = unmet(self.leybound.settings.hints_seen) if self.EASES_IN else frozenset()
        self.say("")
        self.call_after_refresh(self.present)

    def present(self) -> None:
        """Tactics play on until a hero has something to decide."""
        session = self.session
        while (
            self._hurrying and session.state.fighting and not session.plays(self.doer) and self._someone_plays
        ):
            beat = session.do(decide(session.state))
            assert not isinstance(beat, Refusal), beat
            self.tell(beat.lines)
        state = session.state
        self.heading.show(state)
        if not state.fighting:
            self.leybound.show_outcome(session)
            return
        free = retreat_is_free(state)
        if free and not self._retreat_told:
            self.tell(
                [
                    Line(
                        "Every hero is out of points: the party may now retreat for free.",
                        "good",
                        rules=["F6"],
                    )
                ]
            )
        self._retreat_told = free
        if not session.plays(self.doer):
            self.carry_out(decide(state))
            return
        self.stage.show(state)
        if state.phase == "reaction":
            self._ask_to_counter()
        else:
            self._choosing = False
            self.chooser.offer(state, self.doer, brute(state, self.doer))
            self._choosing = True
            if omen := omen_words(state):
                self.say(omen)
            elif not self._bring_in_a_meter(
                self._paid, self._meters_of(self.chooser.command), overdue(state)
            ):
                self.teach(
                    *(["F1"] if not foes_hidden(self) else []),
                    *(["G3"] if state.ground else []),
                    *(["F6"] if free else []),
                    *(["L4"] if state.site.dead else []),
                )

    def _meters_of(self, command: c.Command | None) -> set[str]:
        """Those that it would be paid from, while any is still to be met."""
        state = self.session.state
        if not (command and self.stage.unmet and self.doer.hero) or refusal_of(state, command):
            return set()
        return paid_from(price_of(state, self.doer, command))

    def _bring_in_a_meter(self, *mattering: set[str]) -> bool:
        if not (kind := next_lesson(self.stage.unmet, *mattering)):
            return False
        self.leybound.change_settings(hints_seen=(*self.leybound.settings.hints_seen, f"meter:{kind}"))
        self.stage.unmet -= {kind}
        self.stage.redraw()
        self.say(LESSONS[kind])
        return True

    @property
    def _someone_plays(self) -> bool:
        """Whether a person plays anyone still standing. If not, a key skips one step and not the fight."""
        return any(
            each.status == "up" and self.session.plays(each) for each in self.session.state.creatures.values()
        )

    def carry_out(self, command: c.Command) -> None:
        state, doer = self.session.state, self.doer
        self._paid |= self._meters_of(command) if self.chooser.open else set()
        beat = self.session.do(command)
        if isinstance(beat, Refusal):
            self.say(beat.reason)
            return
        intent = intent_of(state, doer) if state.phase == "turn" and not foes_hidden(self) else None
        rows = [Row("", intent.sentence, "foe")] if intent else []
        self.chooser.close(f"{doer.name}'s turn", [*rows, Row("", "Any key skips ahead.", "quiet")])
        self._hurrying = False
        self.stage.play(
            beat, self.leybound.settings.reduced_motion, lambda: self.tell(beat.lines), self.present
        )

    def _ask_to_counter(self) -> None:
        state, doer = self.session.state, self.doer
        assert state.pending
        title = f"{state.creatures[state.pending.caster].name} is casting {pending_spell(state).name}"
        rows = self.chooser.menus.preview(state, doer, c.Counter(), "").rows
        self.chooser.close(title, [])
        self.app.push_screen(
            Ask(title, rows, [f"{doer.name} counters it", "Let it pass"]),
            lambda answer: self.carry_out(c.Counter() if answer == 0 else c.Pass()),
        )

    def _skip(self, event: events.Event) -> None:
        if self.stage.playing:
            event.stop()
            event.prevent_default()
            self._hurrying = True
            self.stage.skip()

    def passes_through(self, key: str) -> bool:
        """Keys that do their own work during an animation, and don't skip it."""
        return key in ("f1", "f2", "f3", "escape", "question_mark", "x", "v")

    def on_key(self, event: events.Key) -> None:
        if not self.passes_through(event.key):
            self._skip(event)

    def look_again(self) -> None:
        if self.stage.playing:
            self.stage.skip()
        if self.chooser.open:
            self.chooser.remember()
            self.present()
        elif not self.stage.playing:
            self.stage.show(self.session.state)
        self.tail.refresh()

    def action_keep_replay(self) -> None:
        self.leybound.keep_replay(self.session)

    def on_click(self, event: events.Click) -> None:
        self._skip(event)

    def on_screen_suspend(self) -> None:
        self.stage.hold(True)

    def on_screen_resume(self) -> None:
        self.stage.hold(False)

    def mark(self, shown: PreviewText) -> None:
        self.stage.mark(shown.marked, shown.sketch)
        if self._choosing and self.chooser.open and self.stage.unmet:
            self._bring_in_a_meter(self._meters_of(self.chooser.command))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in keys.ON_THE_LINE and not self.session.state.ground:
            return False
        return super().check_action(action, parameters)

    def action_guard(self) -> None:
        if self.chooser.open:
            self.carry_out(GUARD if self.session.state.ground else c.Guard())

    def action_walk(self) -> None:
        if self.chooser.open:
            self.chooser.move_by_hand()

    def action_end(self) -> None:
        if self.chooser.open:
            self.carry_out(c.End())

    def action_point(self) -> None:
        if self.chooser.open and not self.chooser.aim_freely():
            self.say("Only a burst, a cone, a line or a wall can be aimed at a point.")

    def action_climb(self, direction: int) -> None:
        if not self.chooser.open:
            return
        if self.chooser.choice.points != "only":
            self.chooser.move_by_hand()
        at, height = point_in(self.chooser.target) or (self.doer.at, self.doer.height)
        self.chooser.aim_at_point(at, height + direction * STEP)

    def on_picked_point(self, picked: PickedPoint) -> None:
        """A click on the ground aims an area or a move there, and a second click acts."""
        if not self.chooser.open:
            return
        if (point := point_in(self.chooser.target)) and point[0] == picked.at:
            self.action_act()
            return
        if not self.chooser.choice.points:
            self.chooser.move_by_hand()
        self.chooser.aim_at_point(picked.at)

    def action_retreat(self) -> None:
        if self.chooser.open:
            self.propose_named(c.Retreat(), "Retreat")

    def _risks_death(self, command: c.Command) -> bool:
        try:
            price = price_of(self.session.state, self.doer, command)
        except Refusal:  # carrying it out will say why
            return False
        return bool(price and price.death_dc)

    def action_auto(self) -> None:
        if not self.chooser.open:
            return
        command = decide(self.session.state)
        if isinstance(command, c.Flee) and self.doer.hero:
            shown = self.chooser.menus.preview(
                self.session.state, self.doer, command, "Careful play would flee"
            )
            self.propose(command, evolve(shown, deadly=False))
        elif self._risks_death(command):
            self.propose_named(command, "Careful play would overcast")
        else:
            self.carry_out(command)
