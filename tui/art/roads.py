"""Roads as lines of box-drawing letters, laid so that no two can be mistaken for each other."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

Cell = tuple[int, int]
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
THIN, HEAVY = " │││─╯╮┤─╰╭├─┴┬┼", " ┃┃┃━┛┓┫━┗┏┣━┻┳╋"
"""By the sum of the sides on which a road leaves the cell."""
SIDES = {(0, -1): (UP, DOWN), (0, 1): (DOWN, UP), (-1, 0): (LEFT, RIGHT), (1, 0): (RIGHT, LEFT)}


def course(start: Cell, end: Cell, *, first: bool, last: bool) -> list[Cell]:
    """Every cell from one stop to the next.

    A road that changes row leaves by a stop's right corner and arrives at the next one's left. A chart's
    roads never cross, so it has the gap between the two rows to itself. Only the `first` roads of a land,
    and the `last`, share a trunk.
    """
    (x0, y0), (x1, y1) = start, end
    if first or last or y0 == y1:
        corners = [start, (x0, y1) if first else (x1, y0), end]
    else:
        between = (y0 + y1) // 2
        corners = [(x0 + 1, y0), (x0 + 1, between), (x1 - 1, between), (x1 - 1, y1)]
    return [corners[0], *(cell for leg in pairwise(corners) for cell in _straight(*leg))]


def _straight(start: Cell, end: Cell) -> Iterator[Cell]:
    (x, y), (x1, y1) = start, end
    while (x, y) != end:
        x, y = x + (x1 > x) - (x1 < x), y + (y1 > y) - (y1 < y)
        yield x, y


def letters(courses: Iterable[list[Cell]], *, heavy: bool = False) -> dict[Cell, str]:
    sides: dict[Cell, int] = {}
    for cells in courses:
        for here, there in pairwise(cells):
            out, back = SIDES[there[0] - here[0], there[1] - here[1]]
            sides[here] = sides.get(here, 0) | out
            sides[there] = sides.get(there, 0) | back
    return {cell: (HEAVY if heavy else THIN)[each] for cell, each in sides.items()}
