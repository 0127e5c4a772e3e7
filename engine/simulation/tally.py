"""What many runs came to. Everything is a whole number, so tallies add up alike in any order."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import compress
from statistics import NormalDist
from typing import Protocol

from attrs import define, field, frozen

from engine import events as e
from engine.machine import apply
from engine.model.creature import UNHARMED, Creature
from engine.model.state import Scenario, State
from engine.rules.dispatch import dispatch
from engine.rules.fight.aftermath import is_lost
from engine.simulation.trial import TACTICS, Tactics, Trial, choose, finished

Cause = tuple[str, str]
"""A kind of enemy, or nothing for the party's own doing, and the deed."""
PARLEY = "parley"
MOVES = ("run", "flee")
LINGERING = ("ability_damage", "ability_drain", "negative_levels", "poison", "disease", "petrified")
METERS = ("hp", "sp", "mp", "ap")


@frozen
class Odds:
    rate: float
    low: float
    high: float


def wilson(wins: int, runs: int) -> Odds:
    """A win rate with its 95% Wilson interval."""
    z, rate = NormalDist().inv_cdf(0.975), wins / runs
    middle = (rate + z * z / (2 * runs)) / (1 + z * z / runs)
    reach = z * (rate * (1 - rate) / runs + z * z / (4 * runs * runs)) ** 0.5 / (1 + z * z / runs)
    return Odds(
        rate, max(0.0, middle - reach) if wins else 0.0, min(1.0, middle + reach) if wins < runs else 1.0
    )


@define
class Tally:
    runs: int = 0
    turns: int = 0
    mourned: int = 0
    """Runs in which a hero was lost."""
    outcomes: Counter[str] = field(factory=Counter)
    rounds: Counter[int] = field(factory=Counter)
    heroes: defaultdict[str, Counter[str]] = field(factory=lambda: defaultdict(Counter))
    """By id: the runs in which each thing befell it, and the sums of what it had left and paid."""
    causes: defaultdict[Cause, Counter[str]] = field(factory=lambda: defaultdict(Counter))
    deeds: defaultdict[Cause, Counter[str]] = field(factory=lambda: defaultdict(Counter))
    """The same for what befell the foes, by a hero's name."""
    legs: defaultdict[int, Counter[str]] = field(factory=lambda: defaultdict(Counter))
    """For a day: how often each leg was reached and won, and the party's meters as it began."""
    plans: defaultdict[tuple[str, int], Counter[str]] = field(factory=lambda: defaultdict(Counter))
    """By a creature's name and the line of its plan: the `times` it was followed, and in how many `runs`."""
    openers: Counter[Cause] = field(factory=Counter)
    used: Counter[Cause] = field(factory=Counter)
    saves: Counter[str] = field(factory=Counter)
    """Of a `detailed` trial: each foe's first deeds, everyone's deeds, and the party's saves by kind."""
    firsts: dict[tuple[str, int], int] = field(factory=dict)
    """The first run with each outcome and number of rounds."""
    closest: tuple[float, int] | None = None
    """The least share of its health that a winning side had left, and the run."""

    @property
    def win(self) -> Odds:
        return wilson(self.outcomes["victory"], self.runs)

    @property
    def lost(self) -> float:
        """The mean number of heroes lost in a run."""
        return sum(each["lost"] for each in self.heroes.values()) / self.runs

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.runs

    def examples(self) -> dict[str, int]:
        """Runs worth opening: a typical one, the closest, and a wipe, as far as there are any."""
        mean = self.mean_rounds
        usual = max(sorted(self.outcomes), key=self.outcomes.__getitem__)
        found = {}
        for name, wanted in ("typical", usual), ("wipe", "defeat"):
            if runs := [
                (abs(rounds - mean), run)
                for (outcome, rounds), run in self.firsts.items()
                if outcome == wanted
            ]:
                found[name] = min(runs)[1]
            if name == "typical" and self.closest:
                found["closest"] = self.closest[1]
        return found

    def absorb(self, other: Tally) -> None:
        self.runs += other.runs
        self.turns += other.turns
        self.mourned += other.mourned
        self.outcomes.update(other.outcomes)
        self.rounds.update(other.rounds)
        for id, counts in other.heroes.items():
            self.heroes[id].update(counts)
        for cause, counts in other.causes.items():
            self.causes[cause].update(counts)
        for deed, counts in other.deeds.items():
            self.deeds[deed].update(counts)
        for line, counts in other.plans.items():
            self.plans[line].update(counts)
        self.openers.update(other.openers)
        self.used.update(other.used)
        self.saves.update(other.saves)
        for leg, counts in other.legs.items():
            self.legs[leg].update(counts)
        for key, run in other.firsts.items():
            self.firsts[key] = min(run, self.firsts.get(key, run))
        self.closest = min(filter(None, (self.closest, other.closest)), default=None)


