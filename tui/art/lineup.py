"""Where everyone stands on the stage in a fight on the line.

Each occupied point is as wide as its figures need, and the ground between shares what is left, at one scale.
"""

from bisect import bisect_right
from itertools import pairwise

from attrs import evolve

from content.loading.sprites import LARGE, SMALL
from engine import State
from engine.model.creature import Creature
from engine.schema.fields import STEP
from tui.art.formation import NARROWEST, Formation, Ruler, Spot, horizon_of

Column = list[Creature]
"""One creature, or in a crowd several who share a column, each with one row for its plate."""
STACKED = 11
OPEN_GROUND, LEAST_GROUND = 14, 6
"""Cells that are kept for the ground beside the figures, if there is room and if there is not."""
FEET_A_CELL = 4
MARGIN = 10
"""Feet that are shown beyond the outermost figure."""
FEET_A_ROW = 10


def line_up(state: State, width: int, height: int, showing: tuple[int, ...] = ()) -> Formation:
    """`showing` are points that must be in view, besides those that someone stands on."""
    present = [each for each in state.creatures.values() if each.status in ("up", "down") or each.hero]
    columns = [[each] for each in sorted(present, key=lambda each: (each.at, each.side, each.height))]
    large = height >= 17 and (width - 2 * OPEN_GROUND) // max(1, len(columns)) >= 15
    size = LARGE if large else SMALL
    horizon = horizon_of(height, size)
    slot = max(NARROWEST, min(18 if large else 12, (width - 2 * OPEN_GROUND) // max(1, len(columns))))
    # Foes close up to make room for the ground between the sides, but heroes only to fit at all.
    apart = sum(max(0, other[0].at - one[0].at - 4 * STEP) for one, other in pairwise(columns))
    for room, heroes in (width - min(width // 3, apart // FEET_A_CELL), False), (width - LEAST_GROUND, True):
        while _cells(columns, slot) > room and _merge(columns, height - horizon, heroes):
            pass
    points = [each.at for each in present] or [0]
    low, high = min(*points, *showing, points[0]) - MARGIN, max(*points, *showing, points[0]) + MARGIN
    low, high = _with_patches(state, low, high)
    edges = [low, *(at for column in columns for at in (column[0].at, column[-1].at)), high]
    gaps = [end - start for start, end in zip(edges[::2], edges[1::2], strict=True)]
    cells = _shared(gaps, width - _cells(columns, slot), size / 8)

    spots, marks, x = {}, [(low, 0)], cells[0]
    for column, gap in zip(columns, cells[1:], strict=True):
        wide = slot if len(column) == 1 else max(slot, STACKED)
        for place, each in enumerate(column):
            shift = round((place / (len(column) - 1) - 0.5) * (wide - size + 2)) if column[1:] else 0
            lift = lift_of(each.height, horizon - 1, size)
            feet, bottom = (horizon + place, horizon + place + 1) if column[1:] else (horizon, height)
            spots[each.id] = Spot(x, wide, 0, feet, bottom, size, horizon - 1 - lift, shift)
            marks.append((each.at, x + (wide - 1) // 2 + shift))
        x += wide + gap
    marks.append((high, max(x, width) - 1))
    stacks = [[each.id for each in column] for column in columns if column[1:]]
    return Formation(spots, [], width // 2, horizon - 1, max(x, width), ruler_of(marks), stacks)


def lift_of(height: int, strip: int, size: int) -> int:
    """Rows between the strip and a flyer's feet, as far as the stage has them."""
    return max(0, min(strip - size // 2, -(-height // FEET_A_ROW) + bool(height)))


def _with_patches(state: State, low: int, high: int) -> tuple[int, int]:
    """Patches that lie near are shown too."""
    edges = [at for each in (state.ground.patches if state.ground else ()) for at in (each.start, each.end)]
    near = [at for at in edges if low - 2 * MARGIN <= at <= high + 2 * MARGIN]
    return min([low, *(at - STEP for at in near)]), max([high, *(at + STEP for at in near)])


def _cells(columns: list[Column], slot: int) -> int:
    return sum(slot if len(column) == 1 else max(slot, STACKED) for column in columns)


def _merge(columns: list[Column], rows: int, heroes: bool) -> bool:
    """Joins two neighbours of one side: foes before heroes, and the nearest first."""
    pairs = [
        (one[0].hero, other[-1].at - one[0].at, -len(one + other), place)
        for place, (one, other) in enumerate(pairwise(columns))
        if one[0].side == other[0].side
        and len(one + other) <= rows
        and (heroes or (not one[0].hero and one[0].at == other[0].at))
    ]
    if pairs:
        place = min(pairs)[-1]
        columns[place : place + 2] = [columns[place] + columns[place + 1]]
    return bool(pairs)


def _shared(gaps: list[int], cells: int, most: float) -> list[int]:
    """Cells for each gap by its feet, at `most` a foot. Those who are a step apart touch."""
    feet = [max(0, gap - STEP) for gap in gaps]
    least = [min(2, each, max(0, cells) // max(1, sum(map(bool, feet)))) for each in feet]
    scale = min(most, max(0, cells - sum(least)) / max(1, sum(feet)))
    shares = [small + int(each * scale) for small, each in zip(least, feet, strict=True)]
    spare = max(0, cells - sum(shares))
    shares[0] += spare // 2
    shares[-1] += spare - spare // 2
    return shares


def ruler_of(marks: list[tuple[int, int]]) -> Ruler:
    return Ruler(tuple(at for at, _ in marks), tuple(x for _, x in marks))


def cell_of(ruler: Ruler, at: float) -> int:
    """For a point that several stand on, the middle of them."""
    if at in ruler.feet:
        held = [x for feet, x in zip(ruler.feet, ruler.cells, strict=True) if feet == at]
        return (held[0] + held[-1]) // 2
    return round(_between(ruler.feet, ruler.cells, at))


def point_at(ruler: Ruler, x: int) -> int:
    return round(_between(ruler.cells, ruler.feet, x) / STEP) * STEP


def _between(keys: tuple[int, ...], values: tuple[int, ...], key: float) -> float:
    after = min(len(keys) - 1, max(1, bisect_right(keys, key)))
    span = keys[after] - keys[after - 1]
    return values[after - 1] + (values[after] - values[after - 1]) * (
        (key - keys[after - 1]) / span if span else 0
    )


def on_the_way(before: Formation, after: Formation, share: float) -> Formation:
    """Everyone part of the way from one formation to the next."""

    def part(start: int, end: int) -> int:
        return round(start + (end - start) * min(1.0, share))

    spots = {
        id: evolve(spot, x=part(spot.x, to.x), stands=part(spot.stands, to.stands))
        if (to := after.spots.get(id))
        else spot
        for id, spot in before.spots.items()
    }
    return evolve(before if share < 0.5 else after, spots=spots, stacks=before.stacks)
