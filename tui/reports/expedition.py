"""The report on many expeditions."""

from collections.abc import Iterator, Mapping
from functools import partial

from attrs import asdict, evolve

from engine.expedition.records import LONG_FIGHT, actions_of
from engine.expedition.simulation import ExpeditionTally, ExpeditionTrial, tally_expeditions
from engine.expedition.tactics import RoadTactics
from engine.schema.book import Rulebook
from engine.schema.gear import Relic
from engine.simulation.tally import Watch
from engine.simulation.trial import TACTICS, Tactics
from tui.reports.encounter import comparison, summary_of
from tui.reports.figures import Data
from tui.reports.model import Cell, Report, ReportTable, chance, mean
from tui.text.words import counted, listed, odds_range, percent
from tui.workers.worker_pool import WorkerPool

USUAL_RUNS: dict[Tactics, int] = {"random": 200, "brute": 200, "careful": 200, "expert": 50}
MECHANICS = {
    "hp_paid": "HP paid for a feat",
    "reserve": "A dip into the reserve",
    "overcasts": "Overcasting",
    "rests": "A rest",
    "partial_rests": "A partial rest",
    "hungry": "A hungry night",
    "quakes": "A ley quake",
    "improvised": "Improvised magic",
    "second_nature": "Second nature",
    "spared": "A foe spared",
    "retreat": "A free retreat",
    "fled": "A flight",
    "deaths": "A hero's death",
    "revived": "A revival",
}
DEEDS_SHOWN = 25
PLACES = {"fight": "a fight", "elite": "an elite", "boss": "the boss", "time": "the last quake"}


def surveyed(
    pool: WorkerPool, trial: ExpeditionTrial, runs: int, watch: Watch = lambda doing, share: None
) -> ExpeditionTally:
    total = ExpeditionTally()
    for part in pool.share(partial(tally_expeditions, trial), range(runs)):
        total.absorb(part)
        watch(f"{trial.guide.tactics} play", total.runs / runs)
    return total


def expedition_report(
    pool: WorkerPool, trial: ExpeditionTrial, runs: int | None, compare: bool, watch: Watch
) -> Report:
    book, tactics = trial.book, trial.guide.tactics
    surveys = {
        each: surveyed(pool, evolve(trial, guide=RoadTactics(each)), runs or USUAL_RUNS[each], watch)
        for each in (TACTICS if compare else [tactics])
    }
    total, party = surveys[tactics], list(trial.party or book.journey.party)
    bosses = {(land, "boss"): 0 for land in range(len(book.journey.lands))}
    data: Data = {"scenario": "expedition", "tactics": tactics, "seed": trial.seed, **_gist(total)}
    data |= {
        "difficulty": trial.difficulty,
        "party": party,
        "fights": total.totals["fights"] / total.runs,
        "fights_a_day": total.totals["fights_before_rests"] / max(1, total.totals["rests"]),
        "level": total.totals["level"] / total.runs,
        "ends": [
            {"land": book.lands[book.journey.lands[land]].name, "at": place, "share": count / total.runs}
            for (land, place), count in sorted((bosses | total.ends).items())
        ],
        "mechanics": {
            key: {"share": total.runs_with[key] / total.runs, "mean": total.totals[key] / total.runs}
            for key in MECHANICS
        },
    }
    fights = max(1, total.totals["fights"])
    data |= {"long_fights": total.totals["long_fights"] / fights, "relics": _relics(book, total)}
    data["deeds"] = _deeds(total)
    if compare:
        data["compare"] = {name: _gist(each) for name, each in surveys.items()}
    data["verdict"] = [
        f"A run has {data['fights']:.0f} fights of {data['rounds']['mean']:.1f} rounds, with "
        f"{data['fights_a_day']:.1f} between rests, and ends at level {data['level']:.1f}.",
        f"{percent(data['long_fights'])} of the fights last more than {LONG_FIGHT} rounds.",
        *(
            f"It is most often lost to {PLACES.get(worst['at'], 'mishap')} in {worst['land']} "
            f"({percent(worst['share'])})."
            for worst in sorted(data["ends"], key=lambda each: -each["share"])[:1]
            if worst["share"]
        ),
    ]
    return Report(
        title="The expedition",
        method=f"On {trial.difficulty}, with {listed(party)}. "
        f"{counted(total.runs, 'run')} of {tactics} play, seed {trial.seed}.",
        win=total.win,
        headline=f"The party wins {odds_range(total.win)}",
        verdict=data["verdict"],
        tables=[table for table in _tables(data) if table.rows],
        summary=summary_of(data),
        data=data,
    )