Watch = Callable[[str, float | None], None]
"""Is told what is being done and how much of it. It stops the work by raising."""


class Runner(Protocol):
    """Whatever plays runs, such as a pool of processes. `watch` is given the tally so far."""

    def tally(self, trial: Trial, runs: range, watch: Callable[[Tally], None]) -> Tally: ...


def simulate(
    start: Scenario | State, runs: int = 1000, *, tactics: Tactics = "careful", seed: int = 1
) -> Tally:
    """Plays a scenario, or on from a position, many times. It gives the figures of `leybound simulate`."""
    if tactics not in TACTICS or runs < 1:
        raise ValueError(f"simulate needs one run or more, and tactics from {', '.join(TACTICS)}")
    return tally(Trial(start, tactics, seed), range(runs))


def tally(trial: Trial, runs: range) -> Tally:
    total = Tally()
    for run in runs:
        _play(trial, run, total)
    return total


def _play(trial: Trial, run: int, total: Tally) -> None:
    opening, tactics = trial.opening(run), trial.tactics
    state, log = opening.state, [*opening.events]
    befell: set[tuple[str, str]] = set()
    followed: set[tuple[str, int]] = set()
    day, rounds = bool(state.scenario.then), 0
    carry_out = apply if state.book.rules.binding_intents else dispatch
    while True:
        if day:
            _note_leg(state, total)
        if state.fighting:
            while state.phase == "turn" or state.phase == "reaction":
                carry_out(state, choose(state, tactics), log)
            rounds += state.round
            if day:
                total.legs[state.leg].update(won=int(state.outcome == "victory"), rounds=state.round)
        # Now, since the next fight replaces this one's enemies.
        _note_events(state, log, befell, followed, total)
        if trial.detailed:
            _note_details(state, log, total)
        if finished(state):
            break
        leg, log = state.leg, []
        while state.leg == leg:
            dispatch(state, choose(state, tactics), log)
    _note_end(state, run, rounds, befell, total)


def _note_leg(state: State, total: Tally) -> None:
    counts = total.legs[state.leg]
    counts["reached"] += 1
    for hero in state.heroes:
        if hero.status != "dead":
            counts.update({meter: getattr(hero, meter) for meter in METERS})
            counts["standing"] += hero.status == "up"


def _note_details(state: State, log: e.Log, total: Tally) -> None:
    """An opener is a foe's first deed on a turn of its own."""
    waiting, turn = {each.id for each in state.sides[1]}, ""
    for event in log:
        if type(event) is e.TurnBegan:
            turn = event.who
        elif type(event) is e.Acted and (doer := state.creatures.get(event.who)):
            total.used[doer.sheet.profile.name, event.name] += 1
            if event.who == turn and turn in waiting and event.deed not in MOVES:
                total.openers[doer.sheet.profile.name, event.name] += 1
                waiting.remove(turn)
        elif type(event) is e.Rolled and (who := state.creatures.get(event.who)) and not who.side:
            total.saves[event.test] += 1


