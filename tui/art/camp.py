"""Camp as a picture: the land shaded by refill, and the party beside it."""

from functools import lru_cache
from math import dist

from attrs import frozen

from content.loading.sprites import LARGE, SMALL
from engine import State
from engine.model.creature import Creature
from engine.model.sources import Point, Site, Source
from engine.rules.camp.rest import refill
from tui.art import palette as p
from tui.art.canvas import Canvas, clip
from tui.art.figures import draw_figure, draw_gauge, gauges, names_in, short_name
from tui.art.statuses import squeezed, statuses
from tui.text.words import anima

MARKS = {"well": "O", "relay": "+", "lantern": "*", "leyline": ""}
STEPS = (0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 50.0, 200.0, 1000.0, 10_000.0)
SHADES = 5


@frozen
class Chart:
    """Miles to pixels, which are square. North is up."""

    centre: Point
    miles: float
    """To a pixel."""
    width: int
    height: int

    def place(self, x: float, y: float) -> Point:
        return self.centre[0] + (x - self.width // 2) * self.miles, self.centre[1] - (
            y - self.height
        ) * self.miles

    def pixel(self, at: Point) -> tuple[int, int]:
        across, down = (at[0] - self.centre[0]) / self.miles, (self.centre[1] - at[1]) / self.miles
        return round(across) + self.width // 2, round(down) + self.height

    def holds(self, at: Point) -> bool:
        x, y = self.pixel(at)
        return 0 <= x < self.width and 0 <= y < 2 * (self.height - 1)

    @property
    def stride(self) -> float:
        """A round number of miles that moves the party at least one row."""
        return next((step for step in STEPS if step >= 1.2 * self.miles), STEPS[-1])

    def settled(self, at: Point, site: Site) -> Point:
        """A round place, or the very spot of a well or a lantern that is within a step of it."""
        for source in site.sources:
            if (
                source.kind != "leyline"
                and source.distance(at) < self.stride * 0.72
                and source.distance(site.at)
            ):
                return source.path[0]
        return round(at[0] / self.stride) * self.stride, round(at[1] / self.stride) * self.stride


def chart_of(site: Site, width: int, height: int) -> Chart:
    """Takes in the party and the nearest point of every source."""
    points = [site.at, *(each.nearest(site.at) for each in site.sources if not each.carried)]
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    miles = max(
        (max(xs) - min(xs) + 6) / max(1, width), (max(ys) - min(ys) + 6) / max(1, 2 * height - 2), 0.2
    )
    return Chart(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), miles, width, height)


