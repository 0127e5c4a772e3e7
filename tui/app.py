"""The Textual application: the way from screen to screen."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from textual.screen import Screen

from tui import late
from tui.play.seeds import fresh_seed
from tui.screens.base import Page
from tui.screens.title import Title
from tui.shell.routes import Routes

if TYPE_CHECKING:
    from content.editing.drafts import Draft
    from content.editing.editor import Editor
    from content.loading.library import Library
    from content.storage.saves import Save
    from engine import Scenario, Step
    from engine.commands import Command
    from tui.play.room.room import Room
    from tui.play.session import Session
    from tui.play.tracker import Tracker
    from tui.screens.game_night.hosting import Hosting
    from tui.workers.worker_pool import WorkerPool

QUIT = "Quit?"


class Leybound(Routes):
    TITLE = "Leybound"
    CSS_PATH = "leybound.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        scenario: Scenario | None = None,
        seed: int | None = None,
        opening: Callable[[Leybound], None] | None = None,
        party: Path | None = None,
        *,
        guest: bool = False,
    ) -> None:
        super().__init__(guest=guest)
        self._scenario, self._seed, self._opening = scenario, seed, opening
        self.party = party
        self.editor: Editor | None = None
        self.typed: list[str] = []
        self.session: Session | None = None
        self.tracker: Tracker | None = None
        self.hosting: Hosting | None = None
        self._port: int | None = None
        self._own_party = party
        self._way_back: Callable[[], None] = self.choose_fight

    def on_mount(self) -> None:
        if self._scenario:
            self.start(self._scenario)
        elif self._opening:
            self._opening(self)
        else:
            self.show_title()
        self.screen.call_after_refresh(self.run_worker, self._load_the_rest, thread=True)

    def _load_the_rest(self) -> None:
        """Loads the content and the game's screens while the player reads the title."""
        if skipped := self.library.skipped:
            more = f"\n`leybound check` lists all {len(skipped)} faults." if len(skipped) > 1 else ""
            title = "Going on without a file of your packs"
            self.notify(f"{skipped[0]}{more}", title=title, severity="warning", timeout=10, markup=False)
        import_module("tui.screens.routing")

    @property
    def library(self) -> Library:
        """The content in play, which for a guest holds none of the owner's packs."""

        return late.built_in_library() if self.guest else late.load_library()

    @property
    def unsaved_text(self) -> str:
        return self.editor.draft.text if self.editor and self.editor.unsaved else ""

    def report_crash(self, error: BaseException) -> str:
        return late.report_crash(error, self.trail, self.unsaved_text)

    def action_view(self, name: str) -> None:
        super().action_view(name)
        if isinstance(self.screen, Page):
            self.screen.look_again()
            self.screen.refresh_bindings()

    @cached_property
    def pool(self) -> WorkerPool:

        return late.WorkerPool(aside=True)

    def on_unmount(self) -> None:
        if "pool" in vars(self):
            self.pool.close()

    def _go(self, screen: Screen[None]) -> None:
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def show_title(self) -> None:
        if self.tracker:
            self.party = self._own_party
        if self.hosting:
            self.hosting.close()
        self.session = self.tracker = self.hosting = None
        self.remove_class("room", "hidden")
        self.begin_input_log("show_title")
        self._go(Title())

    def _scenario_paths(self) -> Mapping[str, Path]:

        return late.built_in_scenarios() if self.guest else late.all_scenarios()

    def choose_fight(self) -> None:

        self.session, self._way_back = None, self.choose_fight
        paths = self._scenario_paths()
        self._go(
            late.Scenarios("Choose a fight", lambda scenario, path: self.start(scenario), paths.values())
        )

    def leave_game(self) -> None:
        self._way_back()

    def choose_hot_seat(self) -> None:

        def take(scenario: Scenario, path: Path) -> None:
            session = late.HotSeat.start(scenario, self._take_seed()).seat_again(seats)
            self.push_screen(
                late.Seating(session, begun=False), lambda go: self.resume(session) if go else None
            )

        seats = self.session.game.players if isinstance(self.session, late.HotSeat) else {}
        self.session, self._way_back = None, self.choose_hot_seat
        paths = {**late.game_night_scenarios(), **self._scenario_paths()}
        self._go(late.Scenarios("Choose a fight for the table", take, paths.values()))

    def show_demo(self) -> None:
        """Whoever takes it over is a guest until they leave it."""

        def leave() -> None:
            if not guest:
                self.guest = False
                self.change_settings(hints_seen=settings.hints_seen, scenarios_won=settings.scenarios_won)
            self.show_title()

        guest, settings, seed = self.guest, self.settings, self._take_seed()
        self.guest = True
        self._go(late.Watch(late.demo(fresh_seed() if seed is None else seed), leave))

    def show_replay(self, steps: list[Step]) -> None:

        self._go(late.Watch(iter([late.captioned(steps)]), self.show_title))

    def take_over(self, session: Session, watch: Callable[[], Screen[None]]) -> None:
        """`watch` makes the screen to go back to."""

        def back() -> None:
            self.session = None
            self._go(watch())

        self._way_back = back
        self.resume(session)

    def choose_replay(self) -> None:

        late.choose_replay(self)

    def keep_replay(self, session: Session) -> None:

        late.keep_replay(self, session)

    def choose_rehearsal(self) -> None:
        """Lists the scenarios, or goes back to the builder if the rehearsal began there."""

        def take(scenario: Scenario, path: Path) -> None:
            try:
                self.rehearse(late.Draft.open(path, self.party))
            except late.ContentError as error:
                self.notify(str(error), severity="error", markup=False)

        self.session = None
        if self.editor:
            self.build(self.editor.draft)
        else:
            self._go(late.Scenarios("Choose a fight to rehearse", take, self._scenario_paths().values()))

    def open_tracker(self) -> None:
        self._have_a_screen()
        late.offer_campaigns(self, self.choose_tracked)

    def _have_a_screen(self) -> None:
        """For a question to lie over."""
        if len(self.screen_stack) == 1:
            self.push_screen(Title())

    def choose_tracked(self, earlier: Tracker | None = None) -> None:
        """With `earlier`, each scenario has that campaign's party."""
        if earlier:
            source = Path(earlier.roster.source)
            self.party = source if source.is_file() else late.now_path(earlier.file.path.stem)
        self._go(late.choose_scenario(self, self._take_seed(), earlier))

    def track_scenario(self, scenario: Scenario, path: Path) -> None:
        self._have_a_screen()
        late.track_scenario(self, scenario, path, self._take_seed())

    def track(self, tracker: Tracker, first: Sequence[Command] = ()) -> None:
        """`first` is entered at once."""
        self.session, self.tracker = None, tracker
        self.remove_class("room", "hidden")
        self.begin_input_log("track", tracker)
        self._go(late.TrackerScreen(tracker, first))
        if self.hosting:
            self.hosting.share(tracker)
            if not [*self.hosting.room.guests]:
                self.show_invitation()

    def rehearse_from(self, tracker: Tracker) -> None:
        self.party = late.now_path(tracker.file.path.stem)
        self.choose_rehearsal()

    def leave_tracker(self) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                self.show_title()

        rows = [late.Row("", "It is saved, and Track on the title comes back to it.")]
        self.push_screen(late.Ask("Leave the tracker?", rows, ["Stay", "Leave"]), answered)

    def leave_scenarios(self) -> None:
        if self.tracker:
            self.track(self.tracker)
        elif self.hosting and self.hosting.screen():
            self.show_hosted()
        else:
            self.show_title()

    def host(
        self,
        room: Room | None = None,
        port: int | None = None,
        address: str | None = None,
        tracking: Callable[[Leybound], None] | None = None,
    ) -> None:
        """With `tracking`, that opens the tracker, and the room is its players' view."""

        def listening() -> None:
            if tracking:
                tracking(self)
            elif hosting.room.activity:
                self.show_hosted()
            else:
                self.choose_hosted()

        self._have_a_screen()
        self._port = self._port if port is None else port
        port = late.DEFAULT_PORT if self._port is None else self._port
        room = room or late.open_room(port)
        if self.hosting:
            self.hosting.close()
        hosting = self.hosting = late.Hosting(self, room, port, None if tracking else self._take_seed())
        hosting.open(address, listening)

    def choose_hosted(self) -> None:
        if self.hosting:
            self.hosting.choose()

    def show_hosted(self) -> None:
        if self.hosting and (screen := self.hosting.screen()):
            self._go(screen)

    def show_invitation(self) -> None:
        if self.hosting:
            self.hosting.show_invitation()

    def editor_of(self, draft: Draft) -> Editor:
        """The builder's own if it has this draft, so that what is unsaved or undoable stays so."""
        if self.editor is None or self.editor.draft is not draft:
            self.editor = late.Editor(draft)
        return self.editor

    def build(self, draft: Draft | None = None) -> None:
        editor = self.editor_of(draft or late.Draft.blank())
        self.begin_input_log("build", editor.draft)
        self._go(late.Builder(editor))

    def leave_builder(self) -> None:
        self.editor = None
        self.leave_scenarios()

    async def action_quit(self) -> None:
        if self.unsaved_text and getattr(self.screen, "question", "") != QUIT:
            rows = [late.Row("", "The builder has changes that are not saved.")]
            self.push_screen(
                late.Ask(QUIT, rows, ["Stay", "Quit"]), lambda answer: self.exit() if answer else None
            )
        else:
            self.exit()

    def _take_seed(self) -> int | None:
        """The seed from the command line goes to the first game only."""
        seed, self._seed = self._seed, None
        return seed

    def rehearse(self, draft: Draft) -> None:

        self.resume(late.Rehearsal(draft, self._take_seed()))

    def start(self, scenario: Scenario, seed: int | None = None) -> None:

        self.resume(late.Session.start(scenario, self._take_seed() if seed is None else seed))

    def resume(self, session: Session) -> None:
        """Shows a session on the screen that suits its present state."""

        # A new screen is a new start, except at the table, whose branches depend on all that went before.
        if session is not self.session or session.game.history.keep != "branches":
            self.begin_input_log("resume", session)
        self.session = session
        if session.kept:
            self._way_back = self.show_title
        self._go(late.screen_for(session))

    def set_up_expedition(self, *, vows: int = 0, start: str = "") -> None:

        self.session = None
        self._go(late.ExpeditionSetup(self._take_seed(), vows=vows, start=start))

    def set_out(
        self,
        difficulty: str,
        party: Sequence[tuple[str, str]],
        seed: int | None,
        *,
        vows: int = 0,
        start: str = "",
    ) -> None:

        book = late.house_rules(late.load_library().book, vows)
        # A past run may name what has since left the packs.
        vows, start = min(vows, len(book.vows)), start if start in book.starts else ""
        known = [each for each in party if each[0] in book.classes]
        self.resume(
            late.ExpeditionSession(
                late.set_out(
                    book, fresh_seed() if seed is None else seed, difficulty, known, vows=vows, start=start
                )
            )
        )

    def go_on(self, save: Save | None = None) -> None:

        late.go_on(self, save)

    def show_outcome(self, session: Session) -> None:
        won, state = self.settings.scenarios_won, session.state
        if state.outcome == "victory" and not (
            session.kept or state.next_leg or session.scenario.name in won
        ):
            self.change_settings(scenarios_won=(*won, session.scenario.name))
        self.resume(session)

    def action_help(self) -> None:

        if not isinstance(self.screen, late.Help):
            self.push_screen(late.Help(self.screen_stack, guest=self.guest))

    def action_codex(self) -> None:

        game = self.session or self.tracker
        book = game.state.book if game else self.library.book
        run = self.session.run if isinstance(self.session, late.ExpeditionSession) else None
        # A guest has no expeditions, and is told nothing of the owner's.
        playing = run or any(isinstance(each, Title | late.ExpeditionSetup) for each in self.screen_stack)
        found = late.discovered(book, run) if playing and not self.guest else None
        self.push_screen(late.Codex(book, hidden=self.has_class("hidden"), found=found))
