"""Between fights: the map, the party, and whatever there is to decide."""

from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widget import Widget

from content.loading.sprites import LARGE, SMALL
from engine import Refusal
from engine import commands as c
from engine import events as e
from engine.expedition.run import Answer, Travel
from tui.art import palette as p
from tui.art.canvas import Canvas
from tui.art.figures import draw_line_up
from tui.art.road import draw_company, draw_road, frame_of
from tui.art.scenery import backdrop, brightness
from tui.play.expedition import ExpeditionSession
from tui.play.road_menus import HealParty, MeditateHero, spelt_out
from tui.screens.asking import Ask
from tui.screens.playing import Playing
from tui.shell import keys
from tui.text.road import question_words, stop_name, stop_rows
from tui.text.rows import PreviewText, Row
from tui.text.words import counted
from tui.widgets.key_bar import KeyBar
from tui.widgets.picture import Picture
from tui.widgets.rows import Rows
from tui.widgets.stage import Picked


class Stores(Widget):
    def __init__(self, session: ExpeditionSession) -> None:
        super().__init__()
        self.session = session

    def render(self) -> RenderableType:
        run, width = self.session.run, self.size.width
        roomy, journey = width >= 110, run.book.journey
        xp = f" ({run.xp}/{journey.level_xp} XP)" if roomy and run.level < journey.last_level else ""
        quake = "quake tonight" if run.nights == 1 else f"quake in {run.nights}"
        right = Text.assemble(
            (f"Level {run.level}{xp}  ", p.DIM),
            (f"{run.coin} coin  ", p.GOLD),
            (f"{run.rations} food  ", p.INK if run.rations >= len(run.living) else p.RED),
            (f"{counted(run.lanterns, 'lantern')}  " if roomy and run.lanterns else "", p.SKY),
            (f"{counted(run.nights_left, 'night')} left", p.SKY if run.nights_left > 1 else p.RED),
            (f", {quake} " if run.nights_left else " ", p.SKY),
        )
        left = Text.assemble(
            (f" {run.country.name}", "bold"), (f"  Day {run.state.day}" if roomy else "", p.DIM)
        )
        left.truncate(max(0, width - right.cell_len), pad=True, overflow="ellipsis")
        return left + right


