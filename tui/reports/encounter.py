"""The report on an encounter or a day."""

from collections import Counter
from collections.abc import Iterator

from engine.model.state import Scenario
from engine.simulation.findings import Findings
from engine.simulation.tally import LINGERING, Odds
from tui.reports.figures import Data, figures
from tui.reports.model import Cell, Hue, Report, ReportTable, chance, gauge, mean
from tui.reports.verdict import openings_by, verdict, warnings
from tui.text.words import counted, interval, odds_range, percent, roster, span

OUTCOME_HUES: dict[str, Hue] = {"victory": "good", "defeat": "bad", "retreat": "anima", "fled": "gold"}
METER_HUES: dict[str, Hue] = {"hp": "bad", "sp": "gold", "mp": "good", "ap": "anima"}
MAX_COLUMNS, MAX_CAUSES = 12, 10


def encounter_report(findings: Findings) -> Report:
    data, win, start = figures(findings), findings.tally.win, findings.trial.start
    data["verdict"] = verdict(data)
    if isinstance(start, Scenario):
        what = (
            f"A day of {counted(sum(bool(leg.enemies) for leg in start.legs), 'fight')}"
            if start.then
            else f"Against {roster(start.enemies)}"
        )
    else:
        what = f"From a position in round {start.round}" if start.fighting else "From camp"
    if isinstance(start, Scenario) and start.ground:
        what += f", from {start.ground.distance} ft"
    if rating := data.get("encounter"):
        what += (
            f" (CR {rating['cr']:.2g} and {rating['xp']:,} XP: by the book, {rating['difficulty']} "
            f"for a party of level {rating['apl']})"
        )
    played = f"{counted(data['runs'], 'run')} of {data['tactics']} play"
    return Report(
        title=data["scenario"],
        method=f"{what}. {played} by the {data['ruleset'].capitalize()} rules, seed {data['seed']}.",
        win=win,
        headline=f"The party wins {odds_range(win)}",
        warnings=[*warnings(data), *data["defaults"]],
        verdict=data["verdict"],
        tables=[table for table in _tables(data) if table.rows],
        summary=summary_of(data),
        data=data,
    )


def summary_of(data: Data) -> dict[str, str | float]:
    summary = {key: data[key] for key in ("tactics", "seed", "runs")}
    return summary | {f"win {key}": value for key, value in data["win"].items()}


def comparison(compared: dict[str, Data]) -> ReportTable:
    return _odds_table("By how the party plays", "Tactics", compared)


def _odds_table(title: str, heading: str, cases: dict[str, Data], note: str = "") -> ReportTable:
    rows = []
    for name, each in cases.items():
        odds = Odds(**each["win"])
        bounds, runs = Cell(interval(odds)), Cell(f"{each['runs']:,}", each["runs"])
        rows.append([Cell(name), chance(odds.rate, "good"), bounds, mean(each["heroes_lost"]), runs])
    return ReportTable(title, [heading, "Wins", "Interval", "Heroes lost", "Runs"], rows, note)


def _openings(data: Data) -> Iterator[ReportTable]:
    by_distance, by_surprise = openings_by(data)
    note = "The one with a dot is the scenario's own."
    dotted = {id(data["openings"][0]): " •"}
    yield _odds_table(
        "By the opening distance",
        "Feet",
        {f"{each['distance']}{dotted.get(id(each), '')}": each for each in by_distance},
        f"{note} Patches stay where they are.",
    )
    yield _odds_table(
        "By who is surprised",
        "Surprised",
        {f"{each['surprised'] or 'nobody'}{dotted.get(id(each), '')}": each for each in by_surprise},
    )


def _tables(data: Data) -> Iterator[ReportTable]:
    runs, heroes = data["runs"], data["heroes"].values()
    yield ReportTable(
        "How it ends",
        ["Outcome", "Share"],
        [
            [Cell(name), chance(n / runs, OUTCOME_HUES.get(name, "quiet"))]
            for name, n in data["outcomes"].items()
        ],
    )
    if "matters" in data:
        yield _matters(data)
    yield _rounds(data)
    if "compare" in data:
        yield comparison(data["compare"])
    if "openings" in data:
        yield from _openings(data)
    if "day" in data:
        yield _day("How the party wears down", data["day"], data["meters"])
    if nearer := data.get("camping_nearer"):
        title = f"Camping at a source instead: wins {percent(nearer['win']['rate'])}"
        yield _day(title, nearer["day"], data["meters"])
    yield _fates(data)
    yield ReportTable(
        "What they have left, on average",
        ["Hero", *map(str.upper, data["meters"])],
        [
            [
                Cell(hero["name"]),
                *(gauge(hero["left"][m], hero["max"][m], METER_HUES[m]) for m in data["meters"]),
            ]
            for hero in heroes
        ],
    )
    if lingering := [name for name in LINGERING if any(hero["lingers"][name] for hero in heroes)]:
        yield ReportTable(
            "What lingers after the fight",
            ["Hero", *(name.replace("_", " ").capitalize() for name in lingering)],
            [
                [Cell(hero["name"]), *(chance(hero["lingers"][name], "bad") for name in lingering)]
                for hero in heroes
            ],
            "The share of runs that each hero survives with it.",
        )
    yield _causes(data["causes"])
    yield _deeds(data["deeds"])
    yield _plans(data.get("plans", []))


