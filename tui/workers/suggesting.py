"""Changes to a scenario file that a GM can write on a block, each with its odds and its CR."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from attrs import frozen

from content.editing.drafts import Draft, put
from engine.model.sheet import Sheet
from engine.model.state import MAX_CREATURES, Scenario
from engine.simulation.rating import rate
from engine.simulation.suggesting import MAX_SUGGESTED, Aim, Band, Setup, Suggester
from engine.simulation.tally import Tally, Watch
from engine.simulation.trial import Trial
from tui.text.words import listed, odds_range, percent, rating_words
from tui.workers.worker_pool import WorkerPool

NEAR = 0.1
"""Whole creatures and templates are coarse steps, so this is wider than plain tuning allows."""


@frozen
class Offer:
    draft: Draft
    words: str
    odds: str
    tally: Tally


@frozen
class Suggestions:
    before: Tally
    opening: list[str]
    offers: list[Offer]
    reached: bool
    """By the first of them, or as it is."""

    @property
    def story(self) -> list[str]:
        offers = [(f"{n}. {each.words}", f"   {each.odds}") for n, each in enumerate(self.offers, 1)]
        return [*self.opening, *(line for lines in offers for line in lines)]


def suggest(
    pool: WorkerPool, draft: Draft, aim: Aim, seed: int, watch: Watch, most: int = MAX_SUGGESTED
) -> Suggestions:
    scenario = draft.scenario()
    bands = [
        (sheet, len([*band]))
        for leg in scenario.legs
        for sheet, band in groupby(leg.enemies, lambda each: each.sheet)
    ]
    sheets, placed = [sheet for sheet, _ in bands], scenario.party + scenario.enemies
    movable = scenario.ground and all(each.sheet.profile.start.at is None for each in placed)
    start = Setup(
        tuple(
            Band(size, sheet.profile.templates, size * (sheet.profile.arrives > 1), sheet.profile.arrives)
            for sheet, size in bands
        ),
        scenario.ground.distance if scenario.ground and movable else None,
    )
    built = {start: scenario}

    def play(wanted: Mapping[Setup, range]) -> list[Tally]:
        built.update({each: _changed(draft, start, each).scenario() for each in wanted if each not in built})
        jobs = [(Trial(built[each], seed=seed), runs) for each, runs in wanted.items()]
        return pool.tally_each(jobs, lambda done: watch(f"{len(built)} versions of the enemies", None))

    room = MAX_CREATURES - len(scenario.party) - max(len(leg.enemies) for leg in scenario.legs)
    search = Suggester(sheets, start, room, aim, play)
    offers = [
        Offer(
            _changed(draft, start, each.setup),
            _sentence(sheets, start, each.setup),
            _odds(built[each.setup], each.tally),
            each.tally,
        )
        for each in search.suggest(most)
    ]
    goals = [f"{percent(aim.win)} wins"] if aim.win is not None else []
    goal = listed(goals + ([f"a hero lost in {percent(aim.death)}"] if aim.death is not None else []))
    before = search.seen[start]
    reached = aim.miss(offers[0].tally if offers else before) <= NEAR
    if reached:
        verdict = f"For {goal}:" if offers else f"That is near enough to {goal} already."
    else:
        verdict = f"No template, count, wave or distance gives {goal}." + " The nearest:" * bool(offers)
    return Suggestions(
        before,
        [f"As written: {_odds(scenario, before)}", *_unhurt(scenario, before), verdict],
        offers,
        reached,
    )


def _unhurt(scenario: Scenario, total: Tally) -> Iterator[str]:
    """No count or template helps a party that can't do harm."""
    done = sum(each["harm"] for each in total.deeds.values()) / total.runs
    if (
        not total.outcomes["victory"]
        and done < min(each.sheet.hp for leg in scenario.legs for each in leg.enemies) / 3
    ):
        yield f"The party deals {done:.0f} damage in a fight: it may lack the means to hurt these foes."


def _odds(scenario: Scenario, total: Tally) -> str:
    rating = None if scenario.then else rate(scenario.heroes, scenario.enemies)
    said = f"Wins {odds_range(total.win)}; a hero is lost in {percent(total.mourned / total.runs)}."
    return f"{said} {rating_words(rating)}." if rating else said


def _changed(draft: Draft, start: Setup, setup: Setup) -> Draft:
    draft = draft.copy()
    if setup.distance != start.distance:
        put(draft.top, "distance", setup.distance)
    places = [(entries, number) for entries in draft.fights() for number in range(len(entries))]
    for (entries, number), was, now in reversed([*zip(places, start.bands, setup.bands, strict=True)]):
        if not now.size:
            entries.remove(number)
        elif now != was:
            entry, split = entries[number], 0 < now.late < now.size
            if now.templates != was.templates:
                put(entry, "templates", list(now.templates))
            if split:
                entries.add(entry.unwrap())
                put(entries[-1], "count", now.late)
            if now.late or was.late:
                put(entries[-1] if split else entry, "arrives", now.round)
            if split or now.size != was.size:
                put(entry, "count", now.size - now.late * split)
    return draft


def _sentence(sheets: list[Sheet], start: Setup, setup: Setup) -> str:
    parts = [
        f"{sheet.profile.name}: {', '.join(_band_words(was, now))}"
        for sheet, was, now in zip(sheets, start.bands, setup.bands, strict=True)
        if was != now
    ]
    if setup.distance != start.distance:
        parts.append(f"Start {setup.distance} ft apart, and not {start.distance}")
    return ". ".join(parts) + "."


def _band_words(was: Band, now: Band) -> Iterator[str]:
    if not now.size:
        yield "left out"
        return
    if now.size != was.size:
        yield f"{now.size} in place of {was.size}"
    if added := [each for each in now.templates if each not in was.templates]:
        yield f"with the {listed(added)} template{'s' * (len(added) > 1)}"
    yield from (f"no longer {each}" for each in was.templates if each not in now.templates)
    if now.late and (now.round != was.round or not was.late):
        yield f"{'arriving' if now.late == now.size else f'{now.late} of them arriving'} in round {now.round}"
