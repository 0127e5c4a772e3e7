"""What this version writes must open in every later one."""

import gzip
from pathlib import Path

from content.storage.replays import load_replay
from content.storage.rooms import room_path
from content.storage.saves import find_saves, past_runs
from tests.engine.expedition.trail import play_until
from tui.play.room.opening import open_room


def put(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.decompress((Path(__file__).parent / "samples" / f"{name}-2.json.gz").read_bytes()))
    return path


def test_a_save_plays_on_with_its_builds(home):
    put("save", home / "saves" / "old-a.json")
    run, _ = find_saves()[0].load()
    assert (run.land, run.level, run.state.round) == (1, 5, 2)
    assert run.living[0].sheet.profile.traits == ("challenger", "come-here", "tit-for-tat")
    assert play_until(run, lambda run: not run.state.fighting).state.outcome


def test_a_past_run(home):
    put("run", home / "runs" / "old.json")
    assert past_runs()[0].builds[0] == ("Brann", ("The Duel 2", "Tollkeeper's glove"))


def test_a_replay_on_the_line(tmp_path):
    steps = load_replay(put("replay", tmp_path / "old.json"))
    assert (len(steps), steps[-1].state.outcome) == (63, "victory") and steps[0].state.ground


def test_a_room_keeps_its_seats():
    put("room", room_path(0))
    room = open_room(0)
    assert (room.code, room.activity.player.name) == ("MOSS", "Ana")
