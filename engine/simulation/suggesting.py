"""The search for changes that a GM can write on a stat block, and that bring the odds to an aim."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import define, field, frozen

from engine.model.sheet import Sheet
from engine.names import slug
from engine.schema.fields import STEP
from engine.schema.gear import Template
from engine.simulation.tally import Tally
from engine.simulation.tuning import FRESH, TOLERANCE

MAX_SUGGESTED, MAX_STEPS, MAX_TRIED = 3, 4, 24
LOOKS = ((MAX_TRIED, 12), (6, 50), (4, 130))
"""How many of the nearest go on to each look, and the runs that they have had by its end."""
FINAL_RUNS, USUAL_TURNS = 400, 25
"""Fights of more turns than that get fewer runs, down to a quarter."""
STEP_COST, WORTH_SHOWING = 0.02, 0.15
"""How much further from the aim each step of a change counts, and how far off one may be and be offered."""
WAVE_ROUNDS, MAX_DISTANCE = (2, 3, 5), 240


@frozen
class Aim:
    """The chance of a win, of losing a hero, or both."""

    win: float | None = None
    death: float | None = None

    def gaps(self, total: Tally) -> list[float]:
        """Each is above 0 where the enemies must be harder."""
        wins = [] if self.win is None else [total.win.rate - self.win]
        return wins + ([] if self.death is None else [self.death - total.mourned / total.runs])

    def miss(self, total: Tally) -> float:
        return max(map(abs, self.gaps(total)))

    def way(self, total: Tally) -> int:
        return 1 if sum(self.gaps(total)) > 0 else -1


class Band(NamedTuple):
    """One entry of enemies. `late` of them arrive in `round`."""

    size: int
    templates: tuple[str, ...]
    late: int
    round: int


class Setup(NamedTuple):
    bands: tuple[Band, ...]
    distance: int | None
    """None where it can't be changed."""


@frozen
class Suggestion:
    setup: Setup
    tally: Tally
    """On dice that had no part in choosing it."""


