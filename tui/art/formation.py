"""Where everyone stands on the stage: back, front, a gap, front, back."""

from math import ceil
from typing import NamedTuple

from attrs import Factory, frozen

from content.loading.sprites import LARGE, SMALL
from engine import State
from engine.model.creature import FOES, PARTY, Creature

NARROWEST, WIDEST = 8, 22
GROUPS = ((PARTY, "back"), (PARTY, "front"), (FOES, "front"), (FOES, "back"))


@frozen
class Spot:
    """A creature's column of cells. Its plate starts at `feet`, and its intent ends above its sprite."""

    x: int
    width: int
    top: int
    feet: int
    bottom: int
    size: int
    stands: int
    """The row just under its figure, which on the line is above the strip of ground, or in the air."""
    shift: int = 0
    """How far its figure is from the column's middle."""


class Ruler(NamedTuple):
    """Points on the line and their cells, both rising. What lies between them is in proportion."""

    feet: tuple[int, ...]
    cells: tuple[int, ...]


@frozen
class Formation:
    spots: dict[str, Spot]
    ranks: list[tuple[int, int, int, str]]
    """Left, width, side and name of each rank that has anyone in it."""
    middle: int
    horizon: int
    width: int
    """May be more than the stage's, which then scrolls."""
    ruler: Ruler | None = None
    stacks: list[list[str]] = Factory(list)
    """Those who share a column."""


def _shown(state: State, side: int) -> list[Creature]:
    """The fallen keep their place, unless that would crowd the living."""
    everyone = state.listed(side)
    kept = [each for each in everyone if each.hero or each.status in ("up", "down")]
    return (
        everyone
        if len(everyone) <= 4 or (side and len(everyone) <= 8 and not everyone[-1].generation)
        else kept
    )


def form_up(state: State, width: int, height: int) -> Formation:
    groups = [[each for each in _shown(state, side) if each.rank == rank] for side, rank in GROUPS]

    def columns(tiers: tuple[int, int]) -> list[int]:
        return [ceil(len(group) / tiers[side]) for group, (side, _) in zip(groups, GROUPS, strict=True)]

    def room(tiers: tuple[int, int]) -> int:
        return width // max(1, sum(columns(tiers)))

    # The party stays on one level, since its plates are the long ones.
    plans = [((1, 1), LARGE, 14, 17), ((1, 2), LARGE, 15, 21), ((1, 1), SMALL, 10, 0), ((1, 2), SMALL, 0, 0)]
    tiers, size = next(
        (tiers, size) for tiers, size, wide, high in plans if room(tiers) >= wide and height >= high
    )
    slot = max(NARROWEST, min(WIDEST if size == LARGE else 16, room(tiers)))
    spare = max(0, width - slot * sum(columns(tiers)))
    gap = min(spare, max(spare // 3, 8))
    horizon = horizon_of(height, size)

    x, middle, spots, ranks = (spare - gap) // 2, 0, {}, []
    for number, (group, count, (side, rank)) in enumerate(zip(groups, columns(tiers), GROUPS, strict=True)):
        if number == 2:
            middle, x = x + gap // 2, x + gap
        for place, creature in enumerate(group):
            column, tier = divmod(place, tiers[side])
            top, bottom, feet = 1, height, horizon
            if tiers[side] == 2:
                rows = (height - 1) // 2
                top, bottom = 1 + tier * rows, 1 + (tier + 1) * rows
                feet = top + size // 2 + (1 if rows - size // 2 < 5 else 2)
            spots[creature.id] = Spot(x + column * slot, slot, top, feet, bottom, size, feet)
        if count:
            ranks.append((x, count * slot, side, rank))
        x += count * slot
    return Formation(spots, ranks, middle, horizon, x)


def horizon_of(height: int, size: int) -> int:
    """The row that figures of this size stand on."""
    return min(height - 2, max(3 + size // 2, height - 7))
