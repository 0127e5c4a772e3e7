"""A real table, played in the tracker's short entries."""

import tomlkit

from content import load_scenario
from content.files.paths import home
from content.quick_entry import read_entry
from engine import commands as c
from engine.game.proposals import propose
from tests.scene import LEYLINE
from tui.play.tracker import Tracker

ANVIL = {"ruleset": "anvil"}


def written(party, enemies=(), name="scene", **top):
    def as_list(entries):
        return [entries] if isinstance(entries, dict | str) else list(entries)

    path = home() / "scenarios" / f"{name}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    top = {"sources": [LEYLINE], **top, "party": as_list(party), "enemies": as_list(enemies)}
    path.write_text(tomlkit.dumps(top), encoding="utf-8")
    return path


class Table:
    """`table.brann` is the creature as it stands, and `asked` the rolls that the last entry called for."""

    def __init__(self, party, enemies=(), earlier=None, **top):
        path = written(party, enemies, **top)
        self.tracker, self.asked = (
            Tracker.begun(load_scenario(path), path, 1, earlier and earlier.tracker),
            [],
        )

    def __getattr__(self, id):
        return self.state.creatures[id.replace("_", "-")]

    @property
    def state(self):
        return self.tracker.state

    @property
    def said(self):
        return " ".join(each.text for each in self.tracker.log[self.tracker.now.entry_from :])

    def proposal(self, line):
        if line == "n":
            return propose(self.state, [c.End()])
        return propose(
            self.state, read_entry(line, self.state, self.state.active, self.tracker.dice()).commands
        )

    def enter(self, lines, *totals):
        """`totals` are the players' rolls, and every one must be called for."""
        totals, self.asked = list(totals), []
        for line in lines.split(";"):
            proposal = self.proposal(line.strip())
            while due := proposal.due:
                self.asked.append(due)
                total = totals.pop(0)
                proposal = proposal.answered(total if abs(total) > 100 else due.face_for(total))
            self.tracker.commit(proposal)
        assert not totals
        return self

    def fight(self, *initiatives):
        return self.enter(":fight", *initiatives)