def _gist(total: ExpeditionTally) -> Mapping[str, object]:
    endings = total.endings
    return {
        "runs": total.runs,
        "turns": total.turns,
        "win": asdict(total.win),
        "outcomes": {
            "victory": endings["won"],
            "defeat": endings["fallen"] + endings["broken"],
            **dict.fromkeys(("retreat", "fled", "stalemate"), 0),
        },
        "rounds": {"mean": total.totals["rounds"] / max(1, total.totals["fights"])},
        "heroes_lost": total.totals["deaths"] / total.runs,
    }


def _counted(relic: Relic) -> bool:
    """One that only modifies is always at work, and has no uses to count."""
    return bool(actions_of(relic) or relic.triggers or any(each.triggers for each in relic.features))


def _relics(book: Rulebook, total: ExpeditionTally) -> list[Data]:
    return [
        {
            "id": id,
            "name": relic.name,
            "offered": total.totals[f"offered {id}"],
            "taken": total.totals[f"took {id}"],
            "used": total.totals[f"fired {id}"] / max(1, total.totals[f"took {id}"])
            if _counted(relic)
            else None,
            "effect": total.effect(f"took {id}", f"offered {id}"),
        }
        for id, relic in book.relics.items()
    ]


def _deeds(total: ExpeditionTally) -> list[Data]:
    used = {key: count for key, count in total.totals.most_common() if key.startswith("used ")}
    return [
        {
            "name": key.removeprefix("used "),
            "runs": total.runs_with[key] / total.runs,
            "share": count / sum(used.values()),
            "effect": total.effect(key),
        }
        for key, count in used.items()
    ]


def _effect(change: float | None) -> Cell:
    return Cell("–" if change is None else f"{100 * change:+.0f}")


def _tables(data: Data) -> Iterator[ReportTable]:
    if "compare" in data:
        yield comparison(data["compare"])
    ends = [
        [Cell(each["land"]), Cell(PLACES.get(each["at"], "mishap")), chance(each["share"], "bad")]
        for each in data["ends"]
    ]
    yield ReportTable("Where runs are lost", ["Land", "To", "Share"], ends, naming=2)
    rows = [
        [Cell(MECHANICS[key]), chance(each["share"], "anima"), mean(each["mean"], 1)]
        for key, each in data["mechanics"].items()
    ]
    yield ReportTable("How often each thing occurs", ["What", "In runs", "Mean"], rows)
    relics = [
        [
            Cell(each["name"]),
            Cell(f"{each['taken']} of {each['offered']}"),
            Cell("always") if each["used"] is None else mean(each["used"], 1),
            _effect(each["effect"]),
        ]
        for each in sorted(data["relics"], key=lambda each: -(each["used"] or 0))
        if each["offered"]
    ]
    yield ReportTable(
        "Relics, with wins against runs that passed them over", ["Relic", "Taken", "Uses", "Win ±"], relics
    )
    deeds = [
        [
            Cell(each["name"]),
            chance(each["share"], "anima"),
            Cell(percent(each["runs"])),
            _effect(each["effect"]),
        ]
        for each in data["deeds"][:DEEDS_SHOWN]
    ]
    yield ReportTable(
        "The commonest deeds, with wins against runs without them",
        ["Deed", "Of all", "In runs", "Win ±"],
        deeds,
    )