class Road(Playing):
    BINDINGS: ClassVar[list[BindingType]] = keys.ROAD
    TOPIC = "road"
    session: ExpeditionSession

    def __init__(self, session: ExpeditionSession) -> None:
        super().__init__(session)
        self.stores, self.map = Stores(session), Picture(self._draw_map, "land")
        self.company = Picture(self._draw_company, "company")
        self.figures, self.tale = Picture(self._draw_figures, "figures"), Rows(id="tale")
        self.scene = Horizontal(self.figures, self.tale, id="scene")
        self.looking: int | None = None
        """The stop that is being looked at, on a map that is not being travelled."""
        self._marked: tuple[str, ...] = ()
        self._afresh = True

    def compose(self) -> ComposeResult:
        key_bar = KeyBar()
        key_bar.first = ("down", "enter", "m", "n", "h", "i", "l")
        yield from (self.stores, self.map, self.scene, self.company, self.chooser, self.tail, key_bar)

    def on_mount(self) -> None:
        self.say("")
        self.present()
        run = self.session.run
        if not run.trail and run.state.day == 1 and not self.session.lines:
            self._recount(run.country.name, [run.book.journey.text, run.country.text], primer=True)

    def _recount(self, title: str, paragraphs: list[str], *, primer: bool = False) -> None:
        run, rows = self.session.run, [Row("", " ".join(paragraphs))]
        if primer:
            either = "either SP or MP" if run.book.rules.retreat == "either" else "points"
            advice = (
                f"You can sleep {counted(run.nights_left, 'night')} for all the lands, so make each day "
                "last about four fights, and end it near the leyline. "
                f"Retreat is free once each hero is out of {either}."
            )
            rows.append(Row("", advice, "hint"))
        self.app.push_screen(Ask(title, rows, ["Go on"]))

    @property
    def _chosen(self) -> int | None:
        command = self.chooser.command if self.chooser.open else None
        return command.stop if isinstance(command, Travel) else self.looking

    def _draw_map(self, width: int, height: int) -> Canvas:
        return draw_road(self.session.run, width, height, self._chosen)

    def _draw_company(self, width: int, height: int) -> Canvas:
        return draw_company(self.session.run, width, height, self._marked)

    def _draw_figures(self, width: int, height: int) -> Canvas:
        run = self.session.run
        anima = brightness(run.state.site)
        canvas = Canvas(width, height, backdrop(run.country.scenery, width, height, height - 1, anima))
        asked = [hero for hero in run.living if run.question and hero.id == run.question.hero] or run.living
        size = LARGE if height >= 9 and width >= LARGE * len(asked) else SMALL
        draw_line_up(canvas, 0, width, height - 1, asked, size)
        return canvas

    def present(self) -> None:
        run = self.session.run
        question = run.question if self.looking is None else None
        self.map.display, self.scene.display = question is None, question is not None
        if question:
            title, text = question_words(run, question)
            self.tale.show([Row("", title, "hint"), Row("", text)])
        if self.looking is None:
            # Each new choice starts on the road, and a level's on what is advised.
            routine = question and question.topic not in ("event", "trader")
            self.chooser.offer(
                run.state,
                self.doer,
                self.session.menus.advice(run.state) if routine else None,
                afresh=self._afresh,
            )
            self._afresh = False
        else:
            self.chooser.close(stop_name(run, self.looking), stop_rows(run, self.looking))
        for part in self.map, self.company, self.figures:
            part.redraw()
        self.stores.refresh()
        self.query_one(KeyBar).stand_in(keys.ON_THE_MAP if self.looking is not None else [])

    def _do(self, command: c.Command) -> list[e.Event]:
        beat = self.session.do(command)
        if isinstance(beat, Refusal):
            self.say(beat.reason)
            return []
        self.tell(beat.lines)
        return list(beat.events)

    def carry_out(self, command: c.Command) -> None:
        session = self.session
        happened = [event for each in spelt_out(command, lambda: session.run) for event in self._do(each)]
        if session.run.ending or session.state.phase != "camp":
            self.leybound.resume(session)
            return
        self._afresh = isinstance(command, Travel | Answer | HealParty | MeditateHero) or bool(
            [each for each in happened if isinstance(each, e.Rested)]
        )
        self.teach()
        self.present()
        if any(isinstance(each, e.Noted) and each.what == "quake" for each in happened):
            self._recount("A ley quake", [session.lines[-1].text])

    def action_auto(self) -> None:
        if self.chooser.open:
            self.carry_out(self.session.menus.advice(self.session.state))

    def action_next_hero(self) -> None:
        if not self.session.run.question:
            super().action_next_hero()

    def action_look(self) -> None:
        """The map opens at the stop that the menu is on, and the menu at the map's, if a road leads there."""
        stop, onward = self._chosen, self.session.run.here.onward
        self.looking = (onward[0] if stop is None else stop) if self.looking is None else None
        self.present()
        if self.looking is None and stop in onward and not self.session.run.question:
            self.chooser.point_at(Travel(stop))

    def on_key(self, event: events.Key) -> None:
        moves = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        if self.looking is None or event.key not in (*moves, "enter", "escape"):
            return
        event.stop()
        event.prevent_default()
        if event.key not in moves:
            self.action_look()
            return
        stops, (across, down) = self.session.run.chart.stops, moves[event.key]
        now = stops[self.looking]
        near = [
            n
            for n, each in enumerate(stops)
            if each.column == now.column + across and (each.row - now.row) * down >= abs(down)
        ]
        self.looking = min(near, key=lambda n: abs(stops[n].row - now.row), default=self.looking)
        self.present()

    def on_click(self, event: events.Click) -> None:
        run = self.session.run
        if event.widget is self.company:
            number = (event.screen_x - self.company.region.x) * 4 // max(1, self.company.size.width)
            for hero in run.state.heroes[number : number + 1]:
                aiming = self.chooser.open and self.chooser.choice.targets
                if event.button == 3 or aiming or run.question or hero.status != "up":
                    self.on_picked(Picked(hero.id, event.button == 3))
                else:
                    self.carry_out(c.Turn(hero.id))
        elif event.widget is self.map:
            (x, y), frame = event.screen_offset - self.map.region.offset, frame_of(run, *self.map.size)
            cells = [frame.cell(stop) for stop in run.chart.stops]
            number = min(range(len(cells)), key=lambda n: abs(cells[n][0] - x) + 2 * abs(cells[n][1] - y))
            if number == self._chosen and self.chooser.open:
                self.action_act()
                return
            self.looking = None if number in run.here.onward and not run.question else number
            self.present()
            if self.looking is None:
                self.chooser.point_at(Travel(number))

    def mark(self, shown: PreviewText) -> None:
        self._marked = shown.marked
        self.company.redraw()
        self.map.redraw()
