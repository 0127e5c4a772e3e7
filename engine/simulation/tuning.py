"""The search for a small change to the enemies that gives the party a wanted win rate.

It tries more or fewer of those that come in numbers, then weaker or stronger versions of all. Only if that
cannot do it does it drop whole kinds, or multiply them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, islice
from math import log, sqrt
from typing import NamedTuple

from attrs import define, field, frozen

from engine.model.might import MAX_HP
from engine.schema.profile import MAX_MIGHT, MIN_MIGHT
from engine.simulation.tally import Tally


class Version(NamedTuple):
    might: float
    hp: int
    """Before might."""


Cast = tuple[int, ...]
"""How many there are of each group."""
Plan = tuple[tuple[Version, ...], ...]
"""For each group, the version of each creature in it."""

TOLERANCE = 0.05
CLOSE = 0.033
"""How near the aim a plan's estimate must be."""
ROUGH = 0.03
"""The standard error to sample down to, before a plan is tried on fresh dice."""
CLEAR, SURE = 2.3, 2.0
"""In standard errors: how far off a plan must seem to be given up early, and how far inside `TOLERANCE`."""
TURNS = 5000
"""Short fights get more runs than `ROUGH` needs, up to this many turns for one plan."""
STEPS_TO_DOUBLE = 20
FAR = 14 * STEPS_TO_DOUBLE
FIRST_LOOK, PATIENCE, TRIM = 100, 100_000, STEPS_TO_DOUBLE // 2
FRESH, BATCH, ATTEMPTS = 1_000_000, 50, 6


@frozen
class Group:
    """One entry of enemies. `room` is the most that it could hold."""

    count: int
    might: float
    hp: int
    menace: float
    room: int


@frozen
class Tuning:
    plan: Plan
    before: Tally
    after: Tally
    """On dice that had no part in choosing the plan."""
    reached: bool


