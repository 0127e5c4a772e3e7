"""Where anima comes from, and how much of it reaches a place (L1, L2, L4)."""

from functools import cached_property
from itertools import pairwise
from math import dist

from attrs import evolve, frozen

from engine.schema.fields import SourceKind

Point = tuple[float, float]


@frozen(kw_only=True)
class Source:
    """`path` is a single point for everything but a leyline."""

    kind: SourceKind
    name: str
    path: tuple[Point, ...]
    potency: float
    range: float
    carried: bool = False
    disrupted: bool = False

    def nearest(self, at: Point) -> Point:
        if self.carried or len(self.path) == 1:
            return at if self.carried else self.path[0]
        return min(
            (_on_segment(at, *ends) for ends in pairwise(self.path)), key=lambda point: dist(at, point)
        )

    def distance(self, at: Point) -> float:
        return dist(at, self.nearest(at))

    def reaches(self, at: Point) -> bool:
        return self.distance(at) < self.range

    def share(self, at: Point) -> float:
        return max(0.0, min(1.0, self.potency * (1 - self.distance(at) / self.range)))


def _on_segment(at: Point, start: Point, end: Point) -> Point:
    across, up = end[0] - start[0], end[1] - start[1]
    length = across * across + up * up
    along = ((at[0] - start[0]) * across + (at[1] - start[1]) * up) / length if length else 0.0
    along = max(0.0, min(1.0, along))
    return start[0] + along * across, start[1] + along * up


@frozen(kw_only=True)
class Site:
    """The land, and where on it the party is. Distances are in miles."""

    at: Point = (0.0, 0.0)
    sources: tuple[Source, ...] = ()
    dead_zone: bool = False

    def moved(self, to: Point) -> "Site":
        return evolve(self, at=to)

    @property
    def best(self) -> Source | None:
        """The source that refills most, or the nearest where none does."""
        return max(
            self.sources, key=lambda each: (each.share(self.at), -each.distance(self.at)), default=None
        )

    @property
    def share(self) -> float:
        return max((each.share(self.at) for each in self.sources), default=0.0)

    @cached_property
    def vein(self) -> float:
        """The share from the land's own sources. A lantern's anima comes from elsewhere (L6)."""
        return max((each.share(self.at) for each in self.sources if each.kind != "lantern"), default=0.0)

    @cached_property
    def dead(self) -> bool:
        return self.dead_zone and not any(each.reaches(self.at) for each in self.sources)

    @cached_property
    def shaking(self) -> bool:
        return any(each.disrupted and each.reaches(self.at) for each in self.sources)
