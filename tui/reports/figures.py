"""What a rehearsal found, as the figures that `--format json` prints. Every other format reads these."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from attrs import asdict

from engine.model.creature import FOES, PARTY, Creature
from engine.model.state import Outcome, Scenario
from engine.schema.fields import TENTHS
from engine.simulation.findings import Findings, moved
from engine.simulation.rating import gaps_among, is_on_the_line, lacking, rate
from engine.simulation.tally import LINGERING, METERS, Tally, wilson

Data = dict[str, Any]


def figures(findings: Findings) -> Data:
    trial, total = findings.trial, findings.tally
    scenario = trial.scenario
    party = scenario.heroes if isinstance(trial.start, Scenario) else tuple(trial.start.heroes)
    everyone = [*scenario.party, *(each for leg in scenario.legs for each in leg.enemies)]
    everyone += [] if isinstance(trial.start, Scenario) else trial.start.creatures.values()
    missing = [asdict(each) for each in gaps_among(everyone, is_on_the_line(scenario))]
    data: Data = {
        "scenario": scenario.name,
        "tactics": trial.tactics,
        "seed": trial.seed,
        **_gist(total),
        "ruleset": scenario.book.rules.ruleset,
        "meters": ["hp", *scenario.book.rules.point_meters, "ap"],
        "ignored": _ignored(missing),
        "missing": missing,
        "guessed": [
            {"creature": profile.name, "name": name}
            for profile in {each.sheet.profile.name: each.sheet.profile for each in everyone}.values()
            for name in profile.guessed
        ],
        "trust": trust_in(missing),
        "heroes": {hero.id: _hero(hero, total.heroes[hero.id], total.runs) for hero in party},
        "causes": _causes(total),
        "deeds": _deeds(total),
        "defaults": lacking(scenario),
        "examples": {
            name: {"run": run, "seed": trial.seed_of(run)} for name, run in total.examples().items()
        },
    }
    if rating := rate(party, scenario.enemies):
        data["encounter"] = asdict(rating) | {"difficulty": rating.difficulty}
    if findings.compared:
        data["compare"] = {tactics: _gist(each) for tactics, each in findings.compared.items()}
    if scenario.ground:
        data["ground"] = {key: getattr(scenario.ground, key) for key in ("distance", "width", "ceiling")}
    if findings.openings:
        data["openings"] = [_opening(*each) for each in ((scenario, total), *findings.openings)]
    if plans := list(_plans(everyone, total)):
        data["plans"] = plans
    if findings.levers:
        tried = [
            *findings.levers,
            *([("The party camps at a source", findings.nearer[1])] if findings.nearer else []),
        ]
        ranked = sorted(tried, key=lambda each: -abs(moved(total, each[1])))
        data["matters"] = [_lever(name, total, each) for name, each in ranked]
    if scenario.then:
        data["day"] = _day(scenario, party, total)
    if findings.nearer:
        nearer, tally = findings.nearer
        data["camping_nearer"] = _gist(tally) | {"day": _day(nearer, party, tally)}
    return data


def _gist(total: Tally) -> Data:
    return {
        "runs": total.runs,
        "turns": total.turns,
        "win": asdict(total.win),
        "outcomes": {outcome: total.outcomes[outcome] for outcome in get_args(Outcome)},
        "rounds": {
            "mean": total.mean_rounds,
            "histogram": {str(rounds): count for rounds, count in sorted(total.rounds.items())},
        },
        "heroes_lost": total.lost,
        "any_lost": total.mourned / total.runs,
    }


def _opening(scenario: Scenario, total: Tally) -> Data:
    assert scenario.ground
    surprised = {None: None, PARTY: "enemies", FOES: "party"}[scenario.ambush]
    gist = {key: each for key, each in _gist(total).items() if key in ("runs", "win", "heroes_lost")}
    return {"distance": scenario.ground.distance, "surprised": surprised, **gist}


def _plans(everyone: list[Creature], total: Tally) -> Iterator[Data]:
    """A `focus` is no order, so it has no count."""
    for name, plan in {each.sheet.profile.name: each.sheet.profile.plan for each in everyone}.items():
        for number, line in enumerate(plan):
            counts = total.plans.get((name, number), Counter())
            used = {key: None if line.focus else counts[key] / total.runs for key in ("runs", "times")}
            yield {"creature": name, "line": line.text, "used": used["runs"], "times": used["times"]}


def _lever(name: str, before: Tally, after: Tally) -> Data:
    """It is `clear` if either chance's interval leaves out the whole of the scenario's own."""
    pairs = (before.win, after.win), (wilson(before.mourned, before.runs), wilson(after.mourned, after.runs))
    return {
        "change": name,
        **{key: each for key, each in _gist(after).items() if key in ("runs", "win", "any_lost")},
        "clear": any(was.low > now.high or now.low > was.high for was, now in pairs),
    }


def _unit(meter: str) -> int:
    return TENTHS if meter == "ap" else 1


def _hero(hero: Creature, counts: Counter[str], runs: int) -> Data:
    shares = "down", "dead", "death_effect", "lost", "paid", "hp_paid", "overcast", "overcasts"
    return {
        "name": hero.name,
        **{name: counts[name] / runs for name in shares},
        "lingers": {name: counts[name] / runs for name in LINGERING},
        "left": {meter: counts[meter] / _unit(meter) / runs for meter in METERS},
        "max": {meter: getattr(hero.sheet, meter) / _unit(meter) for meter in METERS},
    }


def _causes(total: Tally) -> list[Data]:
    found = [
        {"enemy": enemy or None, "deed": deed}
        | {name: counts[name] / total.runs for name in ("harm", "fells", "kills")}
        for (enemy, deed), counts in sorted(
            total.causes.items(), key=lambda each: (-each[1]["harm"], each[0])
        )
    ]
    return [each for each in found if each["harm"] or each["fells"] or each["kills"]]


def _deeds(total: Tally) -> list[Data]:
    ranked = sorted(total.deeds.items(), key=lambda each: (-each[1]["beaten"], -each[1]["harm"], each[0]))
    return [
        {"hero": hero or None, "deed": deed}
        | {name: counts[name] / total.runs for name in ("harm", "beaten")}
        for (hero, deed), counts in ranked
        if counts["harm"] or counts["beaten"]
    ]


def _day(scenario: Scenario, party: tuple[Creature, ...], total: Tally) -> list[Data]:
    """`meters` are the party's as a fight begins, or as a rest ends, in the runs that get so far."""
    most = {meter: sum(getattr(hero.sheet, meter) for hero in party) for meter in METERS}
    legs = []
    for number, leg in enumerate(scenario.legs):
        counts = total.legs[number]
        reached = counts["reached"] or 1
        legs.append(
            {
                "name": leg.name,
                "kind": "fight" if leg.enemies else "rest" if leg.rest else "travel",
                "at": list(leg.at),
                "refill": scenario.site.moved(leg.at).share,
                "reached": counts["reached"] / total.runs,
                "won": counts["won"] / reached if leg.enemies else None,
                "standing": counts["standing"] / reached,
                "meters": {meter: counts[meter] / reached / (most[meter] or 1) for meter in METERS},
            }
        )
    return legs


def _ignored(missing: list[Data]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in missing:
        found.setdefault(each["creature"], []).append(each["name"])
    return found


def trust_in(missing: list[Data]) -> str:
    return "none" if any(each["weight"] == "major" for each in missing) else "partial" if missing else "full"
