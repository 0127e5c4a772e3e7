"""How long `tune` takes beside another version's, and how near its result truly is.

usage: python benchmarks/tuning.py OTHER [SCENARIO...] [--seeds N] [--runs N]

OTHER is the other version's `leybound` command. The two run at once with one job each, and the times are the
processor's. This version's result is then played on other dice.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from content import load_scenario
from engine import simulate

LEYBOUND = Path(sys.executable).with_name("leybound")
SLOWEST = ["mother-of-reeds", "heart-of-the-steppe", "the-broken-vein", "the-cinder-throne"]
TARGET, OTHER_DICE = 0.7, 77


def seconds_of(process):
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other")
    parser.add_argument("scenarios", nargs="*", default=SLOWEST)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--runs", type=int, default=1000)
    args = parser.parse_args()
    for scenario in args.scenarios:
        for seed in range(1, args.seeds + 1):
            with TemporaryDirectory() as folder:
                files = Path(folder, "ours.toml"), Path(folder, "theirs.toml")
                flags = ["tune", scenario, "--win", str(TARGET), "--jobs", "1", "--seed", str(seed), "--out"]
                both = [
                    subprocess.Popen([command, *flags, out], stdout=subprocess.DEVNULL)
                    for command, out in zip((LEYBOUND, args.other), files, strict=True)
                ]
                ours, theirs = map(seconds_of, both)
                wins = simulate(load_scenario(files[0]), args.runs, seed=OTHER_DICE).win.rate
            print(
                f"{scenario}, seed {seed}: {ours:.0f} s beside {theirs:.0f}; it wins {wins:.1%}", flush=True
            )


if __name__ == "__main__":
    main()
