"""A land's map, shaded by what a rest would refill, and the party in a strip under it."""

from functools import lru_cache
from math import dist
from textwrap import wrap

from content.loading.sprites import SMALL
from engine.expedition.foes import boss_of
from engine.expedition.land_map import ACROSS, DOWN, ROWS, Chart, Stop
from engine.expedition.records import build_of
from engine.expedition.run import Run
from engine.model.creature import Creature
from engine.model.sources import Point
from tui.art import palette as p
from tui.art.camp import shade
from tui.art.canvas import Canvas, clip
from tui.art.figures import Gauge, anima_gauge, draw_figure, draw_gauge, names_in, short_name
from tui.art.roads import course, letters
from tui.art.scenery import LANDS, speckle
from tui.art.statuses import squeezed, statuses
from tui.text.run_recap import MARKS

CHIPS = {"camp": p.DIM, "fight": p.EMBER, "elite": p.RED, "event": p.GREEN, "trader": p.GOLD, "boss": p.ROSE}
HERE, LEYLINE = "[@]", "#8fc4f0"


class Frame:
    """Where stops and miles fall on the `rows` of a canvas that the land has."""

    def __init__(self, chart: Chart, width: int, rows: int) -> None:
        self.rows = rows
        self.across = (width - 7) / chart.stops[-1].column
        self.down = max(2, (rows + 1) // ROWS)
        self.spacious = self.across >= 9
        spare = max(0, rows - self.down * (ROWS - 1) - 1)
        # An odd row goes to the side that the leyline runs along.
        self.top = (spare + (chart.sources[0].path[0][1] < DOWN)) // 2

    def note(self, share: float, dead: bool) -> str:
        """What stands beside a stop: short enough to leave some of its road in view."""
        if dead:
            return "dead" if self.spacious else "DZ"
        return f"{share * 100:.0f}{'%' * self.spacious}" if share >= 0.005 else ""

    def cell(self, stop: Stop) -> tuple[int, int]:
        return 3 + round(stop.column * self.across), self.top + int(stop.row * self.down)

    def miles(self, x: int, y: float) -> Point:
        """`y` counts pixels."""
        return (x - 3) / self.across * ACROSS, ((y - 0.5) / 2 - self.top) / self.down * DOWN


def frame_of(run: Run, width: int, height: int) -> Frame:
    """The legend and the boss have the rows under the land."""
    return Frame(run.chart, width, height - 1 - len(_boss_lines(run, width)))


@lru_cache(maxsize=4)
def _land(chart: Chart, scenery: str, width: int, height: int, rows: int) -> tuple[tuple[str, ...], ...]:
    frame, land = Frame(chart, width, rows), LANDS[scenery]
    dead = [stop.at for number, stop in enumerate(chart.stops) if chart.site(number).dead]
    line = chart.sources[0]

    def colour(x: int, y: int) -> str:
        at, grain = frame.miles(x, y), speckle(x, y)
        if line.distance(at) < DOWN / frame.down * 0.3:
            return LEYLINE
        if share := max(each.share(at) for each in chart.sources):
            return p.blend(land.ground, shade(-(-share * 5 // 1) / 5), min(0.85, 0.35 + share))
        if any(dist(at, each) < 1.7 + grain % 5 / 10 for each in dead):
            return "#3b3a38" if grain % 7 else "#2c2b2a"
        return p.blend(land.ground, land.spark, 0.18) if grain < 12 else land.ground

    return tuple(tuple(colour(x, y) for x in range(width)) for y in range(2 * height))


def _reachable(run: Run) -> set[int]:
    found = {run.stop}
    for number, stop in enumerate(run.chart.stops):
        if number in found:
            found.update(stop.onward)
    return found


def draw_road(run: Run, width: int, height: int, chosen: int | None) -> Canvas:
    chart, frame, open_ = run.chart, frame_of(run, width, height), _reachable(run)
    canvas = Canvas(width, height, _land(chart, run.country.scenery, width, height, frame.rows))
    been = {0} | {each.stop for each in run.trail if each.land == run.land and each.result in ("", "victory")}
    _draw_roads(canvas, run, frame, been, chosen)
    for number, stop in enumerate(chart.stops):
        x, y = frame.cell(stop)
        mark, colour, share = MARKS[stop.kind], CHIPS[stop.kind], chart.shares[number]
        if number not in open_:
            canvas.write(x - 1, y, f" {mark} ", p.GOLD if number in been else p.DIM, p.PANEL)
            continue
        dead, lit = chart.site(number).dead, number in (run.stop, chosen)
        chip = HERE if number == run.stop else f"›{mark}‹" if number == chosen else f" {mark} "
        canvas.write(x - 1, y, chip, p.NIGHT, p.WHITE if lit else colour, bold=True)
        note, strong = frame.note(share, dead), share >= run.book.rules.strong_vein
        # The boss stands at the edge, and no road comes in at its left.
        left = x + 2 if stop.onward else x - 1 - len(note)
        canvas.write(left, y, note, p.DIM if dead else p.WHITE if strong else p.SKY, p.NIGHT, bold=strong)
    _draw_legend(canvas, run, frame)
    _draw_boss(canvas, run, frame.rows + 1)
    return canvas


def _draw_roads(canvas: Canvas, run: Run, frame: Frame, been: set[int], chosen: int | None) -> None:
    """Brightest is the road under the cursor, and then those that go on from where it leads."""
    stops, open_ = run.chart.stops, _reachable(run)
    courses = {
        (start, end): course(
            frame.cell(stop), frame.cell(stops[end]), first=not start, last=not stops[end].onward
        )
        for start, stop in enumerate(stops)
        for end in stop.onward
    }
    inks = {}
    for ink, roads in (
        (p.LINE, [*courses]),
        (p.DIM, [road for road in courses if road[0] in open_]),
        (p.blend(p.GOLD, p.NIGHT, 0.4), [road for road in courses if {*road} <= been]),
        (p.WHITE, [road for road in courses if road[0] == chosen]),
    ):
        inks.update({cell: ink for road in roads for cell in courses[road]})
    lit = letters([cells for road, cells in courses.items() if road == (run.stop, chosen)], heavy=True)
    for (x, y), letter in (letters(courses.values()) | lit).items():
        if 0 <= x < canvas.width and 0 <= y < canvas.height:
            # A thin line would be lost on the bright land by a leyline.
            paper = p.blend(min(canvas.pixels[2 * y][x], canvas.pixels[2 * y + 1][x]), p.NIGHT, 0.45)
            canvas.write(x, y, letter, p.GOLD if (x, y) in lit else inks[x, y], paper)


def _draw_legend(canvas: Canvas, run: Run, frame: Frame) -> None:
    """Each sign as the map draws it, for as many as there is room."""
    roomy, strong = canvas.width >= 120, run.book.rules.strong_vein
    kinds = "fight", "elite", "event", "trader"
    signs = [
        (HERE, p.NIGHT, p.WHITE, "you"),
        *((f" {MARKS[kind]} ", p.NIGHT, CHIPS[kind], kind) for kind in kinds),
        (frame.note(0.42, False), p.SKY, p.NIGHT, "rest's refill" if frame.spacious else "% refill"),
        (frame.note(0, True), p.DIM, p.NIGHT, "zone" if frame.spacious else "dead zone"),
        (" ", p.NIGHT, LEYLINE, "leyline" if frame.spacious else "ley"),
        (frame.note(strong, False) + "+", p.WHITE, p.NIGHT, "foes mutate"),
        ("━━", p.GOLD, p.NIGHT, "chosen"),
    ]
    x, y = 0, frame.rows
    canvas.write(0, y, " " * canvas.width, p.DIM, p.PANEL)
    for sign, ink, paper, meaning in signs:
        if x + len(f"{sign} {meaning}") > canvas.width:
            break
        canvas.write(x, y, sign, ink, paper, bold=ink in (p.NIGHT, p.WHITE))
        canvas.write(x + len(sign) + 1, y, meaning, p.DIM, p.PANEL)
        x += len(f"{sign} {meaning} ") + roomy


def _boss_lines(run: Run, width: int) -> list[str]:
    boss = boss_of(run)
    words = f"{boss.name}: {boss.rule}" if boss.rule else f"{boss.name} waits at the end of this land."
    return wrap(words, max(8, width - 4), max_lines=2, placeholder="…")


def _draw_boss(canvas: Canvas, run: Run, top: int) -> None:
    for y, line in enumerate(_boss_lines(run, canvas.width), top):
        canvas.write(0, y, f"    {line}".ljust(canvas.width), p.INK, p.PANEL)
    canvas.write(0, top, f" {MARKS['boss']} ", p.NIGHT, CHIPS["boss"], bold=True)
    canvas.write(4, top, boss_of(run).name, CHIPS["boss"], p.PANEL, bold=True)


def draw_company(run: Run, width: int, height: int, marked: tuple[str, ...]) -> Canvas:
    canvas, wide, state = Canvas(width, height), width // 4, run.state
    for number, hero in enumerate(state.heroes):
        paper = p.GREEN if hero.id in marked else p.GOLD if hero.id == state.active else p.RAISED
        mark = "◆" if hero.id in marked else "▸" if hero.id == state.active else " "
        x, room = number * wide, wide - 1
        _draw_build(canvas, run, hero, x, room)
        if height >= SMALL // 2 and room >= SMALL + 18:
            draw_figure(canvas, x, SMALL // 2, hero, SMALL)
            x, room = x + SMALL + 1, room - SMALL - 1
        name = mark + short_name(hero.name, room // 2, names_in(state))
        canvas.write(x, 0, " " * room, p.INK, paper)
        canvas.write(x, 0, name, p.INK if paper == p.RAISED else p.NIGHT, paper, bold=True)
        for text, colour in squeezed(statuses(state, hero), 1, room - len(name) - 1):
            text = clip(text, room - len(name) - 1)
            canvas.write(x + room - len(text), 0, text, colour if paper == p.RAISED else p.NIGHT, paper)
        for place, gauge in enumerate(_gauges(hero) if hero.status != "dead" else ()):
            half = room // 2
            row, left = 1 + place % 2, place // 2
            draw_gauge(canvas, x + left * (half + 1), row, room - half - 1 if left else half, gauge)
    return canvas


def _draw_build(canvas: Canvas, run: Run, hero: Creature, x: int, room: int) -> None:
    """Its class, paths and relics, in any rows under its figure."""
    if (rows := canvas.height - SMALL // 2) < 1 or room < 8:
        return
    calling, build = run.callings[hero.id].replace("-", " ").capitalize(), build_of(run, hero)
    words = f"{calling}: {', '.join(build) or 'no path or relic yet'}"
    for y, line in enumerate(wrap(words, room - 1, max_lines=rows, placeholder="…"), SMALL // 2):
        canvas.write(x + 1, y, line, p.VIOLET if build else p.DIM)


def _gauges(hero: Creature) -> list[Gauge]:
    sheet = hero.sheet
    found = [Gauge("hp", ("HP",), hero.hp, hero.max_hp), Gauge("sp", ("SP",), hero.sp, sheet.sp)]
    return [*found, Gauge("mp", ("MP",), hero.mp, sheet.mp), *([anima_gauge(hero)] if sheet.ap else [])]
