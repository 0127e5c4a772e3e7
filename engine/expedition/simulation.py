"""Many whole expeditions, played by tactics, and what they came to."""

from __future__ import annotations

from collections import Counter

from attrs import define, field, frozen

from engine.expedition.machine import carry_out, set_out
from engine.expedition.run import Run
from engine.expedition.tactics import RoadTactics
from engine.schema.book import Rulebook
from engine.simulation.tally import Odds, wilson

FEWEST_COMPARED = 5


@frozen
class ExpeditionTrial:
    """A party, a difficulty and tactics to simulate. `book` has the expedition's house rules."""

    book: Rulebook
    guide: RoadTactics = RoadTactics()
    seed: int = 1
    difficulty: str = "normal"
    party: tuple[str, ...] = ()

    def seed_of(self, number: int) -> int:
        return (self.seed - 1) * 1_000_000_000 + number + 1

    def play(self, number: int) -> Run:
        run = set_out(self.book, self.seed_of(number), self.difficulty, [(each, "") for each in self.party])
        while not run.ending:
            carry_out(run, self.guide(run), [])
        return run


@define
class ExpeditionTally:
    """What many expeditions came to, in whole numbers, so that tallies add up alike in any order."""

    runs: int = 0
    turns: int = 0
    endings: Counter[str] = field(factory=Counter)
    ends: Counter[tuple[int, str]] = field(factory=Counter)
    """Lost runs, by land and by the kind of stop."""
    totals: Counter[str] = field(factory=Counter)
    runs_with: Counter[str] = field(factory=Counter)
    wins_with: Counter[str] = field(factory=Counter)

    @property
    def win(self) -> Odds:
        return wilson(self.endings["won"], self.runs)

    def effect(self, deed: str, among: str | None = None) -> float | None:
        """The win rate of the runs with a deed, less that of the others, `among` those with another deed.

        None with too few runs on either side.
        """
        runs, wins = (
            (self.runs_with[among], self.wins_with[among]) if among else (self.runs, self.endings["won"])
        )
        having, won = self.runs_with[deed], self.wins_with[deed]
        if min(having, runs - having) < FEWEST_COMPARED:
            return None
        return won / having - (wins - won) / (runs - having)

    def absorb(self, other: ExpeditionTally) -> None:
        self.runs += other.runs
        self.turns += other.turns
        self.endings.update(other.endings)
        self.ends.update(other.ends)
        self.totals.update(other.totals)
        self.runs_with.update(other.runs_with)
        self.wins_with.update(other.wins_with)


def tally_expeditions(trial: ExpeditionTrial, numbers: range) -> ExpeditionTally:
    found = ExpeditionTally()
    for number in numbers:
        run = trial.play(number)
        assert run.ending
        deeds = {**run.deeds, "deaths": len(run.deaths), "level": run.level, "quakes": run.quakes}
        found.runs += 1
        found.turns += run.state.turns
        found.endings[run.ending] += 1
        found.totals.update(deeds)
        found.runs_with.update(deed for deed, count in deeds.items() if count)
        if run.ending == "won":
            found.wins_with.update(deed for deed, count in deeds.items() if count)
        else:
            found.ends[
                run.land, "time" if run.ending == "broken" or not run.trail else run.trail[-1].kind
            ] += 1
    return found
