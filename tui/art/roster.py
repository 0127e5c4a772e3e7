"""The tracker's list: everyone in the order of play, with their meters and what lies on them."""

from collections.abc import Mapping

from attrs import field, frozen
from rich.cells import cell_len, chop_cells

from content.quick_entry import letters_of
from engine import State
from engine.model.creature import Creature
from engine.queries.figures import armour_class
from engine.rules.creatures.targeting import PRESENT
from tui.art import palette as p
from tui.art.canvas import Canvas, clip
from tui.art.figures import Gauge, anima_gauge, draw_gauge, names_in, short_name
from tui.text.evening import marks_of
from tui.text.words import standing_of

INDENT = 7
"""The mark of the turn, the letter and the initiative."""


@frozen
class Roster:
    state: State
    chosen: str
    ticks: Mapping[str, bool] = field(factory=dict)
    """Those whom the entry is about, and whether each saved."""
    after: State | None = None
    """Where the entry would lead."""


def listed_now(state: State) -> list[Creature]:
    if not state.fighting:
        return [each for each in state.listed(0) if each.hero or each.status in PRESENT]
    return [state.creatures[id] for id in state.order if state.creatures[id].status != "gone"]


def _marks(state: State, creature: Creature) -> str:
    if creature.status not in PRESENT:
        return ""
    waits = ["readied" if creature.readied else "delaying"] if creature.id in state.delaying else []
    # Everyone is flat-footed until their first turn, which the AC column shows.
    unready = {each.condition.name.lower() for each in creature.conditions if each.source == "unready"}
    marks = [each for each in marks_of(creature) if each not in unready]
    return ", ".join([*waits, *["unseen"] * creature.unseen, *marks])


def roster_lines(roster: Roster, width: int, height: int) -> list[tuple[Creature, str]]:
    """What is in view. A creature's own line has no words, and each line under it has its marks."""
    state, lines = roster.state, list[tuple[Creature, str]]()
    creatures = listed_now(state)
    marks = [chop_cells(_marks(state, each), width - INDENT - 1) for each in creatures]
    tight = len(creatures) + sum(map(len, marks)) > height
    for creature, words in zip(creatures, marks, strict=True):
        words = [clip("".join(words), width - INDENT - 1)] if tight and words else words
        lines += [(creature, each) for each in ("", *words)]
    focus = [roster.chosen, *roster.ticks][-1]
    at = next((number for number, (each, _) in enumerate(lines) if each.id == focus), 0)
    top = max(0, min(at - height // 2, len(lines) - height))
    return lines[top : top + height]


def draw_roster(roster: Roster, width: int, height: int) -> Canvas:
    canvas, lines = Canvas(width, height), roster_lines(roster, width, height)
    for y, (creature, marks) in enumerate(lines):
        for x in range(width) if creature.id == roster.chosen else ():
            canvas.dot(x, 2 * y, p.RAISED)
            canvas.dot(x, 2 * y + 1, p.RAISED)
        if marks:
            canvas.write(INDENT, y, marks.strip(), p.VIOLET)
        else:
            _draw_line(canvas, y, roster, creature)
    everyone = listed_now(roster.state)
    for y, end, arrow in (0, 0, "▲"), (height - 1, -1, "▼"):
        if lines and lines[end][0] is not everyone[end]:
            canvas.write(width - 1, y, arrow, p.GOLD)
    return canvas


def _draw_line(canvas: Canvas, y: int, roster: Roster, creature: Creature) -> None:
    state, wide = roster.state, canvas.width >= 54
    bar, tail = (15, 17) if wide else (10, 11)
    name_width = canvas.width - INDENT - bar - tail - 2
    active, present = state.fighting and state.active == creature.id, creature.status in PRESENT
    ink = p.DIM if not present else p.EMBER if creature.side else p.INK
    canvas.write(0, y, "▶" if active else "·" if creature.id == roster.chosen else "", p.GOLD)
    canvas.write(2, y, letters_of(state).get(creature.id, ""), p.GOLD if present else p.DIM, bold=True)
    if state.fighting and (count := dict(state.counts).get(creature.id)) is not None:
        canvas.write(3, y, f"{count:3}"[:3], p.DIM)
    canvas.write(INDENT, y, short_name(creature.name, name_width, names_in(state)), ink, bold=active)
    x = INDENT + name_width + 1
    if not present:
        canvas.write(x, y, standing_of(creature), p.DIM)
        return
    temp = f"+{creature.temp_hp}" if creature.temp_hp else ""
    draw_gauge(canvas, x, y, bar, Gauge("hp", (f"HP {temp}", temp), creature.hit_points, creature.max_hp))
    x += bar + 1
    if change := _change(roster, creature):
        canvas.write(x, y, clip(change[0], tail), change[1], bold=True)
        return
    if gauge := _second_gauge(creature):
        draw_gauge(canvas, x, y, tail - 6, gauge, brief=not wide)
    ac = f"AC{armour_class(state, creature)}"
    canvas.write(canvas.width - 1 - cell_len(ac), y, ac, p.DIM)


def _second_gauge(creature: Creature) -> Gauge | None:
    if creature.sheet.ap:
        return anima_gauge(creature)
    return (
        Gauge("sp", ("SP",), *creature.meter("sp"))
        if "sp" in creature.sheet.book.rules.point_meters
        else None
    )


def _change(roster: Roster, creature: Creature) -> tuple[str, str] | None:
    """Its tick, and what the entry would do to its HP."""
    later = roster.after.creatures.get(creature.id, creature) if roster.after else creature
    shift = later.hit_points + later.temp_hp - creature.hit_points - creature.temp_hp
    if creature.id not in roster.ticks and not shift:
        return None
    tick = "½" if roster.ticks.get(creature.id) else "■"
    result = standing_of(later) if later.status != creature.status and later.status != "up" else ""
    words = f"{tick} {result}" if result else f"{tick} {shift:+} →{later.hit_points}" if shift else tick
    return words.replace("-", "−"), p.RED if shift < 0 or result else p.GREEN if shift else p.GOLD