@define
class Suggester:
    sheets: Sequence[Sheet]
    """Of each band."""
    start: Setup
    room: int
    """How many more creatures there may be."""
    aim: Aim
    play: Callable[[Mapping[Setup, range]], list[Tally]]
    seen: dict[Setup, Tally] = field(factory=dict)
    steps: dict[Setup, int] = field(factory=dict)

    def suggest(self, most: int = MAX_SUGGESTED) -> list[Suggestion]:
        """Nearest first, each of another kind. None if it will do as it is."""
        self.steps[self.start] = 0
        for _, runs in LOOKS:
            self._look([self.start], runs)
        if self.aim.miss(self.seen[self.start]) <= TOLERANCE / 2:
            return []
        origins = [self.start]
        for step in range(1, MAX_STEPS + 1):
            tried = [each for origin in origins for each in self._next(origin) if each not in self.steps]
            tried = list(dict.fromkeys(tried))[:MAX_TRIED]
            self.steps |= dict.fromkeys(tried, step)
            self._look(tried, LOOKS[0][1])
            for kept, runs in LOOKS[1:]:
                self._look([*filter(self._may_do, sorted(tried, key=self._merit)[:kept])], runs)
            near = [each for each in self._best() if self.aim.miss(self.seen[each]) <= TOLERANCE]
            if not tried or len(near) >= most or (near and step > 1):
                break
            origins = sorted(tried, key=self._merit)[:2]
        fresh = range(FRESH, FRESH + self._scaled(FINAL_RUNS))
        best = self._best()[:most] or sorted(set(self.seen) - {self.start}, key=self._merit)[:1]
        found = map(Suggestion, best, self.play(dict.fromkeys(best, fresh)))
        return sorted(found, key=lambda each: self.aim.miss(each.tally))

    def _scaled(self, runs: int) -> int:
        total = self.seen.get(self.start)
        turns = total.turns / total.runs if total and total.runs else USUAL_TURNS
        return max(12, round(runs * max(0.25, min(1, USUAL_TURNS / max(1, turns)))))

    def _look(self, setups: list[Setup], runs: int) -> None:
        runs = self._scaled(runs)
        wanted = {each: range(self.seen.setdefault(each, Tally()).runs, runs) for each in setups}
        wanted = {each: more for each, more in wanted.items() if more}
        for each, more in zip(wanted, self.play(wanted), strict=True):
            self.seen[each].absorb(more)

    def _may_do(self, setup: Setup) -> bool:
        """Whether luck, at one and a half standard errors, could account for its miss."""
        return bool(self.aim.miss(self.seen[setup]) <= TOLERANCE + 0.75 / self.seen[setup].runs ** 0.5)

    def _merit(self, setup: Setup) -> tuple[float, float]:
        """Of those that all win or all lose, the one that leaves the party nearest to the other end."""
        total = self.seen[setup]
        left = sum(each["hp"] for each in total.heroes.values()) / total.runs
        done = sum(each["harm"] for each in total.deeds.values()) / total.runs / self._hp(setup)
        return self.aim.miss(total) + STEP_COST * self.steps[setup], left if self.aim.way(
            total
        ) > 0 else -done

    def _hp(self, setup: Setup) -> int:
        return sum(sheet.hp * band.size for sheet, band in zip(self.sheets, setup.bands, strict=True))

    def _best(self) -> list[Setup]:
        known = [each for each, total in self.seen.items() if total.runs >= self._scaled(LOOKS[1][1])]
        kinds: dict[frozenset[str], Setup] = {}
        for each in sorted(known, key=self._merit):
            if each != self.start and self.aim.miss(self.seen[each]) <= WORTH_SHOWING:
                kinds.setdefault(self._kind(each), each)
        return list(kinds.values())

    def _kind(self, setup: Setup) -> frozenset[str]:
        found = {"distance"} if setup.distance != self.start.distance else set()
        for was, now in zip(self.start.bands, setup.bands, strict=True):
            found |= {*was.templates} ^ {*now.templates}
            found |= {"wave"} if was[2:] != now[2:] else {"size"} if was.size != now.size else set()
        return frozenset(found)

    def _next(self, setup: Setup) -> Iterator[Setup]:
        """One step on, towards the aim. Each band gets a turn before any has a second."""
        way, bands = self.aim.way(self.seen[setup]), setup.bands
        if setup.distance and setup.distance == self.start.distance and self.steps[setup] < 2:
            for times in 0.5, 2, 4:
                feet = max(STEP, min(MAX_DISTANCE, round(setup.distance * times / STEP) * STEP))
                yield setup._replace(distance=feet)
        lists = [list(self._changes(setup, number, way)) for number in range(len(bands))]
        for id in self._templates(way) if bands[1:] else ():
            yield setup._replace(bands=tuple(self._with(n, each, id) for n, each in enumerate(bands)))
        for turn in range(max(map(len, lists))):
            for number, changes in enumerate(lists):
                for band in changes[turn : turn + 1]:
                    yield setup._replace(bands=(*bands[:number], band, *bands[number + 1 :]))

    def _templates(self, way: int) -> Mapping[str, Template]:
        return {id: each for id, each in self.sheets[0].book.templates.items() if each.cr * way > 0}

    def _with(self, number: int, band: Band, id: str) -> Band:
        """A template goes on, or else one of the other sort comes off."""
        sheet = self.sheets[number]
        templates, words = (
            sheet.book.templates,
            {sheet.kind, sheet.profile.size, *slug(sheet.profile.name).split("-")},
        )
        if opposed := [each for each in band.templates if templates[each].cr * templates[id].cr < 0]:
            return band._replace(templates=tuple(each for each in band.templates if each != opposed[0]))
        fits = id not in band.templates and words.isdisjoint(templates[id].not_for)
        return band._replace(templates=(*band.templates, id)) if fits else band

    def _changes(self, setup: Setup, number: int, way: int) -> Iterator[Band]:
        band = setup.bands[number]
        yield from (self._with(number, band, id) for id in self._templates(way))
        # Somebody must be there at the start.
        others = sum(each.size - each.late for each in setup.bands) - (band.size - band.late)
        spare = self.room - sum(
            now.size - was.size for now, was in zip(setup.bands, self.start.bands, strict=True)
        )
        for more in dict.fromkeys((1, 2, max(1, band.size // 2), band.size)):
            size = band.size + way * more
            late = size if band.late == band.size else min(band.late, size)
            if size >= 0 and way * more <= spare and (others or size > late):
                yield band._replace(size=size, late=late)
        for round_ in WAVE_ROUNDS:
            if band.late:
                yield band._replace(round=round_)
            elif way > 0 and spare:
                yield band._replace(size=band.size + 1, late=1, round=round_)
            elif way < 0 and (late := band.size // 2 if band.size > 1 else band.size * bool(others)):
                yield band._replace(late=late, round=round_)
