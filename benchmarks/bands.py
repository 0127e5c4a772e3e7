"""What each band of a land costs a rested party of the level at which it is met.

usage: python benchmarks/bands.py LAND [--runs N] [--party CLASS,...] [--only WORD] [--tactics NAME]

The heroes have their signatures and take steps of their first paths, but have no relics and no found gear.
"""

import argparse
from statistics import fmean

from attrs import evolve

from content.loading.packs import built_in_library
from engine.expedition.machine import house_rules
from engine.expedition.recruits import callings_of, recruit_sheet
from engine.model.creature import FOES, PARTY
from engine.model.sources import Site
from engine.model.state import Scenario
from engine.sheets.build import build_sheet, enemy_sheet
from engine.sheets.spawning import spawn
from engine.simulation.tally import tally
from engine.simulation.trial import TACTICS, Trial


def hero_sheet(book, id, level):
    sheet, calling = recruit_sheet(book, id, level), callings_of(book)[id]
    steps = [step for path in calling.paths for step in path.steps][: level - book.journey.first_level]
    return build_sheet(evolve(sheet.profile, traits=(*sheet.profile.traits, *steps)), book)


def encounter(book, classes, level, band):
    creatures = {}
    sheets = [(hero_sheet(book, id, level), PARTY) for id in classes]
    for sheet, side in sheets + [(enemy_sheet(id, book), FOES) for id in band.foes]:
        creature = spawn(sheet, side, creatures, book)
        creatures[creature.id] = creature
    party, foes = (tuple(each for each in creatures.values() if each.side == side) for side in (PARTY, FOES))
    return Scenario(name=band.name, book=book, site=Site(), party=party, enemies=foes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("land")
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--party")
    parser.add_argument("--only", default="")
    parser.add_argument("--tactics", choices=TACTICS, default="careful")
    args = parser.parse_args()
    book = house_rules(built_in_library().book)
    journey, land = book.journey, book.lands[args.land]
    classes = args.party.split(",") if args.party else journey.party
    span = (journey.last_level - journey.first_level) / len(journey.lands)
    first, last = journey.first_level + span * journey.lands.index(land.id), len(journey.road) + 1
    kinds = {"band": land.bands, "elite": land.elites, "boss": land.bosses or (land.boss,)}
    for kind, band in ((kind, band) for kind, bands in kinds.items() for band in bands):
        if args.only.lower() in f"{kind} {band.name}".lower():
            column = last if kind == "boss" else fmean((band.columns[0], min(last, band.columns[1])))
            scenario = encounter(book, classes, level := round(first + span * column / last), band)
            total = tally(Trial(scenario, tactics=args.tactics), range(args.runs))
            spent = []
            for meter in "hp", "sp", "mp", "ap":
                most = sum(getattr(each.sheet, meter) for each in scenario.party) * args.runs or 1
                spent.append(f"{meter} {1 - sum(each[meter] for each in total.heroes.values()) / most:4.0%}")
            print(
                f"{kind:5} {band.name[:26]:26} L{level} wins {total.win.rate:4.0%}, deaths {total.lost:.2f}, "
                f"rounds {total.mean_rounds:.1f} (most {max(total.rounds)}), spent {' '.join(spent)}"
            )


if __name__ == "__main__":
    main()
