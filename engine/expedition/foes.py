"""Who waits at a stop, and how strong they are by now."""

from functools import lru_cache

from attrs import evolve

from engine.expedition.run import MAX_HEROES, Run
from engine.model.creature import FOES, Creature
from engine.model.might import MAX_HP
from engine.model.sheet import Sheet
from engine.rng import stream
from engine.schema.book import Rulebook
from engine.schema.journey import Band
from engine.schema.profile import MAX_MIGHT, MIN_MIGHT, Start
from engine.sheets.build import build_sheet, enemy_sheet
from engine.sheets.spawning import spawn

MAX_KEPT = 1500


def band_at(run: Run, number: int) -> Band:
    """A band that the party has beaten on its way here gives its place to the next that it hasn't."""
    stops, land = run.chart.stops, run.country
    stop = stops[number]
    if stop.kind == "boss":
        return boss_of(run)
    deck = land.elites if stop.kind == "elite" else land.bands
    beaten = {
        each.name
        for each in run.trail
        if each.land == run.land and each.result == "victory" and stops[each.stop].column < stop.column
    }
    here = [band for band in deck if band.columns[0] <= stop.column <= band.columns[1]] or deck
    first = stop.band % len(here)
    return next((band for band in (*here[first:], *here[:first]) if band.name not in beaten), here[first])


def boss_of(run: Run) -> Band:
    land = run.country
    return land.boss or land.bosses[stream(run.seed, f"boss {run.land}") % len(land.bosses)]


def breeds_mutants(run: Run, number: int) -> bool:
    strong = run.chart.shares[number] >= run.book.rules.strong_vein
    return strong and run.chart.stops[number].kind != "boss"


def foes_at(run: Run, number: int) -> tuple[Creature, ...]:
    if number in run.left:
        return run.left[number]
    book, band, stop = run.book, band_at(run, number), run.chart.stops[number]
    mutations = book.rules.mutations if breeds_mutants(run, number) else ()
    first = mutations[stop.column % len(mutations)] if mutations else ""
    fewer = book.journey.small_party_meets == "fewer"
    ids = band.foes[: -(-len(band.foes) * run.size // MAX_HEROES) if fewer else None]
    sheets = [_sheet(run, id, band, stop.column, first if place == 0 else "") for place, id in enumerate(ids)]
    return _arrivals(run, sheets)


def set_ambush(run: Run, number: int) -> bool:
    """Lets foes ambush a party that returns the same day, so that it can't strike and retreat for ever."""
    today = run.land, number, run.state.day
    return number in run.left and any((each.land, each.stop, each.day) == today for each in run.trail)


def rested(run: Run, number: int) -> tuple[Creature, ...]:
    """A band after a night: those left standing are healed, and the beaten stay beaten."""
    return _arrivals(run, [_first_sheet(run, number, foe) for foe in run.left[number]])


def _first_sheet(run: Run, number: int, foe: Creature) -> Sheet:
    """A boss goes back to its first phase, and a quake's strain is counted."""
    afresh = {each.id: each.sheet for each in foes_at(evolve(run, left={}), number)}
    return afresh.get(foe.id, foe.sheet)


def _arrivals(run: Run, sheets: list[Sheet]) -> tuple[Creature, ...]:
    ids, foes = {hero.id for hero in run.state.heroes}, []
    for sheet in sheets:
        foes.append(spawn(sheet, FOES, ids, run.book))
        ids.add(foes[-1].id)
    return tuple(foes)


def _sheet(run: Run, id: str, band: Band, column: int, mutation: str) -> Sheet:
    book, journey = run.book, run.book.journey
    might = band.might * book.difficulties[run.difficulty].might
    might *= (1 + journey.rise) ** column * (1 + journey.strain) ** run.quakes
    if journey.small_party_meets == "weaker":
        might *= (run.size / MAX_HEROES) ** 0.8
    might = round(min(MAX_MIGHT, max(MIN_MIGHT, might)), 2)
    return band_sheet(book, id, band, might, mutation)


@lru_cache(maxsize=MAX_KEPT)
def band_sheet(book: Rulebook, id: str, band: Band, might: float, mutation: str = "") -> Sheet:
    usual = enemy_sheet(id, book)
    stats, guard = usual.stats, band.guard
    profile = evolve(
        usual.profile,
        might=might,
        hp=max(1, min(MAX_HP, round(usual.hp * band.hardiness))),
        ac=stats.ac + stats.armour + stats.natural + guard,
        touch_ac=stats.ac + guard,
        fort=stats.fort + guard,
        ref=stats.ref + guard,
        will=stats.will + guard,
        start=Start(),
        count=1,
    )
    if mutation:
        profile = evolve(profile, name=f"Mutant {profile.name}", start=Start(alterations=(mutation,)))
    return build_sheet(profile, book)
