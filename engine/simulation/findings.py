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


def investigate(pool: Runner, trial: Trial, runs: int | None, compare: bool, watch: Watch) -> Findings:
    """The scenario as it is. The odds can be shown while `look_further` adds to them."""
    trials = {str(each): evolve(trial, tactics=each) for each in (TACTICS if compare else [trial.tactics])}
    nearer = camped_nearer(trial.start) if isinstance(trial.start, Scenario) else None
    if nearer:
        trials["nearer"] = evolve(trial, start=nearer)
    jobs = [(each, range(runs or USUAL_RUNS[each.tactics])) for each in trials.values()]
    tallies = dict(zip(trials, _play_all(pool, jobs, "{} play", watch), strict=True))
    compared = {each: tallies[each] for each in TACTICS} if compare else {}
    return Findings(trial, tallies[trial.tactics], compared, (nearer, tallies["nearer"]) if nearer else None)


def look_further(
    pool: Runner, findings: Findings, watch: Watch, *, openings: bool = True, matters: bool = True
) -> Findings:
    """Other openings, and what matters most. That needs a `detailed` trial, and enough runs to tell."""
    trial, total = evolve(findings.trial, detailed=False), findings.tally
    if not isinstance(trial.start, Scenario):
        return findings
    others, share = other_openings(trial.start) if openings else [], range(-(-total.runs // OPENING_SHARE))
    tallies = _play_all(
        pool, [(evolve(trial, start=each), share) for each in others], "Other openings", watch
    )
    ranked = _rank(pool, trial, total, watch) if matters and total.runs >= LEAST_RUNS else []
    return evolve(findings, openings=(*zip(others, tallies, strict=True),), levers=(*ranked,))


def _play_all(pool: Runner, jobs: list[tuple[Trial, range]], doing: str, watch: Watch) -> list[Tally]:
    """`doing` may have a place for the tactics."""
    efforts = [len(runs) * EFFORT[trial.tactics] for trial, runs in jobs]

    def play(number: int, trial: Trial, runs: range) -> Tally:
        def tell(so_far: Tally) -> None:
            done = sum(efforts[:number]) + so_far.runs * EFFORT[trial.tactics]
            watch(doing.format(trial.tactics), done / sum(efforts))

        return pool.tally(trial, runs, tell)

    return [play(number, *job) for number, job in enumerate(jobs)]


def moved(before: Tally, after: Tally) -> float:
    """How far the chances of a win and of losing a hero have gone, together, in the party's favour."""
    return after.win.rate - before.win.rate + before.mourned / before.runs - after.mourned / after.runs


def _rank(pool: Runner, trial: Trial, total: Tally, watch: Watch) -> list[tuple[str, Tally]]:
    """The figures come from dice that had no part in choosing the levers."""
    trials = {name: evolve(trial, start=each) for name, each in levers(trial.scenario, total).items()}
    glance = range(total.runs // GLANCE_SHARE)
    alike, *seen = _play_all(pool, [(each, glance) for each in (trial, *trials.values())], "Changes", watch)
    moves = {name: abs(moved(alike, each)) for name, each in zip(trials, seen, strict=True)}
    likeliest = sorted(moves, key=lambda name: -moves[name])[:MOST_LEVERS]
    fresh = range(len(glance), len(glance) + total.runs // OPENING_SHARE)
    tallies = _play_all(pool, [(trials[name], fresh) for name in likeliest], "What matters most", watch)
    return list(zip(likeliest, tallies, strict=True))