@lru_cache(maxsize=4)
def _land(chart: Chart, sources: tuple[Source, ...], dead_zone: bool) -> tuple[tuple[str, ...], ...]:
    bare = "#24211f" if dead_zone else "#191c24"

    def colour(x: int, y: int) -> str:
        at = chart.place(x, y)
        if any(each.kind == "leyline" and each.distance(at) < chart.miles * 0.55 for each in sources):
            return "#dff2ff"
        share = -(-max((each.share(at) for each in sources), default=0.0) * SHADES // 1) / SHADES
        return shade(share) if share else p.blend(bare, p.INK, 0.04 * ((x * 7 + y * y * 3) % 23 == 0))

    return tuple(tuple(colour(x, y) for x in range(chart.width)) for y in range(2 * chart.height))


def shade(share: float) -> str:
    return p.blend("#191c24", p.blend("#7a55d0", "#62b0e8", share**2), 0.12 + 0.7 * share)


def draw_map(state: State, chart: Chart, moving: bool) -> Canvas:
    site = state.site
    fixed = tuple(each for each in site.sources if not each.carried)
    canvas = Canvas(chart.width, chart.height, _land(chart, fixed, site.dead_zone))

    def label(at: Point, mark: str, name: str, ink: str) -> None:
        x, y = chart.pixel(at)
        name = clip(name, 18)
        left = x + 2 if x + 2 + len(name) <= chart.width else x - 1 - len(name)
        row = next(
            (y // 2 + shift for shift in (0, -1, 1, -2) if _free(canvas, left, y // 2 + shift, name)), y // 2
        )
        canvas.write(left, row, name, ink, p.PANEL)
        canvas.write(x, y // 2, mark, p.NIGHT, ink, bold=True)

    x, y = chart.pixel(site.at)
    canvas.write(x - 1, y // 2, "[@]", p.NIGHT, p.GOLD, bold=True)
    if state.scenario.enemies and dist(site.at, state.scenario.site.at) > chart.miles * 2:
        label(state.scenario.site.at, "x", "the fight", p.EMBER)
    for source in fixed:
        label(
            source.nearest(state.scenario.site.at),
            MARKS[source.kind],
            source.name + (" (shaking)" if source.disrupted else ""),
            p.WHITE,
        )
    canvas.write(x - 1, y // 2, "‹@›" if moving else "[@]", p.NIGHT, p.GOLD, bold=True)

    last = chart.height - 1
    canvas.write(0, last, " refill ".ljust(chart.width), p.DIM, p.PANEL)
    for step in range(1, SHADES + 1):
        canvas.write(4 + 4 * step, last, f"{100 * step // SHADES:^4}", p.WHITE, shade(step / SHADES))
    canvas.write(29, last, f"% {chart.stride:g} mi/step" if chart.width > 40 else "%", p.DIM, p.PANEL)
    return canvas


def _free(canvas: Canvas, x: int, y: int, text: str) -> bool:
    return y >= 0 and not any((x + across, y) in canvas.letters for across in range(-1, len(text) + 1))


def seats(state: State, width: int, height: int) -> dict[str, tuple[int, int, int, int]]:
    """Four heroes at a time, the active one's four: left, top, width and height of each."""
    heroes = [hero.id for hero in state.heroes]
    first = heroes.index(state.active) // 4 * 4 if state.active in heroes else 0
    wide, high = width // 2, height // 2
    return {id: (n % 2 * wide, n // 2 * high, wide, high) for n, id in enumerate(heroes[first : first + 4])}


def draw_party(state: State, width: int, height: int, marked: tuple[str, ...]) -> Canvas:
    canvas = Canvas(width, height)
    for id, (x, y, wide, high) in seats(state, width, height).items():
        _card(
            canvas,
            state,
            state.creatures[id],
            (x + 1, y + (high > 7), wide - 1, high - (high > 7)),
            id in marked,
        )
    return canvas


def _card(canvas: Canvas, state: State, hero: Creature, box: tuple[int, int, int, int], marked: bool) -> None:
    x, y, width, height = box
    size = LARGE if width >= 30 and height >= 10 else SMALL
    active = hero.id == state.active
    paper = p.GOLD if active else p.GREEN if marked else p.RAISED
    canvas.write(x, y, " " * width, p.INK, paper)
    mark = "▸ " if active else "◆ " if marked else " "
    name = mark + short_name(hero.name, width - 2, names_in(state))
    canvas.write(x, y, name, p.NIGHT if active or marked else p.INK, paper, bold=True)
    draw_figure(canvas, x, y + 1 + size // 2, hero, size)
    left, room = x + size + 1, width - size - 1
    bars = gauges(hero)[: height - 1]
    for row, bar in enumerate(bars, y + 1):
        draw_gauge(canvas, left, row, room, bar)
    labels = statuses(state, hero)
    if spare := height - 1 - len(bars):
        for row, (text, colour) in enumerate(squeezed(labels, spare, room), y + 1 + len(bars)):
            canvas.write(left, row, clip(text, room), colour)
    elif labels and (room := width - len(name) - 1) > 3:
        text = clip(squeezed(labels, 1, room)[0][0], room)
        canvas.write(x + width - len(text), y, text, p.NIGHT if active or marked else labels[0][1], paper)
    if hero.sheet.ap and hero.status != "dead":
        gain = f"+{anima(refill(state, hero))} AP" if hero.ap < hero.sheet.ap else "AP full"
        canvas.centre(
            x, y + 1 + size // 2, size, f"a rest: {gain}" if size == LARGE else gain, p.SKY, bold=True
        )