def _note_events(
    state: State, log: e.Log, befell: set[tuple[str, str]], followed: set[tuple[str, int]], total: Tally
) -> None:
    creatures = state.creatures
    for event in compress(log, map(_NOTED.__contains__, map(type, log))):
        if not (hero := creatures.get(event.who)):  # type: ignore[attr-defined]
            continue
        if type(event) is e.Followed:
            line = hero.sheet.profile.name, event.line
            total.plans[line].update(times=1, runs=int(line not in followed))
            followed.add(line)
        if hero.side:
            _note_foe(state, event, total)
            continue
        if hero.generation:
            continue
        if type(event) is e.Strained:
            total.heroes[hero.id]["hp_paid"] += event.hp
            total.causes["", "overexertion"]["harm"] += event.hp
            befell.add((hero.id, "paid"))
        elif type(event) is e.Overcast:
            total.heroes[hero.id]["overcasts"] += 1
            befell.add((hero.id, "overcast"))
        elif isinstance(event, (e.Harmed, e.Fell, e.Died)):
            by = creatures.get(event.by or "")
            counts = total.causes[by.sheet.profile.name if by and by.side else "", event.cause]
            if isinstance(event, e.Harmed):
                counts["harm"] += event.amount
            else:
                counts["fells" if isinstance(event, e.Fell) else "kills"] += 1
                befell.add((hero.id, "down"))


def _note_foe(state: State, event: e.Event, total: Tally) -> None:
    if isinstance(event, (e.Harmed, e.Died)):
        by = state.creatures.get(event.by or "")
        counts = total.deeds[by.sheet.profile.name if by and not by.side else "", event.cause]
        if isinstance(event, e.Harmed):
            counts["harm"] += event.amount
        else:
            counts["beaten"] += 1
    elif isinstance(event, e.Strained):
        total.deeds["", "overexertion"]["harm"] += event.hp
    elif isinstance(event, e.Left):
        fate = state.creatures[event.who].fate
        by = state.creatures.get((fate and fate.by) or "")
        total.deeds[(by.sheet.profile.name, PARLEY) if by else ("", f"{event.how} when spent")]["beaten"] += 1


_NOTED = frozenset({e.Strained, e.Overcast, e.Harmed, e.Fell, e.Died, e.Left, e.Followed})


def lingering(hero: Creature) -> list[str]:
    """Which of `LINGERING` a hero takes away from a fight."""
    tags = {tag for each in hero.afflictions for tag in each.affliction.tags}
    found = (
        any(hero.harm.damage),
        any(hero.harm.drain),
        hero.harm.levels,
        "poison" in tags,
        tags - {"poison"},
        hero.has("petrified"),
    )
    return [name for name, held in zip(LINGERING, found, strict=True) if held]


def _note_end(state: State, run: int, rounds: int, befell: set[tuple[str, str]], total: Tally) -> None:
    outcome = state.outcome or "victory"
    total.runs += 1
    total.turns += state.turns
    total.outcomes[outcome] += 1
    total.rounds[rounds] += 1
    total.firsts.setdefault((outcome, rounds), run)
    for id, what in befell:
        total.heroes[id][what] += 1
    heroes, mourned = state.heroes, False
    for hero in heroes:
        counts = total.heroes[hero.id]
        counts["hp"] += hero.hp
        counts["sp"] += hero.sp
        counts["mp"] += hero.mp
        counts["ap"] += hero.ap
        if hero.status == "dead":
            counts["dead"] += 1
            counts["death_effect"] += bool(hero.fate and hero.fate.death_effect)
        elif hero.harm is not UNHARMED or hero.afflictions or hero.conditions:
            counts.update(lingering(hero))
        if is_lost(state, hero):
            counts["lost"] += 1
            mourned = True
    total.mourned += mourned
    if outcome in ("victory", "defeat") and (winners := heroes if outcome == "victory" else state.sides[1]):
        left = sum([each.hp for each in winners if each.status == "up"]) / sum(
            [each.sheet.hp for each in winners]
        )
        if total.closest is None or left < total.closest[0]:
            total.closest = left, run
