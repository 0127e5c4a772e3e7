"""Who waits at a stop, and how strong they are by now."""

from attrs import evolve

from engine.creatures.arrival import arrive
from engine.creatures.build import build_sheet, enemy_sheet
from engine.creatures.creature import FOES, Creature
from engine.creatures.might import MOST_HP
from engine.creatures.sheet import Sheet
from engine.expedition.run import MOST_HEROES, Run
from engine.rulebook.journey import Band
from engine.rulebook.profile import LEAST_MIGHT, MOST_MIGHT, Start

MOST_KEPT = 2000


def band_at(run: Run, number: int) -> Band:
    stop, land = run.chart.stops[number], run.country
    return (
        land.boss if stop.kind == "boss" else (land.elites if stop.kind == "elite" else land.bands)[stop.band]
    )


def breeds_mutants(run: Run, number: int) -> bool:
    strong = run.chart.shares[number] >= run.book.rules.strong_vein
    return strong and run.chart.stops[number].kind != "boss"


def foes_at(run: Run, number: int) -> tuple[Creature, ...]:
    if number in run.left:
        return run.left[number]
    book, band, stop = run.book, band_at(run, number), run.chart.stops[number]
    sheets = [_sheet(run, id, band, stop.column, "") for id in band.foes]
    if breeds_mutants(run, number) and book.rules.mutations:
        mutants, mutations = run.country.mutants, book.rules.mutations
        id, mutation = mutants.foes[number % len(mutants.foes)], mutations[stop.column % len(mutations)]
        sheets.append(_sheet(run, id, mutants, stop.column, mutation))
    return _arrivals(run, sheets)


def rested(run: Run, number: int) -> tuple[Creature, ...]:
    """Those who were left standing are whole again, and the beaten stay beaten."""
    standing = {foe.id for foe in run.left[number]}
    afresh = {foe.id: foe for foe in foes_at(evolve(run, left={}), number)}
    strays = [foe.sheet for foe in run.left[number] if foe.id not in afresh]
    kept = tuple(foe for id, foe in afresh.items() if id in standing)
    return kept + _arrivals(run, strays, *afresh)


def _arrivals(run: Run, sheets: list[Sheet], *taken: str) -> tuple[Creature, ...]:
    ids, foes = {*taken, *(hero.id for hero in run.state.heroes)}, []
    for sheet in sheets:
        foes.append(arrive(sheet, FOES, ids, run.book))
        ids.add(foes[-1].id)
    return tuple(foes)


def _sheet(run: Run, id: str, band: Band, column: int, mutation: str) -> Sheet:
    book, journey = run.book, run.book.journey
    might = band.might * book.difficulties[run.difficulty].might
    might *= (1 + journey.rise) ** column * (1 + journey.strain) ** run.quakes
    # A party that sets out small meets less.
    might = round(min(MOST_MIGHT, max(LEAST_MIGHT, might * (run.size / MOST_HEROES) ** 0.8)), 2)
    key = f"{id} {might} {band.hardiness} {band.guard} {mutation}"
    if key not in book.enemy_sheets:
        if len(book.enemy_sheets) > MOST_KEPT:
            book.enemy_sheets.clear()
        usual = enemy_sheet(id, book)
        stats, guard = usual.stats, band.guard
        profile = evolve(
            usual.profile,
            might=might,
            hp=max(1, min(MOST_HP, round(usual.hp * band.hardiness))),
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
        book.enemy_sheets[key] = build_sheet(profile, book)
    return book.enemy_sheets[key]
