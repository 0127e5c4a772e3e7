"""Creature-turns a second on the standard skirmish, as a share of the bare loop's in the same run.

usage: python benchmarks/speed.py FOLDER

FOLDER holds the yardstick: skirmish.toml, and floor.py with its `turns_per_second()`.
Each fight's set-up, its tactics and its events are all inside the timing.
"""

import argparse
import runpy
import statistics
import time
from pathlib import Path

from content import load_scenario
from engine import begin
from engine.machine import play_out
from engine.tactics import brutes


def turns_per_second(scenario, fights):
    start, turns = time.process_time(), 0
    for seed in range(fights):
        state = begin(scenario, seed).state
        play_out(state, brutes, [])
        turns += state.turns
    return turns / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fights", type=int, default=2000)
    parser.add_argument("--pairs", type=int, default=7)
    args = parser.parse_args()
    bare_loop = runpy.run_path(str(args.folder / "floor.py"))["turns_per_second"]
    scenario = load_scenario(args.folder / "skirmish.toml")
    pairs = [(bare_loop(), turns_per_second(scenario, args.fights)) for _ in range(args.pairs)]
    ratios = [bare / engine for bare, engine in pairs]
    bare, engine = (statistics.median(column) for column in zip(*pairs, strict=True))
    print(f"bare loop {bare:,.0f} turns/s, engine {engine:,.0f} turns/s")
    print(f"share 1/{statistics.median(ratios):.1f} (from 1/{min(ratios):.1f} to 1/{max(ratios):.1f})")


if __name__ == "__main__":
    main()