@define
class Tuner:
    groups: Sequence[Group]
    target: float
    play: Callable[[Plan, range], Tally]
    seen: dict[Plan, Tally] = field(factory=dict)
    modest: bool = False
    """HP is only trimmed, and the search ends after `PATIENCE` turns unless it is near."""

    @property
    def aim(self) -> float:
        return min(0.98, max(0.02, self.target))

    @property
    def start(self) -> Plan:
        return self._plan(tuple(group.count for group in self.groups))

    def tune(self) -> Tuning:
        self.seen[self.start] = self.play(self.start, range(FIRST_LOOK))
        for attempt in range(1, ATTEMPTS + 1):
            plan = self._search()
            promising = not self._side(plan)
            fresh = self._confirm(plan, attempt * FRESH)
            reached = abs(fresh.win.rate - self.target) <= TOLERANCE
            hopeless = not promising and self._miss(plan) > 2 * TOLERANCE
            if hopeless or self._weary or (reached and self._sure(plan)):
                break
        return Tuning(plan, self.seen[self.start], fresh, reached)

    def _confirm(self, plan: Plan, first: int) -> Tally:
        """Fresh runs, until all of the plan's runs together show it to be within tolerance, or not close."""
        fresh, total = Tally(), self.seen[plan]
        more = self._enough(total)
        while more:
            batch = self.play(plan, range(first + fresh.runs, first + fresh.runs + more))
            fresh.absorb(batch)
            total.absorb(batch)
            agreed = abs(fresh.win.rate - self.target) <= TOLERANCE or fresh.runs >= 4 * self._enough(total)
            more = 0 if (agreed and self._sure(plan)) or self._miss(plan) > CLOSE else BATCH
        return fresh

    def _sure(self, plan: Plan) -> bool:
        return self._miss(plan) + SURE * self._error(self.seen[plan]) <= TOLERANCE

    def _error(self, total: Tally) -> float:
        """The standard error of its win rate, if that is about the aim."""
        return sqrt(self.aim * (1 - self.aim) / total.runs)

    @property
    def _weary(self) -> bool:
        patience = PATIENCE * (4 if self._miss(self._nearest()) < 2 * TOLERANCE else 1)
        return self.modest and sum(each.turns for each in self.seen.values()) > patience

    def _search(self) -> Plan:
        cast, way = tuple(map(len, self.start)), self._side(self.start)
        casts = [cast, *islice(self._gentle(way), None if way < 0 else 1 + sum(cast) // 5)]
        short, _ = self._bracket(lambda n: self._plan(casts[n]), len(casts) - 1, first=len(casts) // 2)
        for cast in casts[short], *self._drastic(casts[-1], way):
            for plan in self._versions(cast):
                if self._weary:
                    return self._nearest()
                if not self._side(plan):
                    return plan
            if self._miss(nearest := self._nearest()) < TOLERANCE and self._known(nearest):
                break
        return self._nearest()

    def _versions(self, cast: Cast) -> Iterator[Plan]:
        """The likeliest plans for one cast, plainest first."""
        way = self._side(self._plan(cast))
        short, beyond = self._bracket(lambda n: self._plan(cast, way * n), FAR)
        yield self._plan(cast, way * short)
        # One step of might can be a leap, as when every attack gains +1. Health moves more finely.
        lines = [(way * short, way)]
        lines += [
            (min(way * short, way * beyond) - back, 1)
            for back in (0, 4, 8, 12, 18, 26)[: 2 if self.modest else None]
        ]
        for steps, hardier in dict.fromkeys(lines) if beyond else ():
            at = partial(self._hardened, cast, steps, hardier)
            far = TRIM if self.modest else (4 if hardier > 0 else 1) * STEPS_TO_DOUBLE
            ends = [at(n) for n in self._bracket(at, far)]
            yield self._nearer_of(ends)
            some = partial(_mixed, ends[0], ends[1])
            yield self._nearer_of([some(n) for n in self._bracket(some, sum(cast), first=sum(cast))])

    def _nearer_of(self, neighbours: list[Plan]) -> Plan:
        """Luck may have put both just too far off. Looking again costs less than searching on."""
        while self._miss(nearer := min(neighbours, key=self._miss)) > CLOSE:
            if not (doubtful := [*filter(self._is_doubtful, neighbours)]):
                break
            plan = min(doubtful, key=lambda each: self.seen[each].runs)
            total = self.seen[plan]
            total.absorb(self.play(plan, range(total.runs, total.runs + 2 * BATCH)))
        return nearer

    def _is_doubtful(self, plan: Plan) -> bool:
        total = self.seen[plan]
        return self._miss(plan) < CLOSE + self._error(total) and total.runs < 4 * self._enough(total)

    def _hardened(self, cast: Cast, steps: int, way: int, far: int) -> Plan:
        return self._plan(cast, steps, way * far)

    def _bracket(self, at: Callable[[int], Plan], far: int, first: int = 6) -> tuple[int, int]:
        """Along a line of plans: the last that falls short of the aim or meets it, and the next.

        The next is 0 if the aim is met, or if the whole line falls short.
        """
        if not (way := self._side(at(0))):
            return 0, 0
        short, beyond, next = 0, 0, min(far, max(1, first))
        while next > short:
            if not (side := self._side(at(next))):
                return next, 0
            short, beyond = (next, beyond) if side == way else (short, next)
            if not beyond:
                next = min(far, short * 5 // 2 + 1)
                continue
            low, high = (_logit(self.seen[at(end)]) for end in (short, beyond))
            share = (log(self.aim / (1 - self.aim)) - low) / (high - low) if high != low else 0.5
            next = min(beyond - 1, short + max(1, round(min(0.8, max(0.2, share)) * (beyond - short))))
        return short, beyond

    def _miss(self, plan: Plan) -> float:
        return abs(self.seen[plan].win.rate - self.aim)

    def _known(self, plan: Plan) -> bool:
        return self.seen[plan].runs >= self._enough(self.seen[plan])

    def _nearest(self) -> Plan:
        """The plan nearest to the aim. Of equals it is the first tried, which is the smallest change."""
        return min(self.seen, key=self._miss)

    def _side(self, plan: Plan) -> int:
        """1 if the enemies must be harder, -1 if easier, 0 if they will do. Clear cases take few runs."""
        total, aim = self.seen.setdefault(plan, Tally()), self.aim
        while True:
            if total.runs:
                gap, enough = total.win.rate - aim, self._enough(total)
                if abs(gap) > (
                    CLOSE if total.runs >= enough else CLEAR * self._error(total) + 0.5 / total.runs
                ):
                    return 1 if gap > 0 else -1
                if total.runs >= enough:
                    return 0
            until = min(enough, 2 * total.runs) if total.runs else 12
            total.absorb(self.play(plan, range(total.runs, until)))

    def _enough(self, total: Tally) -> int:
        needed = max(150, int(self.aim * (1 - self.aim) / ROUGH**2))
        return max(needed, min(4 * needed, TURNS * total.runs // max(1, total.turns))) // BATCH * BATCH

    def _plan(self, cast: Cast, steps: int = 0, hardier: int = 0) -> Plan:
        def version(group: Group) -> Version:
            might = min(MAX_MIGHT, max(MIN_MIGHT, group.might * 2 ** (steps / STEPS_TO_DOUBLE)))
            might = float(f"{might:.{2 if might < 1 else 3}g}") if steps else group.might
            return Version(might, min(MAX_HP, max(1, round(group.hp * 2 ** (hardier / STEPS_TO_DOUBLE)))))

        return tuple((version(group),) * count for group, count in zip(self.groups, cast, strict=True))

    def _gentle(self, way: int) -> Iterator[Cast]:
        """One creature more or fewer at a time. A band keeps at least one, and grows by half at most."""
        cast = [group.count for group in self.groups]
        ends = [
            1 if way < 0 or group.count == 1 else min(group.room, group.count + (group.count + 1) // 2)
            for group in self.groups
        ]
        while left := [number for number, end in enumerate(ends) if (end - cast[number]) * way > 0]:
            cast[max(left, key=lambda number: abs(ends[number] - cast[number]))] += way
            yield tuple(cast)

    def _drastic(self, cast: Cast, way: int) -> Iterator[Cast]:
        if way > 0:
            for times in 2, 4, 16, 200:
                yield tuple(min(group.room, group.count * times) for group in self.groups)
            return
        worst_first = sorted(range(len(cast)), key=lambda number: -self.groups[number].menace)
        if len(cast) > 1:
            for gone in worst_first:
                yield tuple(count * (number != gone) for number, count in enumerate(cast))
            for kept in range(len(cast) // 2, 1, -1):
                yield tuple(count * (number in worst_first[-kept:]) for number, count in enumerate(cast))
            for alone in reversed(worst_first):
                yield tuple(int(number == alone) for number in range(len(cast)))


def _logit(total: Tally) -> float:
    wins = total.outcomes["victory"]
    return log((wins + 0.5) / (total.runs - wins + 0.5))


def _mixed(old: Plan, new: Plan, number: int) -> Plan:
    """The first so many creatures take their new version."""
    firsts = [max(0, number - before) for before in accumulate(map(len, old), initial=0)]
    return tuple(now[:n] + was[n:] for was, now, n in zip(old, new, firsts, strict=False))
