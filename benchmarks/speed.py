"""How fast the simulator is, and how it grows. Every figure is a ratio of two things measured in one run.

usage: python benchmarks/speed.py [FOLDER]

FOLDER replaces `benchmarks/yardstick`: skirmish.toml, floor.py with its `turns_per_second()`, and
perhaps a table.toml for `careful`.
"""

import argparse
import asyncio
import json
import os
import runpy
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from attrs import evolve

from content import load_scenario
from engine.schema.ground import Ground
from engine.simulation.findings import investigate
from engine.simulation.tally import tally
from engine.simulation.trial import Trial
from tui.app import Leybound
from tui.screens.waiting import Waiting
from tui.workers.worker_pool import WorkerPool

LEYBOUND = Path(sys.executable).with_name("leybound")
MIDDLING, STARTS = "the-hush", 15
ON_THE_LINE = (MIDDLING, "ford-of-cinders", "the-cinder-throne")


def simulate(scenario, *flags):
    """Turns, seconds by the clock and peak memory of the real command, its start included."""
    start = time.perf_counter()
    command = [LEYBOUND, "simulate", scenario, "--format", "json", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        turns = json.load(process.stdout)["turns"]
        usage = os.wait4(process.pid, 0)[2]
    return turns, time.perf_counter() - start, usage.ru_maxrss


def report(name, ratios, form="{:.2f}"):
    low, middle, high = (form.format(each) for each in (min(ratios), statistics.median(ratios), max(ratios)))
    print(f"{name}: {middle} (from {low} to {high})", flush=True)


def bare_speed(folder):
    return runpy.run_path(str(folder / "floor.py"))["turns_per_second"]()


def beside_the_loop(folder, measure):
    """Seconds as turns of the bare loop, which is timed before and after, since a machine's speed drifts."""
    before, seconds = bare_speed(folder), measure()
    return seconds * (before + bare_speed(folder)) / 2


def turn_seconds(scenario, tactics, runs):
    turns, seconds, _ = simulate(scenario, "--tactics", tactics, "--jobs", 1, "--runs", runs)
    return seconds / turns


def start_seconds(scenario):
    before = os.times()
    simulate(scenario, "--jobs", 1, "--runs", 1)
    return sum(os.times()[2:4]) - sum(before[2:4])


def turn_cost(tactics, runs, scenario=MIDDLING, ground=None):
    trial, start = Trial(evolve(load_scenario(scenario), ground=ground), tactics), time.process_time()
    turns = tally(trial, range(runs)).turns
    return (time.process_time() - start) / turns


async def in_the_app(jobs, runs):
    """The report's work, behind its progress bar, in the running app."""
    app, trial, done = Leybound(), Trial(load_scenario(MIDDLING)), asyncio.Event()
    async with app.run_test():
        start = time.perf_counter()
        app.pool = WorkerPool(jobs, aside=True)
        waiting = Waiting("", lambda watch: investigate(app.pool, trial, runs, False, watch))
        app.push_screen(waiting, lambda _: done.set())
        await done.wait()
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).with_name("yardstick"))
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="only what is set against the bare loop")
    args = parser.parse_args()
    pairs, skirmish = range(args.pairs), args.folder / "skirmish.toml"
    table = args.folder / "table.toml" if (args.folder / "table.toml").exists() else MIDDLING
    for scenario, tactics, runs in (skirmish, "brute", 10_000), (table, "careful", 2000):
        shares = [beside_the_loop(args.folder, partial(turn_seconds, scenario, tactics, runs)) for _ in pairs]
        report(f"{tactics} on {Path(scenario).stem}, as a share of the bare loop", shares, "1/{:.0f}")
    starts = [beside_the_loop(args.folder, partial(start_seconds, skirmish)) for _ in range(STARTS)]
    report("one run, in turns of the bare loop", starts, "{:,.0f}")
    if args.quick:
        return
    for scenario in ON_THE_LINE:
        ratios = [
            turn_cost("careful", 200, scenario, Ground(distance=60)) / turn_cost("careful", 200, scenario)
            for _ in pairs
        ]
        report(f"a careful turn on the line over one in ranks, {scenario}", ratios)
    report("careful over brute, a turn", [turn_cost("careful", 300) / turn_cost("brute", 600) for _ in pairs])
    report(
        "expert over careful, a turn", [turn_cost("expert", 15) / turn_cost("careful", 300) for _ in pairs]
    )
    report(
        "two processes over one, command line",
        [
            simulate(MIDDLING, "--runs", 3000, "--jobs", 1)[1]
            / simulate(MIDDLING, "--runs", 3000, "--jobs", 2)[1]
            for _ in pairs
        ],
    )
    report(
        "two processes over one, in the app",
        [asyncio.run(in_the_app(1, 3000)) / asyncio.run(in_the_app(2, 3000)) for _ in pairs],
    )
    few, many = (
        simulate(skirmish, "--tactics", "brute", "--jobs", 1, "--runs", runs)[2] for runs in (2000, 20_000)
    )
    report("peak memory at ten times the runs", [many / few])


if __name__ == "__main__":
    main()
