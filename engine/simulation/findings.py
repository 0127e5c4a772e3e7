"""All the runs that one report needs."""

from attrs import evolve, frozen

from engine.model.creature import FOES, PARTY
from engine.model.state import Scenario
from engine.schema.fields import STEP
from engine.simulation.levers import levers
from engine.simulation.tally import Runner, Tally, Watch
from engine.simulation.trial import TACTICS, Tactics, Trial, camped_nearer

USUAL_RUNS: dict[Tactics, int] = {"random": 1000, "brute": 1000, "careful": 1000, "expert": 100}
EFFORT: dict[Tactics, int] = {"random": 1, "brute": 1, "careful": 3, "expert": 100}
"""About what a run costs, for the progress bar."""
FURTHER, MAX_DISTANCE = (0.25, 0.5, 2, 4), 1000
"""The other opening distances, as multiples of the scenario's."""
OPENING_SHARE = 4
"""Each other opening has the runs of the scenario's own, divided by this."""
GLANCE_SHARE, MOST_LEVERS, LEAST_RUNS = 16, 4, 200
"""Every lever gets a glance, and the few that seem to matter most then get an opening's share of runs."""


@frozen
class Findings:
    trial: Trial
    tally: Tally
    compared: dict[Tactics, Tally]
    nearer: tuple[Scenario, Tally] | None
    """The same day with each rest taken at a source."""
    openings: tuple[tuple[Scenario, Tally], ...] = ()
    """The same fight on the line from other distances, and with another side surprised."""
    levers: tuple[tuple[str, Tally], ...] = ()
    """The single changes that moved the odds furthest."""


def other_openings(scenario: Scenario) -> list[Scenario]:
    ground = scenario.ground
    if not ground or not scenario.enemies:
        return []
    distances = {
        max(STEP, min(MAX_DISTANCE, round(ground.distance * each / STEP) * STEP)) for each in FURTHER
    }
    moved = [
        evolve(ground, distance=each, further=each - ground.distance)
        for each in sorted(distances - {ground.distance})
    ]
    ambushes = [each for each in (None, PARTY, FOES) if each != scenario.ambush]
    return [
        *(evolve(scenario, ground=each) for each in moved),
        *(evolve(scenario, ambush=each) for each in ambushes),
    ]


def investigate(
    pool: Runner,
    trial: Trial,
    runs: int | None,
    compare: bool,
    watch: Watch,
    *,
    openings: bool = True,
    matters: bool = False,
) -> Findings:
    """`matters` ranks single changes, for a scenario with enough runs to tell them apart."""
    matters = (
        matters and isinstance(trial.start, Scenario) and (runs or USUAL_RUNS[trial.tactics]) >= LEAST_RUNS
    )
    trial = evolve(trial, detailed=trial.detailed or matters)
    trials = {str(each): evolve(trial, tactics=each) for each in (TACTICS if compare else [trial.tactics])}
    nearer = camped_nearer(trial.start) if isinstance(trial.start, Scenario) else None
    if nearer:
        trials["nearer"] = evolve(trial, start=nearer)
    counts = {name: runs or USUAL_RUNS[each.tactics] for name, each in trials.items()}
    others = other_openings(trial.start) if openings and isinstance(trial.start, Scenario) else []
    for number, other in enumerate(others):
        trials[f"opening {number}"] = evolve(trial, start=other)
        counts[f"opening {number}"] = -(-counts[trial.tactics] // OPENING_SHARE)
    whole = sum(counts[name] * EFFORT[each.tactics] for name, each in trials.items())
    own, whole = whole, whole + 2 * matters * counts[trial.tactics] * EFFORT[trial.tactics]
    tallies: dict[str, Tally] = {}

    def play(name: str) -> Tally:
        done = sum(each.runs * EFFORT[trials[other].tactics] for other, each in tallies.items())
        tactics = trials[name].tactics
        return pool.tally(
            trials[name],
            range(counts[name]),
            lambda so_far: watch(f"{tactics} play", (done + so_far.runs * EFFORT[tactics]) / whole),
        )

    for name in trials:
        tallies[name] = play(name)
    compared = {each: tallies[each] for each in TACTICS} if compare else {}
    tried = tuple((other, tallies[f"opening {number}"]) for number, other in enumerate(others))
    total, ranked = tallies[trial.tactics], list[tuple[str, Tally]]()
    if matters:
        ranked = _rank(
            pool, trial, total, lambda doing, part: watch(doing, (own + (part or 0) * (whole - own)) / whole)
        )
    return Findings(
        trial, total, compared, (nearer, tallies["nearer"]) if nearer else None, tried, (*ranked,)
    )


def moved(before: Tally, after: Tally) -> float:
    """How far the chances of a win and of losing a hero have gone, together, in the party's favour."""
    return after.win.rate - before.win.rate + before.mourned / before.runs - after.mourned / after.runs


def _rank(pool: Runner, trial: Trial, total: Tally, watch: Watch) -> list[tuple[str, Tally]]:
    """The figures come from dice that had no part in choosing the levers."""
    changes, glance = levers(trial.scenario, total), range(total.runs // GLANCE_SHARE)

    def play(start: Scenario, runs: range, done: float) -> Tally:
        other = evolve(trial, start=start, detailed=False)
        return pool.tally(other, runs, lambda so_far: watch("What matters most", done))

    alike = play(trial.scenario, glance, 0)
    seen = {name: play(each, glance, n / len(changes) / 2) for n, (name, each) in enumerate(changes.items())}
    likeliest = sorted(seen, key=lambda name: -abs(moved(alike, seen[name])))[:MOST_LEVERS]
    fresh = range(len(glance), len(glance) + total.runs // OPENING_SHARE)
    return [(name, play(changes[name], fresh, 0.5 + n / MOST_LEVERS / 2)) for n, name in enumerate(likeliest)]
