"""What past runs add up to: scores, the vows and starts that are open, and what has been met."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from attrs import frozen

from engine.expedition.records import Record
from engine.schema.journey import Start

POINTS = {"victory": 10, "elites": 15, "bosses": 50, "spared": 2}
WIN, SURVIVOR, VOW_SHARE = 200, 25, 0.2
"""For winning, for each hero alive then, and what each vow adds to the whole."""


def score(record: Record) -> int:
    points = sum(worth * record.deeds.get(deed, 0) for deed, worth in POINTS.items())
    if record.ending == "won":
        points += WIN + SURVIVOR * sum(alive for _, _, alive in record.heroes)
    return round(points * (1 + VOW_SHARE * record.vows))


@frozen
class Progress:
    records: Sequence[Record]

    @cached_property
    def deeds(self) -> Counter[str]:
        done = Counter[str]()
        for each in self.records:
            done.update(each.deeds)
        return +done

    @property
    def vows_open(self) -> int:
        """Each win opens the next."""
        return max((each.vows + 1 for each in self.records if each.ending == "won"), default=0)

    def lacking(self, start: Start) -> dict[str, int]:
        """How many more of each deed it takes to open it."""
        done = self.deeds
        return {deed: count - done[deed] for deed, count in start.needs.items() if done[deed] < count}

    def best(self, seed: int | None = None) -> int:
        return max((score(each) for each in self.records if seed in (None, each.seed)), default=0)
