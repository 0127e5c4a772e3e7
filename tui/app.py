"""The Textual application: the way from screen to screen."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from textual.screen import Screen

from content import ContentError
from content.packs import load_library
from content.shelf import all_scenarios, built_in_scenarios, game_night_scenarios
from engine import Scenario, Step
from tui.looks import Looks
from tui.narration.deeds import Row
from tui.play.game import Game, fresh_seed
from tui.screens.asking import Ask
from tui.screens.camp import Camp
from tui.screens.codex import Codex
from tui.screens.fight import Fight
from tui.screens.outcome import Outcome
from tui.screens.reading import Help
from tui.screens.title import Title

if TYPE_CHECKING:
    from pathlib import Path

    from content.drafts import Draft
    from content.saves import Save
    from tui.building.workshop import Workshop
    from tui.rehearsal.crew import Crew


class Leybound(Looks):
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
        self.shop: Workshop | None = None
        self.typed: list[str] = []
        self.game: Game | None = None
        self._way_back: Callable[[], None] = self.choose_fight

    def on_mount(self) -> None:
        if self._scenario:
            self.start(self._scenario)
        elif self._opening:
            self._opening(self)
        else:
            self.show_title()
        if not self.guest and (skipped := load_library().skipped):
            more = f"\n`leybound check` lists all {len(skipped)} faults." * (len(skipped) > 1)
            title = "Going on without a file of your packs"
            self.notify(f"{skipped[0]}{more}", title=title, severity="warning", timeout=10, markup=False)

    @cached_property
    def crew(self) -> Crew:
        from tui.rehearsal.crew import Crew

        return Crew(aside=True)

    def on_unmount(self) -> None:
        if "crew" in vars(self):
            self.crew.close()

    def _go(self, screen: Screen[None]) -> None:
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def show_title(self) -> None:
        self.game = None
        self._go(Title())

    def _shelf(self) -> Mapping[str, Path]:
        return built_in_scenarios() if self.guest else all_scenarios()

    def choose_fight(self) -> None:
        from tui.screens.scenarios import Scenarios

        self.game, self._way_back = None, self.choose_fight
        paths = self._shelf()
        self._go(Scenarios("Choose a fight", lambda scenario, path: self.start(scenario), paths.values()))

    def leave_game(self) -> None:
        self._way_back()

    def choose_hot_seat(self) -> None:
        from tui.night.seats import HotSeat
        from tui.screens.night.seating import Seating
        from tui.screens.scenarios import Scenarios

        def take(scenario: Scenario, path: Path) -> None:
            game = HotSeat(scenario, self._take_seed(), seats)
            self.push_screen(Seating(game, begun=False), lambda go: self.resume(game) if go else None)

        seats = self.game.seats if isinstance(self.game, HotSeat) else {}
        self.game, self._way_back = None, self.choose_hot_seat
        paths = {**game_night_scenarios(), **self._shelf()}
        self._go(Scenarios("Choose a fight for the table", take, paths.values()))

    def show_demo(self) -> None:
        """Whoever takes it over is a guest until they leave it."""
        from tui.night.demo import demo
        from tui.screens.night.watch import Watch

        def leave() -> None:
            if not guest:
                self.guest = False
                self.change_settings(hints_seen=settings.hints_seen, scenarios_won=settings.scenarios_won)
            self.show_title()

        guest, settings, seed = self.guest, self.settings, self._take_seed()
        self.guest = True
        self._go(Watch(demo(fresh_seed() if seed is None else seed), leave))

    def show_replay(self, steps: list[Step]) -> None:
        from tui.night.demo import captioned
        from tui.screens.night.watch import Watch

        self._go(Watch(iter([captioned(steps)]), self.show_title))

    def take_over(self, game: Game, watch: Callable[[], Screen[None]]) -> None:
        """`watch` makes the screen to go back to."""

        def back() -> None:
            self.game = None
            self._go(watch())

        self._way_back = back
        self.resume(game)

    def choose_replay(self) -> None:
        from tui.screens.night.replays import choose_replay

        choose_replay(self)

    def keep_replay(self, game: Game) -> None:
        from tui.screens.night.replays import keep_replay

        keep_replay(self, game)

    def choose_rehearsal(self) -> None:
        """Or back to the builder, if that is where the table was laid."""
        from content.drafts import Draft
        from tui.screens.scenarios import Scenarios

        def take(scenario: Scenario, path: Path) -> None:
            self.rehearse(Draft.open(path, self.party))

        self.game = None
        if self.shop:
            self.build(self.shop.draft)
        else:
            self._go(Scenarios("Choose a fight to rehearse", take, all_scenarios().values()))

    def build(self, draft: Draft | None = None) -> None:
        from content.drafts import Draft
        from tui.building.workshop import Workshop
        from tui.screens.builder.bench import Bench

        if self.shop is None or self.shop.draft is not draft:
            self.shop = Workshop(draft or Draft.blank())
        self._go(Bench(self.shop))

    def leave_builder(self) -> None:
        self.shop = None
        self.show_title()

    async def action_quit(self) -> None:
        if self.shop and self.shop.unsaved and not isinstance(self.screen, Ask):
            rows = [Row("", "The builder has changes that are not saved.")]
            self.push_screen(
                Ask("Quit?", rows, ["Stay", "Quit"]), lambda answer: self.exit() if answer else None
            )
        else:
            self.exit()

    def _take_seed(self) -> int | None:
        """The seed from the command line goes to the first game only."""
        seed, self._seed = self._seed, None
        return seed

    def rehearse(self, draft: Draft) -> None:
        from tui.rehearsal.history import Rehearsal

        self.resume(Rehearsal(draft, self._take_seed()))

    def start(self, scenario: Scenario, seed: int | None = None) -> None:
        self.resume(Game(scenario, self._take_seed() if seed is None else seed))

    def resume(self, game: Game) -> None:
        from tui.expedition.trek import Trek
        from tui.night.seats import HotSeat
        from tui.rehearsal.history import Rehearsal
        from tui.screens.expedition.road import Road
        from tui.screens.night.hot_seat import TableFight
        from tui.screens.table.desk import Desk, DeskCamp

        self.game, camped = game, game.state.phase == "camp"
        if isinstance(game, Trek):
            self._way_back = self.show_title
        if isinstance(game, Rehearsal):
            self._go(DeskCamp(game) if camped else Desk(game))
        elif isinstance(game, Trek) and game.run.ending:
            self.show_outcome(game)
        elif isinstance(game, Trek) and camped:
            self._go(Road(game))
        elif isinstance(game, HotSeat) and not camped:
            self._go(TableFight(game))
        else:
            self._go(Camp(game) if camped else Fight(game))

    def muster(self) -> None:
        from tui.screens.expedition.muster import Muster

        self.game = None
        self._go(Muster(self._take_seed()))

    def set_out(self, difficulty: str, party: Sequence[tuple[str, str]], seed: int | None) -> None:
        from engine.expedition.machine import house_rules, set_out
        from tui.expedition.trek import Trek

        book = house_rules(load_library().book)
        known = [each for each in party if each[0] in book.classes]
        self.resume(Trek(set_out(book, fresh_seed() if seed is None else seed, difficulty, known)))

    def go_on(self, save: Save | None = None) -> None:
        """With the newest save, unless one is given. One that can't be read is explained."""
        from content.saves import find_saves
        from tui.expedition.trek import Trek

        saves = [save] if save else find_saves()
        try:
            if saves and saves[0].record:
                run, said = saves[0].load()
                self.resume(Trek(run, saves[0], said))
                return
            fault = saves[0].fault if saves else "There is no saved expedition."
        except ContentError as error:
            fault = str(error)
        good = next((each for each in saves[1:] if each.record), None)
        rows = [Row("", fault, "bad"), Row("", "It is kept as it is.")]
        answers = ["Go on from the last good save"] * bool(good) + ["Not now"]
        self.muster()
        ask = Ask("That save cannot be opened", rows, answers)
        self.push_screen(ask, lambda answer: self.go_on(good) if good and answer == 0 else None)

    def show_outcome(self, game: Game) -> None:
        from engine.expedition.chronicle import record
        from tui.expedition.trek import Trek
        from tui.screens.expedition.ending import Ending

        if isinstance(game, Trek) and (ending := game.run.ending):
            journey = game.run.book.journey
            self._go(
                Ending(record(game.run), {"won": journey.victory, "broken": journey.broken}.get(ending, ""))
            )
            return
        won, state = self.settings.scenarios_won, game.state
        if state.outcome == "victory" and not (game.kept or state.next_leg or game.scenario.name in won):
            self.change_settings(scenarios_won=(*won, game.scenario.name))
        self._go(Outcome(game))

    def action_help(self) -> None:
        if not isinstance(self.screen, Help):
            places = [name for each in self.screen_stack for name in each.classes & {"table", "watch"}]
            self.push_screen(Help(*places[:1]))

    def action_codex(self) -> None:
        book = self.game.state.book if self.game else load_library().book
        self.push_screen(Codex(book, veiled=self.has_class("veiled")))
