"""How the scenarios come out when tactics play both sides.

usage: python benchmarks/balance.py [--runs N] [--tell SEED] [SCENARIO ...]
"""

import argparse
from collections import Counter

from content.scenarios import built_in_scenarios, load_scenario
from engine import begin, events
from engine.fight.leaving import retreat_is_free
from engine.machine import apply, play_out
from engine.tactics import brutes, decide
from tui.narration.log import narrate

MOMENTS = {
    events.Strained: "paid HP",
    events.Overcast: "overcast",
    events.Triggered: "trigger",
    events.Countered: "countered",
    events.Left: "fled or yielded",
}


def side(state, event):
    return "foe" if state.creatures[event.who].side else "hero"


def tally(scenario, tactics, runs):
    counts, rounds = Counter(), 0
    for seed in range(runs):
        state, log, seen = begin(scenario, seed).state, [], set()
        while state.fighting:
            seen |= {"free retreat"} if retreat_is_free(state) else set()
            apply(state, tactics(state), log)
        seen |= {f"{side(state, event)} {MOMENTS[type(event)]}" for event in log if type(event) in MOMENTS}
        seen |= {"death effect" for event in log if getattr(event, "death_effect", False)}
        seen |= {"hero died" for hero in state.heroes if hero.status == "dead"}
        counts.update({state.outcome, *seen})
        rounds += state.round
    shares = ", ".join(f"{name} {count / runs:.0%}" for name, count in counts.most_common())
    return f"{rounds / runs:4.1f} rounds; {shares}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(built_in_scenarios()))
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--tell", type=int, metavar="SEED", help="narrate one fight instead")
    args = parser.parse_args()
    for name in args.scenarios:
        scenario = load_scenario(name)
        print(name)
        if args.tell is None:
            print("  careful", tally(scenario, decide, args.runs))
            print("  brute  ", tally(scenario, brutes, args.runs))
        else:
            state, log = begin(scenario, args.tell).state, []
            play_out(state, decide, log)
            print(*(line.text for line in narrate(log, state)), sep="\n")


if __name__ == "__main__":
    main()