def _matters(data: Data) -> ReportTable:
    rows = [
        [
            Cell(name),
            chance(each["win"]["rate"], "good"),
            chance(each["any_lost"], "bad"),
            Cell("" if each.get("clear", True) else "unclear"),
        ]
        for name, each in [("As it is", data), *((each["change"], each) for each in data["matters"])]
    ]
    note = "One change at a time, the furthest first. An unclear one is within the luck of the dice."
    return ReportTable("What matters most", ["Change", "Wins", "Loses a hero", ""], rows, note, wordy=0)


def _plans(lines: list[Data]) -> ReportTable:
    rows = [
        [Cell(each["creature"]), Cell(each["line"]), chance(each["used"], "anima"), mean(each["times"], 1)]
        for each in lines
        if each["used"] is not None
    ]
    note = "The share of runs in which each line was followed, and how often in an average run."
    return ReportTable(
        "How the plans were used", ["Who", "Line", "Runs", "Times"], rows, note, naming=2, wordy=1
    )


def _fates(data: Data) -> ReportTable:
    pays = bool({"sp", "mp"} & {*data["meters"]})
    columns = [
        "Hero",
        "Goes down",
        "Dies",
        "Death effect",
        "Lost",
        *(["HP paid"] if pays else []),
        "Overcasts",
    ]
    rows = [
        [
            Cell(hero["name"]),
            chance(hero["down"], "gold"),
            chance(hero["dead"], "bad"),
            chance(hero["death_effect"]),
            chance(hero["lost"]),
            *([mean(hero["hp_paid"], 1)] if pays else []),
            chance(hero["overcast"]),
        ]
        for hero in data["heroes"].values()
    ]
    shares = "HP paid as fuel is a mean; the rest are" if pays else "All are"
    note = f"Lost is dead, or left lying by a defeat. {shares} shares of runs."
    return ReportTable("What befalls each hero", columns, rows, note)


def _rounds(data: Data) -> ReportTable:
    counts = {int(rounds): count for rounds, count in data["rounds"]["histogram"].items()}
    first = min(counts)
    # The rare long fights share the last column, so that they don't flatten the rest.
    last = min(n for n in counts if sum(count for m, count in counts.items() if m > n) <= data["runs"] // 100)
    size = (last - first) // MAX_COLUMNS + 1
    bins: Counter[int] = Counter()
    for rounds, count in counts.items():
        bins[(min(rounds, last) - first) // size] += count
    rows = []
    for number in range(max(bins) + 1):
        low, share = first + number * size, bins[number] / data["runs"]
        name = f"{low}+" if number == max(bins) and max(counts) >= low + size else span(low, low + size - 1)
        rows.append([Cell(name), Cell(percent(share), share, bins[number] / max(bins.values()))])
    return ReportTable("How long it lasts", ["Rounds", "Share"], rows, chart="columns")


def _causes(causes: list[Data]) -> ReportTable:
    harm = sum(each["harm"] for each in causes) or 1
    killers = sorted(causes, key=lambda each: -each["kills"])[:3]
    shown = [each for n, each in enumerate(causes) if n < MAX_CAUSES or (each["kills"] and each in killers)]
    rows = [
        [
            Cell(each["enemy"] or "(their own doing)"),
            Cell(each["deed"]),
            chance(each["harm"] / harm, "bad"),
            mean(each["harm"], 1),
            mean(each["fells"]),
            mean(each["kills"]),
        ]
        for each in shown
    ]
    others = f" JSON has {len(causes) - len(shown)} smaller causes too." if len(shown) < len(causes) else ""
    note = f"HP taken from heroes, and heroes felled and killed, in an average run.{others}"
    return ReportTable(
        "What does the harm", ["Enemy", "Deed", "Share", "HP", "Fells", "Kills"], rows, note, naming=2
    )


def _deeds(deeds: list[Data]) -> ReportTable:
    beaten = sum(each["beaten"] for each in deeds) or 1
    rows = [
        [
            Cell(each["hero"] or "(their own doing)"),
            Cell(each["deed"]),
            chance(each["beaten"] / beaten, "good"),
            mean(each["beaten"]),
            mean(each["harm"], 1),
        ]
        for each in deeds[:MAX_CAUSES]
    ]
    note = "Foes beaten and HP taken, in an average run. The odds hold for players who fight like this."
    return ReportTable("What beats the foes", ["Hero", "Deed", "Share", "Beaten", "HP"], rows, note, naming=2)


def _day(title: str, legs: list[Data], meters: list[str]) -> ReportTable:
    rows = [
        [
            Cell(leg["name"]),
            chance(leg["reached"]),
            Cell("–", 0) if leg["won"] is None else chance(leg["won"]),
            *(chance(leg["meters"][meter], METER_HUES[meter]) for meter in meters),
        ]
        for leg in legs
        if leg["reached"] and leg["kind"] != "travel"
    ]
    note = "Meters as a fight begins or a rest ends, in the runs that get so far."
    note += "".join(f" {leg['name']} refills {leg['refill']:.0%}." for leg in legs if leg["kind"] == "rest")
    return ReportTable(title, ["Leg", "Reach", "Win", *map(str.upper, meters)], rows, note, "lines")
