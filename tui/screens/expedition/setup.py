"""Before an expedition: the party and the terms it sets out on, or a saved run, or the past ones."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from content import ContentError
from content.loading.packs import load_library
from content.loading.sprites import LARGE, SMALL
from content.storage.saves import Save, find_saves, give_up, past_runs
from engine.expedition.progress import Progress, score
from engine.expedition.records import Record
from engine.expedition.recruits import callings_of, recruit_sheet
from engine.expedition.run import MAX_HEROES
from engine.model.sheet import Sheet
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.scenery import backdrop
from tui.play.seeds import daily_seed
from tui.screens.asking import Ask, AskText
from tui.screens.base import Page
from tui.screens.expedition.ending import draw_callings
from tui.screens.picker import Pick, Picker
from tui.shell import keys
from tui.text.callings import calling_rows
from tui.text.codex import creature_rows
from tui.text.progress import lacking_words, standing_rows, vow_lock, vow_rows
from tui.text.rows import Row
from tui.text.run_recap import ENDINGS, gist, record_rows
from tui.widgets.key_bar import KeyBar
from tui.widgets.menu import Entry, Menu
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows

SAVES_SHOWN = 5


class Item(NamedTuple):
    entry: Entry
    rows: Callable[[], list[Row]]
    act: Callable[[], object]
    remove: Callable[[], object] | None = None


class ExpeditionSetup(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [keys.REMOVE]
    TOPIC = "road"

    def __init__(self, seed: int | None = None, *, vows: int = 0, start: str = "") -> None:
        super().__init__(classes="browser")
        self.book, self.seed = load_library().book, seed
        self.difficulty = self._normal = (
            "normal" if "normal" in self.book.difficulties else next(iter(self.book.difficulties))
        )
        self.progress, self.vows = Progress(past_runs()), 0
        self.start = next(filter(self._is_open, self.book.starts), "")
        self._take_terms(vows, start)
        self.party = [(calling, "") for calling in self.book.journey.party][:MAX_HEROES]
        self.saves, self.items = find_saves(), list[Item]()
        self.menu, self.details, self.picture = Menu(look_first=True), Rows(), Picture(self._draw, "vista")

    def compose(self) -> ComposeResult:
        yield from (Static(Text("The expedition"), classes="title"), self.picture)
        yield from (Horizontal(self.menu, self.details), KeyBar())

    def on_mount(self) -> None:
        self._show()
        if self.saves and self.saves[0].record and self.seed is None:
            self.menu.step(1)
            self.on_option_list_option_highlighted()

    def _is_open(self, start: str) -> bool:
        return start in self.book.starts and not self.progress.lacking(self.book.starts[start])

    def _take_terms(self, vows: int, start: str) -> None:
        """As far as they are open."""
        self.vows = min(vows, self.progress.vows_open, len(self.book.vows))
        self.start = start if self._is_open(start) else self.start

    def _draw(self, width: int, height: int) -> Canvas:
        scenery = self.book.lands[self.book.journey.lands[0]].scenery
        canvas = Canvas(width, height, backdrop(scenery, width, height, height - 1, 1.0))
        draw_callings(canvas, [(each, True) for each, _ in self.party], LARGE if height >= 10 else SMALL)
        return canvas

    def _sheet(self, calling: str, name: str = "") -> Sheet:
        return recruit_sheet(self.book, calling, self.book.journey.first_level, name)

    def _hero_rows(self, calling: str) -> list[Row]:
        own = calling_rows(self.book, callings_of(self.book)[calling])
        return own + [Row("", "")] * bool(own) + creature_rows(self.book, self._sheet(calling).profile, 0)

    def _recap(self, record: Record, before: Progress) -> list[Row]:
        return standing_rows(self.book, record, before) + record_rows(record)

    def _items(self) -> Iterator[Item]:
        def say(*texts: str) -> Callable[[], list[Row]]:
            return lambda: [Row("", text) for text in texts]

        book, app = self.book, self.leybound
        about = say(book.journey.text, "", "A run takes about an hour, and is saved after every move.")
        yield Item(Entry("Set out", style=p.GOLD), about, self._set_out)
        for save in self.saves[:SAVES_SHOWN]:
            if save.record:
                entry = Entry("Continue", f"day {save.record.day}, level {save.record.level}", p.GREEN)
                yield Item(
                    entry,
                    partial(self._recap, save.record, self.progress),
                    partial(app.go_on, save),
                    partial(self._abandon, save),
                )
            else:
                yield Item(
                    Entry("An unreadable save", style=p.RED), say(save.fault, "It is kept as it is."), say()
                )
        for place, (calling, name) in enumerate(self.party):
            entry = Entry(self._sheet(calling, name).profile.name, calling)
            yield Item(
                entry,
                partial(self._hero_rows, calling),
                partial(self._choose, place),
                partial(self._drop, place),
            )
        if len(self.party) < MAX_HEROES:
            about = say("A smaller party meets weaker foes.")
            yield Item(Entry("+ Add a hero", style=p.SKY), about, partial(self._choose, len(self.party)))
        level = book.difficulties[self.difficulty]
        yield Item(Entry("Difficulty", level.name.lower()), say(level.text), self._next_difficulty)
        if book.vows:
            note = f"{self.vows or 'none'} of {len(book.vows)}"
            yield Item(Entry("Vows", note), partial(vow_rows, book, self.vows), self._choose_vows)
        if book.starts:
            kit, count = book.starts.get(self.start), sum(map(self._is_open, book.starts))
            told = [f"{kit.name}. {kit.text}", ""] if kit else []
            about = say(*told, f"Starting kits open: {count} of {len(book.starts)}.")
            yield Item(Entry(f"Kit: {kit.name if kit else 'none'}"), about, self._choose_start)
        seed = "any" if self.seed is None else str(self.seed)
        yield Item(Entry("Seed", seed), say("The same seed gives the same maps and dice."), self._ask_seed)
        yield self._daily()
        best = f"best {points:,}" if (points := self.progress.best()) else ""
        yield Item(Entry("Past runs", best), say("Every expedition that has ended."), self._past)
        yield Item(Entry("Codex"), say("It fills with foes and relics as you meet them."), app.action_codex)

    def _daily(self) -> Item:
        def take() -> None:
            self.seed, self.difficulty = None if chosen else today, self._normal
            self.menu.highlighted = self.menu.at if chosen else 0
            self._show()

        today = daily_seed()
        chosen = (self.seed, self.difficulty) == (today, self._normal)
        tries = [
            each for each in self.progress.records if (each.seed, each.difficulty) == (today, self._normal)
        ]
        best = f"{Progress(tries).best():,}" if tries else ""
        rows = [
            Row("", f"The same maps and dice for everyone today, on {self._normal}."),
            Row("Seed", str(today)),
            Row("Best", f"{best} today" if tries else "You have not finished it yet.", "hint"),
        ]
        note = "chosen" if chosen else best and f"best {best}"
        return Item(Entry("Daily seed", note), lambda: rows, take)

    def _set_out(self) -> None:
        self.leybound.set_out(self.difficulty, self.party, self.seed, vows=self.vows, start=self.start)

    def _show(self) -> None:
        self.items = list(self._items())
        self.menu.show((each.entry for each in self.items), self.menu.at)
        self.picture.redraw()
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        self.details.show(self.items[self.menu.at].rows())
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self.items[self.menu.at].act()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "remove" and not (self.items and self.items[self.menu.at].remove):
            return False
        return super().check_action(action, parameters)

    def action_remove(self) -> None:
        if remove := self.items[self.menu.at].remove:
            remove()

    def _choose(self, place: int) -> None:
        def chosen(calling: str | None) -> None:
            if calling:
                usual = self._sheet(calling).profile.name
                self.app.push_screen(AskText("And the name?", usual), partial(named, calling))

        def named(calling: str, name: str | None) -> None:
            self.party[place : place + 1] = [(calling, name or "")]
            self._show()

        picks = [
            Pick(
                id,
                self.book.classes[id].name,
                self.book.classes[id].magic or "",
                partial(self._hero_rows, id),
                id,
            )
            for id in callings_of(self.book)
        ]
        self.app.push_screen(Picker("Which class?", picks), chosen)

    def _drop(self, place: int) -> None:
        if len(self.party) > 1:
            del self.party[place]
            self._show()

    def _abandon(self, save: Save) -> None:
        def answered(answer: int | None) -> None:
            if answer == 1:
                try:
                    give_up(save)
                except ContentError as error:
                    self.notify(str(error), severity="error", markup=False)
                self.saves, self.progress = find_saves(), Progress(past_runs())
                self._show()

        self.app.push_screen(
            Ask(
                "Give this run up?",
                [Row("", "Its save is deleted. What it found stays in the codex.")],
                ["Keep it", "Give it up"],
            ),
            answered,
        )

    def _next_difficulty(self) -> None:
        ids = list(self.book.difficulties)
        self.difficulty = ids[(ids.index(self.difficulty) + 1) % len(ids)]
        self._show()

    def _choose_vows(self) -> None:
        def chosen(number: str | None) -> None:
            if number:
                self.vows = int(number)
                self._show()

        names = ["No vows", *(f"{n} {vow.name}" for n, vow in enumerate(self.book.vows.values(), 1))]
        picks = [
            Pick(
                str(n), name, "", partial(vow_rows, self.book, n), locked=vow_lock(n, self.progress.vows_open)
            )
            for n, name in enumerate(names)
        ]
        self.app.push_screen(Picker("Vows: each comes with all before it", picks, at=self.vows), chosen)

    def _choose_start(self) -> None:
        def chosen(start: str | None) -> None:
            if start:
                self.start = start
                self._show()

        picks = [
            Pick(id, kit.name, "", [Row("", kit.text)].copy, locked=lacking_words(self.progress.lacking(kit)))
            for id, kit in self.book.starts.items()
        ]
        at = [*self.book.starts].index(self.start) if self.start else 0
        self.app.push_screen(Picker("Which starting kit?", picks, at=at), chosen)

    def _ask_seed(self) -> None:
        def typed(text: str | None) -> None:
            if text and not text.removeprefix("-").isdecimal():
                self.app.push_screen(AskText("Which seed?", text, note="A seed is a whole number."), typed)
            elif text is not None:
                self.seed = int(text) if text else None
                self._show()

        self.app.push_screen(AskText("Which seed? Leave it empty for any"), typed)

    def _past(self) -> None:
        def chosen(number: str | None) -> None:
            if number:
                record = records[int(number)]
                self.seed, self.party = (
                    record.seed,
                    [(each, name) for name, each in record.set_out if each in self.book.classes]
                    or self.party,
                )
                self._take_terms(record.vows, record.start)
                self._show()

        records = self.progress.records
        picks = [
            Pick(
                str(n),
                f"{ENDINGS[each.ending]}, day {each.day}",
                f"score {score(each):,}",
                partial(self._recap, each, Progress(records[n + 1 :])),
                gist=f"{gist(each)} seed {each.seed}",
            )
            for n, each in enumerate(records)
        ]
        self.app.push_screen(
            Picker("Past runs: Enter takes up that seed, party, vows and kit", picks), chosen
        )

    def action_back(self) -> None:
        self.leybound.show_title()
