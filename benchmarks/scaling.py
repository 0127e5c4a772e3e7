"""Ten times the creatures, the content, the log, the history, or what a file of each kind holds.

usage: python benchmarks/scaling.py [CASE...]

Each case runs in a process of its own. Its time is the processor's, and its memory is the peak that Python
allocates, in a second run. Both leave out the imports and the empty app.
"""

import asyncio
import multiprocessing
import os
import sys
import tempfile
import time
import tracemalloc
from contextlib import contextmanager
from importlib import import_module
from itertools import cycle
from pathlib import Path
from zipfile import ZipFile

import tomlkit

from content.editing.drafts import Draft
from content.files.faults import Fault
from content.files.paths import home
from content.importer.headings import blocks
from content.importer.importing import import_blocks, import_file
from content.loading.packs import built_in_library, load_library
from content.storage.saves import Saver
from engine import begin
from engine import commands as c
from engine.expedition.machine import house_rules, set_out
from engine.game.proposals import propose
from engine.machine import apply
from tui.app import Leybound
from tui.play.rehearsal import Rehearsal
from tui.play.tracker import Tracker
from tui.text.rows import Line

BLOCKS = Path(__file__).parents[1] / "docs" / "examples" / "monsters.txt"


def fight(times=1, **more):
    """Of twelve, and it lasts, since everyone has health to spare."""

    def entries(*ids):
        return [{"use": id, "count": times * (2 if len(ids) > 2 else 4), "hp": 9000} | more for id in ids]

    heroes = [{"use": id, "count": times, "hp": 9000} for id in ("brann", "kesh", "ilva", "oru")]
    return Draft(
        tomlkit.dumps({"party": heroes, "enemies": entries("cutthroat", "hedge-mage")}), Path("fight")
    )


async def play(pilot, session, *keys):
    pilot.app.resume(session)
    await pilot.pause()
    for key in ["a", "down"] * 24 + list(keys):
        await pilot.press(key)


def simulate(scenario):
    state = begin(scenario, 1).state
    while state.turns < 600:
        apply(state, c.Auto(), [])


async def creatures_simulated(pilot, times, measured):
    scenario = fight(times).scenario()
    with measured():
        simulate(scenario)


async def features(pilot, times, measured):
    """Each has a modifier that is weighed, and a trigger that fires."""
    feature = {
        "modifiers": {"stat": "damage", "amount": 1, "if": "melee"},
        "triggers": {"when": "hit", "effects": {"kind": "damage", "type": "fire", "dice": "1"}},
    }
    with measured():
        simulate(fight(features=[feature | {"name": f"Knack {n}"} for n in range(4 * times)]).scenario())


async def plan_lines(pilot, times, measured):
    with measured():
        simulate(fight(plan=["if self below 10% and foe adjacent: guard"] * 3 * times).scenario())


async def stat_blocks(pilot, times, measured):
    library, text = load_library(), BLOCKS.read_text(encoding="utf-8")
    with measured():
        assert not any(
            isinstance(each, Fault) for each in import_blocks(text * 3 * times, "", library, set())
        )


async def portfolio(pilot, times, measured):
    library, path, names = load_library(), home() / "party.por", [f"{n}.txt" for n in range(4 * times)]
    entry = '<character name="{0}"><statblocks><statblock format="text" folder="text" filename="{0}"/>'
    home().mkdir(exist_ok=True)
    with ZipFile(path, "w") as archive:
        for name, block in zip(names, cycle(blocks(BLOCKS.read_text(encoding="utf-8")))):
            archive.writestr(f"text/{name}", f"{block.name} CR 1\n{block.body}")
        listed = "".join(entry.format(name) + "</statblocks></character>" for name in names)
        archive.writestr("index.xml", f"<document><characters>{listed}</characters></document>")
    with measured():
        assert not any(isinstance(each, Fault) for each in import_file(path, library, set()))


async def campaign(pilot, times, measured):
    """Each entry is saved, and at the end the campaign is opened again."""
    home().mkdir(exist_ok=True)
    (draft := fight()).save(home() / "party.toml")
    with measured():
        tracker = Tracker.begun(draft.scenario(), home() / "party.toml", 1)
        for _ in range(150 * times):
            tracker.commit(propose(tracker.state, [c.Damage("brann", 1)]))
        assert Tracker.resumed(tracker.file.path).log == tracker.log


async def creatures_on_screen(pilot, times, measured):
    with measured():
        await play(pilot, Rehearsal(fight(times), 1), "i", "escape")


async def content(pilot, times, measured):
    raw = built_in_library().raw
    (home() / "packs").mkdir()
    for copy in range(times):
        pack = {
            section: {f"{id}-{section}-{copy}": each.fields for id, each in raw[section].items()}
            for section in ("enemies", "spells", "feats", "items", "traits")
        }
        (home() / "packs" / f"{copy}.toml").write_text(tomlkit.dumps(pack), encoding="utf-8")
    with measured():
        assert not load_library().skipped
        Saver().keep(set_out(house_rules(load_library().book), 1, "normal"))
        await play(pilot, Rehearsal(fight(), 1), "c", *["down"] * 10, *"fire", "escape")


async def log(pilot, times, measured):
    with measured():
        session = Rehearsal(fight(), 1)
        session.lines.extend(Line(f"Line {number} of a long log.") for number in range(100 * times))
        await play(pilot, session, "l", *["up"] * 20, "escape")


async def history(pilot, times, measured):
    with measured():
        session = Rehearsal(fight(), 1)
        for number in range(300 * times):
            session.do(c.Turn("brann") if number % 2 else c.Guard())
        await play(pilot, session, *["u"] * 10, "b", *["up"] * 10, "enter")


def run(case, times, tracing):
    figures = []

    @contextmanager
    def measured():
        if tracing:
            tracemalloc.start()
        start = time.process_time()
        yield
        figures.append(tracemalloc.get_traced_memory()[1] if tracing else time.process_time() - start)

    async def in_the_app():
        app = Leybound()
        app.change_settings(reduced_motion=True)
        async with app.run_test(size=(140, 40)) as pilot:
            await app.workers.wait_for_complete()
            await case(pilot, times, measured)

    # Live odds would add a load that depends on the clock.
    import_module("tui.screens.table.gm_table").GmTable._update_odds = lambda screen: None
    with tempfile.TemporaryDirectory() as os.environ["LEYBOUND_HOME"]:
        asyncio.run(in_the_app())
    return figures[0]


CASES = creatures_simulated, creatures_on_screen, content, log, history
CASES += features, plan_lines, stat_blocks, portfolio, campaign

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(2, maxtasksperchild=1) as pool:
        for case in (each for each in CASES if each.__name__ in sys.argv[1:] or not sys.argv[1:]):
            jobs = [(case, times, tracing) for tracing in (False, True) for times in (1, 10)]
            quick, slow, small, large = pool.starmap(run, jobs, chunksize=1)
            print(f"{case.__name__:20} time ×{slow / quick:.1f}, memory ×{large / small:.1f}", flush=True)
