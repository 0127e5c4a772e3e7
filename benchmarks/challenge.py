"""Four imported characters against each monster from two CR below their level to five above.

usage: python benchmarks/challenge.py CHARACTERS MONSTERS NAME NAME NAME NAME [--runs N] [--distance FEET]

Each file holds stat blocks as JSON lines that have a "text". The party never runs, so that a win is all
that is measured. A monster is listed if its chance to be beaten is far from the median of its CR.
"""

import argparse
import json
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

from content.importer.importing import Imported, import_blocks
from content.loading.packs import built_in_library
from content.loading.scenarios import read_scenario
from engine.simulation.rating import gaps_among
from engine.simulation.tally import tally
from engine.simulation.trial import Trial

BELOW, ABOVE, FAR = 2, 5, 0.4


def imported(path):
    texts = [json.loads(line)["text"] for line in path.read_text(encoding="utf-8").split("\n") if line]
    found = [each for text in texts for each in import_blocks(text, "", built_in_library(), set())]
    return [each for each in found if isinstance(each, Imported)]


def entry_of(toml):
    return next(iter(tomllib.loads(toml)["enemies"].items()))


def fight(toml, party, runs, distance):
    id, entry = entry_of(toml)
    with TemporaryDirectory() as folder:
        # A monster that summons its own kind has to be in a pack.
        summons = f'creature = "{id}"' in toml
        Path(folder, "monster.toml").write_text(toml, encoding="utf-8")
        document = {
            "rules": {"ruleset": "anvil"},
            "distance": distance,
            "runs": "never",
            "packs": ["monster.toml"] if summons else [],
            "party": party,
            "enemies": [{"use": id} if summons else entry],
        }
        scenario = read_scenario(document, Path(folder, "fight.toml"))
    total = tally(Trial(scenario), range(runs))
    missing = [each.name for each in gaps_among(scenario.enemies, True) if each.weight == "major"]
    worst = max(
        total.causes,
        key=lambda each: total.causes[each]["harm"] + 50 * total.causes[each]["kills"],
        default=("", ""),
    )
    note = f"{dict(total.outcomes)}, {total.mean_rounds:.1f} rounds, {worst[1]}; missing: {missing}"
    return entry["cr"], entry["name"], total.win.rate, total.mourned / runs, note


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("characters", type=Path)
    parser.add_argument("monsters", type=Path)
    parser.add_argument("names", nargs=4)
    parser.add_argument("--runs", type=int, default=50)
    parser.add_argument("--distance", type=int, default=40)
    args = parser.parse_args()
    heroes = [each for each in imported(args.characters) if each.block.name in args.names]
    level = round(fmean(each.sheet.level for each in heroes))
    tomls = [each.toml for each in imported(args.monsters) if -BELOW <= (each.sheet.cr or 0) - level <= ABOVE]
    party = [entry_of(each.toml)[1] for each in heroes]
    with ProcessPoolExecutor() as pool:
        results = sorted(pool.map(partial(fight, party=party, runs=args.runs, distance=args.distance), tomls))
    for cr, group in groupby(results, lambda each: each[0]):
        rows = list(group)
        wins, lost = (median(each[column] for each in rows) for column in (2, 3))
        mean = fmean(each[2] for each in rows)
        print(f"CR {cr}: {len(rows)} monsters, wins {wins:.0%} (mean {mean:.0%}), a hero lost {lost:.0%}")
        for _, name, won, mourned, note in rows:
            if abs(won - wins) >= FAR:
                print(f"  {name}: wins {won:.0%}, a hero lost {mourned:.0%}. {note}")


if __name__ == "__main__":
    main()
