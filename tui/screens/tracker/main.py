"""The tracker: the table rolls, and the program counts."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from content.files.writing import write_text
from content.quick_entry import Reading, Unfinished, entry_for, letters_of, read_entry, words_for
from engine import Refusal, State
from engine import commands as c
from engine.game.likely_deeds import likely_deed, retargeted
from engine.game.proposals import Proposal, propose, try_proposing
from engine.rules.creatures.checks import SPARED
from engine.rules.tracking import deeds_of
from tui.art import palette as p
from tui.art.canvas import Canvas, clip, fitting
from tui.art.roster import Roster, draw_roster, listed_now, roster_lines
from tui.play.tracker import Tracker
from tui.screens.base import Page
from tui.screens.reading import Inspect, LogBook
from tui.screens.saving import ask_to_save, file_name
from tui.screens.tracker.line import EntryLine, OddsLine
from tui.screens.tracker.menu import open_menu
from tui.shell import keys
from tui.text.rows import Line, Row
from tui.text.tracker import HINTS, block_rows, log_rows, preview_rows, question, reminders
from tui.text.words import calling, refill_line
from tui.widgets.key_bar import KeyBar
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows

MAX_WORDS, LOG_LINES = 8, 60
"""The most completions that are shown, and how much of the log."""
BARS, LEAST_NEWS, ORDER_WIDTHS = 4, 5, (43, 56)
ROOMY = 132
"""From this width the log has a column of its own."""


class TrackerScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = keys.TRACKER
    TOPIC = "tracker"

    def __init__(self, tracker: Tracker, first: Sequence[c.Command] = ()) -> None:
        super().__init__()
        self.tracker, self._first = tracker, first
        self.chosen, self.key_bar = "", KeyBar()
        self.asked: Proposal | None = None
        """An entry that waits for a player's roll."""
        self._roster = Roster(tracker.state, "")
        self.heading, self.subject = Static(id="heading"), Static(classes="title")
        self.roster, self.line, self.odds = (
            Picture(self._draw, "roster"),
            EntryLine(),
            OddsLine(lambda: self.leybound.pool),
        )
        self.news, self.block, self.story = Rows(id="news"), Rows(id="block"), Rows(id="story")

    @property
    def state(self) -> State:
        return self.tracker.state

    def compose(self) -> ComposeResult:
        self.key_bar.first = ("n", "a", "enter", "u", "q", "d", "down")
        yield self.heading
        yield Horizontal(
            Vertical(self.roster, self.news, id="order"), Vertical(self.subject, self.block), self.story
        )
        yield from (self.odds, self.line, self.key_bar)

    def on_mount(self) -> None:
        self.line.focus()
        self.tracker.watchers.append(self._moved_on)
        self._moved_on()
        if self._first:
            self.carry_out(*self._first)

    def on_unmount(self) -> None:
        self.tracker.watchers.remove(self._moved_on)

    def on_resize(self) -> None:
        self.set_class(self.size.width >= ROOMY, "roomy")
        self._share_the_column()
        self._show_heading()

    # What is shown

    def _draw(self, width: int, height: int) -> Canvas:
        return draw_roster(self._roster, width, height)

    def _moved_on(self) -> None:
        """After any change of position, from these keys or from a player's phone."""
        state, was, now = self.state, self._roster.state, self.tracker.now
        here = [each.id for each in listed_now(state)]
        if self.chosen not in here or (state.active, state.phase) != (was.active, was.phase):
            self.chosen = state.active if state.active in here else next(iter(here or state.creatures))
        if self.asked:
            self.asked = try_proposing(state, self.asked.commands, self.asked.faces)
            self.asked = self.asked if self.asked and self.asked.due else None
        self.say()
        self.story.show(log_rows(self.tracker.log[-LOG_LINES:]), at_end=True)
        self.odds.follow(now)
        self._share_the_column()
        self._show_heading()
        self._show()

    def say(self, *first: Row) -> None:
        """Under the list: what is due this turn, and what has been entered since."""
        now, log = self.tracker.now, self.tracker.log
        trouble = [Row("", self.tracker.trouble, "bad")] if self.tracker.trouble else []
        told = log[now.turn_from : now.told]
        rows = log_rows([each for each in told if each is not told[-1] or not each.text.endswith("'s turn")])
        self.news.show([*rows, *reminders(self.state), *trouble, *first], at_end=True)

    def _share_the_column(self) -> None:
        """The list takes the lines that it needs, and the news has the rest."""
        room = max(1, self.size.height - BARS - LEAST_NEWS)
        width = ORDER_WIDTHS[self.size.width >= 100]
        self.query_one("#order").styles.width = width
        self.roster.styles.height = min(room, len(roster_lines(Roster(self.state, ""), width, room)) + 1)

    def _show_heading(self) -> None:
        state, width = self.state, self.size.width
        when = f"Round {state.round}" if state.fighting else "Between fights"
        turn = f"  ▶ {state.creatures[state.active].name}" if state.fighting and state.active else ""
        right = Text(f"Day {state.day}  ", p.DIM) + Text(
            fitting(width // 3, refill_line(state), f"ley {state.site.share:.0%}") + " ", p.SKY
        )
        left = Text.assemble(
            " ", (clip(state.scenario.name, width // 4), "bold"), "  ", (when, p.DIM), (turn, p.GOLD)
        )
        left.truncate(max(0, width - right.cell_len), pad=True)
        self.heading.update(left + right, layout=False)

    def _show(self) -> None:
        state, text = self.state, self.line.value
        self.line.asking, self._roster = bool(self.asked), Roster(state, self.chosen)
        self.line.placeholder = HINTS[""]
        if self.asked and self.asked.due:
            title, rows = "The table rolls", self._asking_rows(self.asked)
            self.line.placeholder = f"{question(self.asked.after, self.asked.due)}: the total?"
            self._roster = Roster(state, self.chosen, {self.asked.due.who: False})
        elif text.strip():
            title, rows = self._previewed(text)
        else:
            creature = state.creatures[self.chosen]
            title, rows = f"{creature.name}, {calling(creature)}", block_rows(state, creature)
        due = self.asked.due if self.asked else None
        ways = keys.ANSWERING[: 1 if due.dc is None else 4 if due.purpose == "save" else 3] if due else ()
        self.key_bar.stand_in(ways or (keys.ENTERING if text else ()))
        self.subject.update(Text(title), layout=False)
        self.block.show(rows)
        self.roster.redraw()

    def _asking_rows(self, asked: Proposal) -> list[Row]:
        assert asked.due

        so_far = preview_rows(asked)[:-1] if asked.due.purpose != "initiative" else []
        how = Row("", "Type the player's total, or nothing to have it rolled.", "quiet")
        return [Row("", f"{question(asked.after, asked.due)}.", "hint"), how, *so_far]

    def _read(self) -> Reading:
        return read_entry(self.line.value.lstrip(), self.state, self.chosen, self.tracker.dice())

    def _previewed(self, text: str) -> tuple[str, list[Row]]:
        words = words_for(text, self.state, self.chosen)[:MAX_WORDS]
        more = [Row("", HINTS.get(text.lstrip()[0], HINTS["-"]), "quiet")]
        more = (
            [Row("", f"Tab: {'  '.join(words)}", "anima"), *more]
            if words and words != [text.split()[-1]]
            else more
        )
        try:
            reading = self._read()
            self._roster = evolve(self._roster, ticks=reading.ticks)
            if reading.undo:
                return "Enter does this", [Row("", "Redo." if reading.undo.again else "Undo.")]
            proposal = propose(self.state, reading.commands)
        except Refusal as refusal:
            return "Typing", [
                Row("", refusal.reason, "hint" if words or isinstance(refusal, Unfinished) else "bad"),
                *more,
            ]
        self._roster = evolve(self._roster, after=None if proposal.due else proposal.after)
        if isinstance(reading.commands[0], c.Act):
            more = [Row("", "↑↓ for another of its deeds.", "quiet"), *more]
        return "Enter does this", [*preview_rows(proposal), *more]

    # Entries

    def on_input_changed(self) -> None:
        answer, asked = self.line.value.lower(), self.asked
        if asked and asked.due and answer[-1:].isalpha():
            self.line.write("")
            if answer[-1] in "sf" and asked.due.dc is not None:
                self._go_on(asked.answered(asked.due.ruled(made=answer[-1] == "s")))
            elif answer[-1] == "o" and asked.due.purpose == "save":
                self._go_on(asked.answered(SPARED))
        else:
            self._show()

    def action_enter(self) -> None:
        text, asked = self.line.value.strip(), self.asked
        if asked and asked.due:
            self.line.write("")
            if not text:
                self._go_on(asked.rolled(self.tracker.salt))
            elif text.removeprefix("-").isdecimal() and len(text) < 5:
                self._go_on(asked.answered(asked.due.face_for(int(text))))
        elif not text:
            open_menu(self.leybound, self.tracker, self.odds.outlook, self)
        else:
            try:
                reading = self._read()
                proposal = None if reading.undo else propose(self.state, reading.commands)
            except Refusal:  # the preview says why
                self.app.bell()
                return
            self.line.write("")
            if proposal:
                self._go_on(proposal)
            elif reading.undo:
                self.action_undo(reading.undo.again)

    def carry_out(self, *commands: c.Command) -> None:
        try:
            self._go_on(propose(self.state, commands))
        except Refusal as refusal:
            self.say(Row("", refusal.reason, "bad"))

    def _go_on(self, proposal: Proposal) -> None:
        self.asked = proposal if proposal.due else None
        if self.asked:
            self._show()
        else:
            self.tracker.commit(proposal)

    def begin(self, text: str) -> None:
        self.line.write(text)

    def action_invite(self) -> None:
        self.leybound.show_invitation()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "invite":
            return self.tracker.watched_by_players
        return (self.state.fighting or action not in ("next", "delay", "ready")) and super().check_action(
            action, parameters
        )

    def action_next(self) -> None:
        self.carry_out(c.End())

    def action_delay(self) -> None:
        self.carry_out(c.Delay())

    def action_ready(self) -> None:
        self.begin(":ready ")

    def action_begin(self, verb: str) -> None:
        self.begin(f":{verb} " + ("" if verb == "add" else self.chosen))

    def action_roll(self) -> None:
        if (
            deed := likely_deed(self.state, self.state.creatures[self.chosen])
            if self.state.fighting
            else None
        ):
            self.begin(entry_for(deed, self.state))
        else:
            self.say(Row("", "There is nobody for it to attack.", "hint"))

    def action_undo(self, again: bool = False) -> None:
        try:
            if again:
                self.tracker.redo()
            else:
                lines = self.tracker.undo()
                self.say(Row("", f"Undone: {lines[0].text}" if lines else "Undone.", "anima"))
        except Refusal as refusal:
            self.say(Row("", refusal.reason, "hint"))

    def action_move(self, direction: int) -> None:
        if self.line.value.startswith("$"):
            self._other_deed(direction)
        elif ids := [each.id for each in listed_now(self.state)]:
            self.chosen = ids[(ids.index(self.chosen) + direction) % len(ids)]
            self._show()

    def _other_deed(self, direction: int) -> None:
        try:
            act = self._read().commands[0]
        except Refusal:
            return
        if isinstance(act, c.Act):
            deeds = {
                id: each for id, each in deeds_of(self.state.creatures[act.name]).items() if not each.sprints
            }
            ids = [*dict.fromkeys([*deeds, act.deed])]
            id = ids[(ids.index(act.deed) + direction) % len(ids)]
            self.begin(entry_for(evolve(act, deed=id, targets=retargeted(self.state, act, id)), self.state))

    def action_complete(self) -> None:
        text = self.line.value
        if not self.asked and (words := words_for(text, self.state, self.chosen)):
            start = text[: max(text.rfind(" "), 0) + 1]
            self.begin(f"{start}{words[0]} ")

    def on_click(self, event: events.Click) -> None:
        """A click chooses a creature, or adds its letter to a figure that is being typed."""
        lines = roster_lines(self._roster, *self.roster.size)
        if event.widget is self.roster and (y := event.screen_y - self.roster.region.y) < len(lines):
            id, text = lines[y][0].id, self.line.value
            if text and " " not in text and text[0] != ":" and not self.asked:
                self.begin(text + letters_of(self.state).get(id, ""))
            else:
                self.chosen = id
                self._show()
        self.line.focus()

    def action_back(self) -> None:
        if self.line.value or self.asked:
            self.asked = None
            self.line.write("")
            self._show()
        else:
            self.leybound.leave_tracker()

    # Reading

    def action_page(self, direction: int) -> None:
        (self.block if self.block.overflows else self.news).page(direction)

    def action_odds(self) -> None:
        self.odds.wanted = not self.odds.wanted
        self.odds.follow(self.tracker.now)

    def action_inspect(self) -> None:
        self.app.push_screen(Inspect(self.state, self.chosen))

    def action_log(self) -> None:
        told = self.tracker.log
        lines = [
            Line(row.text, row.tone, [*each.sums]) for each, row in zip(told, log_rows(told), strict=True)
        ]
        self.app.push_screen(LogBook(lines, self.state))

    def action_export(self) -> None:
        tracker = self.tracker
        name = Path(file_name(f"{tracker.name} {tracker.began:%Y-%m-%d}", ".md"))
        ask_to_save(
            self.app,
            "Save the evening's log as",
            name,
            lambda path: write_text(path, tracker.markdown()),
            lambda: [tracker.file.path],
        )
