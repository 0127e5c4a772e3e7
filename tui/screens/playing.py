"""What a fight and a camp share: choosing a deed, being warned of it, and looking things up."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import BindingType

from content.loading.rule_texts import rules_in_play
from engine import commands as c
from engine.model.creature import Creature
from tui.play.menus import Opens
from tui.play.session import Session
from tui.screens.asking import Ask
from tui.screens.base import Page
from tui.screens.composer import Composer
from tui.screens.memory import Memory
from tui.screens.reading import Inspect, LogBook
from tui.shell import keys
from tui.text.rows import Line, PreviewText, Row
from tui.widgets.bars import Heading, LogTail
from tui.widgets.chooser import Chooser
from tui.widgets.stage import Picked


class Playing(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys.PLAY

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.heading, self.chooser, self.tail = Heading(), Chooser(session.menus, self.mark), LogTail()
        self._rules_seen: dict[str, None] = {}

    def carry_out(self, command: c.Command) -> None:
        raise NotImplementedError

    def present(self) -> None:
        """Shows the game as it now stands."""
        raise NotImplementedError

    def mark(self, shown: PreviewText) -> None:
        """Points out those whom the chosen deed would touch."""
        raise NotImplementedError

    @property
    def doer(self) -> Creature:
        return self.session.state.creatures[self.session.state.active or self.session.state.heroes[0].id]

    def tell(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.session.lines.append(line)
            self._rules_seen.update(dict.fromkeys(line.rules))
        self.say("")

    def say(self, hint: str) -> None:
        trouble = self.session.trouble and f"NOT SAVED: it {self.session.trouble}. The last save stands."
        self.tail.show(self.session.lines, trouble or hint)

    def teach(self, *first: str) -> None:
        """One hint at a time, for the latest rule in the log that has not been explained yet."""
        seen, texts = self.leybound.settings.hints_seen, rules_in_play(self.session.state.book.rules)
        for rule in *first, *reversed(self._rules_seen):
            if rule not in seen and rule in texts and (hint := texts[rule].hint):
                self.leybound.change_settings(hints_seen=(*seen, rule))
                self.say(hint)
                break
        self._rules_seen.clear()

    def propose(self, command: c.Command, shown: PreviewText) -> None:
        """Carries a command out, after one confirmation if it is dangerous."""
        if shown.refusal:
            self.say(shown.refusal)
        elif shown.danger:

            def answered(answer: int | None) -> None:
                if answer == 0:
                    self.carry_out(command)

            ask = Ask(
                shown.title, [Row("", shown.danger)], ["Do it", "Think again"], int(shown.deadly), grave=True
            )
            self.app.push_screen(ask, answered)
        else:
            self.carry_out(command)

    def propose_named(self, command: c.Command, name: str) -> None:
        self.propose(command, self.chooser.menus.preview(self.session.state, self.doer, command, name))

    def open_screen(self, opens: Opens) -> None:
        def composed(command: c.Compose | None) -> None:
            if command:
                self.chooser.habit.recipe = command.recipe
            self.present()
            if command:
                kept = {recipe: id for id, (_, recipe) in self.doer.learning.favourites.items()}
                listed = c.Use(kept[command.recipe], command.target) if command.recipe in kept else command
                if self.chooser.point_at(listed):
                    self.action_act()

        if opens == "memory":
            self.app.push_screen(Memory(self.session, self.doer.id), lambda _: self.present())
        else:
            self.app.push_screen(Composer(self.session, self.chooser.habit.recipe), composed)

    def action_next_hero(self) -> None:
        awake = [hero.id for hero in self.session.state.heroes if hero.status == "up"]
        if awake and self.chooser.open:
            at = awake.index(self.doer.id) + 1 if self.doer.id in awake else 0
            self.carry_out(c.Turn(awake[at % len(awake)]))

    def action_act(self) -> None:
        if not self.chooser.open:
            return
        choice = self.chooser.choice
        if choice.within:
            self.chooser.enter()
            return
        self.chooser.remember()
        if choice.opens:
            self.open_screen(choice.opens)
        elif command := self.chooser.command:
            self.propose(command, self.chooser.shown)

    def action_move(self, direction: int) -> None:
        if self.chooser.open:
            self.chooser.move(direction)

    def action_aim(self, direction: int) -> None:
        if self.chooser.open:
            self.chooser.aim(direction)

    def action_tab(self, number: int) -> None:
        if self.chooser.open:
            self.chooser.turn_to(number)

    def action_hint(self) -> None:
        if self.chooser.open and self.chooser.point_at(self.session.menus.advice(self.session.state)):
            self.say(f"A careful player would choose this: {self.chooser.shown.title}.")
        elif self.chooser.open:
            self.say("A careful player would ready the casters' magic first. Press a to have that done.")

    def action_inspect(self) -> None:
        state, target = self.session.state, self.chooser.target
        self.app.push_screen(Inspect(state, target if target in state.creatures else self.doer.id))

    def action_log(self) -> None:
        self.app.push_screen(LogBook(list(self.session.lines), self.session.state))

    def action_back(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self.leybound.leave_game()

        if not (self.chooser.open and self.chooser.step_out()):
            kept = self.session.kept and not self.session.trouble
            rows = [
                Row(
                    "",
                    "It is saved, to this very turn." if kept else "This party and its fight are not kept.",
                )
            ]
            self.app.push_screen(Ask("Leave the game?", rows, ["Stay", "Leave"]), answered)

    def on_option_list_option_selected(self) -> None:
        self.action_act()

    def on_picked(self, picked: Picked) -> None:
        """A click aims at a creature, and a second click acts on it."""
        aimable = self.chooser.open and self.chooser.choice.targets
        if picked.inspect or not aimable:
            self.app.push_screen(Inspect(self.session.state, picked.id))
        elif picked.id == self.chooser.target:
            self.action_act()
        else:
            self.chooser.aim_at(picked.id)
