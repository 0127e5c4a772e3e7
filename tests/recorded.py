"""Seeded games with all their commands and events, which a change to the engine's shape must not alter.

After a change to rules or content that is meant, `python -m tests.recorded` records them again.
"""

import json
import lzma
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from cattrs.preconf.json import make_converter

from content.loading.named_files import built_in_scenarios, game_night_scenarios
from content.loading.packs import built_in_library
from content.loading.scenarios import load_built_in, read_scenario
from engine import begin, commands
from engine.expedition import run as road
from engine.expedition.machine import carry_out, house_rules, set_out
from engine.expedition.tactics import RoadTactics
from engine.machine import apply
from engine.simulation.trial import choose, finished
from tui.script.report import event_data

FILE = Path(__file__).with_name("recorded.json.xz")
JSON = make_converter()
COMMANDS = vars(road) | vars(commands)


def settings():
    """By name: each scenario, each enemy against heroes with every kind of gear, and expeditions.

    A scenario is given as the call that reads it.
    """
    library = built_in_library()
    book, found = library.book, {}
    for id, path in {**built_in_scenarios(), **game_night_scenarios()}.items():
        for seed, tactics in enumerate(["careful", "careful", "careful", "brute", "random", "random"]):
            found[f"{id} {seed}"] = partial(load_built_in, path), tactics, seed
    # A calling's own traits lean on its gear, so the expeditions play those.
    own = {
        id for each in book.callings.values() for path in each.paths for id in (each.signature, *path.steps)
    }
    heroes, items = cycle(book.heroes.items()), cycle(book.items)
    traits = cycle(id for id in book.traits if id not in own)
    for id in book.enemies:
        for seed, tactics in enumerate(["careful", "careful", "random", "random"]):
            party = [
                {
                    "use": use,
                    "hp": 90,
                    "items": [*hero.items, next(items), next(items)],
                    "traits": list(dict.fromkeys([*hero.traits, next(traits)])),
                }
                for use, hero in islice(heroes, 3)
            ]
            document = {"party": party, "enemies": {"use": id, "count": 2}}
            found[f"{id} {seed}"] = partial(read_scenario, document, Path(id), library=library), tactics, seed
    callings = cycle(book.callings)
    for seed in range(5):
        found[f"expedition {seed}"] = [(next(callings), "") for _ in range(4)], "careful", seed
    return found


def play(setting, tactics, seed, script=None):
    """Each command with its events. With no `script`, the tactics choose."""
    if isinstance(setting, list):
        game, opening = set_out(house_rules(built_in_library().book), seed, "easy", setting), ()
        do, decide, over = carry_out, RoadTactics(tactics), lambda run: run.ending
    else:
        first = begin(setting(), seed)
        game, opening = first.state, first.events
        do, decide, over = apply, lambda state: choose(state, tactics), finished
    yield None, _plain(opening)
    given = iter(script or ())
    while not over(game):
        command = _read(*next(given)) if script else decide(game)
        do(game, command, log := [])
        yield _written(command), _plain(log)


def _written(command):
    if isinstance(command, commands.InTurn):
        return ["InTurn", {"steps": [*map(_written, command.steps)], "planned": command.planned}]
    return [type(command).__name__, JSON.unstructure(command)]


def _read(name, fields):
    if name == "InTurn":
        planned = fields["planned"] and tuple(fields["planned"])
        return commands.InTurn(tuple(_read(*each) for each in fields["steps"]), planned)
    return JSON.structure(fields, COMMANDS[name])


def _plain(events):
    return json.loads(json.dumps([*map(event_data, events)]))


def recorded():
    return json.loads(lzma.decompress(FILE.read_bytes()))


if __name__ == "__main__":
    FILE.write_bytes(
        lzma.compress(json.dumps({name: [*play(*each)] for name, each in settings().items()}).encode())
    )
