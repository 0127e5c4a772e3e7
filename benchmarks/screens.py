"""The real command in a pseudo-terminal: its start, the time from a key to its redraw, and an hour's memory.

usage: python benchmarks/screens.py start|keys|expedition|table

The first two are measured beside an empty Textual app, in the same run. The others give the memory of each.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from terminal import LEYBOUND, Terminal

from content.storage.saves import find_saves, past_runs

SIZES = (80, 24), (140, 40)
EMPTY = [
    sys.executable,
    "-c",
    """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("\\n\\n\\nready")
    def on_key(self, event): self.query_one(Static).update(f"\\n\\n\\n{event.time}")
Empty().run()""",
]
TABLE = [LEYBOUND, "rehearse", Path(__file__).with_name("twelve.toml"), "--seed", "1"]
UP, DOWN = "\x1b[A", "\x1b[B"
ODDS_ROW = b"2"
KEYS_AN_HOUR = 3600


def seconds_to(text, command, size, home):
    begun = time.perf_counter()
    with Terminal(command, size, home) as terminal:
        return terminal.wait_for(text) - begun


def start(home):
    for size in SIZES:
        pairs = [
            (seconds_to("Quit", [LEYBOUND], size, home), seconds_to("ready", EMPTY, size, home))
            for _ in range(15)
        ]
        ratios = sorted(ours / empty for ours, empty in pairs)
        ours, empty = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"{size}: {statistics.median(ratios):.2f} times an empty app (from {ratios[0]:.2f} to "
            f"{ratios[-1]:.2f}); {1000 * ours:.0f} ms beside {1000 * empty:.0f}"
        )
    waits = [to_the_first_list(home) / seconds_to("ready", EMPTY, SIZES[0], home) for _ in range(7)]
    print(f"from there to the list of fights: {statistics.median(waits):.1f} times the empty app's start")


def to_the_first_list(home):
    """Enter is pressed the moment that the title shows, while the rest is still loading."""
    with Terminal([LEYBOUND], SIZES[0], home) as terminal:
        shown = terminal.wait_for("Quit")
        terminal.send("\r")
        return terminal.wait_for("Ford of Cinders") - shown


def redraws(command, ready, size, home):
    """To the last byte that each key causes. The row of odds changes by itself, so it doesn't count."""
    times = {}
    with Terminal(command, size, home) as terminal:
        terminal.wait_for(ready)
        list(terminal.chunks(2))
        for key in islice(cycle([DOWN, "\t", DOWN, "a", "\t", "a", DOWN, "u"]), 160):
            pressed = drawn = time.perf_counter()
            terminal.send(key)
            for chunk, when in terminal.chunks(0.25):
                if set(re.findall(rb"\x1b\[(\d+);\d+H", chunk)) - {ODDS_ROW, b"1"}:
                    drawn = when
            times.setdefault(key, []).extend([1000 * (drawn - pressed)] if drawn > pressed else [])
    return times


def keys(home):
    (home / "settings.json").write_text('{"reduced_motion": true}')
    (line := home / "line.toml").write_text(f"distance = 60\n{TABLE[2].read_text()}")
    tables = [("the table", TABLE, "Wins"), ("on the line", [*TABLE[:2], line, *TABLE[3:]], "Wins")]
    for size in SIZES:
        for name, command, ready in ("empty app", EMPTY, "ready"), *tables:
            times = redraws(command, ready, size, home)
            every = [each for some in times.values() for each in some]
            print(
                f"{size}, {name}: median {statistics.median(every):.0f} ms, "
                f"95% within {statistics.quantiles(every, n=20)[-1]:.0f}, of {len(every)} keys; medians",
                {key: round(statistics.median(some)) for key, some in times.items()},
            )


def memory(home, name):
    """A key a second for an hour, sent as fast as they are drawn."""
    turns = ["a", " ", DOWN, "a", " ", "\t", "a", " ", "i", "a", " ", "a", " ", "a", " ", "l"]
    start_afresh = [" ", "s", UP, "\r"]
    plays = {
        "expedition": ([LEYBOUND, "expedition", "--seed", "1"], "Set out", turns),
        "table": (TABLE, "Wins", ["a", " ", DOWN, "a", " ", "u", "a", " ", "a", " "] * 15 + start_afresh),
    }
    command, ready, round_of_keys = plays[name]
    with Terminal(command, SIZES[-1], home) as terminal:
        terminal.wait_for(ready)
        marks, usual, drawn = [], cycle(round_of_keys), ready.encode()
        for number in range(1, KEYS_AN_HOUR + 1):
            asked = name == "expedition" and re.search(
                rb"Set out|Go on|Do it|Another run|Defence|The log", drawn
            )
            terminal.send("\r" if asked else next(usual))
            drawn = b"".join(chunk for chunk, _ in terminal.chunks(0.12, quiet=0.02))
            if number % (KEYS_AN_HOUR // 6) == 0:
                marks.append(terminal.megabytes())
        if name == "expedition":
            os.environ["LEYBOUND_HOME"] = str(home)
            records = [*past_runs(), *(each.record for each in find_saves())]
            print(f"{sum(each.deeds.get('fights', 0) for each in records)} fights were played")
        own = " ".join(f"{each:.0f}" for each, _ in marks)
        print(f"{name}, MB each ten minutes: {own}; its workers at the end: {marks[-1][1]:.0f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["start", "keys", "expedition", "table"])
    what = parser.parse_args().what
    with tempfile.TemporaryDirectory() as folder:
        {"start": start, "keys": keys}.get(what, lambda home: memory(home, what))(Path(folder))
