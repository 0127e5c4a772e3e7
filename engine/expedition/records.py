"""What a run remembers of itself, for its recap and for the simulator."""

from attrs import frozen

from engine import events as e
from engine.expedition.run import Death, Ending, Run, Visit
from engine.model.creature import Creature
from engine.rules.camp.rest import refill
from engine.schema.fields import TENTHS
from engine.schema.gear import Relic

_NOTED = frozenset(
    {e.Strained, e.Overcast, e.Acted, e.Died, e.Left, e.Studied, e.FightEnded, e.Restored, e.Triggered}
)
LONG_FIGHT = 8


@frozen
class Record:
    """All that a recap needs, in plain values. Heroes are a name, a calling and whether they live."""

    seed: int
    difficulty: str
    ending: Ending | None
    day: int
    level: int
    lands: tuple[str, ...]
    """The names of those that were reached."""
    scenery: str
    set_out: tuple[tuple[str, str], ...]
    heroes: tuple[tuple[str, str, bool], ...]
    trail: tuple[Visit, ...]
    deaths: tuple[Death, ...]
    deeds: dict[str, int]
    vows: int = 0
    start: str = ""
    builds: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each hero's name, with the names of its steps and relics."""


def record(run: Run) -> Record:
    book = run.book
    return Record(
        seed=run.seed,
        difficulty=run.difficulty,
        ending=run.ending,
        day=run.state.day,
        level=run.level,
        lands=tuple(book.lands[id].name for id in book.journey.lands[: run.land + 1]),
        scenery=run.country.scenery,
        set_out=run.set_out,
        heroes=tuple((each.name, run.callings[each.id], each.status != "dead") for each in run.state.heroes),
        trail=run.trail,
        deaths=run.deaths,
        deeds=dict(run.deeds),
        vows=run.vows,
        start=run.start,
        builds=tuple((each.name, build_of(run, each)) for each in run.state.heroes),
    )


def build_of(run: Run, hero: Creature) -> tuple[str, ...]:
    book, profile = run.book, hero.sheet.profile
    calling = book.callings.get(run.callings[hero.id])
    paths = {each.name: len({*each.steps} & {*profile.traits}) for each in (calling.paths if calling else ())}
    return (
        *(f"{name} {n}" for name, n in paths.items() if n),
        *(book.relics[id].name for id in profile.relics),
    )


def actions_of(relic: Relic) -> list[str]:
    return [*relic.feats, *(action.id for feature in relic.features for action in feature.actions)]


def note(run: Run, log: e.Log) -> None:
    creatures = run.state.creatures
    for event in log:
        if type(event) not in _NOTED:
            continue
        if isinstance(event, e.FightEnded):
            run.count("rounds", event.round)
            run.count(event.outcome)
            run.count("long_fights", event.round > LONG_FIGHT)
        elif not (who := creatures[event.who]).hero:  # type: ignore[attr-defined]
            if who.side and isinstance(event, e.Died | e.Left):
                run.count("slain" if isinstance(event, e.Died) else "spared")
        elif isinstance(event, e.Triggered):
            if event.deed in run.book.relics:
                run.count(f"fired {event.deed}")
        elif isinstance(event, e.Acted):
            run.count(f"used {event.name}")
            for id in who.sheet.profile.relics:
                if event.deed in actions_of(run.book.relics[id]):
                    run.count(f"fired {id}")
            if event.price.reserve:
                run.count("reserve")
            elif "/" in event.deed:
                run.count("improvised")
        elif isinstance(event, e.Restored):
            if event.ap:
                run.count("anima_regained", event.ap // TENTHS)
        elif isinstance(event, e.Strained):
            run.count("hp_paid", event.hp)
        elif isinstance(event, e.Overcast):
            run.count("overcasts")
        elif isinstance(event, e.Died):
            by = creatures[event.by].sheet.profile.name if event.by in creatures else ""
            run.deaths += (Death(who.name, by, event.cause, event.death_effect, run.land),)
        elif isinstance(event, e.Studied) and event.what == "second-nature":
            run.count("second_nature")


def night(run: Run) -> None:
    """Records the party's state just before it sleeps."""
    run.count("rests")
    run.count("fights_before_rests", run.fights_today)
    if any(hero.ap + refill(run.state, hero) < hero.sheet.ap for hero in run.living):
        run.count("partial_rests")
    if run.rations < len(run.living):
        run.count("hungry")


def visit(run: Run) -> None:
    """Records the fight that has just ended."""
    state, stop = run.state, run.ahead
    assert stop is not None
    kind = run.chart.stops[stop].kind
    kind = "fight" if kind == "event" else kind
    if state.outcome == "victory" and kind != "fight":
        run.count("bosses" if kind == "boss" else "elites")
    run.trail += (Visit(run.land, stop, kind, state.scenario.name, state.day, state.outcome or ""),)


def close(run: Run) -> None:
    if run.ahead is not None:
        visit(run)
    for hero in run.living if run.ending == "fallen" else ():
        by = run.state.creatures.get(hero.fate.by or "") if hero.fate else None
        cause = hero.fate.cause if hero.fate else "wounds"
        run.deaths += (Death(hero.name, by.sheet.profile.name if by else "", cause, False, run.land),)
